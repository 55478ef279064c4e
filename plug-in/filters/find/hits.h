/* The boxes that a search has found, and the choice among those that overlap. */
#pragma once

#include "base/base.h"
#include "job/polylines.h"

typedef struct
{
  gdouble x, y; /* its centre, in the source */
  gfloat  width, height;
  gfloat  angle; /* in degrees anticlockwise */
  gfloat  scale, score;
} TesseraHit;

/* The least upright rectangle around it, rounded to whole pixels. */
TesseraRect tessera_hit_get_bounds (const TesseraHit *self);

/* Puts the best first.  Of equal scores, the smaller box comes first, then the higher one, and
 * then the one to the left.
 */
void tessera_hits_sort (GArray *hits);
/* Of sorted hits in `area`, keeps up to `most`, none of which overlaps a better one that is kept by
 * more than `overlap`: their intersection over their union.  Below 1, none lies within another.
 */
void tessera_hits_thin (GArray *hits, const TesseraRect *area, gdouble overlap, guint most);
