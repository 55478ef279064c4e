/* Planes that reach past the source's edges. */
#pragma once

#include "kernels/pixels.cl"

/* Gives each of the item's pixels in OUT that lies outside the source the bytes
 * of the nearest one inside.
 */
INLINE void
replicate_border (const Item *item, int bytes)
{
  const Frame *frame = &item->frame;
  Span         span  = span_of (item);
  int          end   = LESSER (span.x + RUN, frame->width);
  int          first = -frame->x, last = frame->source_width - 1 - frame->x;

  for (int y = span.top; y < span.bottom; y++)
    {
      int              near_y = WITHIN (y, -frame->y, frame->source_height - 1 - frame->y);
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
