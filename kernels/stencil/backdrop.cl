/* Lays a result that has transparency over its source, or over paper. */
#pragma once

#include "kernels/pixels.cl"
#include "kernels/stencil/stencil.h"

/* The mean of two colours, by their shares of the opacity. */
INLINE value
mix_by (value top, value top_share, value bottom, value bottom_share)
{
#if DEPTH == 32
  return top_share > 0 ? (top * top_share + bottom * bottom_share) / (top_share + bottom_share)
                       : bottom;
#else
  u32 all = (u32) (top_share + bottom_share);

  return top_share > 0
             ? (value) (((u32) top * top_share + (u32) bottom * bottom_share + all / 2) / all)
             : bottom;
#endif
}

STAGE void
lay_over_backdrop (const Item *item, int backdrop, int x, int y, Line *restrict out)
{
  Line under[4];

  if (backdrop == BACKDROP_PICTURE)
    load_rgba (item, x, y, under);
  else
    EACH (c, 4)
      EACH (i, RUN)
        under[c][i] = FULL;

  if (backdrop == BACKDROP_PICTURE && has_alpha (item->frame.layout.channels))
    EACH (i, RUN)
      {
        value shown = weigh (under[ALPHA][i], FULL - out[ALPHA][i], DEPTH == 8);

        EACH_FEW (c, 3)
          out[c][i] = mix_by (out[c][i], out[ALPHA][i], under[c][i], shown);
        out[ALPHA][i] += shown;
      }
  else
    EACH (i, RUN)
      {
        EACH_FEW (c, 3)
          out[c][i] = weigh (out[c][i], out[ALPHA][i], DEPTH == 8)
                      + weigh (under[c][i], FULL - out[ALPHA][i], DEPTH == 8);
        out[ALPHA][i] = FULL;
      }
}
