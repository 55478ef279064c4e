/* A Gaussian blur of 16-bit integers or of floats. */
#pragma once

#include "kernels/blur/blur.h"
#include "kernels/pixels.cl"

#if DEPTH == 32
typedef float blurred;
#else
typedef u32 blurred;
#endif

INLINE sample
round_blurred (blurred sum)
{
  return (sample) (DEPTH == 32 ? sum : (sum + (blurred) (BLUR_ONE >> 1)) / BLUR_ONE);
}

/* Adds the two taps that lie `k` samples from the centre.  Opposite taps share a weight, and the
 * centre's is stored halved.
 */
INLINE void
add_taps (const BlurArgs *args,
          int             n,
          int             k,
          int             is_first,
          blurred         weight,
          GLOBAL const sample *restrict from,
          blurred *restrict sums)
{
  GLOBAL const sample *before = from - (ptrdiff_t) k * args->step;
  GLOBAL const sample *after  = from + (ptrdiff_t) k * args->step;

  if (DEPTH == 32 && args->from_centre)
    EACH (i, n)
      sums[i] = (is_first ? 0 : sums[i])
                + weight * (blurred) ((before[i] - from[i]) + (after[i] - from[i]));
  else
    EACH (i, n)
      sums[i] = (is_first ? 0 : sums[i]) + weight * (blurred) (before[i] + after[i]);
}

INLINE void
blur_packet (const BlurArgs       *args,
             int                   n,
             GLOBAL const blurred *weights,
             GLOBAL const sample *restrict from,
             GLOBAL sample *restrict to)
{
  int     from_centre = DEPTH == 32 && args->from_centre;
  blurred sums[PACKET];

  /* Clearing the sums in a step of its own would take a CPU nearly as long as a small blur does. */
  add_taps (args, n, args->radius, 1, weights[args->radius], from, sums);
  for (int k = args->radius - 1; k >= from_centre; k--)
    add_taps (args, n, k, 0, weights[k], from, sums);
  EACH (i, n)
    to[i] = round_blurred (from_centre ? sums[i] + from[i] : sums[i]);
}

/* Blurs IN along one axis into OUT.  The domain counts
 * samples, not pixels.
 */
INLINE void
blur_axis (const Item *item, const BlurArgs *args)
{
  Span span = span_of (item);

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const sample *from = (GLOBAL const sample *) row_of (item, BUFFER_IN, y) + span.x;
      GLOBAL sample       *to   = (GLOBAL sample *) row_of (item, BUFFER_OUT, y) + span.x;

      if (span.x + PACKET <= item->domain.width)
        blur_packet (args, PACKET, BUFFER (item, blurred, BUFFER_A), from, to);
      else
        blur_packet (args, item->domain.width - span.x, BUFFER (item, blurred, BUFFER_A), from, to);
    }
}

/* Blurs the few pixels in each row of IN across.  For each of them, A has its weight in every pixel
 * of a row of OUT.
 */
INLINE void
blur_columns (const Item *item, const ColumnsArgs *args)
{
  Span    span = span_of (item);
  int     n    = LESSER (PACKET, item->domain.width - span.x);
  blurred sums[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    for (int c = 0; c < args->channels; c++)
      {
        GLOBAL const sample *from = (GLOBAL const sample *) row_of (item, BUFFER_IN, y) + c;
        GLOBAL sample       *to   = (GLOBAL sample *) row_of (item, BUFFER_OUT, y) + c;

        for (int i = 0; i < n; i++)
          sums[i] = 0;
        for (int x = 0; x < item->domain.source_width; x++)
          {
            GLOBAL const blurred *weights
                = BUFFER (item, blurred, BUFFER_A) + (x * item->domain.width + span.x);
            blurred level = (blurred) from[(ptrdiff_t) x * args->channels];

            for (int i = 0; i < n; i++)
              sums[i] += weights[i] * level;
          }
        for (int i = 0; i < n; i++)
          to[(ptrdiff_t) (span.x + i) * args->channels] = round_blurred (sums[i]);
      }
}
