/* Each pixel's vote in OpenCV's HOG.  Its choice of channel and its rough angle are repeated
 * here, since the true ones would change a descriptor by 1e-3 or more.
 */
#pragma once

#include "kernels/dense-hog/dense.h"
#include "kernels/exact.cl"
#include "kernels/pixels.cl"

/* A packet's levels from 0 to 255, or their roots, with a neighbour at each end. */
typedef float Tones[LINE_LENGTH] LINE_ALIGNED;

/* The rows around the one that votes.  A GPU moves them up, and a CPU goes round. */
typedef struct
{
  Tones rows[3][4];
  int   top;
} ToneRows;

#define TONE_ROW(tones, which) ((tones)->rows[GPU ? (which) : ((tones)->top + (which)) % 3])

/* Makes room for a new row 2. */
INLINE void
advance_tones (ToneRows *tones, int planes)
{
  tones->top++;
  if (GPU)
    EACH (row, 2)
      EACH_PLANE (c, planes)
        EACH (i, PACKET + 2)
          tones->rows[row][c][i] = tones->rows[row + 1][c][i];
}

/* In half turns, from 0 to 2.  Sizes are compared by their bits, or GCC would not vectorise it. */
INLINE float
rough_angle (float x, float y)
{
  int   across = (int) FLOAT_BITS (x) & 0x7fffffff, down = (int) FLOAT_BITS (y) & 0x7fffffff;
  float c = BITS_FLOAT (LESSER (across, down))
            * exact_inverse (BITS_FLOAT (GREATER (across, down)) + 1e-30f);
  float u = c * c;
  float a = (((-0.0141095808f * u + 0.0495222229f) * u - 0.103708034f) * u + 0.318242354f) * c;

  a = down > across ? 0.5f - a : a;
  a = x < 0 ? 1.0f - a : a;
  return y < 0 ? 2.0f - a : a;
}

typedef struct
{
  float x, y, square;
} Slope;

INLINE Slope
slope_of (const Tones *above, const Tones *middle, const Tones *below, int c, int i)
{
  float x = middle[c][i + 2] - middle[c][i], y = below[c][i + 1] - above[c][i + 1];
  Slope slope = { x, y, x * x + y * y };

  return slope;
}

/* Squares are not negative, so their bits are in their order, and adding 1 to those wins a tie. */
INLINE Slope
steeper (Slope first, Slope second, int second_wins_ties)
{
  int wins = (int) FLOAT_BITS (second.square) + second_wins_ties > (int) FLOAT_BITS (first.square);
  Slope slope = { wins ? second.x : first.x, wins ? second.y : first.y,
                  wins ? second.square : first.square };

  return slope;
}

/* Between equally long gradients blue wins, and then green; but from pixel `red_from` of the packet
 * on, red does.  Alpha, which OpenCV does not have, never wins a tie.
 */
INLINE void
vote_on_planes (const VoteShape *shape,
                int              planes,
                const Tones *restrict above,
                const Tones *restrict middle,
                const Tones *restrict below,
                int n,
                int red_from,
                GLOBAL float *restrict lengths,
                GLOBAL float *restrict places)
{
  float bins = (float) shape->bins, spread = shape->full_circle ? 0.5f * bins : bins;

  EACH (i, n)
    {
      Slope best = slope_of (above, middle, below, planes < 3 ? 0 : 2, i);

      if (planes >= 3)
        {
          best = steeper (best, slope_of (above, middle, below, 1, i), i >= red_from);
          best = steeper (best, slope_of (above, middle, below, 0, i), i >= red_from);
        }
      if (has_alpha (planes))
        best = steeper (best, slope_of (above, middle, below, planes - 1, i), 0);

      float place = rough_angle (best.x, best.y) * spread - 0.5f;

      lengths[i] = exact_root (best.square);
      places[i]  = place + (place < 0 ? bins : place >= bins ? -bins : 0);
    }
}

/* How many pixels of a packet are worked on: those in the domain, in whole vectors. */
INLINE int
pixels_in_packet (const Item *item, int x)
{
  return GPU ? PACKET : (LESSER (PACKET, item->domain.width - x) + 15) & ~15;
}

/* Writes the votes of the middle row, which is row y of buffer B.  x is the packet's place there.
 */
STAGE void
vote_densely (const Item *item, const VoteShape *shape, int planes, ToneRows *tones, int x, int y)
{
  Tones *above = TONE_ROW (tones, 0), *middle = TONE_ROW (tones, 1), *below = TONE_ROW (tones, 2);
  GLOBAL float *lengths
      = BUFFER (item, float, BUFFER_B) + ((ptrdiff_t) y * 2 * shape->votes_in_row + x);
  GLOBAL float *places   = lengths + shape->votes_in_row;
  int           n        = pixels_in_packet (item, x);
  int           red_from = (item->domain.source_width & ~3) - item->domain.x - x;

  if (planes == 1)
    vote_on_planes (shape, 1, above, middle, below, n, red_from, lengths, places);
  else if (planes == 2)
    vote_on_planes (shape, 2, above, middle, below, n, red_from, lengths, places);
  else if (planes == 3)
    vote_on_planes (shape, 3, above, middle, below, n, red_from, lengths, places);
  else
    vote_on_planes (shape, 4, above, middle, below, n, red_from, lengths, places);
}
