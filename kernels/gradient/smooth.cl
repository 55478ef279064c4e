/* What comes before and after a Gaussian blur, when a gradient is taken of it.  Integer pictures
 * are blurred at 16 bits, so that the faint slopes that are left in 8 bits keep their direction.
 */
#pragma once

#include "kernels/gradient/gradient.cl"

#if DEPTH == 32
typedef float smoothed;
#else
typedef u16 smoothed;
#endif

INLINE void
interleave (GLOBAL smoothed *restrict to, int pixels, int n, Line *restrict planes)
{
  EACH (i, GPU ? PACKET : pixels)
    EACH_FEW (c, 4)
      if (c < n && (! GPU || i < pixels))
        to[i * n + c] = (smoothed) (DEPTH == 8 ? planes[c][i] * 257 : planes[c][i]);
}

/* Writes the planes of load_planes () to OUT. */
INLINE void
smooth_prepare (const Item *item, const Operator *op)
{
  Span   span = span_of (item);
  int    n = all_planes (item, op), pixels = LESSER (PACKET, item->domain.width - span.x);
  Line   planes[4];
  Packet packet;

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL smoothed *to
          = (GLOBAL smoothed *) row_of (item, BUFFER_OUT, y) + (ptrdiff_t) span.x * n;

      open_pixels (item, span.x, y, 0, &packet);
      load_planes (item, op, &packet, 0, planes);
      /* Each case is a loop of its own, with a constant stride. */
      if (pixels < PACKET)
        interleave (to, pixels, n, planes);
      else if (n == 1)
        interleave (to, PACKET, 1, planes);
      else if (n == 2)
        interleave (to, PACKET, 2, planes);
      else if (n == 3)
        interleave (to, PACKET, 3, planes);
      else
        interleave (to, PACKET, 4, planes);
    }
}

/* Gives each of the item's pixels in OUT that lies outside the source the bytes
 * of the nearest one inside, since it is the smoothed picture whose border is replicated.
 */
INLINE void
smooth_replicate (const Item *item, const NoArgs *args)
{
  const Domain *domain = &item->domain;
  int           bytes  = domain->layout.channels * (int) sizeof (sample);
  Span          span   = span_of (item);
  int           end    = LESSER (span.x + PACKET, domain->width);
  int           first = -domain->x, last = domain->source_width - 1 - domain->x;

  for (int y = span.top; y < span.bottom; y++)
    {
      int              near_y = WITHIN (y, -domain->y, domain->source_height - 1 - domain->y);
      GLOBAL const u8 *from   = row_of (item, BUFFER_OUT, near_y);
      GLOBAL u8       *to     = row_of (item, BUFFER_OUT, y);

      if (near_y == y && span.x >= first && end <= last)
        continue;
      for (int x = span.x; x < end; x++)
        {
          int near_x = WITHIN (x, first, last);

          if (near_x != x || near_y != y)
            for (int c = 0; c < bytes; c++)
              to[x * bytes + c] = from[near_x * bytes + c];
        }
    }
}
