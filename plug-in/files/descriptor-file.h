/* Writes a HOG descriptor as .npy or .csv, as its blocks arrive. */
#pragma once

#include "compute/base.h"

typedef struct TesseraDescriptorFile TesseraDescriptorFile;

gboolean tessera_descriptor_file_check_name (const gchar *path, GError **error);

TesseraDescriptorFile *tessera_descriptor_file_new (const gchar *path,
                                                    gint         rows,
                                                    gint         columns,
                                                    gint         block,
                                                    gint         bins,
                                                    GError     **error);
/* Rectangles of blocks come row by row, from the top left. */
gboolean tessera_descriptor_file_add (TesseraDescriptorFile *self,
                                      const TesseraRect     *blocks,
                                      const gfloat          *values,
                                      GError               **error);
gboolean tessera_descriptor_file_commit (TesseraDescriptorFile *self, GError **error);
void     tessera_descriptor_file_free (TesseraDescriptorFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraDescriptorFile, tessera_descriptor_file_free)
