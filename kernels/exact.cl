/* Functions that give the same bits on every device.
 *
 * OpenCL rounds only float addition, multiplication and fma exactly, so these
 * rest on nothing else.  They are good to about two units in the last place,
 * and have no branches, so they vectorise.
 */
#pragma once

#include "kernels/dialect.cl"

/* 1 / sqrt (x) for x >= 0, by Newton's method; large but finite for 0. */
INLINE float
exact_inverse_root (float x)
{
  float y = BITS_FLOAT (0x5f375a86u - (FLOAT_BITS (x) >> 1));

  EACH_FEW (step, 3)
    y = y + y * (0.5f - 0.5f * (x * y) * y);
  return y;
}

/* The square root, correctly rounded.  C's own is that already, and OpenCL's is not. */
INLINE float
exact_root (float x)
{
#ifdef __OPENCL_VERSION__
  /* A Newton step leaves it at most one off, and Tuckerman's test says which way. */
  float r = sqrt (x);

  r = fma (fma (-r, r, x), 0.5f / r, r);

  float above = BITS_FLOAT (FLOAT_BITS (r) + 1), below = BITS_FLOAT (FLOAT_BITS (r) - 1);

  r = fma (r, above, -x) < 0 ? above : fma (r, below, -x) >= 0 ? below : r;
  return x == 0 || x == INFINITY ? x : r;
#else
  return ROOT (x);
#endif
}

/* 1 / x for x > 0. */
INLINE float
exact_inverse (float x)
{
  float y = BITS_FLOAT (0x7ef311c7u - FLOAT_BITS (x));

  EACH_FEW (step, 3)
    y = y + y * (1.0f - x * y);
  return y;
}

/* The angle of (x, y) in turns, from 0 to 1; 0 for (0, 0). */
INLINE float
exact_turns (float x, float y)
{
  float small = LESSER (ABSOLUTE (x), ABSOLUTE (y));
  float large = GREATER (ABSOLUTE (x), ABSOLUTE (y));
  /* Past 22.5 degrees, measure back from 45 so that the series converges. */
  int   past = small > 0.41421356f * large;
  float t    = (past ? small - large : small)
            * exact_inverse (GREATER (past ? small + large : large, 1e-30f));
  float u = t * t;
  float a = -1.0f / 15;

  a = a * u + 1.0f / 13;
  a = a * u - 1.0f / 11;
  a = a * u + 1.0f / 9;
  a = a * u - 1.0f / 7;
  a = a * u + 1.0f / 5;
  a = a * u - 1.0f / 3;
  a = (t + t * u * a) * 0.15915494f + (past ? 0.125f : 0.0f);
  a = ABSOLUTE (y) > ABSOLUTE (x) ? 0.25f - a : a;
  a = x < 0 ? 0.5f - a : a;
  return y < 0 ? 1.0f - a : a;
}

/* log2 (x) for x >= 1. */
INLINE float
exact_log2 (float x)
{
  /* Split x into a power of two and a factor between 0.707 and 1.414. */
  u32   power = (FLOAT_BITS (x) - 0x3f3504f3u) >> 23;
  float m     = BITS_FLOAT (FLOAT_BITS (x) - (power << 23));
  float t     = (m - 1.0f) * exact_inverse (m + 1.0f);
  float u     = t * t;
  float a     = ((u * (1.0f / 7) + 1.0f / 5) * u + 1.0f / 3) * u + 1.0f;

  return (float) (int) power + t * a * 2.88539008f;
}

/* 2 to the -x, for x >= 0.  It is 1 for 0, and good to 1e-6. */
INLINE float
exact_fade (float x)
{
  x = LESSER (x, 60.0f);

  int   whole = (int) x;
  float f     = x - (float) whole;
  float part
      = 1
        + f
              * (-0.69314332f
                 + f * (0.24017226f + f * (-0.05527830f + f * (0.00918688f - f * 0.00093812f))));

  return part * BITS_FLOAT ((u32) (127 - whole) << 23);
}

INLINE int
is_finite (float x)
{
  return (FLOAT_BITS (x) & 0x7f800000u) != 0x7f800000u;
}
