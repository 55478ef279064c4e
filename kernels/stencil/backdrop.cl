/* Lays a result that has transparency over its source, or over paper. */
#pragma once

#include "kernels/pixels.cl"
#include "kernels/stencil/backdrop.h"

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

/* What is not a number becomes black. */
INLINE value
stretch (value level, float black, float gain)
{
  float stretched = ((float) level - black) * gain;

  return (value) ((stretched > 0 ? LESSER (stretched, (float) FULL) : 0.0f)
                  + (DEPTH == 32 ? 0.0f : 0.5f));
}

STAGE void
lay_over_backdrop (const Item *item,
                   const BackdropArgs *restrict args,
                   int x,
                   int y,
                   Line *restrict out)
{
  int  backdrop = args->backdrop;
  Line under[4];

  if (backdrop == BACKDROP_PICTURE)
    load_rgba (item, x, y, under);
  else
    EACH (c, 4)
      EACH (i, PACKET)
        under[c][i] = FULL;
  if (DEPTH > 8 && backdrop == BACKDROP_PICTURE && args->gain > 0)
    EACH (i, PACKET)
      EACH_FEW (c, 3)
        under[c][i] = stretch (under[c][i], args->black, args->gain);

  if (backdrop == BACKDROP_PICTURE && has_alpha (item->domain.layout.channels))
    EACH (i, PACKET)
      {
        value shown = weigh (under[ALPHA][i], FULL - out[ALPHA][i], DEPTH == 8);

        EACH_FEW (c, 3)
          out[c][i] = mix_by (out[c][i], out[ALPHA][i], under[c][i], shown);
        out[ALPHA][i] += shown;
      }
  else
    EACH (i, PACKET)
      {
        EACH_FEW (c, 3)
          out[c][i] = weigh (out[c][i], out[ALPHA][i], DEPTH == 8)
                      + weigh (under[c][i], FULL - out[ALPHA][i], DEPTH == 8);
        out[ALPHA][i] = FULL;
      }
}

STAGE void
load_result (const Item *item, int channels, int x, int y, Line *restrict out)
{
  Packet packet;

  open_packet (row_of (item, BUFFER_PLANE, y), x, channels * DEPTH / 8, 0, &packet);
  if (channels == 4)
    unpack (&packet, 4, DEPTH / 8, 0, out);
  else
    {
      unpack (&packet, 2, DEPTH / 8, 0, out);
      EACH (i, PACKET)
        {
          out[ALPHA][i] = out[1][i];
          out[2][i] = out[1][i] = out[0][i];
        }
    }
}

INLINE void
backdrop_lay (const Item *item, const BackdropArgs *args)
{
  Span span = span_of (item);
  Line out[4];

  for (int y = span.top; y < span.bottom; y++)
    {
      load_result (item, args->channels, span.x, y, out);
      lay_over_backdrop (item, args, span.x, y, out);
      store_pixels (item, span.x, y, 3, has_alpha (item->domain.layout.out_channels), out);
    }
}
