/* Arguments of the kernels that paint line art.  They take strips of the source, beside planes of
 * the whole area: the opacity in A, and for a drawing its darkness in B and its paper in C.
 */
#pragma once

#include "kernels/launch.h"

enum
{
  PAINT_INK,
  PAINT_DARKENED, /* each pixel in a darker shade of its own colour */
  PAINT_STROKES   /* in the colour of the middle of its stroke */
};

typedef struct
{
  int   paint;                    /* compiled in on a GPU */
  int   left, top, width, height; /* of the area, in the source */
  int   cell;                     /* pixels in a row of the paper */
  int   reach;                    /* how far a pixel looks for its colour */
  int   paper, stroke;            /* the darkness of the paper, and the least of a stroke */
  float per_ink;                  /* 1 / the darkness that is opaque */
  float per_tint[3];              /* the paper's tone, over each of its channels */
  float ink[3];
} PaintArgs;

KERNEL (ink_tint, PaintArgs, 0, SHARE_TALLY, 1)
KERNEL (ink_paint, PaintArgs, 1, SHARE_NONE, 1)
