/* Thickens lines, or thins them without breaking any. */
#pragma once

#include "kernels/ink/weight.h"
#include "kernels/plane/cells.cl"

/* Dilates or erodes IN by a disc with a soft rim.  C has how much of each cell it covers, from 0 to
 * 128.  A stroke keeps its own opacity, so pencil stays pencil.
 */
INLINE void
weight_spread (const Item *item, const WeightArgs *args)
{
  Cells               own    = cells_of (item);
  GLOBAL const u8    *centre = OWN (item, u8, BUFFER_IN, own);
  GLOBAL const float *covers = BUFFER (item, float, BUFFER_C);
  u8                  flip   = args->thins ? 255 : 0;
  u8                  line[CELL_PACKET], most[CELL_PACKET];

  if (MAY_RETURN (own))
    return;
  ALONG (i, own)
    most[i] = centre[i] ^ flip;
  for (int dy = -args->radius; dy <= args->radius; dy++)
    for (int dx = -args->radius; dx <= args->radius; dx++)
      {
        u16 cover = (u16) *covers++;

        if (cover > 0)
          fetch_bytes (plane_in (item, BUFFER_IN), own.x + dx, own.y + dy, own.n, line);
        if (cover == 128)
          ALONG (i, own)
            most[i] = GREATER (most[i], (u8) (line[i] ^ flip));
        else if (cover > 0)
          ALONG (i, own)
            {
              u8 mixed = (u8) ((u16) ((u8) (line[i] ^ flip) * cover
                                      + (u8) (centre[i] ^ flip) * (128 - cover))
                               >> 7);

              most[i] = GREATER (most[i], mixed);
            }
      }
  ALONG (i, own)
    OWN (item, u8, BUFFER_OUT, own)[i] = most[i] ^ flip;
}

/* Adds to OUT a smooth line of under two pixels along the cells that IN marks.  It is no more
 * opaque than B. */
INLINE void
weight_trace (const Item *item, const NoArgs *args)
{
  Cells      own = cells_of (item);
  GLOBAL u8 *out = OWN (item, u8, BUFFER_OUT, own);
  u8         line[CELL_PACKET];
  Around     v;

  if (MAY_RETURN (own))
    return;
  fetch_around (plane_in (item, BUFFER_IN), own, v);
  ALONG (i, own)
    {
      short corners
          = (short) ((v[0][i] & 1) + (v[0][i + 2] & 1) + (v[2][i] & 1) + (v[2][i + 2] & 1));
      short sides
          = (short) ((v[0][i + 1] & 1) + (v[1][i] & 1) + (v[1][i + 2] & 1) + (v[2][i + 1] & 1));
      short level = (short) (85 * (corners + 2 * sides - 3));

      line[i] = (u8) WITHIN (level, 0, 255) | v[1][i + 1];
    }
  ALONG (i, own)
    line[i] = LESSER (line[i], OWN (item, u8, BUFFER_B, own)[i]);
  ALONG (i, own)
    out[i] = GREATER (out[i], line[i]);
}
