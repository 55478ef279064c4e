/* Arguments of the kernels that search a picture.
 *
 * The device holds the picture as a word for each pixel: a grey level, or three colours of ten
 * bits.
 */
#pragma once

#include "kernels/dense-hog/dense.h"
#include "kernels/plane/plane.h"

#define HELD_COLOR_BITS 10
#define HELD_MOST(planes) ((planes) == 1 ? 65535 : (1 << HELD_COLOR_BITS) - 1)

/* Windows that a work item scores. */
#define SCORE_PACKET_ON(gpu) ((gpu) ? 1 : 64)

/* Places in a Warp have this many bits after the point. */
#define WARP_BITS 32

typedef struct
{
  int   left, top, width; /* of the held picture, in the source */
  float gain;             /* held levels for each of the source's */
  float ground;           /* the source's level that is seen through transparent pixels */
} HoldArgs;

typedef struct
{
  int planes;
} HalveArgs;

/* Where the pixels of a level are taken from in the held picture. */
typedef struct
{
  i64 x, y; /* of the first */
  i64 x_by_column, y_by_column;
  i64 x_by_row, y_by_row;
} Warp;

typedef struct
{
  int       planes; /* compiled in on a GPU, with the choices of the shape */
  VoteShape shape;
  int       held_width, held_height;
  float     unit; /* what a held level is worth, where white is 255 */
  Warp      warp;
} LevelArgs;

/* What is looked for is a list of these for each turn. */
typedef struct
{
  int   column, row; /* of the block, from the window's place */
  float weights[USUAL_VALUES];
} Part;

typedef struct
{
  float score;
  int   column, row, turn;
} Candidate;

typedef struct
{
  int   cosine; /* compiled in on a GPU */
  int   turns;
  int   across, first_row; /* of the windows */
  int   pitch, ring;       /* of the blocks, as in BlockShape */
  float bias;
  float least;      /* score of a candidate */
  float least_norm; /* a window with a smaller norm counts as having this one */
} ScoreArgs;

KERNEL (find_peak, NoArgs, 0, SHARE_TALLY, 1)
KERNEL (find_hold, HoldArgs, 0, SHARE_NONE, 1)
KERNEL (find_halve, HalveArgs, 0, SHARE_NONE, 0)
KERNEL (find_vote, LevelArgs, 3, SHARE_NONE, 0)
KERNEL (find_score, ScoreArgs, 1, SHARE_NONE, 0)
