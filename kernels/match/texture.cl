/* The standard deviation of the numbers in IN, over a square around each.
 *
 * Both kernels add up differences from the middle pixel.  Sums of the numbers themselves would lose
 * a faint texture on a bright ground to rounding.
 */
#pragma once

#include "kernels/match/measure.cl"

/* Writes the sum along each pixel's row of the square to OUT. */
INLINE void
texture_rows (const Item *item, const TextureArgs *args)
{
  Span  span = span_of (item);
  float sums[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *middle = floats_at (item, BUFFER_IN, span.x, y);
      GLOBAL float       *to     = floats_at (item, BUFFER_OUT, span.x, y);

      EACH (i, PACKET)
        sums[i] = 0;
      IN_ORDER
      for (int k = -args->side / 2; k < (args->side + 1) / 2; k++)
        EACH (i, PACKET)
          {
            float difference = middle[i + k] - middle[i];

            sums[i] += args->squares ? difference * difference : difference;
          }
      EACH (i, PACKET)
        to[i] = sums[i];
    }
}

/* MASK has the rows' sums, and PLANE their sums of squares. */
INLINE void
texture_columns (const Item *item, const TextureArgs *args)
{
  Span  span = span_of (item);
  float side = (float) args->side, sums[PACKET], squares[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *middle = floats_at (item, BUFFER_IN, span.x, y);
      GLOBAL float       *to     = floats_at (item, BUFFER_OUT, span.x, y);

      EACH (i, PACKET)
        sums[i] = squares[i] = 0;
      IN_ORDER
      for (int k = -args->side / 2; k < (args->side + 1) / 2; k++)
        {
          GLOBAL const float *own         = floats_at (item, BUFFER_IN, span.x, y + k),
                             *row_sums    = floats_at (item, BUFFER_MASK, span.x, y + k),
                             *row_squares = floats_at (item, BUFFER_PLANE, span.x, y + k);

          EACH (i, PACKET)
            {
              float shift = own[i] - middle[i], sum = row_sums[i] + side * shift;

              sums[i] += sum;
              squares[i] += row_squares[i] + shift * (row_sums[i] + sum);
            }
        }
      EACH (i, PACKET)
        {
          float mean     = sums[i] * args->per_area,
                variance = squares[i] * args->per_area - mean * mean;

          to[i] = exact_root (variance < 0 ? 0 : variance);
        }
    }
}
