/* Cells sum their pixels' votes, and blocks of cells are normalised.
 *
 * Buffers: B has the votes and then the blocks, and C the cells.
 */
#pragma once

#include "kernels/exact.cl"
#include "kernels/hog/hog.h"

INLINE void
add_vote (GLOBAL float *restrict bins, int n, Vote vote, int interpolate)
{
  int   bin   = (int) vote.place;
  float share = interpolate ? vote.length * (vote.place - (float) bin) : 0;

  bin = bin < n ? bin : 0; /* a whole turn */
  bins[bin] += vote.length - share;
  if (interpolate)
    bins[bin + 1 < n ? bin + 1 : 0] += share;
}

/* Adds one row of votes to the cells that its `width` pixels lie in.  The cells
 * take turns, since neighbours tend to vote alike and would wait for each other.
 */
INLINE void
add_votes (const HogArgs *args,
           GLOBAL const Vote *restrict votes,
           int width,
           int interpolate,
           GLOBAL float *restrict cells)
{
  int cell = args->cell, n = args->bins;

  for (int first = 0; first < cell; first++)
    {
      GLOBAL float *bins = cells;

      for (int x = first; x < width; x += cell, bins += n)
        add_vote (bins, n, votes[x], interpolate);
    }
}

/* One item for a few cells in a row, each of which adds its votes in a fixed order. */
INLINE void
hog_cells (const Item *item, const HogArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  int           across = (args->cells_x + CELLS_AN_ITEM (GPU) - 1) / CELLS_AN_ITEM (GPU);
  int           cell_x = item->id % across * CELLS_AN_ITEM (GPU), cell_y = item->id / across;
  int           count  = LESSER (CELLS_AN_ITEM (GPU), args->cells_x - cell_x);
  int           left   = cell_x * args->cell;
  int           width  = LESSER (count * args->cell, item->domain.width - left);
  int           bottom = LESSER (cell_y * args->cell + args->end_row, item->domain.height);
  GLOBAL float *cells
      = BUFFER (item, float, BUFFER_C) + ((ptrdiff_t) cell_y * args->cells_x + cell_x) * args->bins;

  for (int b = 0; args->first_row == 0 && b < count * args->bins; b++)
    cells[b] = 0;
  for (int y = cell_y * args->cell + args->first_row; y < bottom; y++)
    {
      GLOBAL const Vote *votes
          = BUFFER (item, Vote, BUFFER_B) + (ptrdiff_t) y * args->votes_in_row + left;

      if (args->interpolate)
        add_votes (args, votes, width, 1, cells);
      else
        add_votes (args, votes, width, 0, cells);
    }
  for (int b = 0; args->end_row == args->cell && b < count * args->bins; b++)
    cells[b] *= args->per_pixel;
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

      IN_ORDER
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
  if (item->id >= item->domain.items)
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
