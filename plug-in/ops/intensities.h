/* The statistics of a measure within each label.  They are the same for any device and any cut into
 * strips, since each label's numbers are first put in raster order.
 */
#pragma once

#include "ops/labels.h"
#include "ops/source.h"

/* All but the sum are NAN without pixels.  `sd` is ImageJ's: over n - 1, and 0 for one pixel. */
typedef struct
{
  gdouble mean, sum, min, max, sd, median;
  gdouble background; /* the median of other pixels, which is the same for all labels */
} TesseraIntensity;

typedef struct
{
  gint                 measure;
  gdouble              least_opacity; /* from 0 to 1; other pixels have no number, nor has NaN */
  const TesseraLabels *labels, *background;
  /* That of label i is `stride` bytes after that of label i - 1. */
  TesseraIntensity *first;
  gsize             stride;

  gboolean has_gaps; /* some pixels of the labels had no number */
} TesseraIntensities;

gboolean tessera_intensities_take (TesseraIntensities  *self,
                                   const TesseraSource *source,
                                   gdouble              share,
                                   GError             **error);
