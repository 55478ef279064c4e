/* Arguments of the kernel that lays a result with transparency over something. */
#pragma once

#include "kernels/launch.h"

enum
{
  BACKDROP_NONE,
  BACKDROP_PICTURE,
  BACKDROP_PAPER
};

typedef struct
{
  /* Compiled in on a GPU. */
  int backdrop;
  int channels; /* of the result in PLANE: 2 or 4 */

  /* A deep picture is stretched: the sample `black` is taken off, and the rest multiplied.  A gain
   * of 0 leaves it. */
  float black, gain;
} BackdropArgs;

KERNEL (backdrop_lay, BackdropArgs, 2, SHARE_NONE, 1)
