/* Planes that reach past the source's edges. */
#pragma once

#include "kernels/pixels.cl"

/* Gives each of the item's pixels in OUT that lies outside the source the bytes
 * of the nearest one inside.
 */
INLINE void
replicate_border (const Item *item, int bytes)
{
  const Domain *domain = &item->domain;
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
