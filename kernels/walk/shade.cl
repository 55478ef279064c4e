/* Paints the planes that strokes have been drawn into. */
#pragma once

#include "kernels/group.cl"
#include "kernels/pixels.cl"
#include "kernels/plane/cells.cl"
#include "kernels/stencil/stencil.h"
#include "kernels/walk/guide.h"
#include "kernels/walk/stroke.h"

INLINE ptrdiff_t
index_in_planes (const Item *item, const ShadeArgs *args, int x, int y)
{
  return (ptrdiff_t) (item->domain.y + y - args->top) * args->width
         + (item->domain.x + x - args->left);
}

/* Loads a packet's ink, which is 0 past the strip's end and outside the shape. */
INLINE void
load_ink (const Item *item, const ShadeArgs *args, int shape, int x, int y, u32 *restrict ink)
{
  ptrdiff_t         at    = index_in_planes (item, args, x, y);
  GLOBAL const u32 *words = BUFFER (item, u32, BUFFER_INK) + at;
  int               n     = LESSER (PACKET, item->domain.width - x);

  EACH (i, PACKET)
    ink[i] = 0;
  for (int i = 0; i < n; i++)
    ink[i] = LESSER (words[i], MOST_INK);
  if (args->confined)
    for (int i = 0; i < n; i++)
      ink[i] = item->buffers[shape][at + i] >= LEAST_INSIDE ? ink[i] : 0;
}

/* Tallies the pixels that have ink and are selected, and the most ink.  The shape is in A. */
INLINE void
stroke_measure (const Item *item, const ShadeArgs *args)
{
  Span  span  = span_of (item);
  Tally tally = { 0 };
  u32   ink[PACKET], most = 0;
  int   inked = 0;
  Line  mask[1];

  for (int y = span.top; y < span.bottom; y++)
    {
      load_ink (item, args, BUFFER_A, span.x, y, ink);
      load_mask (item, span.x, y, mask);
      EACH (i, PACKET)
        {
          inked += (ink[i] > 0) & (mask[0][i] > 0);
          most = GREATER (most, ink[i]);
        }
    }
  tally.sums[0] = inked;
  tally.most    = most;
  group_tally (item, tally, 0);
}

/* Without the step through `value`, LLVM 19 crashes while it compiles this for Mesa's llvmpipe. */
INLINE float
ramp_sample (const Item *item, float place, int c)
{
  return (float) (value) BUFFER (
      item, sample, BUFFER_COLORS)[(int) (unit_range (place) * (RAMP_SIZE - 1) + 0.5f) * 4 + c];
}

INLINE float
color_of_key (const Item *item, const ShadeArgs *args, u32 key, int c)
{
  if (args->shade == SHADE_KEYS)
    return ramp_sample (item, (float) (key - 1) * (1.0f / (LAST_KEY - 1)), c);
  return c == ALPHA ? FULL
                    : (float) (BUFFER (item, u32, BUFFER_COLORS)[key - 1] >> 8 * c & 255)
                          * (FULL / 255.0f);
}

/* The colour of a pixel that has ink.  The rim of the top stroke lies over the highest stroke that
 * covers the pixel fully.
 */
INLINE void
look_up_color (const Item *item, const ShadeArgs *args, ptrdiff_t at, u32 ink, float *color)
{
  if (args->shade == SHADE_VISITS)
    {
      float place = exact_log2 (1 + GREATER ((float) (int) ink * (1.0f / VISIT_UNIT), 1.0f))
                    * args->ramp_scale;

      EACH_FEW (c, 4)
        color[c] = ramp_sample (item, place, c);
      return;
    }

  u32 top = BUFFER (item, u32, BUFFER_TOP)[at], under = BUFFER (item, u32, BUFFER_UNDER)[at];

  EACH_FEW (c, 4)
    color[c] = mix_floats (color_of_key (item, args, under ? under : top >> 8, c),
                           color_of_key (item, args, top >> 8, c),
                           (float) (top & 255) * (1.0f / FULL_COVER));
}

/* The strokes' colour, whatever their cover. */
STAGE void
load_colors_of_strokes (const Item      *item,
                        const ShadeArgs *args,
                        int              x,
                        int              y,
                        const u32 *restrict ink,
                        float (*restrict colors)[PACKET])
{
  Line source[4];

  if (args->shade == SHADE_SOURCE)
    load_rgba (item, x, y, source);
  EACH (c, 4)
    EACH (i, PACKET)
      colors[c][i] = args->shade == SHADE_SOURCE ? (float) source[c][i]
                     : c == ALPHA                ? FULL
                                                 : args->ink[c % 3];
  if (args->shade >= SHADE_VISITS)
    EACH (i, PACKET)
      if (ink[i] > 0)
        {
          float color[4];

          look_up_color (item, args, index_in_planes (item, args, x + i, y), ink[i], color);
          EACH_FEW (c, 4)
            colors[c][i] = color[c];
        }
}

INLINE void
stroke_paint (const Item *item, const ShadeArgs *given)
{
  Span      span = span_of (item);
  ShadeArgs args = *given;
  u32       ink[PACKET];
  float     colors[4][PACKET], opacity[PACKET];
  Line      out[4];

  for (int y = span.top; y < span.bottom; y++)
    {
      load_ink (item, &args, BUFFER_SHAPE, span.x, y, ink);
      load_colors_of_strokes (item, &args, span.x, y, ink, colors);
      if (args.builds_up && args.shade != SHADE_VISITS)
        EACH (i, PACKET)
          opacity[i] = 1 - exact_fade (INK_AS_HALVINGS (ink[i]));
      else
        EACH (i, PACKET)
          opacity[i] = args.opacity * unit_range ((float) (int) ink[i] * (1.0f / FULL_COVER));
      /* A gradient is already laid over an opaque paper. */
      if (args.transparent || args.shade == SHADE_SOURCE)
        EACH (i, PACKET)
          opacity[i] *= colors[ALPHA][i] * (1.0f / FULL);
      EACH (c, 3)
        EACH (i, PACKET)
          out[c][i]
              = level_of (args.transparent ? colors[c][i]
                                           : mix_floats (args.paper[c], colors[c][i], opacity[i]),
                          1);
      EACH (i, PACKET)
        out[ALPHA][i] = level_of (opacity[i], FULL);
      store_pixels (item, span.x, y, 3, args.transparent, out);
    }
}
