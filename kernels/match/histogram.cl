/* The histogram of the examined pixels' numbers, and that of the pixels on their border. */
#pragma once

#include "kernels/match/measure.cl"

/* With groups of one, each item has a slice of its own. */
#if GROUP == 1
#define COUNT_UP(p) (++*(p))
#else
#define COUNT_UP(p) ATOMIC_ADD (p, 1u)
#endif

STAGE void
find_bins (const HistogramArgs *restrict args,
           const float *restrict places,
           const int *restrict examined,
           int *restrict bins)
{
  float last = (float) (args->bins - 1);

  if (DEPTH == 32 && args->by_bits)
    EACH (i, PACKET)
      {
        u32 bits = FLOAT_BITS (places[i]);

        bins[i] = is_finite (places[i]) ? (int) ((bits >> 31 ? ~bits : bits | 0x80000000u) >> 16)
                                        : BIN_NOT_A_NUMBER (args->bins);
      }
  else
    EACH (i, PACKET)
      bins[i] = DEPTH == 32 && IS_NAN (places[i]) ? BIN_NOT_A_NUMBER (args->bins)
                                                  : (int) WITHIN (places[i], 0.0f, last);
  EACH (i, PACKET)
    bins[i] = examined[i] ? bins[i] : BIN_LEFT_OUT (args->bins);
}

/* The source and the mask have one more pixel on each side of the strip. */
INLINE int
is_examined_at (const Item *item, const HistogramArgs *args, int x, int y)
{
  const Layout *layout = &item->domain.layout;
  value         mask   = layout->mask == MASK_NONE
                             ? FULL
                             : ((GLOBAL const sample *) row_of (item, BUFFER_MASK, y))[x];
  value         alpha
      = has_alpha (layout->channels)
            ? ((GLOBAL const sample *) row_of (item, BUFFER_IN, y))[(x + 1) * layout->channels - 1]
            : FULL;

  return is_examined (mask, alpha, args->least_alpha);
}

/* A pixel is on the border if one of its four neighbours is not examined. */
STAGE void
count_border (const Item *item,
              const HistogramArgs *restrict args,
              int x,
              int y,
              const int *restrict bins,
              GLOBAL u32 *restrict counts)
{
  int left = args->left - item->domain.x - x, right = args->right - item->domain.x - x;
  int outer_row = item->domain.y + y == args->top || item->domain.y + y == args->bottom;

  if (args->border == BORDER_OF_AREA && ! outer_row)
    {
      if (left == 0)
        COUNT_UP (counts + bins[0]);
      if (right < PACKET && right != left)
        COUNT_UP (counts + bins[right]);
      return;
    }
  for (int i = 0; i < PACKET; i++)
    if (bins[i] != BIN_LEFT_OUT (args->bins)
        && (outer_row || i == left || i == right
            || ! (is_examined_at (item, args, x + i - 1, y)
                  & is_examined_at (item, args, x + i + 1, y)
                  & is_examined_at (item, args, x + i, y - 1)
                  & is_examined_at (item, args, x + i, y + 1))))
      COUNT_UP (counts + bins[i]);
}

STAGE void
count_bins (const HistogramArgs *restrict args,
            const int *restrict bins,
            GLOBAL u32 *restrict counts)
{
  int apart = args->copies > 1 ? COPY_LENGTH (args->bins) : 0;

  for (int i = 0; i < PACKET; i += 4)
    EACH_FEW (copy, 4)
      COUNT_UP (counts + (ptrdiff_t) copy * apart + bins[i + copy]);
}

INLINE void
measure_histogram (const Item *item, const HistogramArgs *args)
{
  int         length = COPY_LENGTH (args->bins);
  GLOBAL u32 *counts
      = BUFFER (item, u32, BUFFER_A)
        + (ptrdiff_t) (item->id / GROUP % args->slices) * (args->copies + 1) * length;
  int   share = (args->spans + item->domain.items - 1) / item->domain.items;
  float places[PACKET];
  int   examined[PACKET], bins[PACKET];

  for (int id = item->id * share; id < LESSER ((item->id + 1) * share, args->spans); id++)
    {
      Span span = span_at (item, id);

      for (int y = span.top; y < span.bottom; y++)
        {
          if (args->bins == FULL + 1 && packet_is_plain (item, &args->measure, span.x))
            load_plain (item, args->measure.measure, span.x, y, bins);
          else
            {
              load_places (item, &args->measure, args->least_alpha, span.x, y, places, examined);
              find_bins (args, places, examined, bins);
            }
          count_bins (args, bins, counts);
          if (args->border != BORDER_NONE)
            count_border (item, args, span.x, y, bins, counts + (ptrdiff_t) args->copies * length);
        }
    }
}

/* Writes each pixel's bin to OUT, as an int. */
INLINE void
measure_bins (const Item *item, const HistogramArgs *args)
{
  Span  span = span_of (item);
  float places[PACKET];
  int   examined[PACKET], bins[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL int *to = (GLOBAL int *) row_of (item, BUFFER_OUT, y) + span.x;

      load_places (item, &args->measure, args->least_alpha, span.x, y, places, examined);
      find_bins (args, places, examined, bins);
      EACH (i, PACKET)
        to[i] = bins[i];
    }
}
