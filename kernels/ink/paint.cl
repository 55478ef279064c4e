/* Paints line art in one ink, or in the picture's colours. */
#pragma once

#include "kernels/drawing/drawing.h"
#include "kernels/group.cl"
#include "kernels/ink/paint.h"
#include "kernels/pixels.cl"
#include "kernels/plane/cells.cl"

/* Darkness that differs by less than this is the same stroke's grain. */
#define LEAST_CLIMB 16

INLINE Plane
area_grid (const Item *item, const PaintArgs *args, int which)
{
  return packed_plane (item->buffers[which], args->width, args->height);
}

/* A channel of the strip's pixel, over white, from 0 to 255. */
INLINE float
seen_at (const Item *item, int x, int y, int c)
{
  int                  channels = item->domain.layout.channels;
  GLOBAL const sample *pixel
      = (GLOBAL const sample *) row_of (item, BUFFER_IN, y) + (ptrdiff_t) x * channels;
  float level = unit_range ((float) pixel[channels < 3 ? 0 : c] * (1.0f / FULL));
  float opacity
      = has_alpha (channels) ? unit_range ((float) pixel[channels - 1] * (1.0f / FULL)) : 1;

  return 255 * mix_floats (1, level, opacity);
}

/* Tallies the red, green and blue of the bare paper. */
INLINE void
ink_tint (const Item *item, const PaintArgs *args)
{
  Span  span     = span_of (item);
  Plane darkness = area_grid (item, args, BUFFER_B);
  Tally tally    = { 0 };

  for (int y = span.top; y < span.bottom; y++)
    for (int x = span.x; x < LESSER (span.x + PACKET, item->domain.width); x++)
      {
        int area_x = item->domain.x + x - args->left, area_y = item->domain.y + y - args->top;

        if (area_y % 4 == 0 && byte_at (darkness, area_x, area_y) <= args->paper)
          EACH_FEW (c, 3)
            tally.sums[c] += to_byte (seen_at (item, x, y, c));
      }
  group_tally (item, tally, 0);
}

typedef struct
{
  int x, y, darkness;
} Spot;

/* The darkest of the eight cells that lie `away` from a spot, or the spot itself. */
INLINE Spot
darkest_around (Plane darkness, Spot spot, int away)
{
  Spot best = spot;

  for (int y = spot.y - away; y <= spot.y + away; y += away)
    for (int x = spot.x - away; x <= spot.x + away; x += away)
      if (byte_at (darkness, x, y) > best.darkness)
        best.x = x, best.y = y, best.darkness = byte_at (darkness, x, y);
  return best;
}

/* The rim of a stroke is part paper, and would show as a pale fringe over a dark colour.  So it
 * takes the colour of the place that is reached by climbing into the stroke.
 */
INLINE Spot
find_middle (Plane darkness, const PaintArgs *args, int x, int y)
{
  Spot start = { x, y, byte_at (darkness, x, y) }, spot = start;
  int  steps = 0;

  while (steps < args->reach && spot.darkness < args->stroke)
    spot = darkest_around (darkness, start, ++steps);
  for (; steps < args->reach; steps++)
    {
      Spot next = darkest_around (darkness, spot, 1);

      /* The steps have to be steep, or they would find the darkest grain of an even area. */
      if (next.darkness < spot.darkness + LEAST_CLIMB)
        break;
      spot = next;
    }
  spot.x = WITHIN (spot.x, 0, darkness.width - 1);
  spot.y = WITHIN (spot.y, 0, darkness.height - 1);
  return spot;
}

/* `x` and `y` are in the area.  A bridge that is far from any stroke keeps the ink. */
INLINE void
find_color (const Item *item, const PaintArgs *args, int x, int y, float *color)
{
  Plane darkness = area_grid (item, args, BUFFER_B);
  Spot  spot     = find_middle (darkness, args, x, y);

  if (spot.darkness <= (args->paper + args->stroke) / 2)
    return;

  float paper
      = BUFFER (item, float, BUFFER_C)[(ptrdiff_t) (spot.y / args->cell) * args->width + spot.x];
  float per_paper = exact_inverse (GREATER (paper, 1.0f));
  float per_share
      = exact_inverse (WITHIN ((float) (spot.darkness - args->paper) * args->per_ink, 0.1f, 1.0f));

  float sums[3] = { 0 }, n = 0;

  /* The neighbours that are about as dark take the grain out of the colour. */
  for (int row = spot.y - 1; row <= spot.y + 1; row++)
    for (int column = spot.x - 1; column <= spot.x + 1; column++)
      if (ABSOLUTE (byte_at (darkness, column, row) - spot.darkness) <= LEAST_CLIMB)
        {
          EACH_FEW (c, 3)
            sums[c] += seen_at (item, column + args->left - item->domain.x,
                                row + args->top - item->domain.y, c);
          n++;
        }
  per_paper *= exact_inverse (n);
  EACH_FEW (c, 3)
    color[c] = FULL * unit_range (1 - (1 - sums[c] * args->per_tint[c] * per_paper) * per_share);
}

STAGE void
color_packet (const Item *item, const PaintArgs *args, int x, int y, Line *restrict out)
{
  EACH (i, PACKET)
    {
      float color[3] = { args->ink[0], args->ink[1], args->ink[2] };

      if (out[ALPHA][i] > 0 && args->paint == PAINT_STROKES)
        find_color (item, args, item->domain.x + x + i - args->left, item->domain.y + y - args->top,
                    color);
      else if (out[ALPHA][i] > 0)
        EACH_FEW (c, 3)
          color[c] = seen_at (item, x + i, y, c) * (0.6f * FULL / 255);
      EACH_FEW (c, 3)
        out[c][i] = level_of (color[c], 1);
    }
}

INLINE void
store_words_of_ink (const float *ink,
                    GLOBAL const u8 *restrict opacity,
                    int n,
                    GLOBAL u32 *restrict words)
{
  u32 color = (u32) ink[0] | (u32) ink[1] << 8 | (u32) ink[2] << 16;

  for (int i = 0; i < n; i++)
    words[i] = color | (u32) opacity[i] << 24;
}

INLINE void
ink_paint (const Item *item, const PaintArgs *args)
{
  Span span = span_of (item);
  int  n    = LESSER (PACKET, item->domain.width - span.x);
  Line out[4];

  EACH (i, PACKET)
    out[ALPHA][i] = 0;
  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const u8 *opacity
          = BUFFER (item, u8, BUFFER_A)
            + index_in (area_grid (item, args, BUFFER_A), item->domain.x + span.x - args->left,
                        item->domain.y + y - args->top);

      /* One ink at 8 bits is a word for each pixel, which a CPU writes twice as fast. */
      if (DEPTH == 8 && ! GPU && args->paint == PAINT_INK && item->domain.layout.out_channels == 4
          && item->domain.layout.mask == MASK_NONE)
        {
          store_words_of_ink (args->ink, opacity, n,
                              (GLOBAL u32 *) row_of (item, BUFFER_OUT, y) + span.x);
          continue;
        }
      EACH (i, GPU ? PACKET : n)
        if (! GPU || i < n)
          out[ALPHA][i] = DEPTH == 32 ? (value) ((float) opacity[i] * (1.0f / 255))
                                      : (value) (opacity[i] * (DEPTH == 16 ? 257 : 1));
      if (args->paint == PAINT_INK)
        store_ink (item, span.x, y, args->ink, out);
      else
        {
          color_packet (item, args, span.x, y, out);
          store_pixels (item, span.x, y, 3, 1, out);
        }
    }
}
