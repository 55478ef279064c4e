/* Numbers far from all the rest, such as a camera's hot pixels or the mark for "no data".  They
 * would draw a threshold to themselves, and smoothing would spread them into objects.
 */
#pragma once

#include "ops/level-counts.h"

typedef struct
{
  guint64  count;      /* of pixels; 0 if there are none */
  gboolean are_faults; /* they cannot be the objects themselves */
} TesseraOutliers;

/* Looks for them, and has the criterion's measurer put ordinary numbers in their place.  `survey`
 * is the last that was taken of the criterion.
 */
gboolean tessera_outliers_replace (TesseraOutliers          *self,
                                   TesseraMatcher           *criterion,
                                   const TesseraLevelCounts *survey,
                                   TesseraJob               *job,
                                   GError                  **error);
