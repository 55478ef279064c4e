/* The number of each pixel that a level or a threshold applies to: measured, smoothed, flattened.
 */
#pragma once

#include "kernels/match/measure.h"
#include "ops/blur.h"
#include "ops/source.h"

#define TESSERA_LARGEST_TEXTURE 101

/* By the stain, from MEASURE_DAB on. */
extern const gfloat tessera_stain_weights[][3];

typedef struct
{
  MeasureArgs     direct;      /* for the source's pixels */
  gint            least_alpha; /* of the pixels that are examined */
  gdouble         least, most; /* that a number can be before flattening; both 0 if not known */
  gdouble         step;        /* of their bins, if they are known and not whole */
  gint            texture;     /* the side of its square, or 0 */
  TesseraGaussian gaussian;
  gint            flatten;
  gboolean        dark_objects;     /* the background is the closing, and not the opening */
  gdouble         light_background; /* what a closing's background becomes; an opening's is 0 */
  /* If it is not NULL, this has the numbers of the whole area, and nothing is measured any more. */
  const TesseraPlane *kept;
} TesseraMeasure;

TesseraMeasure
tessera_measure_new (const TesseraSource *source, gint measure, gdouble smooth, gint flatten);
/* Makes it the standard deviation of its numbers, over a square of that side. */
void tessera_measure_use_texture (TesseraMeasure *self, gint side);
/* A copy without smoothing and flattening. */
TesseraMeasure tessera_measure_get_plain (const TesseraMeasure *self);
gboolean       tessera_measure_is_stain (gint measure);
/* Whether it is of the colours that a file shows, and not of its numbers. */
gboolean tessera_measure_needs_colors (gint measure);
/* Pixels on each side that a number depends on. */
gint tessera_measure_halo (gint texture, gdouble smooth, gint flatten);
gint tessera_measure_get_halo (const TesseraMeasure *self);

/* A new plane of the source's area, with (number - origin) * scale for each examined pixel, and 0
 * for the others.
 */
TesseraPlane *tessera_measure_keep (const TesseraMeasure *self,
                                    const TesseraSource  *source,
                                    gdouble               origin,
                                    gdouble               scale,
                                    GError              **error);

/* Keeps the smoothed numbers, where that is quicker than making them in each of several passes. */
gboolean
tessera_measure_smooth_once (TesseraMeasure *self, const TesseraSource *source, GError **error);

/* A pass of a kernel that reads the numbers.  `how` is among its arguments, and is filled in. */
TesseraPass tessera_measure_pass (const TesseraMeasure *self,
                                  const TesseraKernel  *kernel,
                                  gconstpointer         args,
                                  MeasureArgs          *how);
/* For such a pass that has its own `compute`: makes the numbers ready for the strip's launch. */
void tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip);

/* For a pass of measure_prepare with its own `compute`: the strip's numbers, on the host. */
const TesseraPlane *tessera_measure_fetch (TesseraStrip *strip);

/* The number of one colour, as filters see it, before smoothing. */
gdouble
tessera_measure_color (gint measure, const TesseraEncoding *encoding, const TesseraColor *seen);
