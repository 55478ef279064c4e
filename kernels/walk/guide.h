/* Arguments of the kernels of walks that look where they go: guided ones, and confined ones.
 *
 * A guided walk goes in rounds.  Between them, what it has drawn is taken from what the picture
 * asks for, which leaves the need.  No walker sees another of its own round, so their order does
 * not matter.
 */
#pragma once

#include "kernels/walk/trail.h"

enum
{
  GUIDE_NONE,
  GUIDE_TONE,
  GUIDE_FLOW
};

/* The need is a plane of bytes, in which this is none.  Below it there is too much ink. */
#define NO_NEED 128
#define FULL_NEED 127

/* From this byte on, a pixel is inside the shape that confines a walk. */
#define LEAST_INSIDE 128

/* A sampler lets a cell of a plane be picked at random, in proportion to its byte above some floor.
 * It has these two sums; a pair of them for each row, which include the rows above; and then a
 * word for each block of each row, which includes the blocks to its left.
 */
typedef struct
{
  u64 above_floor, all;
} ByteSums;

#define SAMPLER_BLOCK 32
#define SAMPLER_BLOCKS(width) (((width) + SAMPLER_BLOCK - 1) / SAMPLER_BLOCK)

enum
{
  BUFFER_NEED           = BUFFER_IN,
  BUFFER_NEED_SAMPLER   = BUFFER_MASK,
  BUFFER_FLOW           = BUFFER_TALLY, /* headings, as floats */
  BUFFER_INSIDE         = BUFFER_B,
  BUFFER_INSIDE_SAMPLER = BUFFER_C
};

typedef struct
{
  TrailArgs trail;
  u64       least_need; /* if the need sums to less, some walkers do not start */
  int       guide, confined, lifts;
  int       width, height;  /* of the need */
  float     zoom_x, zoom_y; /* its cells for a unit of place */
  int       floor;          /* a stroke is worth drawing where the need is above this */
} GuideArgs;

typedef struct
{
  int floor;
} SamplerArgs;

typedef struct
{
  float black, per_range; /* the levels that the tone is stretched between */
  float shading;
  int   negative, confined;
  float gain;      /* on what has been drawn */
  float darkening; /* from -1 to 1: how far the middle tones are bent */
} NeedArgs;

KERNEL (guide_walk, GuideArgs, 0, SHARE_NONE, 0)
KERNEL (sampler_rows, SamplerArgs, 0, SHARE_NONE, 0)
KERNEL (sampler_total, SamplerArgs, 0, SHARE_NONE, 0)
KERNEL (need_wanted, NeedArgs, 0, SHARE_NONE, 0)
KERNEL (need_left, NeedArgs, 0, SHARE_NONE, 0)
KERNEL (need_flow, NeedArgs, 0, SHARE_NONE, 0)
