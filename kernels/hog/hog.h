/* Arguments of the kernels that build histograms of oriented gradients. */
#pragma once

#include "kernels/gradient/gradient.h"

enum
{
  NORM_L2_HYS,
  NORM_L2,
  NORM_L1,
  NORM_L1_SQRT
};

/* Square roots of integer samples come from a table, in fixed point with
 * enough bits to hold a double exactly.
 */
#define FINE_ROOT_BITS(depth) ((depth) == 8 ? 57 : 53)

#define CELLS_AN_ITEM(gpu) ((gpu) ? 1 : 32)

typedef struct
{
  i64   cosine, sine;     /* of the angle at which the bin starts, times 2^62 */
  float along_x, along_y; /* the direction of its stroke in a glyph */
} Bin;

typedef struct
{
  float length;
  float place; /* the bin; its fraction is the share of the next one */
} Vote;

typedef struct
{
  /* Compiled in on a GPU. */
  Operator op;
  int      full_circle;
  int      interpolate;

  int   norm, cell, bins, block;
  int   votes_in_row, cells_x, cells_y, blocks_x;
  int   first_row, end_row; /* of each cell, that one launch adds */
  float per_pixel;          /* 1 / cell^2 */
  float per_white;          /* 1 / the length of the strongest gradient along an axis */
  float half_width;         /* of a stroke, in pixels */
  float gain;
  float ink[3], rim; /* as samples */
} HogArgs;

#define HOG_CHOICES 8

KERNEL (hog_vote, HogArgs, HOG_CHOICES, SHARE_NONE, 1)
KERNEL (hog_cells, HogArgs, 0, SHARE_NONE, 0)
KERNEL (hog_blocks, HogArgs, 0, SHARE_NONE, 0)
KERNEL (glyphs_weigh, HogArgs, 0, SHARE_NONE, 0)
KERNEL (glyphs_draw, HogArgs, 0, SHARE_NONE, 1)
