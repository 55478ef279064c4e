/* OpenCV's HOG, in which a pixel votes for two bins and for several cells of each block.
 *
 * A row of votes holds its lengths and then its places.  A row of blocks holds the first value
 * of every block, then the second of every block, and so on.
 */
#pragma once

#include "kernels/launch.h"

/* Blocks that a work item takes lie within this many columns, unless a single one is wider. */
#define DENSE_COLUMNS_ON(gpu) ((gpu) ? 16 : 272)
#define DENSE_PACKET_ON(gpu, side, stride) \
  ((gpu) || (side) >= DENSE_COLUMNS_ON (0) ? 1 : (DENSE_COLUMNS_ON (0) - 1 - (side)) / (stride) + 1)

/* A step sums those columns for one bin, and two cells one above the other. */
#define DENSE_CHUNKS(gpu, side) (((side) + DENSE_COLUMNS_ON (gpu) - 1) / DENSE_COLUMNS_ON (gpu))
#define DENSE_STEPS(gpu, cell, block, bins) \
  ((bins) * (((block) + 1) / 2) * DENSE_CHUNKS (gpu, (cell) * (block)))

/* What OpenCV's own detectors have, and what a search uses. */
#define USUAL_CELL 8
#define USUAL_BLOCK 2
#define USUAL_BINS 9
#define USUAL_VALUES (USUAL_BLOCK * USUAL_BLOCK * USUAL_BINS)

typedef struct
{
  /* Compiled in on a GPU. */
  int root;
  int full_circle;

  int bins;
  int votes_in_row;
} VoteShape;

typedef struct
{
  /* Compiled in on a GPU. */
  int usual;   /* cell, block and bins are the usual ones */
  int halves;  /* blocks are half a cell apart, not a whole one */
  int centers; /* blocks are made fit for a cosine, with their squared norm as one more value */

  int cell, block, bins;
  int votes_in_row;
  int across;               /* blocks in a row */
  int pitch;                /* floats from one value of a block to its next */
  int first_row, ring;      /* row r of the launch is stored as row (first_row + r) % ring */
  int first_step, end_step; /* that one launch takes, of DENSE_STEPS */
} BlockShape;

KERNEL (dense_vote, VoteShape, 2, SHARE_NONE, 1)
KERNEL (dense_blocks, BlockShape, 3, SHARE_NONE, 0)
