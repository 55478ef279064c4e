/* Makes the numbers that a level or a threshold applies to: measured, smoothed and flattened. */
#pragma once

#include "match/match.h"

typedef struct
{
  MeasureArgs direct;      /* for the source's pixels */
  gdouble     least, most; /* that a number can be before flattening; both 0 if that is not known */
  gint        radius, flatten;
  gboolean    dark_objects;     /* the background is the closing, and not the opening */
  gdouble     light_background; /* what a closing's background becomes; an opening's becomes 0 */
  TesseraBuffer *weights;
} TesseraMeasure;

void
tessera_measure_init (TesseraMeasure *self, const TesseraJob *job, const TesseraMatch *settings);
void tessera_measure_clear (TesseraMeasure *self);

/* Pixels on each side that a number depends on. */
gint tessera_measure_reach (const TesseraMatch *settings);

/* Makes the numbers of the launch's domain ready for it, and returns how its kernel
 * is to get them.  Uses scratch buffers 1 to 3.
 */
MeasureArgs
tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip, TesseraLaunch *launch);

/* The number of one colour, as filters see it, before smoothing. */
gdouble
tessera_measure_color (gint measure, const TesseraEncoding *encoding, const TesseraColor *seen);
