/* A filter's tables.  The CSV file, the dialog's table, Copy and resuming are
 * all made from their declarations.
 */
#pragma once

#include "base/base.h"

typedef struct TesseraJob TesseraJob;

typedef enum
{
  /* A row holds these as a const gchar *. */
  TESSERA_COLUMN_TEXT,  /* which may be a user's */
  TESSERA_COLUMN_COLOR, /* in hex, or TESSERA_OTHER */

  /* A row holds these as a gdouble.  NAN leaves the cell empty. */
  TESSERA_COLUMN_COUNT,
  TESSERA_COLUMN_NUMBER,
  TESSERA_COLUMN_PERCENT,

  /* A row does not hold these: the column's `setting` always gives the cell. */
  TESSERA_COLUMN_SETTING,
  TESSERA_COLUMN_PAGE, /* these three are in provenance.h */
  TESSERA_COLUMN_VERSION,
  TESSERA_COLUMN_OPTIONS
} TesseraColumnType;

/* What a column's numbers are, which decides the unit in its heading. */
typedef enum
{
  TESSERA_QUANTITY_PLAIN,
  TESSERA_QUANTITY_PIXELS,
  TESSERA_QUANTITY_DEGREES,
  /* These are in the unit that the row names. */
  TESSERA_QUANTITY_LENGTH,
  TESSERA_QUANTITY_AREA
} TesseraQuantity;

/* The colour of the row for what belongs to no class. */
#define TESSERA_OTHER "other"

typedef struct TesseraColumn TesseraColumn;
typedef struct TesseraTable  TesseraTable;
typedef struct TesseraRows   TesseraRows;

struct TesseraColumn
{
  const gchar      *name;
  TesseraColumnType type;
  gsize             offset; /* in the struct of a row */
  const gchar      *label;  /* for a dialog */
  TesseraQuantity   quantity;

  /* The cell of every row, if the planned job decides it before any pixel is
   * read, or else NULL.  Such cells tell a batch which rows of a file are its own.
   */
  gchar *(*setting) (const TesseraJob *job, const TesseraColumn *column);
  /* The `param` of another table, if this cell is the number of the picture's
   * rows there.  That tells a batch a picture without rows from one not yet done.
   */
  const gchar *counts_rows_of;
  gboolean     is_region; /* it names the row's region, and so tells a picture's rows apart */
  gboolean     is_truth;  /* its text is "true" or "false" */
  gboolean     is_unit;   /* it names the unit of the row's lengths and areas */
};

/* A picture may have any number of rows in a table, including none. */
struct TesseraTable
{
  const gchar         *param;   /* the parameter that names its file, or NULL */
  const TesseraColumn *columns; /* besides those that every table has; ends with a NULL name */
  gsize                row_size;
  const gchar *const  *shown; /* the columns that a dialog lists, or NULL for no list */
  const gchar         *bar;   /* one of them that it also draws as bars, or NULL */
  /* The names of the four columns that hold the left, top, width and height of a row's place in the
   * source, or NULL.
   */
  const gchar *const *box;
  gboolean is_shown_for_regions; /* a dialog lists it only if it has a row for each of several */
};

/* The index of a column that the table has. */
guint tessera_table_find_column (const TesseraTable *table, const gchar *name);
guint tessera_table_find_column_of_type (const TesseraTable *table, TesseraColumnType type);

/* One picture's rows of a table. */
struct TesseraRows
{
  TesseraTable *table; /* a copy, since a plan's table ends with its job */
  GArray       *rows;
  GPtrArray    *settings; /* for each column, what its `setting` gave, or NULL */
  GStringChunk *texts;
};

/* `job` is planned, and is not needed afterwards.  The names in the table must last. */
TesseraRows *tessera_rows_new (const TesseraTable *table, const TesseraJob *job);
void         tessera_rows_free (TesseraRows *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraRows, tessera_rows_free)

/* Copies the row, and its texts. */
void tessera_rows_add (TesseraRows *self, gconstpointer row);
/* The same for all the rows of a table of the same size. */
void tessera_rows_add_all (TesseraRows *self, const TesseraRows *more);

/* Whether a colour of the row is TESSERA_OTHER. */
gboolean tessera_rows_is_other (const TesseraRows *self, guint row);

gboolean tessera_column_holds_numbers (const TesseraColumn *column);
gboolean tessera_column_is_in_unit (const TesseraColumn *column);
/* Whether a column of numbers has none, or no row names its region. */
gboolean tessera_rows_lack (const TesseraRows *self, guint column);
/* Whether they have the same columns and cells, apart from their settings. */
gboolean tessera_rows_equal (const TesseraRows *self, const TesseraRows *other);
/* Whether a cell holds the same as the one above it. */
gboolean tessera_rows_repeat_cell (const TesseraRows *self, guint row, guint column);
/* The rows' indices in the order of a column, or as they are for -1.  Empty cells come last. */
GArray *tessera_rows_sort (const TesseraRows *self, gint column, gboolean descending);

gdouble tessera_rows_get_number (const TesseraRows *self, guint row, guint column);
/* Whether a cell of that column, as tessera_rows_get_text () gives it, is a number. */
gboolean tessera_column_is_number (const TesseraColumn *column, const gchar *text);
/* A cell as a file has it, the same in every locale. */
gchar *tessera_rows_get_text (const TesseraRows *self, guint row, guint column);
