/* Arguments of the kernels that part touching objects into basins.
 *
 * They share three planes of words, A, B and C, with a margin of one pixel all
 * round.  A pixel's index in them is also its place in raster order.
 */
#pragma once

#include "kernels/labels/label.h"
#include "kernels/match/measure.h"

/* Each plane has this many more words after its last row. */
#define SPLIT_TAIL 32

/* A distance of one pixel is this high, before and after smoothing. */
#define HEIGHT_OF_PIXEL 256
#define SMOOTHED_HEIGHT_OF_PIXEL (16 * HEIGHT_OF_PIXEL)

/* Brightness counts up to this many times that of the objects. */
#define MOST_BRIGHTNESS 4

/* Beside each run that lies in one basin. */
typedef struct
{
  u32 basin;  /* the index of its peak; once they are named, that of the run with its peak */
  u32 height; /* of the peak, if that is in this run */
} Basin;

#define BUFFER_BASINS BUFFER_IN

/* Two neighbouring pixels in different basins. */
typedef struct
{
  u32 height;    /* of the lower */
  u32 low, high; /* their indices */
  u32 basins[2]; /* theirs, in that order */
} Saddle;

typedef struct
{
  int lists;
  int width, height, stride;
  int diagonal;
  int runs, runs_each;
  int columns_each;
} SplitArgs;

typedef struct
{
  MeasureArgs measure; /* its places are 0 for the background's mean, and 1 for the objects' */
  float       gain;    /* the height of that step */
  int         left, top, stride;
} BrightnessArgs;

/* Of two pixels that are equally high, the earlier counts as the higher. */
#define IS_HIGHER(height, index, other_height, other_index) \
  ((height) != (other_height) ? (height) > (other_height) : (index) < (other_index))

#define IS_HIGHER_SADDLE(a, b) \
  ((a).low != (b).low ? IS_HIGHER ((a).height, (a).low, (b).height, (b).low) : (a).high < (b).high)

KERNEL (split_columns, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_distances, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_brightness, BrightnessArgs, 1, SHARE_NONE, 1)
KERNEL (split_smooth, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_climb, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_peaks, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_runs, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_name, SplitArgs, 0, SHARE_NONE, 0)
KERNEL (split_saddles, SplitArgs, 0, SHARE_NONE, 0)
