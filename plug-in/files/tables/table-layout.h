/* Where a table's columns are in a CSV file, and how rows are written to suit it.
 *
 * Columns are found by name.  The file may have them in any order, lack some, and have others,
 * which are the user's own.
 */
#pragma once

#include "files/tables/csv.h"
#include "job/filter.h"

/* Besides the columns that it declares, which count from 0, every table has these. */
enum
{
  TESSERA_COLUMN_OF_FILE   = -4,
  TESSERA_COLUMN_OF_LAYER  = -3,
  TESSERA_COLUMN_OF_NOTES  = -2,
  TESSERA_COLUMN_OF_RECORD = -1,
  TESSERA_NO_COLUMN        = -5
};

/* It starts zeroed. */
typedef struct
{
  const TesseraTable *table;
  TesseraCsvDialect   dialect;
  GArray             *columns; /* for each field of the header, its column as a gint */
  GArray             *fields;  /* for each column from the first of the four, its field, or -1 */
} TesseraLayout;

/* Of a new file.  Returns its header, with the line's end. */
gchar *tessera_layout_init (TesseraLayout      *self,
                            const TesseraTable *table,
                            TesseraCsvStyle     style,
                            const gchar        *newline);
/* Reads the header at the start of `text`, and returns where the rows begin.  NULL if it is not
 * that of this table; the error then says why, as the end of a sentence.
 */
const gchar *tessera_layout_read (TesseraLayout      *self,
                                  const TesseraTable *table,
                                  const gchar        *text,
                                  GError            **error);
void         tessera_layout_clear (TesseraLayout *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLayout, tessera_layout_clear)

/* The field that holds a column, or -1 if the file lacks it. */
gint tessera_layout_find (const TesseraLayout *self, gint column);
/* The same for a name, which need not be that of a column of this table. */
gint     tessera_layout_find_named (const TesseraLayout *self, const gchar *name);
gboolean tessera_layout_lacks_columns (const TesseraLayout *self);
/* Adds the columns that the file lacks after its first `width` fields, and their names to `header`.
 */
void tessera_layout_widen (TesseraLayout *self, guint width, GString *header);

/* One picture's rows, with the cells that are the same in all of them. */
typedef struct
{
  const TesseraRows *rows;
  const gchar       *file, *layer, *notes;
  const gchar       *settings; /* in place of the rows' own, unless it is NULL */
  const gchar       *record;   /* as its cell has it */
} TesseraNewRows;

/* Adds a row and its line's end.  `old` holds the fields of the row that it replaces, or is NULL.
 * The user's own cells are taken from there.
 */
void tessera_layout_append_row (const TesseraLayout  *self,
                                GString              *text,
                                const TesseraNewRows *rows,
                                guint                 row,
                                const GArray         *old);
/* Adds new rows.  `wanted` says which, or is NULL for all. */
void tessera_layout_append_rows (const TesseraLayout  *self,
                                 GString              *text,
                                 const TesseraNewRows *rows,
                                 const gboolean       *wanted);
/* Adds the row that has these fields, as wide as the header.  With a `record`, that is put in. */
void tessera_layout_copy_row (const TesseraLayout *self,
                              GString             *text,
                              const GArray        *fields,
                              const gchar         *record);
/* A row with the file's name and the user's own cells, and without figures.  NULL if the user has
 * written nothing in it.
 */
gchar *tessera_layout_keep_users_cells (const TesseraLayout *self, const GArray *fields);
