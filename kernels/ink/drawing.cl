/* From a drawing's tone and its paper to the opacity of its strokes. */
#pragma once

#include "kernels/ink/drawing.h"
#include "kernels/labels/pieces.h"
#include "kernels/plane/cells.cl"

INLINE short
high_half (short a, short b)
{
  return (short) (a * b >> 16);
}

/* From the tone in IN and the paper in A, whose rows are those of the cells, to the darkness in OUT
 * and its edges in B.  The edge at a step is the step's height.
 */
INLINE void
drawing_darkness (const Item *item, const DarknessArgs *args)
{
  Cells  own   = cells_of (item);
  float  place = ((float) own.y + 0.5f) * args->per_cell - 0.5f;
  int    row   = floor_of (place);
  Plane  paper = packed_plane (item->buffers[BUFFER_A], item->domain.width, args->rows);
  Around v;

  if (MAY_RETURN (own))
    return;

  GLOBAL const float *above = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row);
  GLOBAL const float *below = (GLOBAL const float *) paper.cells + index_in (paper, own.x, row + 1);
  float               share = place - (float) row, least = args->least_paper;
  short               levels[CELL_PACKET], gains[CELL_PACKET];
  GLOBAL u8 *restrict darkness = OWN (item, u8, BUFFER_OUT, own);
  GLOBAL u8 *restrict edges    = OWN (item, u8, BUFFER_B, own);

  /* The rest is in 16 bits, of which a CPU takes twice as many at once. */
  ALONG (i, own)
    {
      float level = mix_floats (above[i], below[i], share);

      levels[i] = (short) (int) (32 * level);
      gains[i]  = (short) (int) (2048 * DARKNESS_FULL * exact_inverse (GREATER (level, least)));
    }
  fetch_around (plane_in (item, BUFFER_IN), own, v);
  ALONG (i, own)
    {
      short level
          = (short) (DARKNESS_ZERO + high_half ((short) (levels[i] - 32 * v[1][i + 1]), gains[i]));

      darkness[i] = (u8) WITHIN (level, 0, 255);
    }
  ALONG (i, own)
    {
      short x
          = (short) (v[0][i + 2] - v[0][i] + v[2][i + 2] - v[2][i] + 2 * (v[1][i + 2] - v[1][i]));
      short y = (short) (v[2][i] - v[0][i] + v[2][i + 2] - v[0][i + 2]
                         + 2 * (v[2][i + 1] - v[0][i + 1]));

      x = (short) ABSOLUTE (x), y = (short) ABSOLUTE (y);

      /* The sum is within 7% of eight times the gradient's length. */
      short edge = high_half ((short) (5 * GREATER (x, y) + 3 * (x + y)), gains[i]);

      edges[i] = (u8) LESSER (edge, 255);
    }
}

/* Most of a drawing is bare paper, so a stretch is cut into parts of this many cells, and the bare
 * ones are skipped.
 */
#define PART LESSER (CELL_PACKET, 32)

INLINE u8
peak_at (Plane plane, int x, int y, int radius)
{
  int peak = 0;

  for (int row = GREATER (y - radius, 0); row <= LESSER (y + radius, plane.height - 1); row++)
    for (int column = GREATER (x - radius, 0); column <= LESSER (x + radius, plane.width - 1);
         column++)
      peak = GREATER (peak, plane.cells[(ptrdiff_t) row * plane.width + column]);
  return (u8) peak;
}

/* Inlined, GCC would join two rows into one loop, and leave that scalar. */
STAGE void
raise_columns (u8 *restrict columns, GLOBAL const u8 *restrict line)
{
  for (int i = 0; i < PART + 2 * FARTHEST_PEAK; i++)
    columns[i] = GREATER (columns[i], line[i]);
}

/* The most of the square around each cell of a part.  Away from the sides, it is whole vectors. */
INLINE void
find_peaks (Plane plane, Cells part, int radius, u8 *restrict peaks)
{
  u8 columns[PART + 2 * FARTHEST_PEAK] = { 0 };

  if (GPU || part.x < FARTHEST_PEAK || part.x + PART + FARTHEST_PEAK > plane.width)
    {
      ALONG (i, part)
        peaks[i] = peak_at (plane, part.x + i, part.y, radius);
      return;
    }
  for (int dy = -radius; dy <= radius; dy++)
    raise_columns (columns, plane.cells + index_in (plane, part.x - FARTHEST_PEAK, part.y + dy));
  for (int i = 0; i < PART; i++)
    peaks[i] = 0;
  for (int dx = FARTHEST_PEAK - radius; dx <= FARTHEST_PEAK + radius; dx++)
    for (int i = 0; i < PART; i++)
      peaks[i] = GREATER (peaks[i], columns[i + dx]);
}

/* One pixel of each square of the darkness in IN and its edges in A.  Its place in the square
 * varies, so that ruled lines are met as often as others.
 */
INLINE void
drawing_sample (const Item *item, const SampleArgs *args)
{
  Cells own = cells_of (item);
  Plane in  = plane_in (item, BUFFER_IN);

  ALONG (i, own)
    {
      u32    hash  = ((u32) own.at + (u32) i) * 2654435761u;
      int    x     = (own.x + i) * args->step + (int) ((hash >> 16) * (u32) args->step >> 16);
      int    y     = own.y * args->step + (int) ((hash * 40503u >> 16) * (u32) args->step >> 16);
      Sample found = { (u8) byte_at (in, x, y), 0, 0, 0 };

      if (found.darkness > DARKNESS_ZERO + DARKNESS_FULL / 10)
        {
          found.peak = peak_at (in, x, y, args->radius);
          found.edge = peak_at (plane_in (item, BUFFER_A), x, y, args->radius);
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
opacity_at (const LiftArgs *args, float darkness, float peak, float threshold)
{
  float down  = LESSER (0.5f * args->softness * threshold, threshold - args->faintest);
  float solid = LESSER (GREATER (1.4f * args->threshold, 1.5f * threshold), 0.75f * peak);
  float up    = args->softness * GREATER (solid - threshold, 0.25f * threshold);
  float over  = darkness - threshold;
  float ink   = unit_range (0.5f + 0.5f * over * exact_inverse ((over < 0 ? down : up) + 1e-3f));
  /* Pencil is as opaque as it is dark, and fades out into the paper's grain. */
  float pencil = unit_range (darkness * args->per_ink)
                 * unit_range (darkness * exact_inverse (args->faintest) - 1);

  return mix_floats (ink, pencil, args->pressure);
}

INLINE void
lift_part (const Item *item, const LiftArgs *restrict args, Cells own)
{
  GLOBAL const u8 *darkness = OWN (item, u8, BUFFER_IN, own),
                  *edges    = OWN (item, u8, BUFFER_A, own);
  u8    peaks[PART], steepest[PART];
  float opacity[PART], votes[PART];
  float usual = mix_floats (args->threshold, 1.1f * args->floor, args->pressure);

  find_peaks (plane_in (item, BUFFER_IN), own, args->radius, peaks);
  find_peaks (plane_in (item, BUFFER_A), own, args->radius, steepest);
  ALONG (i, own)
    {
      float dark      = (float) darkness[i] - args->paper,
            peak      = GREATER ((float) peaks[i] - args->paper, 1.0f);
      float sharpness = (float) steepest[i] * args->per_edge * exact_inverse (peak);
      float threshold = threshold_at (args, peak, sharpness);
      int   seed      = ((float) edges[i] > args->seed_edge) | (dark > 1.7f * usual);
      float vote      = seed ? (float) args->seed_vote : sharpness > 0.9f ? 1.0f : 0.0f;

      opacity[i] = dark > args->faintest ? 255 * opacity_at (args, dark, peak, threshold) : 0.0f;
      votes[i]   = dark >= threshold ? NO_VOTE + vote : 0.0f;
    }
  store_bytes (opacity, own.n, OWN (item, u8, BUFFER_OUT, own));
  store_bytes (votes, own.n, OWN (item, u8, BUFFER_B, own));
}

/* From the darkness in IN and its edges in A to the opacity in OUT, and in B the votes of the
 * pixels that are part of a stroke.
 */
INLINE void
drawing_lift (const Item *item, const LiftArgs *args)
{
  Cells      own = cells_of (item);
  GLOBAL u8 *out = OWN (item, u8, BUFFER_OUT, own), *votes = OWN (item, u8, BUFFER_B, own);

  ALONG (i, own)
    out[i] = 0;
  ALONG (i, own)
    votes[i] = 0;
  for (int start = 0; start < own.n; start += PART)
    {
      Cells part = { own.x + start, own.y, LESSER (own.n - start, PART), own.at + start };
      GLOBAL const u8 *darkness = OWN (item, u8, BUFFER_IN, part);
      u8               darkest  = 0;

      ALONG (i, part)
        darkest = GREATER (darkest, darkness[i]);
      if ((float) darkest - args->paper > args->faintest)
        lift_part (item, args, part);
    }
}
