/* Arguments of the kernels that smooth a band before its gradient is taken. */
#pragma once

#include "gradient.h"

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
