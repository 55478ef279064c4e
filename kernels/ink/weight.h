/* Arguments of the kernels that thicken lines, or thin them. */
#pragma once

#include "kernels/launch.h"

typedef struct
{
  int radius;
  int thins;
} WeightArgs;

KERNEL (weight_spread, WeightArgs, 0, SHARE_NONE, 0)
KERNEL (weight_trace, NoArgs, 0, SHARE_NONE, 0)
