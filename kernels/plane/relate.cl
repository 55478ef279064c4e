/* Gives each height as a part of the height of the tops around it. */
#pragma once

#include "kernels/plane/cells.cl"

/* The heights are in OUT, and the tops in IN.  Under low tops, the part is 0. */
INLINE void
plane_relate (const Item *item, const RelateArgs *args)
{
  Cells               own     = cells_of (item);
  GLOBAL const float *tops    = OWN (item, float, BUFFER_IN, own);
  GLOBAL float       *heights = OWN (item, float, BUFFER_OUT, own);

  ALONG (i, own)
    heights[i] = tops[i] > args->lowest_top ? heights[i] * exact_inverse (tops[i]) : 0;
}
