/* The descriptor that cv2.HOGDescriptor gives for a window of the picture's size. */
#pragma once

#include "filters/hog/histograms.h"

/* The file's rows are the picture's columns of blocks, since that is OpenCV's order. */
gboolean tessera_opencv_describe (const TesseraSource   *source,
                                  const HogArgs         *shape,
                                  TesseraDescriptorFile *file,
                                  gdouble                share,
                                  GError               **error);
