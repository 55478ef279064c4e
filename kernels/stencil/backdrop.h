/* Arguments of the kernel that lays a result with transparency over something. */
#pragma once

#include "kernels/frame.h"

enum
{
  BACKDROP_NONE,
  BACKDROP_PICTURE,
  BACKDROP_PAPER,
  /* The opacity stays, and what is fully transparent is white.  Users cannot choose this. */
  BACKDROP_HIDDEN_PAPER
};

typedef struct
{
  /* Compiled in on a GPU. */
  int backdrop;
  int channels; /* of the result in PLANE: 2 or 4 */
} BackdropArgs;

KERNEL (backdrop_lay, BackdropArgs, 2, SHARE_NONE, 1)
