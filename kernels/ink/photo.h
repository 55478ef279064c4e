/* Arguments of the kernels that draw a photograph's lines, by the flow-based difference of
 * Gaussians (Kang, Lee and Chui, 2007).  The flow is in A and B, and weights by distance are in C.
 */
#pragma once

#include "kernels/launch.h"

/* A cell's level is above 0 inside a line.  As a byte it is (level + LEVEL_DEPTH) * LEVEL_SCALE. */
#define LEVEL_DEPTH 1.5f
#define LEVEL_HEIGHT 3.0f
#define LEVEL_SCALE 56.0f

typedef struct
{
  float black, per_range;
} StretchArgs;

typedef struct
{
  int   radius;
  int   across;
  float per_range; /* 1 / the difference in tone from which a neighbour is left out; or 0 */
} SweepArgs;

typedef struct
{
  float per_strength;
  float texture; /* how much busy surroundings raise the threshold */
  float reach;   /* of the blur in A, in cells */
  float blacks;
} JudgeArgs;

typedef struct
{
  float step;     /* rows of IN for each of OUT */
  float per_edge; /* 1 / the width of an edge in pixels */
} OutlineArgs;

KERNEL (photo_stretch, StretchArgs, 0, SHARE_NONE, 0)
KERNEL (photo_sweep, SweepArgs, 0, SHARE_NONE, 0)
KERNEL (photo_follow, SweepArgs, 0, SHARE_NONE, 0)
KERNEL (photo_judge, JudgeArgs, 0, SHARE_NONE, 0)
KERNEL (photo_vote, JudgeArgs, 0, SHARE_NONE, 0)
KERNEL (photo_outline, OutlineArgs, 0, SHARE_NONE, 0)
