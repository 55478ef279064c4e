/* Numbers far from all the rest, such as a camera's hot pixels or the mark for "no data".  They
 * would draw a threshold to themselves, and smoothing would spread them into objects.
 */
#pragma once

#include "ops/level-counts.h"

typedef struct
{
  guint64        count;      /* of pixels; 0 if there are none */
  gboolean       are_faults; /* they cannot be the objects themselves */
  TesseraMeasure measure;    /* that puts ordinary numbers in their place */
} TesseraOutliers;

gboolean tessera_outliers_find (TesseraOutliers          *self,
                                const TesseraSource      *source,
                                const TesseraLevelCounts *counts,
                                GError                  **error);
