/* A table's CSV file, to which several processes may add rows at once. */
#pragma once

#include "base/shared-file.h"
#include "files/tables/table-layout.h"

/* Its owner sets the first three members, and the rest starts zeroed. */
typedef struct
{
  const gchar        *path;
  const TesseraTable *table;
  TesseraCsvStyle     style; /* if the file is new */

  /* As of the last time that it was opened, with the rows that were added then.  A last row that a
   * kill has torn is left out. */
  GString      *contents;
  gsize         first_row; /* where the rows begin */
  gsize         unchanged; /* how much of it was there the time before too */
  TesseraLayout layout;

  TesseraSharedFile *shared; /* while it is open */
} TesseraTableFile;

/* Fails if the file could not take rows, and changes nothing. */
gboolean tessera_table_file_check (TesseraTableFile *self, GError **error);

/* Waits until no other process has it, and reads what is new.  A file that is missing or empty gets
 * its header.
 */
gboolean tessera_table_file_open (TesseraTableFile *self, GError **error);
gboolean tessera_table_file_close (TesseraTableFile *self, GError **error);
void     tessera_table_file_clear (TesseraTableFile *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraTableFile, tessera_table_file_clear)

/* Puts the fields of the row that begins at `start` in `fields`, and returns where the next begins.
 */
gsize tessera_table_file_split (const TesseraTableFile *self, gsize start, GArray *fields);

/* The two functions below close the open file.  On an error, it is as it was.  Both add the columns
 * that it lacks.
 */

/* Adds rows at the end.  `wanted` says which, or is NULL for all. */
gboolean tessera_table_file_add (TesseraTableFile     *self,
                                 const TesseraNewRows *rows,
                                 const gboolean       *wanted,
                                 GError              **error);

/* Is called with each row of the file, and then with NULL for its end.  It returns FALSE to keep
 * the row, or adds to `text` what takes its place.
 */
typedef gboolean (*TesseraEditFunc) (gsize         start,
                                     const GArray *fields,
                                     GString      *text,
                                     gpointer      data);

gboolean tessera_table_file_rewrite (TesseraTableFile *self,
                                     TesseraEditFunc   edit,
                                     gpointer          data,
                                     GError          **error);
