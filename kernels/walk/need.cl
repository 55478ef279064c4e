/* What a picture asks of a guided walk: how much ink, and in which direction. */
#pragma once

#include "kernels/plane/cells.cl"
#include "kernels/walk/guide.h"
#include "kernels/walk/stroke.h"

/* From the tone in IN, a blur of it in A and the shape in B, to the darkness that is wanted.
 * Strokes blur what they draw, so the tone is sharpened first.
 */
INLINE void
need_wanted (const Item *item, const NeedArgs *args)
{
  Cells own = cells_of (item);

  ALONG (i, own)
    {
      float tone = OWN (item, float, BUFFER_IN, own)[i];
      float light
          = unit_range ((tone + 0.6f * (tone - OWN (item, float, BUFFER_A, own)[i]) - args->black)
                        * args->per_range);
      float inside = args->confined ? (float) OWN (item, u8, BUFFER_B, own)[i] * (1.0f / 255) : 1;
      float ink    = args->negative ? light : 1 - light;

      ink += args->darkening * ink * (1 - ink);
      OWN (item, float, BUFFER_OUT, own)[i] = inside * mix_floats (1, ink, args->shading);
    }
}

/* From the darkness that is wanted in IN, and the ink in A, to the need. */
INLINE void
need_left (const Item *item, const NeedArgs *args)
{
  Cells               own    = cells_of (item);
  GLOBAL const float *wanted = OWN (item, float, BUFFER_IN, own);
  GLOBAL const u32   *ink    = OWN (item, u32, BUFFER_A, own);
  float               need[CELL_PACKET], gain = args->gain;

  ALONG (i, own)
    need[i]
        = NO_NEED + FULL_NEED * (wanted[i] - gain * (1 - exact_fade (INK_AS_HALVINGS (ink[i]))));
  store_bytes (need, own.n, OWN (item, u8, BUFFER_OUT, own));
}

/* From a fine tensor in IN and A, and a coarse one in B and C, to the heading along the edges.  A
 * flat place takes that of what is around it, and where all is flat, that of a hand's hatching.
 */
INLINE void
need_flow (const Item *item, const NeedArgs *args)
{
  Cells own = cells_of (item);

  ALONG (i, own)
    {
      float x = OWN (item, float, BUFFER_IN, own)[i] + 0.4f * OWN (item, float, BUFFER_B, own)[i];
      float y = OWN (item, float, BUFFER_A, own)[i] + 0.4f * OWN (item, float, BUFFER_C, own)[i];

      OWN (item, float, BUFFER_OUT, own)
      [i] = (0.5f * exact_turns (x + 0.03f, y + 0.15f) + 0.25f) * FULL_TURN;
    }
}
