/* From a drawing's tone and its paper to the opacity of its strokes. */
#pragma once

#include "kernels/grid/cells.cl"
#include "kernels/ink/drawing.h"
#include "kernels/ink/pieces.h"

/* From the tone in IN and the paper in A, whose rows are those of the cells, to the darkness in OUT
 * and its edges in B.  The edge at a step is the step's height.
 */
INLINE void
drawing_darkness (const Item *item, const DarknessArgs *args)
{
  Stretch own   = stretch_of (item);
  float   place = ((float) own.y + 0.5f) * args->per_cell - 0.5f;
  int     row   = floor_of (place);
  Grid    paper = { item->buffers[BUFFER_A], item->frame.width, args->rows };
  Around  v;

  if (own.n == 0)
    return;

  GLOBAL const float *above = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row);
  GLOBAL const float *below = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row + 1);
  float               share = place - (float) row, least = args->least_paper;
  float               darkness[GRID_RUN], edges[GRID_RUN];
  short               slopes[GRID_RUN];

  fetch_around (grid_in (item, BUFFER_IN), own, v);
  ALONG (i, own)
  {
    short x = (short) (v[0][i + 2] - v[0][i] + v[2][i + 2] - v[2][i] + 2 * (v[1][i + 2] - v[1][i]));
    short y
        = (short) (v[2][i] - v[0][i] + v[2][i + 2] - v[0][i + 2] + 2 * (v[2][i + 1] - v[0][i + 1]));

    x = (short) SIZE_OF (x), y = (short) SIZE_OF (y);
    /* Within 7% of eight times the length. */
    slopes[i] = (short) (5 * GREATER (x, y) + 3 * (x + y));
  }
  ALONG (i, own)
  {
    float level = mix_floats (above[i], below[i], share);
    float gain  = DARKNESS_FULL * exact_inverse (GREATER (level, least));

    darkness[i] = DARKNESS_ZERO + (level - (float) v[1][i + 1]) * gain;
    edges[i]    = (float) slopes[i] * gain * (1.0f / 32);
  }
  store_bytes (darkness, own.n, OWN (item, u8, BUFFER_OUT, own));
  store_bytes (edges, own.n, OWN (item, u8, BUFFER_B, own));
}

/* The most of the square around each cell of a stretch. */
INLINE void
find_peaks (Grid grid, int x, int y, int n, int radius, u8 *restrict peaks)
{
#if GPU
  peaks[0] = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      peaks[0] = max (peaks[0], (u8) byte_at (grid, x + dx, y + dy));
#else
  u8 line[GRID_RUN + 2 * FARTHEST_PEAK], columns[GRID_RUN + 2 * FARTHEST_PEAK];

  fetch_bytes (grid, x - radius, y - radius, n + 2 * radius, columns);
  for (int dy = 1 - radius; dy <= radius; dy++)
    {
      fetch_bytes (grid, x - radius, y + dy, n + 2 * radius, line);
      for (int i = 0; i < n + 2 * radius; i++)
        columns[i] = GREATER (columns[i], line[i]);
    }
  for (int i = 0; i < n; i++)
    peaks[i] = columns[i];
  for (int dx = 1; dx <= 2 * radius; dx++)
    for (int i = 0; i < n; i++)
      peaks[i] = GREATER (peaks[i], columns[i + dx]);
#endif
}

/* One pixel of each square of the darkness in IN and its edges in A.  Its place in the square
 * varies, so that ruled lines are met as often as others.
 */
INLINE void
drawing_sample (const Item *item, const SampleArgs *args)
{
  Stretch own = stretch_of (item);
  Grid    in  = grid_in (item, BUFFER_IN);

  ALONG (i, own)
  {
    u32    hash  = ((u32) own.at + (u32) i) * 2654435761u;
    int    x     = (own.x + i) * args->step + (int) ((hash >> 16) * (u32) args->step >> 16);
    int    y     = own.y * args->step + (int) ((hash * 40503u >> 16) * (u32) args->step >> 16);
    Sample found = { (u8) byte_at (in, x, y), 0, 0, 0 };

    if (found.darkness > DARKNESS_ZERO + DARKNESS_FULL / 10)
      {
        find_peaks (in, x, y, 1, args->radius, &found.peak);
        find_peaks (grid_in (item, BUFFER_A), x, y, 1, args->radius, &found.edge);
      }
    OWN (item, Sample, BUFFER_OUT, own)[i] = found;
  }
}

/* A stroke ends at about half its own darkness, so a faint one is no thinner than a heavy one. Only
 * a sharp one may be fainter than usual, since stains and what shows through the paper are blurred.
 */
INLINE float
threshold_at (const LiftArgs *args, float peak, float sharpness)
{
  float least
      = args->threshold * mix_floats (1.25f, 0.62f, unit_range ((sharpness - 0.7f) * (1 / 0.35f)));
  float level = GREATER (0.47f * peak, GREATER (least, args->floor));

  level = LESSER (level, 1.25f * args->threshold);
  return mix_floats (level, 1.3f * args->floor, args->pressure);
}

INLINE float
opacity_at (const LiftArgs *args, float darkness, float threshold)
{
  float down = LESSER (0.5f * args->softness * threshold, threshold - 0.6f * args->floor);
  float up   = args->softness * GREATER (1.4f * args->threshold - threshold, 0.5f * threshold);
  float over = darkness - threshold;
  float ink  = unit_range (0.5f + 0.5f * over * exact_inverse ((over < 0 ? down : up) + 1e-3f));
  /* Pencil is as opaque as it is dark, and fades out into the paper's grain. */
  float pencil = unit_range (darkness * args->per_ink)
                 * unit_range (darkness * exact_inverse (0.6f * args->floor) - 1);

  return mix_floats (ink, pencil, args->pressure);
}

/* From the darkness in IN and its edges in A to the opacity in OUT, and in B the votes of the
 * pixels that are part of a stroke.
 */
INLINE void
drawing_lift (const Item *item, const LiftArgs *given)
{
  Stretch          own      = stretch_of (item);
  LiftArgs         args     = *given;
  GLOBAL const u8 *darkness = OWN (item, u8, BUFFER_IN, own),
                  *edges    = OWN (item, u8, BUFFER_A, own);
  GLOBAL u8 *out = OWN (item, u8, BUFFER_OUT, own), *out_votes = OWN (item, u8, BUFFER_B, own);
  u8         darkest = 0, peaks[GRID_RUN], steepest[GRID_RUN];
  float      opacity[GRID_RUN], votes[GRID_RUN];

  ALONG (i, own)
  darkest = GREATER (darkest, darkness[i]);
  if ((float) darkest - args.paper <= 0.6f * args.floor)
    {
      ALONG (i, own)
      out[i] = 0;
      ALONG (i, own)
      out_votes[i] = 0;
      return;
    }
  find_peaks (grid_in (item, BUFFER_IN), own.x, own.y, own.n, args.radius, peaks);
  find_peaks (grid_in (item, BUFFER_A), own.x, own.y, own.n, args.radius, steepest);
  ALONG (i, own)
  {
    float dark      = (float) darkness[i] - args.paper,
          peak      = GREATER ((float) peaks[i] - args.paper, 1.0f);
    float sharpness = (float) steepest[i] * args.per_edge * exact_inverse (peak);
    float threshold = threshold_at (&args, peak, sharpness);
    float usual     = mix_floats (args.threshold, 1.1f * args.floor, args.pressure);
    int   seed      = ((float) edges[i] > args.seed_edge) | (dark > 1.7f * usual);
    float vote      = seed ? (float) args.seed_vote : sharpness > 0.9f ? 1.0f : 0.0f;

    opacity[i] = dark > 0.6f * args.floor ? 255 * opacity_at (&args, dark, threshold) : 0.0f;
    votes[i]   = dark >= threshold ? NO_VOTE + vote : 0.0f;
  }
  store_bytes (opacity, own.n, out);
  store_bytes (votes, own.n, out_votes);
}
