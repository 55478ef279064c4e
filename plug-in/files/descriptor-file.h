/* Writes a HOG descriptor as .npy or .csv, as its blocks arrive. */
#pragma once

#include "base/output-file.h"

typedef struct TesseraDescriptorFile TesseraDescriptorFile;

/* The ending of `file` chooses the format, and the caller still has to commit it.
 * A `flat` array has one axis.
 */
TesseraDescriptorFile *tessera_descriptor_file_new (TesseraOutputFile *file,
                                                    gint               rows,
                                                    gint               columns,
                                                    gint               block,
                                                    gint               bins,
                                                    gboolean           flat,
                                                    GError           **error);
/* Rectangles of blocks come row by row, from the top left. */
gboolean tessera_descriptor_file_add (TesseraDescriptorFile *self,
                                      const TesseraRect     *blocks,
                                      const gfloat          *values,
                                      GError               **error);
void     tessera_descriptor_file_free (TesseraDescriptorFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraDescriptorFile, tessera_descriptor_file_free)
