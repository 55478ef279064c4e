/* A job's rows as CSV (RFC 4180, UTF-8). */
#pragma once

#include "filters/filter.h"

/* Each ends its lines with `newline`. */
void tessera_csv_add_header (GString *text, const TesseraFilter *filter, const gchar *newline);
void tessera_csv_add_rows (GString              *text,
                           const TesseraResults *results,
                           const gchar          *file,
                           const gchar          *layer,
                           const gchar          *newline);

/* Adds the rows to a file, which is created if need be.  Several processes may
 * do so at once.  On an error the file is as it was.
 */
gboolean tessera_csv_append (const gchar          *path,
                             const TesseraFilter  *filter,
                             const TesseraResults *results,
                             const gchar          *file,
                             const gchar          *layer,
                             GError              **error);

/* The fields of the row at `*text`, which moves on to the next row. */
GPtrArray *tessera_csv_read_row (const gchar **text);
/* A name from a row, without the mark that kept it from being a formula. */
const gchar *tessera_csv_plain_name (const gchar *field);

/* A file to be added to many times.  The rest starts zeroed. */
typedef struct
{
  const gchar         *path;
  const TesseraFilter *filter;

  /* As of the last time. */
  const gchar *newline;
  guint64      inode;
  goffset      size;
} TesseraCsvFile;

gboolean tessera_csv_file_append (TesseraCsvFile       *self,
                                  const TesseraResults *results,
                                  const gchar          *file,
                                  const gchar          *layer,
                                  GError              **error);

/* Returns what the file is to hold instead, or NULL to leave it. */
typedef GString *(*TesseraCsvEditFunc) (const gchar *contents, gpointer data);

/* No other process adds to the file meanwhile. */
gboolean tessera_csv_file_edit (TesseraCsvFile    *self,
                                TesseraCsvEditFunc edit,
                                gpointer           data,
                                GError           **error);
