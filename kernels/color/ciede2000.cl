/* CIE Lab and the CIEDE2000 difference (Sharma, Wu and Dalal, 2005).
 *
 * Hues are kept as unit vectors, which spares most of the trigonometry and
 * all branches, so loops over these functions vectorise.
 */
#pragma once

#include "kernels/exact.cl"

INLINE float
lab_curve (float t)
{
  /* Newton's method for 1 / cbrt (t), which needs no division. */
  float x = GREATER (t, 216.0f / 24389);
  float y = BITS_FLOAT (0x54a21d2au - (u32) (int) ((float) (int) FLOAT_BITS (x) * (1.0f / 3)));

  EACH_FEW (step, 3)
    y = y + y * (1.0f / 3) * (1.0f - x * y * y * y);
  return t > 216.0f / 24389 ? x * y * y : t * (24389.0f / 27 / 116) + 16.0f / 116;
}

/* sqrt (c^7 / (c^7 + 25^7)) */
INLINE float
chroma_weight (float chroma)
{
  float c  = chroma * (1.0f / 25);
  float c7 = c * c * c * c * c * c * c;

  return ROOT (c7 / (c7 + 1.0f));
}

/* exp (-x) for x >= 0, as the 64th power of a short series. */
INLINE float
decay (float x)
{
  float t = LESSER (x, 32.0f) * (1.0f / 64);
  float e = 1.0f - t * (1.0f - t * (0.5f - t * (1.0f / 6 - t * (1.0f / 24))));

  EACH_FEW (step, 6)
    e *= e;
  return e;
}

INLINE float
ciede2000 (float l1, float a1, float b1, float l2, float a2, float b2)
{
  float stretch
      = 1.5f - 0.5f * chroma_weight (0.5f * (ROOT (a1 * a1 + b1 * b1) + ROOT (a2 * a2 + b2 * b2)));

  a1 *= stretch;
  a2 *= stretch;

  float c1 = ROOT (a1 * a1 + b1 * b1), per_c1 = 1.0f / GREATER (c1, 1e-15f);
  float c2 = ROOT (a2 * a2 + b2 * b2), per_c2 = 1.0f / GREATER (c2, 1e-15f);
  float x1 = a1 * per_c1, y1 = b1 * per_c1, x2 = a2 * per_c2, y2 = b2 * per_c2;
  float turn = a1 * b2 < a2 * b1 ? -1.0f : 1.0f;
  float dx = x2 - x1, dy = y2 - y1;

  /* The mean hue bisects the two.  When they nearly oppose each other their
   * sum cancels, and the normal to their difference is used.
   */
  int   opposed = x1 * x2 + y1 * y2 < 0;
  float x       = opposed ? turn * dy : x1 + x2;
  float y       = opposed ? -turn * dx : y1 + y2;
  float unit    = 1.0f / ROOT (GREATER (x * x + y * y, 1e-30f));

  x *= unit;
  y *= unit;

  float cos2 = x * x - y * y, sin2 = 2 * x * y;
  float cos3 = cos2 * x - sin2 * y, sin3 = sin2 * x + cos2 * y;
  float cos4 = cos2 * cos2 - sin2 * sin2, sin4 = 2 * cos2 * sin2;
  /* 1 - 0.17 cos (h - 30) + 0.24 cos (2h) + 0.32 cos (3h + 6) - 0.2 cos (4h - 63) */
  float t = 1.0f - 0.17f * (x * 0.8660254f + y * 0.5f) + 0.24f * cos2
            + 0.32f * (cos3 * 0.9945219f - sin3 * 0.10452846f)
            - 0.20f * (cos4 * 0.4539905f + sin4 * 0.8910065f);

  float blue  = (exact_turns (x, y) * 360.0f - 275.0f) * (1.0f / 25);
  float angle = 1.04719755f * decay (blue * blue);
  float u     = angle * angle;
  float sine
      = angle
        * (1.0f - u * (1.0f / 6 - u * (1.0f / 120 - u * (1.0f / 5040 - u * (1.0f / 362880)))));

  float chroma = 0.5f * (c1 + c2);
  float light  = 0.5f * (l1 + l2) - 50.0f;
  float dl     = (l2 - l1) / (1.0f + 0.015f * light * light / ROOT (20.0f + light * light));
  float dc     = (c2 - c1) / (1.0f + 0.045f * chroma);
  float dh     = turn * ROOT (c1 * c2 * (dx * dx + dy * dy)) / (1.0f + 0.015f * chroma * t);
  float sum    = dl * dl + dc * dc + dh * dh - 2 * sine * chroma_weight (chroma) * dc * dh;

  return ROOT (GREATER (sum, 0.0f));
}
