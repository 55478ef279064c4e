/* Marks the bright pixels, and counts them row by row into buffer A. */
#pragma once

#include "kernels/launch.h"

typedef struct
{
  float least; /* luma, as a sample */
  int   top;   /* the row of the source that the first count is for */
  float ink[3];
} BrightArgs;

KERNEL (bright_count, BrightArgs, 0, SHARE_NONE, 1)

/* The filter includes this file for what is above.  Only kernels are built with a DEPTH. */
#ifdef DEPTH

#include "kernels/pixels.cl"

INLINE void
bright_count (const Item *item, const BrightArgs *args)
{
  Span span = span_of (item);
  Line pixels[4], mask[1];

  for (int y = span.top; y < span.bottom; y++)
    {
      u32 count = 0;

      load_rgba (item, span.x, y, pixels);
      load_mask (item, span.x, y, mask);
      EACH (i, PACKET)
        {
          int bright = (float) luma (pixels[0][i], pixels[1][i], pixels[2][i]) >= args->least;

          count += bright && 2 * mask[0][i] >= FULL;
          pixels[ALPHA][i] = bright ? FULL : 0;
        }
      ATOMIC_ADD (BUFFER (item, u32, BUFFER_A) + (item->domain.y + y - args->top), count);
      if (item->domain.layout.out_channels)
        store_ink (item, span.x, y, args->ink, pixels);
    }
}

#endif
