/* Arguments of the kernels that smooth a strip before its gradient is taken. */
#pragma once

#include "kernels/gradient/gradient.h"

/* Integer weights add up to exactly this, so a flat area stays flat. */
#define BLUR_ONE 65536

typedef struct
{
  int radius;
  int step; /* samples from one tap to the next */
} BlurArgs;

typedef struct
{
  int planes;
} BorderArgs;

KERNEL (smooth_prepare, Operator, 6, SHARE_NONE, 1)
KERNEL (smooth_blur, BlurArgs, 0, SHARE_NONE, 1)
KERNEL (smooth_replicate, BorderArgs, 0, SHARE_NONE, 1)
KERNEL (smooth_pack, BorderArgs, 0, SHARE_NONE, 1)
KERNEL (smooth_narrow, BorderArgs, 0, SHARE_NONE, 1)
