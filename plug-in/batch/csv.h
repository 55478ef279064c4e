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
