/* A star for each cell's histogram.  A star depends on its own cell alone, so
 * any part of the picture can be drawn without the rest.
 */
#pragma once

#include "kernels/exact.cl"
#include "kernels/hog/hog.h"
#include "kernels/pixels.cl"

/* A bin whose mean gradient is this part of white draws a solid stroke. */
#define SOLID_STROKE 0.04f

/* One item a cell: turns the bins in C into the opacities of their strokes. */
INLINE void
glyphs_weigh (const Item *item, const HogArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  GLOBAL float *bins = BUFFER (item, float, BUFFER_C) + (ptrdiff_t) item->id * args->bins;
  float         most = 1e-30f;

  for (int b = 0; b < args->bins; b++)
    most = GREATER (most, bins[b]);

  /* The root lifts faint cells; the square thins out a cell's lesser bins. */
  float solid    = exact_root (most * args->per_white * (1.0f / SOLID_STROKE) * args->gain);
  float per_most = exact_inverse (most);

  for (int b = 0; b < args->bins; b++)
    {
      float part = bins[b] * per_most;

      bins[b] = part * part * LESSER (solid, 1.0f);
    }
}

/* Strokes have a rim that differs from their ink, so that they show on any picture. */
typedef struct
{
  float from_center[PACKET]; /* in x */
  int   first_bin[PACKET];
  float stroke[PACKET], rim[PACKET];
} Stars;

STAGE void
draw_strokes (const HogArgs *args,
              Bin            bin,
              GLOBAL const float *restrict opacities,
              float dy,
              Stars *restrict stars)
{
  float half_length = 0.5f * (float) args->cell;

  EACH (i, PACKET)
    {
      float along   = stars->from_center[i] * bin.along_x + dy * bin.along_y;
      float across  = stars->from_center[i] * bin.along_y - dy * bin.along_x;
      float depth   = args->half_width + 0.5f - ABSOLUTE (across);
      float end     = half_length + 0.25f - ABSOLUTE (along);
      float opacity = opacities[stars->first_bin[i]] * WITHIN (end, 0.0f, 1.0f);
      float stroke  = opacity * WITHIN (depth, 0.0f, 1.0f);
      float rim     = opacity * WITHIN (depth + GREATER (args->half_width, 0.75f), 0.0f, 1.0f);

      stars->stroke[i] = GREATER (stars->stroke[i], stroke);
      stars->rim[i]    = GREATER (stars->rim[i], rim);
    }
}

INLINE void
glyphs_draw (const Item *item, const HogArgs *args)
{
  Span  span   = span_of (item);
  float center = 0.5f * (float) (args->cell - 1);
  Stars stars;
  Line  out[4];

  EACH (i, PACKET)
    {
      int x = LESSER (span.x + i, item->domain.width - 1);

      stars.from_center[i] = (float) (x % args->cell) - center;
      stars.first_bin[i]   = x / args->cell * args->bins;
    }
  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *cells = BUFFER (item, float, BUFFER_C)
                                  + (ptrdiff_t) (y / args->cell) * args->cells_x * args->bins;

      EACH (i, PACKET)
        stars.stroke[i] = stars.rim[i] = 0;
      for (int b = 0; b < args->bins; b++)
        draw_strokes (args, BUFFER (item, Bin, BUFFER_A)[b], cells + b,
                      (float) (y % args->cell) - center, &stars);
      EACH (i, PACKET)
        {
          float alpha = stars.stroke[i] + 0.75f * (stars.rim[i] - stars.stroke[i]);
          float inked = LESSER (stars.stroke[i] * exact_inverse (GREATER (alpha, 1e-6f)), 1.0f);

          EACH_FEW (c, 3)
            out[c][i] = (value) (args->rim + (args->ink[c] - args->rim) * inked
                                 + (DEPTH < 32 ? 0.5f : 0));
          out[ALPHA][i] = level_of (LESSER (alpha, 1.0f), FULL);
        }
      store_pixels (item, span.x, y, 3, 1, out);
    }
}
