/* A file with the label of each pixel, for other programs. */
#pragma once

#include "base/output-file.h"
#include "job/scale.h"
#include "ops/labels.h"

#define TESSERA_LABEL_FILE_ENDINGS TESSERA_LIST (".npy", ".tif", ".tiff")

/* It has the size of `bounds`, and its path's ending says which format. */
gboolean tessera_label_file_write (TesseraOutputFile   *file,
                                   const TesseraLabels *labels,
                                   const TesseraRect   *bounds,
                                   const TesseraScale  *scale,
                                   GError             **error);
