/* Cells sum their pixels' votes, and blocks of cells are normalised.
 *
 * Buffers: B has the votes and then the blocks, and C the cells.
 */
#pragma once

#include "exact.cl"
#include "hog.h"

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

          bin = bin < args->bins ? bin : 0; /* a whole turn */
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
