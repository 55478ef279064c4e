/* Keeps the numbers of a whole area in one plane, and gives them back strip by strip. */
#pragma once

#include "kernels/match/measure.cl"
#include "kernels/plane/cells.cl"

/* Keeps each pixel's place.  That of one which is not examined, or is not a number, is 0. */
INLINE void
measure_keep (const Item *item, const KeptArgs *args)
{
  Span  span = span_of (item);
  int   n    = LESSER (PACKET, item->domain.width - span.x);
  float places[PACKET];
  int   examined[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL float *to = BUFFER (item, float, BUFFER_A)
                         + (ptrdiff_t) (item->domain.y + y - args->top) * args->width
                         + (item->domain.x + span.x - args->left);

      load_places (item, &args->measure, args->least_alpha, span.x, y, places, examined);
      EACH (i, GPU ? PACKET : n)
        if (! GPU || i < n)
          to[i] = examined[i] & is_finite (places[i]) ? places[i] : 0;
    }
}

/* Writes the kept numbers to OUT. */
INLINE void
measure_recall (const Item *item, const KeptArgs *args)
{
  Span  span = span_of (item);
  Plane kept = packed_plane (item->buffers[BUFFER_A], args->width, args->height);
  float numbers[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL float *to = floats_at (item, BUFFER_OUT, span.x, y);

      fetch_floats (kept, item->domain.x + span.x - args->left, item->domain.y + y - args->top,
                    PACKET, numbers);
      EACH (i, PACKET)
        to[i] = numbers[i];
    }
}
