/* The passes over HOG's cells: the descriptor and the glyphs. */
#pragma once

#include "files/descriptor-file.h"
#include "kernels/hog/hog.h"
#include "ops/source.h"

/* Of `shape`, these need the choices, cell, bins and block. */

gboolean tessera_histograms_describe (const TesseraSource   *source,
                                      const HogArgs         *shape,
                                      TesseraDescriptorFile *file,
                                      gdouble                share,
                                      GError               **error);
gboolean tessera_histograms_draw (const TesseraSource *source,
                                  const TesseraSink   *sink,
                                  const HogArgs       *shape,
                                  const TesseraColor  *ink,
                                  gdouble              gain,
                                  GError             **error);

/* How many blocks fit along a side of that many pixels. */
gint tessera_histograms_count_blocks (const HogArgs *shape, gint pixels);

/* The file's rows are the picture's columns of blocks, since that is OpenCV's order. */
gboolean tessera_opencv_describe (const TesseraSource   *source,
                                  const HogArgs         *shape,
                                  TesseraDescriptorFile *file,
                                  gdouble                share,
                                  GError               **error);
