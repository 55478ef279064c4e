/* Arguments of the kernels that close the gaps in lines, and thicken or thin them. */
#pragma once

#include "kernels/launch.h"

/* From this opacity on, a pixel counts as part of a line. */
#define LEAST_LINE 64

/* A way to the nearest ink is kept as a byte for each axis, with this added. */
#define WAY_ZERO 128

typedef struct
{
  int gap;
  int reach; /* how far ink is looked for; a way of more than this means none */
} GapsArgs;

typedef struct
{
  int radius;
  int thins;
} WeightArgs;

typedef struct
{
  int limited; /* by the opacity in B */
} TraceArgs;

KERNEL (gaps_columns, GapsArgs, 0, SHARE_NONE, 0)
KERNEL (gaps_nearest, GapsArgs, 0, SHARE_NONE, 0)
KERNEL (gaps_bridge, GapsArgs, 0, SHARE_NONE, 0)
KERNEL (weight_spread, WeightArgs, 0, SHARE_NONE, 0)
KERNEL (weight_trace, TraceArgs, 0, SHARE_NONE, 0)
