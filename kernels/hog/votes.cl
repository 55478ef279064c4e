/* Each pixel's vote for a bin of HOG.
 *
 * One vote in the wrong bin changes a descriptor by far more than rounding
 * does, so every choice here is made exactly, and as scikit-image makes it.
 *
 * Buffers: A has a Bin for each boundary from 0 to 360 degrees, PLANE the square roots, and B gets
 * the votes.
 */
#pragma once

#include "kernels/gradient/gradient.cl"
#include "kernels/hog/hog.h"

/* Where the gradient's angle lies: 1.25 is a quarter into bin 1. */
INLINE float
place_of (const HogArgs *args, float gx, float gy)
{
  return exact_turns (gx, gy) * (float) (args->full_circle ? args->bins : 2 * args->bins);
}

/* `place` can be a little off, so near a boundary the side is decided by a
 * cross product.  The gradient is scaled to use most of its 64 bits.
 */
INLINE float
settle_place (const Item *item, float place, i64 gx, i64 gy)
{
  int               bin      = (int) (place + 0.5f);
  GLOBAL const Bin *boundary = BUFFER (item, Bin, BUFFER_A) + bin;
  i64               up = (i64) 1 << (LEADING_ZEROS ((u64) (ABSOLUTE (gx) | ABSOLUTE (gy) | 1)) - 1);

  return (float) (bin
                  - (HIGH_PRODUCT (gy * up, boundary->cosine)
                     < HIGH_PRODUCT (gx * up, boundary->sine)));
}

/* Along the x axis the place is exact, and many gradients lie there. */
INLINE int
is_in_doubt (const HogArgs *args, float place, float gy)
{
  float off = place - (float) (int) (place + 0.5f);

  return ! args->interpolate & (gy != 0) & (ABSOLUTE (off) < 2e-6f * (float) args->bins);
}

/* Member by member: PoCL does not vectorise a loop that stores whole structs. */
INLINE void
cast_vote (const HogArgs *args, float length, float place, GLOBAL Vote *vote)
{
  float bins = (float) args->bins;

  place        = args->interpolate ? place - 0.5f : (float) (int) place;
  vote->length = length;
  vote->place  = place + (place < 0 ? bins : place >= bins ? -bins : 0);
}

STAGE void
vote_row (const Item *item,
          const HogArgs *restrict args,
          const value *restrict gx,
          const value *restrict gy,
          GLOBAL Vote *restrict votes)
{
  float places[PACKET];
  int   doubts = 0;

  EACH (i, PACKET)
    {
      places[i] = place_of (args, (float) gx[i], (float) gy[i]);
      doubts |= is_in_doubt (args, places[i], (float) gy[i]);
    }
  if (doubts)
    EACH (i, PACKET)
      if (is_in_doubt (args, places[i], (float) gy[i]))
        places[i] = settle_place (item, places[i], (i64) gx[i], (i64) gy[i]);
  EACH (i, PACKET)
    cast_vote (args, exact_root ((float) gx[i] * (float) gx[i] + (float) gy[i] * (float) gy[i]),
               places[i], &votes[i]);
}

/* Floats and square roots are not whole numbers.  scikit-image holds them in
 * floats and in doubles, and its rounding decides between channels whose
 * gradients are equally long, which is common in the shadows.
 */
#define MANTISSA (DEPTH == 32 ? 24 : 53)

/* A gradient in fixed point, below 2^61, and what one of its units is worth. */
typedef struct
{
  i64   x, y;
  float unit;
} Fine;

/* To nearest, and to even on a tie. */
INLINE i64
round_to_mantissa (i64 number)
{
  u64 size  = (u64) ABSOLUTE (number);
  int spare = 64 - MANTISSA - LEADING_ZEROS (size | 1);

  if (spare <= 0)
    return number;
  size = (size + ((u64) 1 << (spare - 1)) - 1 + (size >> spare & 1)) >> spare << spare;
  return number < 0 ? -(i64) size : (i64) size;
}

/* The gradient's length, correctly rounded: bit by bit, in 128-bit squares. */
static __attribute__ ((unused)) i64
rounded_length (Fine g)
{
  u64 low  = (u64) g.x * (u64) g.x + (u64) g.y * (u64) g.y;
  i64 high = HIGH_PRODUCT (g.x, g.x) + HIGH_PRODUCT (g.y, g.y) + (low < (u64) g.x * (u64) g.x);
  i64 root = 0;

  for (i64 bit = (i64) 1 << 61; bit > 0; bit >>= 1)
    {
      i64 next = root | bit, next_high = HIGH_PRODUCT (next, next);

      if (next_high < high || (next_high == high && (u64) next * (u64) next <= low))
        root = next;
    }
  return round_to_mantissa (root | ((u64) root * (u64) root != low));
}

INLINE float
rough_length_squared (Fine g)
{
  return ((float) g.x * g.unit) * ((float) g.x * g.unit)
         + ((float) g.y * g.unit) * ((float) g.y * g.unit);
}

INLINE Fine
fine_gradient (const Item *item, value left, value right, value above, value below)
{
  Fine g = { 0, 0, 0 };

#if DEPTH == 32
  float x = right - left, y = below - above;
  u32   power = FLOAT_BITS (GREATER (ABSOLUTE (x), ABSOLUTE (y))) >> 23;

  if (! is_finite (x * x + y * y) || power < 64)
    return g;
  g.unit = BITS_FLOAT ((power - 57) << 23);

  float up = BITS_FLOAT ((254u << 23) - FLOAT_BITS (g.unit));

  g.x = (i64) (x * up);
  g.y = (i64) (y * up);
#else
  GLOBAL const i64 *roots = BUFFER (item, i64, BUFFER_PLANE);

  g.x    = round_to_mantissa (roots[right] - roots[left]);
  g.y    = round_to_mantissa (roots[below] - roots[above]);
  g.unit = 1.0f / (float) ((i64) 1 << FINE_ROOT_BITS (DEPTH));
#endif
  return g;
}

INLINE int
is_longer (Fine g, Fine than)
{
  float own = rough_length_squared (g), other = rough_length_squared (than);

  if (own > other * 1.00001f || own < other * 0.99999f)
    return own > other;
  /* Lengths this close are at most one power of two apart in their units. */
  if (g.unit > than.unit)
    g.x *= 2, g.y *= 2;
  else if (g.unit < than.unit)
    than.x *= 2, than.y *= 2;
  if (ABSOLUTE (g.x) == ABSOLUTE (than.x) && ABSOLUTE (g.y) == ABSOLUTE (than.y))
    return 0;
  return rounded_length (g) > rounded_length (than);
}

STAGE void
vote_row_finely (const Item     *item,
                 const HogArgs  *args,
                 const Operator *op,
                 int             x,
                 int             y,
                 Window *restrict window,
                 GLOBAL Vote *restrict votes)
{
  slide_window (item, op, x, y, 0, window);

  int   planes = all_planes (item, op);
  Line *above = WINDOW_ROW (window, ABOVE), *middle = WINDOW_ROW (window, MIDDLE),
       *below = WINDOW_ROW (window, BELOW);

  EACH (i, PACKET)
    {
      Fine best = { 0, 0, 0 };

      EACH_PLANE (c, planes)
        {
          Fine g = fine_gradient (item, middle[c][i], middle[c][i + 2], above[c][i + 1],
                                  below[c][i + 1]);

          if (c == 0 || is_longer (g, best))
            best = g;
        }

      float place = place_of (args, (float) best.x, (float) best.y);

      if (is_in_doubt (args, place, (float) best.y))
        place = settle_place (item, place, best.x, best.y);
      cast_vote (args, exact_root (rough_length_squared (best)), place, &votes[i]);
    }
}

INLINE void
hog_vote (const Item *item, const HogArgs *args)
{
  Span      span = span_of (item);
  Operator  op   = args->op;
  Window    window;
  Gradients g;

  if (span.top >= span.bottom)
    return;
  op.root = op.root && DEPTH == 32;
  open_window (item, &op, span.x, span.top, 0, &window);
  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL Vote *votes = BUFFER (item, Vote, BUFFER_B) + (y * args->votes_in_row + span.x);

      if (DEPTH == 32 || args->op.root)
        vote_row_finely (item, args, &op, span.x, y, &window, votes);
      else
        {
          next_gradients (item, &op, span.x, y, 0, &window, &g);
          vote_row (item, args, g.x[0], g.y[0], votes);
        }
    }
}
