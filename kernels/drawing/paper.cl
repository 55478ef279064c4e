/* Finds how bright the paper under a drawing is, on a plane of cells. */
#pragma once

#include "kernels/drawing/drawing.h"
#include "kernels/labels/pieces.h"
#include "kernels/plane/cells.cl"

/* For each column of a row of cells, the most of the tone's 3x3 mean to OUT, and the least to B. */
INLINE void
drawing_extremes (const Item *item, const ExtremesArgs *args)
{
  Cells own = cells_of (item);
  Plane in  = plane_in (item, BUFFER_IN);
  int   top = own.y * args->cell, bottom = LESSER (top + args->cell, in.height);
  u8    line[CELL_PACKET + 2];
  short last[CELL_PACKET], two[CELL_PACKET], most[CELL_PACKET], least[CELL_PACKET];

  if (MAY_RETURN (own))
    return;
  ALONG (i, own)
    last[i] = two[i] = 0;
  for (int y = top - 1; y <= bottom; y++)
    {
      /* The sums are whole from the third row on. */
      if (y <= top + 1)
        ALONG (i, own)
          most[i] = 0, least[i] = 9 * 255;
      fetch_bytes (in, own.x - 1, y, own.n + 2, line);
      ALONG (i, own)
        {
          short row = (short) (line[i] + line[i + 1] + line[i + 2]), all = (short) (two[i] + row);

          two[i]   = (short) (last[i] + row);
          last[i]  = row;
          most[i]  = (short) GREATER (most[i], all);
          least[i] = (short) LESSER (least[i], all);
        }
    }

  GLOBAL float *light = OWN (item, float, BUFFER_OUT, own),
               *dark  = OWN (item, float, BUFFER_B, own);

  ALONG (i, own)
    light[i] = (float) most[i] * (1.0f / 9);
  ALONG (i, own)
    dark[i] = (float) least[i] * (1.0f / 9);
}

INLINE int
is_dark_area (const Item *item, const AreasArgs *args, int x, int y)
{
  return float_at (plane_in (item, BUFFER_B), x, y)
         < args->depth * float_at (plane_in (item, BUFFER_C), x, y);
}

/* A dark area is ink if its rim is sharp, and a shadow if that is soft or something is drawn in it.
 * IN has the cells' light, A their dark, B the paper as seen from near, and C from far.
 */
INLINE int
vote_on_area (const Item *item, const AreasArgs *args, int x, int y)
{
  float near = float_at (plane_in (item, BUFFER_B), x, y),
        far  = float_at (plane_in (item, BUFFER_C), x, y);
  float dark = float_at (plane_in (item, BUFFER_A), x, y), most = 0, least = 255;
  int   to_paper = 4;

  /* Two nested loops would be unrolled, and then crash with Mesa 25.0's llvmpipe. */
  for (int i = 0; i < 7 * 7; i++)
    {
      int   dx = i % 7 - 3, dy = i / 7 - 3;
      int   away  = GREATER (ABSOLUTE (dx), ABSOLUTE (dy));
      float light = float_at (plane_in (item, BUFFER_IN), x + dx, y + dy);

      if (light >= args->depth * far)
        to_paper = LESSER (to_paper, away);
      if (away < 3)
        most = GREATER (most, light), least = LESSER (least, light);
    }
  /* Where an area goes on as a narrower stroke, its rim is no edge, and has no say. */
  if (to_paper <= 1)
    return least < 0.65f * most ? 1 : -1;
  if (to_paper < 4 || float_at (plane_in (item, BUFFER_IN), x, y) < 0.9f * near)
    return 0;
  return dark < 0.6f * near && near - dark > 0.08f * far ? -2 : 0;
}

INLINE void
drawing_areas (const Item *item, const AreasArgs *args)
{
  Cells      own   = cells_of (item);
  GLOBAL u8 *votes = OWN (item, u8, BUFFER_OUT, own);

  ALONG (i, own)
    votes[i] = (u8) (is_dark_area (item, args, own.x + i, own.y)
                         ? NO_VOTE + vote_on_area (item, args, own.x + i, own.y)
                         : 0);
}

/* The paper in OUT becomes that of C wherever IN marks an area of ink. */
INLINE void
drawing_paper (const Item *item, const AreasArgs *args)
{
  Cells own = cells_of (item);

  ALONG (i, own)
    if (OWN (item, u8, BUFFER_IN, own)[i])
      OWN (item, float, BUFFER_OUT, own)[i] = OWN (item, float, BUFFER_C, own)[i];
}
