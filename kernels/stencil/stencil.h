/* Arguments of the kernels that turn a plane of marks into a picture. */
#pragma once

#include "kernels/launch.h"

enum
{
  FILL_INK,      /* marked pixels get the ink, the others the paper */
  FILL_SOURCE,   /* marked pixels keep the source's colour */
  FILL_RAMP,     /* a gradient, by the mark */
  FILL_LOG_RAMP, /* a gradient, by its logarithm */
  FILL_COLORS    /* each mark is the index of its own RGBA samples in buffer A */
};

/* RGBA samples in the gradient, which is in buffer A. */
#define RAMP_SIZE 1024

typedef struct
{
  /* Compiled in on a GPU. */
  int fill;
  int mark_bytes; /* 1, 4 or 8 */
  int transparent;
  int invert;

  u32   least; /* the least mark that counts */
  float ramp_scale, ramp_start;
  float ink[4], paper[4];
} StencilArgs;

#define STENCIL_CHOICES 4

KERNEL (stencil_paint, StencilArgs, STENCIL_CHOICES, SHARE_NONE, 1)
KERNEL (stencil_measure, StencilArgs, STENCIL_CHOICES, SHARE_TALLY, 1)
