/* Arguments of the kernels of a Gaussian blur.  A has its weights from the centre outwards. */
#pragma once

#include "kernels/launch.h"

/* Integer weights add up to exactly this, so a flat area stays flat. */
#define BLUR_ONE 65536

typedef struct
{
  int from_centre; /* compiled in on a GPU: it adds up differences from the centre */
  int radius;
  int step; /* samples from one tap to the next */
} BlurArgs;

typedef struct
{
  int channels;
} ColumnsArgs;

KERNEL (blur_axis, BlurArgs, 1, SHARE_NONE, 1)
KERNEL (blur_columns, ColumnsArgs, 0, SHARE_NONE, 1)
