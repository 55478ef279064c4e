/* Makes the picture that the device holds for a search, and smaller copies of it. */
#pragma once

#include "kernels/find/find.h"
#include "kernels/group.cl"
#include "kernels/pixels.cl"
#include "kernels/plane/cells.cl"

/* What is negative, or not a finite number, counts as black. */
INLINE float
usable_level (value level)
{
  return DEPTH < 32 || (is_finite ((float) level) && level > 0) ? (float) level : 0;
}

/* Tallies the bits of the greatest level, as a float. */
INLINE void
find_peak (const Item *item, const NoArgs *unused)
{
  Span  span = span_of (item);
  Tally own  = { { 0, 0, 0 }, 0 };
  u32   most = 0;
  Line  in[4];

  for (int y = span.top; y < span.bottom; y++)
    {
      load_rgba (item, span.x, y, in);
      EACH (i, PACKET)
        EACH_FEW (c, 3)
          most = GREATER (
              most, span.x + i < item->domain.width ? FLOAT_BITS (usable_level (in[c][i])) : 0);
    }
  own.most = most;
  group_tally (item, own, 0);
}

INLINE void
hold_pixels (const HoldArgs *args, int planes, int blends, Line *restrict in, u32 *restrict words)
{
  EACH (i, PACKET)
    {
      float opacity = LESSER (usable_level (in[ALPHA][i]) * (1.0f / FULL), 1.0f);
      u32   word    = 0;

      EACH_FEW (c, 3)
        if (c < planes)
          {
            float level = usable_level (in[c][i]);

            level = blends && opacity < 1 ? args->ground + (level - args->ground) * opacity : level;
            word |= (u32) (int) LESSER (level * args->gain + 0.5f, (float) HELD_MOST (planes))
                    << (HELD_COLOR_BITS * c);
          }
      words[i] = word;
    }
}

/* From a strip to the held picture in A. */
INLINE void
find_hold (const Item *item, const HoldArgs *args)
{
  Span span     = span_of (item);
  int  channels = item->domain.layout.channels;
  Line in[4];
  u32  words[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL u32 *out = BUFFER (item, u32, BUFFER_A)
                        + (ptrdiff_t) (item->domain.y + y - args->top) * args->width
                        + (item->domain.x + span.x - args->left);

      load_rgba (item, span.x, y, in);
      if (channels < 3)
        hold_pixels (args, 1, channels == 2, in, words);
      else
        hold_pixels (args, 3, channels == 4, in, words);
      EACH (i, PACKET)
        if (span.x + i < item->domain.width)
          out[i] = words[i];
    }
}

/* Each cell of OUT is the mean of four in IN. */
INLINE void
find_halve (const Item *item, const HalveArgs *args)
{
  Cells             own   = cells_of (item);
  Plane             in    = plane_in (item, BUFFER_IN);
  GLOBAL const u32 *words = (GLOBAL const u32 *) in.cells;
  u32               field = HELD_MOST (args->planes);

  ALONG (i, own)
    {
      u32 four[4], mean = 0;

      EACH_FEW (k, 4)
        four[k] = words[index_in (in, 2 * (own.x + i) + k % 2, 2 * own.y + k / 2)];
      for (int shift = 0; shift < args->planes * HELD_COLOR_BITS; shift += HELD_COLOR_BITS)
        {
          u32 sum = 2;

          EACH_FEW (k, 4)
            sum += four[k] >> shift & field;
          mean |= sum / 4 << shift;
        }
      OWN (item, u32, BUFFER_OUT, own)[i] = mean;
    }
}
