/* The number of each pixel that a level or a threshold applies to: measured, smoothed, flattened.
 */
#pragma once

#include "kernels/match/measure.h"
#include "ops/blur.h"
#include "ops/source.h"

typedef struct
{
  MeasureArgs     direct;      /* for the source's pixels */
  gint            least_alpha; /* of the pixels that are examined */
  gdouble         least, most; /* that a number can be before flattening; both 0 if not known */
  TesseraGaussian gaussian;
  gint            flatten;
  gboolean        dark_objects;     /* the background is the closing, and not the opening */
  gdouble         light_background; /* what a closing's background becomes; an opening's is 0 */
} TesseraMeasure;

TesseraMeasure
tessera_measure_new (const TesseraSource *source, gint measure, gdouble smooth, gint flatten);
/* The same without smoothing and flattening. */
TesseraMeasure tessera_measure_get_plain (const TesseraMeasure *self);
gboolean       tessera_measure_is_stain (gint measure);
/* Pixels on each side that a number depends on. */
gint tessera_measure_halo (gdouble smooth, gint flatten);

/* A pass of a kernel that reads the numbers.  `how` is among its arguments, and is filled in. */
TesseraPass tessera_measure_pass (const TesseraMeasure *self,
                                  const TesseraKernel  *kernel,
                                  gconstpointer         args,
                                  MeasureArgs          *how);
/* For such a pass that has its own `compute`: makes the numbers ready for the strip's launch. */
void tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip);

/* The number of one colour, as filters see it, before smoothing. */
gdouble
tessera_measure_color (gint measure, const TesseraEncoding *encoding, const TesseraColor *seen);
