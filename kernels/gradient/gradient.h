/* How a gradient is taken. */
#pragma once

#include "kernels/launch.h"

enum
{
  CHANNELS_LUMA,
  CHANNELS_STRONGEST,
  CHANNELS_EACH
};

typedef struct
{
  int channels;
  int side, center; /* the operator's weights across the difference */
  int prepared;     /* the source already holds what load_planes () makes */
  int root;         /* take the square root of each sample first */
  int black_border; /* the outermost pixels have no gradient */
} Operator;

/* Square roots of integer samples are scaled by this, and rounded.  It is as
 * much as lets a squared gradient fit `square`.
 */
#define ROOT_SCALE 2048
