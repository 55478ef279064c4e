/* Arguments of the resampling kernel, and the geometry that it shares with the
 * host.  Pixel centres are at half-integers.
 */
#pragma once

#include "kernels/launch.h"

enum
{
  RESAMPLE_BILINEAR,
  RESAMPLE_NEAREST,
  RESAMPLE_AREA
};

typedef struct
{
  int source, result; /* lengths */
  int first;          /* the strip's first pixel in the result */
} ResampleAxis;

typedef struct
{
  /* Compiled in on a GPU. */
  int method;
  int gray;
  int keep_alpha;

  ResampleAxis x, y;
  int first_tap, end_tap; /* of each pixel, that resample_sum () adds; 0 if it is not used */
} ResampleArgs;

/* Red, green and blue times alpha; alpha; selection; and the weight itself. */
#define N_SUMS 6

/* With Kahan's compensation, since one pixel may be the mean of millions. */
typedef struct
{
  float sums[N_SUMS], lost[N_SUMS];
} Sums;

/* The source's pixels under one of the result.  Weights are whole numbers. */
typedef struct
{
  int first, last;
  int first_weight, inner_weight, last_weight;
} Taps;

static inline __attribute__ ((always_inline)) Taps
taps_at (ResampleAxis axis, int method, int at)
{
  i64  source = axis.source, result = axis.result;
  Taps taps = { 0, 0, 1, axis.result, 0 };

  if (method == RESAMPLE_NEAREST)
    taps.first = taps.last = (int) ((2 * at + 1) * source / (2 * result));
  else if (method == RESAMPLE_AREA)
    {
      taps.first        = (int) (at * source / result);
      taps.last         = (int) (((at + 1) * source - 1) / result);
      taps.first_weight = (int) ((taps.first + 1) * result - at * source);
      taps.last_weight  = (int) ((at + 1) * source - taps.last * result);
    }
  else
    {
      i64 place = (2 * at + 1) * source - result;

      place             = place > 0 ? place : 0;
      taps.first        = (int) (place / (2 * result));
      taps.last_weight  = (int) (place % (2 * result));
      taps.first_weight = 2 * axis.result - taps.last_weight;
      taps.last         = taps.first + (taps.last_weight > 0 && taps.first + 1 < axis.source);
    }
  return taps;
}

KERNEL (resample, ResampleArgs, 3, SHARE_NONE, 1)
KERNEL (resample_sum, ResampleArgs, 3, SHARE_NONE, 1)
