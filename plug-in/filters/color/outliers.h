/* Numbers far from all the rest, such as a camera's hot pixels or the mark for "no data".  They
 * would draw a threshold to themselves, and smoothing would spread them into objects.
 */
#pragma once

#include "filters/color/survey.h"

typedef struct
{
  guint64  count;      /* of pixels; 0 if there are none */
  gboolean are_faults; /* they cannot be the objects themselves */
} TesseraOutliers;

/* Looks for them, and has the criterion's measurer put ordinary numbers in their place.  `survey`
 * is the last that was taken of the criterion.
 */
gboolean tessera_outliers_replace (TesseraOutliers     *self,
                                   TesseraCriterion    *criterion,
                                   const TesseraSurvey *survey,
                                   TesseraJob          *job,
                                   GError             **error);
