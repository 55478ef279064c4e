/* Thins shapes to their skeletons. */
#pragma once

#include "kernels/plane/cells.cl"

/* Half a round of Guo and Hall's thinning (1989), which keeps every connection and every end. */
INLINE void
plane_thin (const Item *item, const ThinArgs *args)
{
  Cells  own   = cells_of (item);
  u8     least = (u8) args->least, second = (u8) args->phase, out[CELL_PACKET];
  Around v;

  if (MAY_RETURN (own))
    return;
  fetch_around (plane_in (item, BUFFER_IN), own, v);
  EACH_FEW (row, 3)
    for (int i = 0; i < own.n + 2; i++)
      v[row][i] = v[row][i] >= least;
  ALONG (i, own)
    {
      u8 nw = v[0][i], n = v[0][i + 1], ne = v[0][i + 2], w = v[1][i], e = v[1][i + 2];
      u8 sw = v[2][i], s = v[2][i + 1], se = v[2][i + 2];
      u8 branches = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n));
      u8 one      = (nw | n) + (ne | e) + (se | s) + (sw | w),
         other    = (n | ne) + (e | se) + (s | sw) + (w | nw);
      u8 far_side = ((s | sw | ~nw) & w & second) | ((n | ne | ~se) & e & ~second);
      /* This is 0 for one branch and two or three neighbours, on the side whose turn it is. */
      u8 needed = (branches ^ 1) | ((LESSER (one, other) & 6) ^ 2) | far_side;

      out[i] = (u8) (-(needed != 0) & -v[1][i + 1]);
    }
  ALONG (i, own)
    OWN (item, u8, BUFFER_OUT, own)[i] = out[i];
}
