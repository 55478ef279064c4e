/* Counts the pixels that match one colour, or a range of colours or levels. */
#pragma once

#include "kernels/group.cl"
#include "kernels/match/measure.cl"

/* Fractions are compared by multiplying across, so that bounds are inclusive. */
INLINE int
in_hsv_range (const MatchArgs *args, int r, int g, int b)
{
  int top    = GREATER (r, GREATER (g, b));
  int spread = top - LESSER (r, LESSER (g, b));
  int sixths = top == r   ? g - b + (g < b ? 6 * spread : 0)
               : top == g ? b - r + 2 * spread
                          : r - g + 4 * spread;

  gap hue       = (gap) sixths * 60 * HSV_PARTS;
  int from      = hue >= (gap) args->low[0] * spread;
  int to        = hue <= (gap) args->high[0] * spread;
  int up_to_red = args->high[0] == 360 * HSV_PARTS;
  int in_hue
      = (args->low[0] <= args->high[0] ? from & to : from | to) | (up_to_red & (sixths == 0));
  gap saturation = (gap) spread * 100 * HSV_PARTS;
  int divisor    = GREATER (top, 1);

  return (spread > 0 ? in_hue : up_to_red & (args->low[0] == 0))
         & (saturation >= (gap) args->low[1] * divisor)
         & (saturation <= (gap) args->high[1] * divisor) & (top >= args->low[2])
         & (top <= args->high[2]);
}

/* Flags of a pixel.  Narrow types let a CPU take many pixels at once. */
#define MATCHES 1
#define EXAMINED 2

#if DEPTH == 32
typedef int tight;
#else
typedef sample tight;
#endif

INLINE void
flag_box (const Item *item, const MatchArgs *restrict args, int x, int y, int n, u8 *restrict flags)
{
  tight low[3], high[3],
      least_alpha = (tight) (DEPTH == 32 ? args->least_alpha : GREATER (args->least_alpha, 0));
  Packet packet;

  EACH_FEW (c, 3)
    {
      low[c]  = (tight) args->low[c];
      high[c] = (tight) args->high[c];
    }
  open_packet (row_of (item, BUFFER_IN, y), x, n * DEPTH / 8, 0, &packet);
  EACH (i, PACKET)
    {
      u8 inside = MATCHES, opaque = 1;

      EACH_FEW (c, 3)
        {
          sample stored = sample_of (&packet, i * n + (n < 3 ? 0 : c), DEPTH / 8);
          tight  v      = (tight) to_level (stored);

          inside &= (v >= low[c]) & (v <= high[c]) & (DEPTH != 32 || ! IS_NAN ((float) stored));
        }
      if (has_alpha (n))
        opaque = (tight) to_level (sample_of (&packet, i * n + n - 1, DEPTH / 8)) >= least_alpha;
      flags[i] = opaque ? inside | EXAMINED : 0;
    }
}

STAGE void
flag_rgb_range (const Item *item, const MatchArgs *restrict args, int x, int y, u8 *restrict flags)
{
  switch (item->domain.layout.channels)
    {
    case 1:
      flag_box (item, args, x, y, 1, flags);
      break;
    case 2:
      flag_box (item, args, x, y, 2, flags);
      break;
    case 3:
      flag_box (item, args, x, y, 3, flags);
      break;
    default:
      flag_box (item, args, x, y, 4, flags);
      break;
    }
  if (item->domain.layout.mask != MASK_NONE || x + PACKET > item->domain.width)
    {
      Line mask[1];

      load_mask (item, x, y, mask);
      EACH (i, PACKET)
        flags[i] = 2 * mask[0][i] >= FULL ? flags[i] : 0;
    }
}

STAGE void
flag_colors (const Item *item, const MatchArgs *restrict args, int x, int y, u8 *restrict flags)
{
  Colors colors;
  int    misses[PACKET];

  load_colors (item, args->least_alpha, x, y, &colors);
  if (args->match == MATCH_HSV_RANGE)
    EACH (i, PACKET)
      misses[i] = ! (can_match (&colors, i)
                     & in_hsv_range (args, coarse_level (colors.levels[0][i]),
                                     coarse_level (colors.levels[1][i]),
                                     coarse_level (colors.levels[2][i])));
  else
    classify (item, args, &colors, misses);
  EACH (i, PACKET)
    flags[i] = (u8) (colors.examined[i] * EXAMINED + ! misses[i] * MATCHES);
}

STAGE void
flag_plain (const Item *item, const MatchArgs *restrict args, int x, int y, u8 *restrict flags)
{
  int numbers[PACKET];

  load_plain (item, args->measure.measure, x, y, numbers);
  EACH (i, PACKET)
    {
      float place = ((float) numbers[i] - args->measure.origin) * args->measure.scale;

      flags[i] = (u8) (EXAMINED + ((place >= args->least) & (place <= args->most)) * MATCHES);
    }
}

STAGE void
flag_levels (const Item *item, const MatchArgs *restrict args, int x, int y, u8 *restrict flags)
{
  float places[PACKET];
  int   examined[PACKET];

  if (args->match != MATCH_ALL && packet_is_plain (item, &args->measure, x))
    {
      flag_plain (item, args, x, y, flags);
      return;
    }
  load_places (item, &args->measure, args->least_alpha, x, y, places, examined);
  EACH (i, PACKET)
    {
      int inside
          = (args->match == MATCH_ALL) | ((places[i] >= args->least) & (places[i] <= args->most));

      flags[i] = (u8) (examined[i] * (EXAMINED + inside * MATCHES));
    }
}

INLINE void
flag_matches (const Item *item, const MatchArgs *restrict args, int x, int y, u8 *restrict flags)
{
  if (args->match == MATCH_RGB_RANGE)
    flag_rgb_range (item, args, x, y, flags);
  else if (args->match == MATCH_LEVEL_RANGE || args->match == MATCH_ALL)
    flag_levels (item, args, x, y, flags);
  else
    flag_colors (item, args, x, y, flags);
  if (args->invert)
    EACH (i, PACKET)
      flags[i] ^= flags[i] / EXAMINED;
}

STAGE void
paint_matches (const Item *item,
               const MatchArgs *restrict args,
               int x,
               int y,
               const u8 *restrict flags)
{
  Class wanted = *BUFFER (item, Class, BUFFER_A);
  Line  out[4];

  /* A CPU is spared the lines of colours that a mask has no use for. */
  if (! GPU && DEPTH == 8 && item->domain.layout.out_channels == 1 && ! args->dims_unexamined)
    {
      GLOBAL u8 *restrict mask = row_of (item, BUFFER_OUT, y) + x;

      EACH (i, PACKET)
        mask[i] = flags[i] & MATCHES ? 255 : 0;
      return;
    }
  EACH (i, PACKET)
    {
      EACH_FEW (c, 3)
        out[c][i] = (value) wanted.paint[c];
      out[ALPHA][i] = flags[i] & MATCHES ? FULL : 0;
    }
  if (args->dims_unexamined)
    EACH (i, PACKET)
      dim_unexamined (flags[i], i, out);
  store_pixels (item, x, y, 3, 1, out);
}

#if GPU && DEPTH == 8

#define HIGH_BITS 0x80808080u

/* The high bit of each byte says whether that byte of `a` is at least that of `b`. */
INLINE u32
at_least (u32 a, u32 b)
{
  u32 low_bits = (a | HIGH_BITS) - (b & ~HIGH_BITS);

  return (a & ~b) | (~(a ^ b) & low_bits);
}

/* Four bytes of a row of RGB pixels that are all of one colour, from byte `first` on. */
INLINE u32
repeat_color (const int *color, int first)
{
  u32 word = 0;

  EACH (k, 4)
    word |= (u32) color[(first + k) % 3] << (8 * k);
  return word;
}

/* Taking the bytes of RGB apart costs a GPU more time than fetching them does.  So this counts a
 * whole span's matches four bytes at a time.
 */
INLINE int
count_box_in_words (const Item *item, const MatchArgs *args, Span span)
{
  /* Of three words, the bytes at which a pixel starts. */
  const u32 starts[3] = { 0x80000080u, 0x00800000u, 0x00008000u };
  int       count     = 0;

  UNROLL_ROWS
  for (int y = span.top; y < span.bottom; y++)
    {
      u32 words[16], inside[PACKET * 3 / 4 + 1] = { 0 }, matches = 0;

      load_words (row_of (item, BUFFER_IN, y) + 3 * span.x, PACKET * 3 / 4, words);
      EACH (k, PACKET * 3 / 4)
        inside[k] = at_least (words[k], repeat_color (args->low, 4 * k))
                    & at_least (repeat_color (args->high, 4 * k), words[k]);
      EACH (k, PACKET * 3 / 4)
        matches |= (inside[k] & (inside[k] >> 8 | inside[k + 1] << 24)
                    & (inside[k] >> 16 | inside[k + 1] << 16) & starts[k % 3])
                   >> (k / 3);
      count += POPCOUNT (matches);
    }
  return count;
}

#endif

/* Tallies the matches and the examined pixels, and paints the matches.  The host has turned
 * MATCH_CHANNEL into the equivalent MATCH_RGB_RANGE.
 */
INLINE void
count_matches (const Item *item, const MatchArgs *args)
{
  Span  span  = span_of (item);
  Tally tally = { 0 };
  int   count = 0, flagged = 0;
  u8    flags[PACKET];

#if GPU && DEPTH == 8
  if (args->match == MATCH_RGB_RANGE && item->domain.layout.channels == 3
      && ! item->domain.layout.out_channels && item->domain.layout.mask == MASK_NONE
      && span.x + PACKET <= item->domain.width && span.top < span.bottom)
    {
      int pixels = PACKET * (span.bottom - span.top);

      count    = count_box_in_words (item, args, span);
      count    = args->invert ? pixels - count : count;
      flagged  = count + EXAMINED * pixels;
      span.top = span.bottom;
    }
#endif
  UNROLL_ROWS
  for (int y = span.top; y < span.bottom; y++)
    {
      u16 row_count = 0, row_flagged = 0;

      flag_matches (item, args, span.x, y, flags);
      EACH (i, PACKET)
        {
          row_count += flags[i] & MATCHES;
          row_flagged += flags[i];
        }
      count += row_count;
      flagged += row_flagged;
      if (item->domain.layout.out_channels)
        paint_matches (item, args, span.x, y, flags);
    }
  tally.sums[0] = count;
  tally.sums[1] = (flagged - count) / EXAMINED;
  group_tally (item, tally, 0);
}
