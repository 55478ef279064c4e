/* Gaussian smoothing.  Integer images are smoothed at 16 bits, so that the
 * faint slopes that smoothing leaves in an 8-bit image keep their direction.
 */
#pragma once

#include "kernels/border.cl"
#include "kernels/gradient/gradient.cl"
#include "kernels/gradient/smooth.h"

#if DEPTH == 32
typedef float smoothed;
typedef float blurred;
#else
typedef u16 smoothed;
typedef u32 blurred;
#endif

INLINE void
interleave (GLOBAL smoothed *restrict to, int n, Line *restrict planes)
{
  EACH (i, PACKET)
    EACH_FEW (c, 4)
      if (c < n)
        to[i * n + c] = (smoothed) (DEPTH == 8 ? planes[c][i] * 257 : planes[c][i]);
}

/* Writes the planes of load_planes () to OUT. */
INLINE void
smooth_prepare (const Item *item, const Operator *op)
{
  Span   span = span_of (item);
  int    n    = all_planes (item, op);
  Line   planes[4];
  Packet packet;

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL smoothed *to
          = (GLOBAL smoothed *) row_of (item, BUFFER_OUT, y) + (ptrdiff_t) span.x * n;

      open_pixels (item, span.x, y, 0, &packet);
      load_planes (item, op, &packet, 0, planes);
      switch (n)
        {
        case 1:
          interleave (to, 1, planes);
          break;
        case 2:
          interleave (to, 2, planes);
          break;
        case 3:
          interleave (to, 3, planes);
          break;
        default:
          interleave (to, 4, planes);
          break;
        }
    }
}

INLINE sample
round_blurred (blurred sum)
{
  return (sample) (DEPTH == 32 ? sum : (sum + (blurred) (BLUR_ONE >> 1)) / BLUR_ONE);
}

INLINE void
blur_packet (const BlurArgs       *args,
             int                   n,
             GLOBAL const blurred *weights,
             GLOBAL const sample *restrict from,
             GLOBAL sample *restrict to)
{
  blurred sums[PACKET] = { 0 };

  /* Opposite taps share a weight; the centre's is stored halved. */
  for (int k = args->radius; k >= 0; k--)
    {
      GLOBAL const sample *before = from - (ptrdiff_t) k * args->step;
      GLOBAL const sample *after  = from + (ptrdiff_t) k * args->step;
      blurred              weight = weights[k];

      EACH (i, n)
        sums[i] += weight * (blurred) (before[i] + after[i]);
    }
  EACH (i, n)
    to[i] = round_blurred (sums[i]);
}

/* Blurs IN along one axis into OUT, with the weights in A.  The domain counts
 * samples, not pixels.
 */
INLINE void
smooth_blur (const Item *item, const BlurArgs *args)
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

/* Copies the rows of IN to OUT, where they have another stride.  The domain counts samples. */
INLINE void
smooth_pack (const Item *item, const BorderArgs *unused)
{
  Span span = span_of (item);

  for (int y = span.top; y < span.bottom; y++)
    for (int x = span.x; x < LESSER (span.x + PACKET, item->domain.width); x++)
      ((GLOBAL sample *) row_of (item, BUFFER_OUT, y))[x]
          = ((GLOBAL const sample *) row_of (item, BUFFER_IN, y))[x];
}

/* Blurs the few pixels in each row of IN across.  For each of them, A has its weight in every pixel
 * of a row of OUT.
 */
INLINE void
smooth_narrow (const Item *item, const BorderArgs *args)
{
  Span    span = span_of (item);
  int     n    = LESSER (PACKET, item->domain.width - span.x);
  blurred sums[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    for (int c = 0; c < args->planes; c++)
      {
        GLOBAL const sample *from = (GLOBAL const sample *) row_of (item, BUFFER_IN, y) + c;
        GLOBAL sample       *to   = (GLOBAL sample *) row_of (item, BUFFER_OUT, y) + c;

        for (int i = 0; i < n; i++)
          sums[i] = 0;
        for (int x = 0; x < item->domain.source_width; x++)
          {
            GLOBAL const blurred *weights
                = BUFFER (item, blurred, BUFFER_A) + (x * item->domain.width + span.x);
            blurred level = (blurred) from[(ptrdiff_t) x * args->planes];

            for (int i = 0; i < n; i++)
              sums[i] += weights[i] * level;
          }
        for (int i = 0; i < n; i++)
          to[(ptrdiff_t) (span.x + i) * args->planes] = round_blurred (sums[i]);
      }
}

/* It is the smoothed image whose border is replicated. */
INLINE void
smooth_replicate (const Item *item, const BorderArgs *args)
{
  replicate_border (item, args->planes * (int) sizeof (sample));
}
