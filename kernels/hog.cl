/* Pixels vote, cells sum the votes, and blocks of cells are normalised.
 *
 * Buffers: A has bins + 1 of Bin, PLANE the table of square roots, B the
 * votes and then the blocks, and C the cells.
 */
#pragma once

#include "gradient.cl"
#include "hog.h"

/* Where the gradient's angle lies among the bins: 1.25 is a quarter into bin 1. */
INLINE float
place_of (const HogArgs *args, float gx, float gy)
{
  float bins  = (float) args->bins;
  float place = exact_turns (gx, gy) * (args->full_circle ? bins : 2 * bins);

  return place >= bins ? place - bins : place;
}

/* `place` can be a little off, so the side of the nearest boundary is decided
 * by a cross product.  The gradient is scaled to use most of its 64 bits.
 */
INLINE Vote
cast_vote (const Item *item, const HogArgs *args, float length, float place, i64 gx, i64 gy)
{
  Vote vote;

  vote.length = length;
  if (args->interpolate)
    vote.place = place < 0.5f ? place - 0.5f + (float) args->bins : place - 0.5f;
  else
    {
      int               bin      = (int) (place + 0.5f);
      GLOBAL const Bin *boundary = BUFFER (item, Bin, BUFFER_A) + bin;
      /* Without the full circle, a gradient may point against its boundary. */
      i64 side = HIGH_PRODUCT (gy, boundary->cosine) - HIGH_PRODUCT (gx, boundary->sine);
      i64 way  = (gx >> 32) * (boundary->cosine >> 34) + (gy >> 32) * (boundary->sine >> 34);

      bin -= (way < 0 ? -side : side) < 0;
      vote.place = (float) (bin < 0 ? args->bins - 1 : bin);
    }
  return vote;
}

STAGE void
vote_row (const Item *item, const HogArgs *args, Gradients *restrict g, GLOBAL Vote *restrict votes)
{
  value *gx = g->x[0], *gy = g->y[0];
  float  lengths[RUN], places[RUN];

  EACH (i, RUN)
    {
      float x = (float) gx[i], y = (float) gy[i];

      if (DEPTH == 32)
        {
          int finite = is_finite (x * x + y * y);

          x = finite ? x : 0, y = finite ? y : 0;
          gx[i] = (value) x, gy[i] = (value) y;
        }
      lengths[i] = exact_root (x * x + y * y);
      places[i]  = place_of (args, x, y);
    }
  EACH (i, RUN)
    {
#if DEPTH == 32
      /* A power of two that brings the length close to 2^58. */
      u32   power = FLOAT_BITS (lengths[i]) >> 23;
      float up    = BITS_FLOAT ((312u - GREATER (power, 60u)) << 23);

      votes[i]
          = cast_vote (item, args, lengths[i], places[i], (i64) (gx[i] * up), (i64) (gy[i] * up));
#else
      i64 up = (i64) 1 << 44;

      votes[i] = cast_vote (item, args, lengths[i], places[i], gx[i] * up, gy[i] * up);
#endif
    }
}

#if DEPTH != 32
/* The same for square roots of integers, whose gradients need 64 bits. */
STAGE void
vote_row_of_roots (const Item    *item,
                   const HogArgs *args,
                   int            x,
                   int            y,
                   Window *restrict window,
                   GLOBAL Vote *restrict votes)
{
  GLOBAL const i64 *roots  = BUFFER (item, i64, BUFFER_PLANE);
  Operator          op     = args->op;
  int               planes = all_planes (item, &op);
  Line              below[4];

  op.root = 0;
  load_planes (item, &op, x, y + 1, 1, below);
  EACH (i, RUN)
    {
      i64 gx = 0, gy = 0, most = -1;

      EACH (c, planes)
        {
          i64 dx = roots[window->middle[c][i + 2]] - roots[window->middle[c][i]];
          i64 dy = roots[below[c][i + 1]] - roots[window->above[c][i + 1]];

          dx *= DEPTH == 8 ? 64 : 4;
          dy *= DEPTH == 8 ? 64 : 4;

          i64 s = HIGH_PRODUCT (dx, dx) + HIGH_PRODUCT (dy, dy);

          if (s > most)
            gx = dx, gy = dy, most = s;
        }

      float unit = 1.0f / (float) ((i64) (DEPTH == 8 ? 64 : 4) << FINE_ROOT_BITS);
      float fx = (float) gx * unit, fy = (float) gy * unit;

      votes[i]
          = cast_vote (item, args, exact_root (fx * fx + fy * fy), place_of (args, fx, fy), gx, gy);
    }
  slide_window (window, below, planes, RUN + 2);
}
#endif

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

#if DEPTH != 32
      if (args->op.root)
        {
          vote_row_of_roots (item, args, span.x, y, &window, votes);
          continue;
        }
#endif
      next_gradients (item, &op, span.x, y, 0, &window, &g);
      vote_row (item, args, &g, votes);
    }
}

/* One item a cell, which adds its votes in a fixed order. */
INLINE void
hog_cells (const Item *item, const HogArgs *args)
{
  if (item->id >= item->frame.items)
    return;

  GLOBAL float *restrict bins = BUFFER (item, float, BUFFER_C) + (ptrdiff_t) item->id * args->bins;
  int left                    = item->id % args->cells_x * args->cell,
      right                   = LESSER (left + args->cell, item->frame.width);
  int top                     = item->id / args->cells_x * args->cell,
      bottom                  = LESSER (top + args->cell, item->frame.height);

  for (int b = 0; b < args->bins; b++)
    bins[b] = 0;
  for (int y = top; y < bottom; y++)
    {
      GLOBAL const Vote *restrict votes
          = BUFFER (item, Vote, BUFFER_B) + (ptrdiff_t) y * args->votes_in_row;

      for (int x = left; x < right; x++)
        {
          Vote  vote  = votes[x];
          int   bin   = (int) vote.place;
          float share = vote.length * (vote.place - (float) bin);

          bin = bin < args->bins ? bin : 0;
          bins[bin] += vote.length - share;
          if (args->interpolate)
            bins[bin + 1 < args->bins ? bin + 1 : 0] += share;
        }
    }
  for (int b = 0; b < args->bins; b++)
    bins[b] *= args->per_pixel;
}

/* scikit-image's guard against dividing by zero. */
#define HOG_EPSILON 1e-5f

INLINE void
normalize_block (GLOBAL float *restrict block, int rows, int length, int by_squares)
{
  float sum = by_squares ? HOG_EPSILON * HOG_EPSILON : HOG_EPSILON;

  /* By rows, which keeps the rounding of a large block small. */
  for (int row = 0; row < rows; row++)
    {
      float part = 0;

      for (int i = row * length; i < (row + 1) * length; i++)
        part += by_squares ? block[i] * block[i] : block[i];
      sum += part;
    }

  float scale = by_squares ? exact_inverse_root (sum) : exact_inverse (sum);

  for (int i = 0; i < rows * length; i++)
    block[i] *= scale;
}

/* One item a block. */
INLINE void
hog_blocks (const Item *item, const HogArgs *args)
{
  if (item->id >= item->frame.items)
    return;

  int length = args->block * args->bins;
  int size   = args->block * length;
  int corner = item->id / args->blocks_x * args->cells_x + item->id % args->blocks_x;
  GLOBAL const float *restrict cells
      = BUFFER (item, float, BUFFER_C) + (ptrdiff_t) corner * args->bins;
  GLOBAL float *restrict block = BUFFER (item, float, BUFFER_B) + (ptrdiff_t) item->id * size;

  for (int row = 0; row < args->block; row++)
    for (int i = 0; i < length; i++)
      block[row * length + i] = cells[row * args->cells_x * args->bins + i];

  normalize_block (block, args->block, length, args->norm == NORM_L2 || args->norm == NORM_L2_HYS);
  if (args->norm == NORM_L1_SQRT)
    for (int i = 0; i < size; i++)
      block[i] = exact_root (block[i]);
  if (args->norm == NORM_L2_HYS)
    {
      for (int i = 0; i < size; i++)
        block[i] = LESSER (block[i], 0.2f);
      normalize_block (block, args->block, length, 1);
    }
}
