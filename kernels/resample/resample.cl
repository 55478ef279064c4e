/* Resampling and channel conversion.  IN and MASK start at the first source
 * pixel under the strip.
 */
#pragma once

#include "kernels/exact.cl"
#include "kernels/pixels.cl"
#include "kernels/resample/resample.h"

#define SELECTED 4
#define WEIGHT 5

INLINE float
weight_of (Taps taps, int at)
{
  return (float) (at == taps.first  ? taps.first_weight
                  : at == taps.last ? taps.last_weight
                                    : taps.inner_weight);
}

INLINE void
fetch (const Item *item, int x, int y, value *pixel)
{
  int                  channels = item->domain.layout.channels;
  GLOBAL const sample *from
      = (GLOBAL const sample *) row_of (item, BUFFER_IN, y) + (ptrdiff_t) x * channels;

  EACH_FEW (c, 3)
    pixel[c] = from[channels < 3 ? 0 : c];
  pixel[ALPHA]    = has_alpha (channels) ? from[channels - 1] : FULL;
  pixel[SELECTED] = item->domain.layout.mask == MASK_AS_ALPHA
                        ? ((GLOBAL const sample *) row_of (item, BUFFER_MASK, y))[x]
                        : FULL;
}

INLINE void
add_tap (const Item *item, Taps across, Taps down, int x, int y, int left, int top, Sums *own)
{
  float terms[N_SUMS];
  value pixel[WEIGHT];

  fetch (item, x - left, y - top, pixel);
  terms[WEIGHT]   = weight_of (across, x) * weight_of (down, y);
  terms[SELECTED] = terms[WEIGHT] * (float) pixel[SELECTED];
  terms[ALPHA]    = terms[WEIGHT] * (float) pixel[ALPHA];
  EACH_FEW (c, 3)
    terms[c] = terms[ALPHA] * (float) pixel[c];
  EACH_FEW (k, N_SUMS)
    {
      float term = terms[k] - own->lost[k];
      float sum  = own->sums[k] + term;

      own->lost[k] = (sum - own->sums[k]) - term;
      own->sums[k] = sum;
    }
}

/* For pixels that cover many of the source's.  An item takes one pixel of the strip, and adds some
 * of its taps to its Sums in A.
 */
INLINE void
resample_sum (const Item *item, const ResampleArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  int  left   = taps_at (args->x, args->method, args->x.first).first;
  int  top    = taps_at (args->y, args->method, args->y.first).first;
  Taps across = taps_at (args->x, args->method, args->x.first + item->id % item->domain.width);
  Taps down   = taps_at (args->y, args->method, args->y.first + item->id / item->domain.width);
  int  width  = across.last - across.first + 1;
  int  end    = LESSER (args->end_tap, width * (down.last - down.first + 1));
  int  x = across.first + args->first_tap % width, y = down.first + args->first_tap / width;
  Sums own = { { 0 }, { 0 } };

  if (args->first_tap > 0)
    own = BUFFER (item, Sums, BUFFER_A)[item->id];
  for (int tap = args->first_tap; tap < end; tap++)
    {
      add_tap (item, across, down, x, y, left, top, &own);
      y += x == across.last;
      x = x == across.last ? across.first : x + 1;
    }
  BUFFER (item, Sums, BUFFER_A)[item->id] = own;
}

/* `summed` is the pixel's place in A, or negative if its taps are to be added here. */
INLINE void
blend (const Item *item, Taps across, Taps down, int left, int top, int summed, value *pixel)
{
  Sums   own  = { { 0 }, { 0 } };
  float *sums = own.sums;

  if (summed >= 0)
    own = BUFFER (item, Sums, BUFFER_A)[summed];
  else
    for (int y = down.first; y <= down.last; y++)
      for (int x = across.first; x <= across.last; x++)
        add_tap (item, across, down, x, y, left, top, &own);

  float per_alpha  = sums[ALPHA] > 0 ? exact_inverse (sums[ALPHA]) : 0;
  float per_weight = exact_inverse (sums[WEIGHT]);

  EACH_FEW (k, WEIGHT)
    pixel[k] = level_of (sums[k] * (k < ALPHA ? per_alpha : per_weight), 1);
}

INLINE void
resample (const Item *item, const ResampleArgs *args)
{
  Span span     = span_of (item);
  int  left     = taps_at (args->x, args->method, args->x.first).first;
  int  top      = taps_at (args->y, args->method, args->y.first).first;
  int  n        = LESSER (PACKET, item->domain.width - span.x);
  Line out[4]   = { { 0 } };
  Item unmasked = *item;
  Taps across[PACKET];

  /* The selection is the source's size, and is resampled with it. */
  unmasked.domain.layout.mask = MASK_NONE;
  for (int i = 0; i < n; i++)
    across[i] = taps_at (args->x, args->method, args->x.first + span.x + i);
  for (int y = span.top; y < span.bottom; y++)
    {
      Taps down = taps_at (args->y, args->method, args->y.first + y);

      for (int i = 0; i < n; i++)
        {
          value pixel[WEIGHT];

          if (across[i].first == across[i].last && down.first == down.last)
            fetch (item, across[i].first - left, down.first - top, pixel);
          else
            blend (item, across[i], down, left, top,
                   args->end_tap ? y * item->domain.width + span.x + i : -1, pixel);
          EACH_FEW (c, 3)
            out[c][i] = args->gray ? luma (pixel[0], pixel[1], pixel[2]) : pixel[c];
          out[ALPHA][i]
              = weigh (args->keep_alpha ? pixel[ALPHA] : FULL, pixel[SELECTED], DEPTH == 8);
        }
      store_pixels (&unmasked, span.x, y, args->gray || item->domain.layout.channels < 3 ? 1 : 3,
                    has_alpha (item->domain.layout.out_channels), out);
    }
}
