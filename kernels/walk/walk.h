/* Arguments of the random walk's kernels.
 *
 * A launch takes a batch: either whole walkers, or a stretch of one.  Each
 * walker's steps in the batch are cut into segments, one for each work item.
 */
#pragma once

#include "kernels/launch.h"

enum
{
  EDGE_LEAVE,
  EDGE_WRAP,
  EDGE_REFLECT
};

/* What a visit does to its pixel.  None depends on the order of visits. */
enum
{
  MARK_SET,        /* a byte becomes 1 */
  MARK_TIME,       /* a word keeps the latest time, from 1 */
  MARK_WALKER,     /* a word keeps the highest walker, from 1 */
  MARK_VISITS,     /* a word counts */
  MARK_MANY_VISITS /* two words count */
};

/* Steps in one block of the generator. */
#define BLOCK_STEPS(eight) ((eight) ? 32 : 64)

typedef struct
{
  i64 x, y;
} Place;

typedef struct
{
  /* Compiled in on a GPU. */
  int eight;
  int edge;
  int mark;
  int long_steps;

  i64   first_step, end_step; /* the batch's stretch of each walker */
  Place before;               /* how far its walker had come until then */
  i64   first_pixel;          /* the part of the plane that is bound */
  u32   pixels;
  u32   seed;
  u32   first_walker;
  int   segments; /* for each walker */
  int   segment_steps;
  int   all_segments;
  int   step_length;
  int   random_start, start_x, start_y;
  int   width, height;
  int   time_shift; /* times are shifted to fit their word */
  int   padding;
} WalkArgs;

#define WALK_CHOICES 4

/* Buffer C: what the host needs to know of the batch's first walker. */
typedef struct
{
  Place start;
  Place moved;
} WalkNotes;

KERNEL (walk_sum, WalkArgs, 1, SHARE_SCAN, 0)
KERNEL (walk_scan, WalkArgs, 0, SHARE_SCAN, 0)
KERNEL (walk_draw, WalkArgs, WALK_CHOICES, SHARE_NONE, 0)
