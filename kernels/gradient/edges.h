/* Arguments of the kernels that measure and draw gradients. */
#pragma once

#include "kernels/gradient/gradient.h"

enum
{
  DRAW_MAGNITUDE,
  DRAW_X,
  DRAW_Y,
  DRAW_DIRECTION,
  DRAW_LINE_ART,
  DRAW_THIN_LINES,
  DRAW_ORIENTATION /* as direction, with half a turn around the wheel */
};

/* How wide the integers must be that correct a scaled square root. */
enum
{
  SCALE_UNIT,
  SCALE_32,
  SCALE_64
};

typedef struct
{
  /* Compiled in on a GPU. */
  Operator op;
  int      draw;
  int      scale_width;
  int      invert;
  int      tensor; /* edges_measure () also sums the structure tensor */

  /* The level is sqrt (strength * numerator / denominator), or for DRAW_X and
   * DRAW_Y, gradient * numerator / denominator.  The numerator may have
   * wrapped, as only small differences of products are looked at.
   */
  u64 numerator, denominator;
  /* Strengths; for float samples, the bits of floats. */
  u64   low, high;
  float scale;                  /* the same factor, roughly, on the gradient's length */
  float ramp_scale, ramp_start; /* opacity of line art, from that length */
  float ink[3];
} EdgesArgs;

#define EDGES_CHOICES 10

KERNEL (smooth_prepare, Operator, 6, SHARE_NONE, 1)
KERNEL (smooth_replicate, NoArgs, 0, SHARE_NONE, 1)
KERNEL (edges_draw, EdgesArgs, EDGES_CHOICES, SHARE_NONE, 1)
KERNEL (edges_measure, EdgesArgs, EDGES_CHOICES, SHARE_TALLY, 1)
