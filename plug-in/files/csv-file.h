/* A CSV file that rows are added to, by several processes at once. */
#pragma once

#include "files/csv.h"
#include "files/shared-file.h"

/* Its owner sets the path and the table, and the rest starts zeroed. */
typedef struct
{
  const gchar        *path;
  const TesseraTable *table;

  /* As of the last time that it was opened. */
  GString     *contents;
  gsize        first_row; /* where the rows begin */
  gsize        unchanged; /* how much of it was there the time before too */
  const gchar *newline;
  gboolean     is_format_1;

  TesseraSharedFile *shared; /* while it is open */
} TesseraCsvFile;

/* Fails if the file could not take rows, and changes nothing. */
gboolean tessera_csv_file_check (TesseraCsvFile *self, GError **error);

/* Waits until no other process has it, and reads it.  A file that is missing or
 * empty gets its header.  Adding to it or replacing it closes it.
 */
gboolean tessera_csv_file_open (TesseraCsvFile *self, GError **error);
void     tessera_csv_file_close (TesseraCsvFile *self);
void     tessera_csv_file_clear (TesseraCsvFile *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraCsvFile, tessera_csv_file_clear)

/* A file of format 1 is widened.  On an error, it is as it was. */
gboolean tessera_csv_file_add (TesseraCsvFile    *self,
                               const TesseraRows *rows,
                               const gchar       *file,
                               const gchar       *layer,
                               GError           **error);
/* Adds to `text` the contents from `start` to `end`, which are whole rows, in today's format. */
void tessera_csv_file_copy (const TesseraCsvFile *self, gsize start, gsize end, GString *text);
/* `text` takes the place of all the rows, under a header of today's format. */
gboolean tessera_csv_file_replace (TesseraCsvFile *self, const GString *text, GError **error);
