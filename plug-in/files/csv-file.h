/* A CSV file that rows are added to, by several processes at once. */
#pragma once

#include "files/csv.h"

/* Its owner sets the path and the table, and the rest starts zeroed. */
typedef struct
{
  const gchar        *path;
  const TesseraTable *table;

  /* What the file was like when rows were last added. */
  const gchar *newline;
  guint64      inode;
  goffset      size;
} TesseraCsvFile;

/* Fails if the file could not take rows, and changes nothing. */
gboolean tessera_csv_file_check (TesseraCsvFile *self, GError **error);
/* Creates the file if need be, even if `rows` is NULL.  On an error it is as it was. */
gboolean tessera_csv_file_append (TesseraCsvFile    *self,
                                  const TesseraRows *rows,
                                  const gchar       *file,
                                  const gchar       *layer,
                                  GError           **error);

/* Returns what the file is to hold instead, or NULL to leave it. */
typedef GString *(*TesseraCsvEditFunc) (const gchar *contents, gpointer data);

/* No other process adds to the file meanwhile. */
gboolean tessera_csv_file_edit (TesseraCsvFile    *self,
                                TesseraCsvEditFunc edit,
                                gpointer           data,
                                GError           **error);
