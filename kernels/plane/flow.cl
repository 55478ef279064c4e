/* The direction in which a picture's edges run, from its structure tensor. */
#pragma once

#include "kernels/plane/cells.cl"

/* Scharr's gradient with its angle doubled, so that the two sides of a line add up in a blur.
 * Its x goes to OUT, and its y to B.
 */
INLINE void
plane_tensor (const Item *item, const NoArgs *args)
{
  Cells         own   = cells_of (item);
  GLOBAL float *out_x = OWN (item, float, BUFFER_OUT, own),
               *out_y = OWN (item, float, BUFFER_B, own);
  float v[3][CELL_PACKET + 2];

  if (MAY_RETURN (own))
    return;
  EACH_FEW (row, 3)
    fetch_floats (plane_in (item, BUFFER_IN), own.x - 1, own.y + row - 1, own.n + 2, v[row]);
  ALONG (i, own)
    {
      float x = 3 * (v[0][i + 2] - v[0][i] + v[2][i + 2] - v[2][i]) + 10 * (v[1][i + 2] - v[1][i]);
      float y
          = 3 * (v[2][i] - v[0][i] + v[2][i + 2] - v[0][i + 2]) + 10 * (v[2][i + 1] - v[0][i + 1]);

      out_x[i] = (x * x - y * y) * (1.0f / 1024);
      out_y[i] = x * y * (1.0f / 512);
    }
}

/* From such a tensor in IN and A to unit vectors along the edges, in OUT and B. */
INLINE void
plane_flow (const Item *item, const NoArgs *args)
{
  Cells               own      = cells_of (item);
  GLOBAL const float *in_x     = OWN (item, float, BUFFER_IN, own),
                     *in_y     = OWN (item, float, BUFFER_A, own);
  GLOBAL float *restrict out_x = OWN (item, float, BUFFER_OUT, own);
  GLOBAL float *restrict out_y = OWN (item, float, BUFFER_B, own);

  ALONG (i, own)
    {
      /* The nudge gives a flat place a direction, and keeps squares clear of denormal numbers. */
      float a = in_x[i] - 1e-9f, b = in_y[i];
      float squared = a * a + b * b + 1e-30f;
      float length  = squared * exact_inverse_root (squared);
      float x = a < 0 ? length - a : -b, y = a < 0 ? -b : length + a;
      float scale = exact_inverse_root (x * x + y * y);

      out_x[i] = x * scale;
      out_y[i] = y * scale;
    }
}
