/* Pictures of the gradient. */
#pragma once

#include "kernels/gradient/edges.h"
#include "kernels/gradient/gradient.cl"

/* min (full, floor (scale * length)), exactly. */
INLINE value
scaled_length (const Gradients *g, int c, int i, const EdgesArgs *args, int width, value full)
{
  float rough = rough_strength (g, c, i);

#if DEPTH == 32
  return ROOT (rough) * args->scale;
#else
  /* The half keeps a root that is a few ulp short off the integer below. */
  if (width == SCALE_UNIT)
    {
      int level = (int) ROOT (rough + 0.5f);

      return LESSER (level, full);
    }

  /* Rounded to nearest, the estimate is the answer or one more. */
  float estimate = ROOT (rough) * args->scale + 0.5f;
  u32   level    = (u32) (int) LESSER (estimate, (float) (full + 1));

  if (width == SCALE_32)
    level -= ((u32) g->s[c][i] * (u32) args->numerator - level * level * (u32) args->denominator)
             >> 31;
  else
    level -= (u32) (((u64) g->s[c][i] * args->numerator - (u64) level * level * args->denominator)
                    >> 63);
  return LESSER ((int) level, full);
#endif
}

STAGE void
draw_magnitude (const EdgesArgs *args,
                const Gradients *restrict g,
                int   c,
                value full,
                value *restrict out)
{
  if (DEPTH == 8 && args->scale_width == SCALE_UNIT)
    EACH (i, PACKET)
      out[i] = scaled_length (g, c, i, args, SCALE_UNIT, full);
  else if (DEPTH == 8 && args->scale_width == SCALE_32)
    EACH (i, PACKET)
      out[i] = scaled_length (g, c, i, args, SCALE_32, full);
  else
    EACH (i, PACKET)
      out[i] = scaled_length (g, c, i, args, SCALE_64, full);
}

/* floor (mid-grey + scale * g), clipped, exactly. */
STAGE void
draw_signed (const EdgesArgs *args, const value *restrict g, value full, value *restrict out)
{
  EACH (i, PACKET)
    {
#if DEPTH == 32
      out[i] = 0.5f + g[i] * args->scale;
#else
      float estimate = (float) g[i] * args->scale + ((float) full + 0.5f);
      int   level    = (int) WITHIN (estimate, 0.0f, 2.0f * (float) full) - full;

      level -= (int) (((u64) (i64) g[i] * args->numerator - (u64) (i64) level * args->denominator)
                      >> 63);
      out[i] = WITHIN (level + (full + 1) / 2, 0, full);
#endif
    }
}

/* Turns the brightness in line 0 into a fully saturated colour. */
STAGE void
draw_wheel (const EdgesArgs *args, const Gradients *restrict g, Line *restrict out)
{
  float sectors = args->draw == DRAW_ORIENTATION ? 12.0f : 6.0f;

  EACH (i, PACKET)
    {
      float hue    = exact_turns ((float) g->x[0][i], (float) g->y[0][i]) * sectors;
      value bright = out[0][i];

      hue = hue >= 6.0f ? hue - 6.0f : hue;

      float red   = ABSOLUTE (hue - 3.0f) - 1.0f;
      float green = 2.0f - ABSOLUTE (hue - 2.0f);
      float blue  = 2.0f - ABSOLUTE (hue - 4.0f);

      out[0][i] = level_of (WITHIN (red, 0.0f, 1.0f) * (float) bright, 1);
      out[1][i] = level_of (WITHIN (green, 0.0f, 1.0f) * (float) bright, 1);
      out[2][i] = level_of (WITHIN (blue, 0.0f, 1.0f) * (float) bright, 1);
    }
}

STAGE void
draw_opacity (const EdgesArgs *args, const Gradients *restrict g, value full, value *restrict out)
{
  square low = AS_SQUARE (args->low), high = AS_SQUARE (args->high);

  EACH (i, PACKET)
    {
      square s    = g->s[0][i];
      float  ramp = exact_root (rough_strength (g, 0, i)) * args->ramp_scale - args->ramp_start;
      value  part = level_of (WITHIN (ramp, 0.0f, 1.0f), full);

      out[i] = s > high ? full : s > low ? part : 0;
    }
}

INLINE void
invert_line (value *line, value full)
{
  EACH (i, PACKET)
    line[i] = full - line[i];
}

INLINE void
edges_draw (const Item *item, const EdgesArgs *args)
{
  Span      span  = span_of (item);
  value     full  = out_full (item);
  int       wheel = args->draw == DRAW_DIRECTION || args->draw == DRAW_ORIENTATION;
  int       count = gradient_count (item, &args->op);
  Window    window;
  Gradients g;
  Line      out[4];

  if (span.top >= span.bottom)
    return;
  open_window (item, &args->op, span.x, span.top, 0, &window);
  UNROLL_ROWS
  for (int y = span.top; y < span.bottom; y++)
    {
      next_gradients (item, &args->op, span.x, y, 0, &window, &g);
      if (args->draw == DRAW_LINE_ART)
        {
          draw_opacity (args, &g, full, out[ALPHA]);
          if (args->invert)
            invert_line (out[ALPHA], full);
          store_ink (item, span.x, y, args->ink, out);
          continue;
        }

      EACH_PLANE (c, count)
        if (args->draw == DRAW_X)
          draw_signed (args, g.x[c], full, out[c]);
        else if (args->draw == DRAW_Y)
          draw_signed (args, g.y[c], full, out[c]);
        else
          draw_magnitude (args, &g, c, full, out[c]);
      if (wheel)
        draw_wheel (args, &g, out);
      if (args->invert)
        EACH_PLANE (c, wheel ? 3 : count)
          invert_line (out[c], full);
      store_pixels (item, span.x, y, wheel ? 3 : count, 0, out);
    }
}
