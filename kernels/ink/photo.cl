/* Draws a photograph's lines. */
#pragma once

#include "kernels/ink/photo.h"
#include "kernels/labels/pieces.h"
#include "kernels/plane/cells.cl"

INLINE void
photo_stretch (const Item *item, const StretchArgs *args)
{
  Cells own = cells_of (item);

  ALONG (i, own)
    OWN (item, float, BUFFER_OUT, own)
  [i] = unit_range ((OWN (item, float, BUFFER_IN, own)[i] - args->black) * args->per_range);
}

/* Sums IN on a straight line along the flow or across it.  With a range it is a bilateral mean. */
INLINE void
photo_sweep (const Item *item, const SweepArgs *args)
{
  Cells               own    = cells_of (item);
  Plane               in     = plane_in (item, BUFFER_IN);
  GLOBAL const float *centre = OWN (item, float, BUFFER_IN, own);
  GLOBAL const float *dx     = OWN (item, float, args->across ? BUFFER_B : BUFFER_A, own);
  GLOBAL const float *dy     = OWN (item, float, args->across ? BUFFER_A : BUFFER_B, own);
  float               turn = args->across ? -1.0f : 1.0f, per_range = args->per_range;
  float sums[CELL_PACKET], totals[CELL_PACKET], x[CELL_PACKET], y[CELL_PACKET], cells[CELL_PACKET];

  ALONG (i, own)
    sums[i] = totals[i] = 0;
  for (int k = -args->radius; k <= args->radius; k++)
    {
      float weight = BUFFER (item, float, BUFFER_C)[ABSOLUTE (k)];

      ALONG (i, own)
        {
          x[i] = (float) (own.x + i) + (float) k * turn * dx[i];
          y[i] = (float) own.y + (float) k * dy[i];
        }
      floats_between (in, x, y, own.n, cells);
      ALONG (i, own)
        {
          float apart = (cells[i] - centre[i]) * per_range,
                alike = GREATER (1 - apart * apart, 0.0f);
          float share = weight * (alike * alike) * (alike * alike);

          sums[i] += share * cells[i];
          totals[i] += share;
        }
    }
  ALONG (i, own)
    OWN (item, float, BUFFER_OUT, own)
  [i] = per_range > 0 ? sums[i] * exact_inverse (totals[i]) : sums[i];
}

/* Sums IN along the curve that the flow draws through each cell, both ways. */
INLINE void
photo_follow (const Item *item, const SweepArgs *args)
{
  Cells               own     = cells_of (item);
  Plane               in      = plane_in (item, BUFFER_IN);
  GLOBAL const float *weights = BUFFER (item, float, BUFFER_C);
  GLOBAL const float *flow_x  = BUFFER (item, float, BUFFER_A),
                     *flow_y  = BUFFER (item, float, BUFFER_B);
  float sums[CELL_PACKET], x[CELL_PACKET], y[CELL_PACKET], dx[CELL_PACKET], dy[CELL_PACKET],
      cells[CELL_PACKET];

  ALONG (i, own)
    sums[i] = weights[0] * OWN (item, float, BUFFER_IN, own)[i];
  for (int way = -1; way <= 1; way += 2)
    {
      ALONG (i, own)
        {
          x[i] = (float) (own.x + i), y[i] = (float) own.y;
          dx[i] = (float) way * flow_x[own.at + i], dy[i] = (float) way * flow_y[own.at + i];
        }
      for (int k = 1; k <= args->radius; k++)
        {
          ALONG (i, own)
            x[i] += dx[i], y[i] += dy[i];
          floats_between (in, x, y, own.n, cells);
          ALONG (i, own)
            {
              int column = (int) (x[i] + 0.5f), row = (int) (y[i] + 0.5f);
              int at = WITHIN (row, 0, in.height - 1) * in.width + WITHIN (column, 0, in.width - 1);
              float next_x = flow_x[at], next_y = flow_y[at];
              float sign = next_x * dx[i] + next_y * dy[i] < 0 ? -1.0f : 1.0f;

              sums[i] += weights[k] * cells[i];
              dx[i] = sign * next_x, dy[i] = sign * next_y;
            }
        }
    }
  ALONG (i, own)
    OWN (item, float, BUFFER_OUT, own)[i] = sums[i];
}

/* From the response in IN to levels.  A is the blurred tone, B the mean size of the response
 * around, C the tone, and PLANE its closing.
 *
 * A line has to stand out from the texture around it, or fur and leaves would turn to noise.  That
 * is waived on the outline of something large, and in the dark, where lines stand for shading.
 */
INLINE void
photo_judge (const Item *item, const JudgeArgs *args)
{
  Cells own     = cells_of (item);
  Plane blurred = plane_in (item, BUFFER_A);

  ALONG (i, own)
    {
      int   x = own.x + i, y = own.y;
      float response = OWN (item, float, BUFFER_IN, own)[i],
            tone     = OWN (item, float, BUFFER_C, own)[i];
      float busy = OWN (item, float, BUFFER_B, own)[i], mean = float_at (blurred, x, y);
      float dx      = float_at (blurred, x + 1, y) - float_at (blurred, x - 1, y);
      float dy      = float_at (blurred, x, y + 1) - float_at (blurred, x, y - 1);
      float outline = (dx * dx + dy * dy) * args->reach * args->reach
                      * exact_inverse (64 * busy * busy + 1e-9f);
      float texture = args->texture * exact_inverse (1 + outline) * unit_range (1.6f * mean);
      float least   = 0.005f * (0.4f + 0.6f * mean) + busy * (0.4f + texture);
      float line    = response * exact_inverse (least * args->per_strength) - 1;
      float black   = args->blacks > 0 ? 12 * (args->blacks - tone + 3 * response) : -LEVEL_DEPTH;
      /* Small dark spots, such as pupils and nostrils, are filled and not ringed. */
      float spot
          = 12 * LESSER (0.25f - tone, OWN (item, float, BUFFER_PLANE, own)[i] - tone - 0.2f);
      float level = GREATER (line, GREATER (black, spot));

      OWN (item, float, BUFFER_OUT, own)[i] = WITHIN (level, -LEVEL_DEPTH, LEVEL_HEIGHT);
    }
}

/* From the levels in IN to their bytes in OUT, and in B the votes of the cells inside a line. */
INLINE void
photo_vote (const Item *item, const JudgeArgs *args)
{
  Cells own = cells_of (item);

  ALONG (i, own)
    {
      float level = OWN (item, float, BUFFER_IN, own)[i];

      OWN (item, u8, BUFFER_OUT, own)[i] = to_byte ((level + LEVEL_DEPTH) * LEVEL_SCALE);
      OWN (item, u8, BUFFER_B, own)[i]   = level > 0 ? to_byte (NO_VOTE + level * LEVEL_SCALE) : 0;
    }
}

/* Enlarges the columns of IN, whose rows are as long as OUT's, by Catmull and Rom's cubic.  The
 * level over its slope is the distance to the line's edge, so edges are as crisp at any size.
 */
INLINE void
photo_outline (const Item *item, const OutlineArgs *args)
{
  Cells own   = cells_of (item);
  float place = ((float) own.y + 0.5f) * args->step - 0.5f;
  int   row   = floor_of (place);
  float t = place - (float) row, per_edge = args->per_edge;
  float weights[4] = { ((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t,
                       (t - 1) * t * t };
  float slopes[4] = { (4 - 3 * t) * t - 1, (9 * t - 10) * t, (8 - 9 * t) * t + 1, (3 * t - 2) * t };
  float line[CELL_PACKET + 2], level[CELL_PACKET + 2], down[CELL_PACKET + 2], opacity[CELL_PACKET];

  if (MAY_RETURN (own))
    return;
  for (int i = 0; i < own.n + 2; i++)
    level[i] = -LEVEL_DEPTH * LEVEL_SCALE, down[i] = 0;
  EACH_FEW (k, 4)
    {
      float weight = 0.5f * weights[k], slope = 0.5f * slopes[k] * args->step;

      fetch_floats (plane_in (item, BUFFER_IN), own.x - 1, row - 1 + k, own.n + 2, line);
      for (int i = 0; i < own.n + 2; i++)
        level[i] += weight * line[i], down[i] += slope * line[i];
    }
  ALONG (i, own)
    {
      float dx = 0.5f * (level[i + 2] - level[i]), dy = down[i + 1];
      float inside = level[i + 1] * exact_inverse_root (dx * dx + dy * dy + 1e-6f);

      /* Far below a line, the steep rim of one that was dropped must leave no trace. */
      opacity[i] = level[i + 1] > -0.9f * LEVEL_DEPTH * LEVEL_SCALE
                       ? 255 * (0.5f + inside * per_edge)
                       : 0.0f;
    }
  store_bytes (opacity, own.n, OWN (item, u8, BUFFER_OUT, own));
}
