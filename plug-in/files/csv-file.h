/* A CSV file that rows are added to, by several processes at once. */
#pragma once

#include "files/csv.h"

/* Adds the rows to a file, which is created if need be.  On an error it is as it was. */
gboolean tessera_csv_append (const gchar          *path,
                             const TesseraFilter  *filter,
                             const TesseraResults *results,
                             const gchar          *file,
                             const gchar          *layer,
                             GError              **error);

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
