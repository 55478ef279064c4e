/* The number that a level or a threshold applies to. */
#pragma once

#include "kernels/exact.cl"
#include "kernels/match/match.cl"
#include "kernels/match/measure.h"

/* Black has this much light, as in scikit-image, so that it has a density. */
#define LEAST_LIGHT 1e-6f
/* Lifts the least light to where exact_log2 () begins. */
#define LIFT 1048576.0f
#define NO_NUMBER BITS_FLOAT (0x7fc00000u)

INLINE float
density_of (value v)
{
  float light = WITHIN ((float) v, LEAST_LIGHT * FULL, 1e30f);

  return (exact_log2 (LIFT * FULL) - exact_log2 (LIFT * light)) * 0.30103f;
}

/* Adding 2^23, with the number's own sign, rounds it.  Floats from there on are whole already.  The
 * choice is made between integers, since GCC would otherwise leave the loop scalar.
 */
INLINE float
nearest_whole (float x)
{
  u32   bits = FLOAT_BITS (x), sign = bits & 0x80000000u, large = FLOAT_BITS (8388608.0f);
  float shift = BITS_FLOAT ((sign | large) & (0u - (u32) ((bits ^ sign) < large)));

  return (x + shift) - shift;
}

INLINE float
number_of (const MeasureArgs *how, int measure, value r, value g, value b)
{
  switch (measure)
    {
    case MEASURE_LUMA:
      return (float) luma (r, g, b);
    case MEASURE_RED:
      return (float) r;
    case MEASURE_GREEN:
      return (float) g;
    case MEASURE_BLUE:
      return (float) b;
    case MEASURE_CHROMA:
      return (float) (GREATER (r, GREATER (g, b)) - LESSER (r, LESSER (g, b)));
    case MEASURE_EXCESS_GREEN:
      return (float) (g + g - r - b);
    case MEASURE_DIFFERENCE:
      {
        float dr = (float) r - how->color[0], dg = (float) g - how->color[1],
              db = (float) b - how->color[2];

        dr = ABSOLUTE (dr), dg = ABSOLUTE (dg), db = ABSOLUTE (db);
        return GREATER (dr, GREATER (dg, db));
      }
    default:
      return how->color[0] * density_of (r) + how->color[1] * density_of (g)
             + how->color[2] * density_of (b);
    }
}

INLINE void
take_numbers (const MeasureArgs *restrict how,
              int measure,
              Line *restrict pixels,
              float *restrict numbers)
{
  EACH (i, PACKET)
    numbers[i] = number_of (how, measure, pixels[0][i], pixels[1][i], pixels[2][i]);
}

/* Each case is a loop of its own. */
STAGE void
measure_pixels (const MeasureArgs *restrict how, Line *restrict pixels, float *restrict numbers)
{
  switch (how->measure)
    {
    case MEASURE_LUMA:
      take_numbers (how, MEASURE_LUMA, pixels, numbers);
      break;
    case MEASURE_RED:
      take_numbers (how, MEASURE_RED, pixels, numbers);
      break;
    case MEASURE_GREEN:
      take_numbers (how, MEASURE_GREEN, pixels, numbers);
      break;
    case MEASURE_BLUE:
      take_numbers (how, MEASURE_BLUE, pixels, numbers);
      break;
    case MEASURE_CHROMA:
      take_numbers (how, MEASURE_CHROMA, pixels, numbers);
      break;
    case MEASURE_EXCESS_GREEN:
      take_numbers (how, MEASURE_EXCESS_GREEN, pixels, numbers);
      break;
    case MEASURE_DIFFERENCE:
      take_numbers (how, MEASURE_DIFFERENCE, pixels, numbers);
      break;
    default:
      take_numbers (how, MEASURE_DAB, pixels, numbers);
      break;
    }
#if DEPTH == 32
  EACH (i, PACKET)
    {
      float own = numbers[i] * how->factor;

      own = how->whole ? nearest_whole (own) : own;
      numbers[i]
          = IS_NAN (pixels[0][i]) | IS_NAN (pixels[1][i]) | IS_NAN (pixels[2][i]) ? NO_NUMBER : own;
    }
#endif
  if (how->has_outliers)
    EACH (i, PACKET)
      {
        /* Both are loaded first, since a choice between two loads crashes the compiler of PoCL 6.
         */
        float low = how->for_low, high = how->for_high, number = numbers[i];
        float raised = number < how->lowest ? low : number;

        numbers[i] = number > how->highest ? high : raised;
      }
}

INLINE GLOBAL float *
floats_at (const Item *item, int buffer, int x, int y)
{
  return (GLOBAL float *) row_of (item, buffer, y) + x;
}

/* In the commonest case every pixel is examined, and each number is a luma or a sample as it
 * stands.  A CPU then goes from the samples to the numbers in one loop.
 */
INLINE int
numbers_are_plain (const Item *item, const MeasureArgs *how)
{
  return ! GPU && DEPTH != 32 && item->domain.layout.mask == MASK_NONE && ! how->has_outliers
         && ! has_alpha (item->domain.layout.channels) && how->measure <= MEASURE_BLUE;
}

/* Whether that also holds for a whole packet, which may reach past the strip's end. */
INLINE int
packet_is_plain (const Item *item, const MeasureArgs *how, int x)
{
  return numbers_are_plain (item, how) && x + PACKET <= item->domain.width;
}

INLINE void
take_channel (const Packet *packet, int channels, int channel, int *restrict numbers)
{
  EACH (i, PACKET)
    numbers[i] = (int) sample_of (packet, channels * i + channel, DEPTH / 8);
}

/* An item goes down the rows, which a processor cannot foresee.  The next item takes these pixels.
 */
INLINE void
ask_for_next_packet (const Item *item, int x, int y)
{
  int bytes = item->domain.layout.channels * DEPTH / 8;

  for (int at = (x + PACKET) * bytes; at < (x + 2 * PACKET) * bytes; at += CACHE_LINE)
    ASK_AHEAD (row_of (item, BUFFER_IN, y) + at);
}

STAGE void
load_plain (const Item *item, int measure, int x, int y, int *restrict numbers)
{
  Packet packet;

  ask_for_next_packet (item, x, y);
  open_pixels (item, x, y, 0, &packet);
  if (item->domain.layout.channels == 1)
    take_channel (&packet, 1, 0, numbers);
  else if (measure == MEASURE_RED)
    take_channel (&packet, 3, 0, numbers);
  else if (measure == MEASURE_GREEN)
    take_channel (&packet, 3, 1, numbers);
  else if (measure == MEASURE_BLUE)
    take_channel (&packet, 3, 2, numbers);
  else
    EACH (i, PACKET)
      numbers[i] = (int) luma (sample_of (&packet, 3 * i, DEPTH / 8),
                               sample_of (&packet, 3 * i + 1, DEPTH / 8),
                               sample_of (&packet, 3 * i + 2, DEPTH / 8));
}

/* Each pixel's place among the bins, and whether it is examined. */
STAGE void
load_places (const Item *item,
             const MeasureArgs *restrict how,
             int least_alpha,
             int x,
             int y,
             float *restrict places,
             int *restrict examined)
{
  Line pixels[4], mask[1];

  if (numbers_are_plain (item, how))
    {
      int numbers[PACKET], end = is_examined (FULL, FULL, least_alpha) ? item->domain.width - x : 0;

      load_plain (item, how->measure, x, y, numbers);
      EACH (i, PACKET)
        {
          places[i]   = ((float) numbers[i] - how->origin) * how->scale;
          examined[i] = i < end;
        }
      return;
    }
  /* Beside numbers that are ready, only the opacity is wanted. */
  if (how->measure == MEASURE_PLANE && ! has_alpha (item->domain.layout.channels))
    EACH (i, PACKET)
      pixels[ALPHA][i] = FULL;
  else
    load_rgba (item, x, y, pixels);
  load_mask (item, x, y, mask);
  if (how->measure == MEASURE_PLANE)
    {
      GLOBAL const float *made = floats_at (item, BUFFER_PLANE, x, y);

      EACH (i, PACKET)
        places[i] = made[i];
    }
  else
    measure_pixels (how, pixels, places);
  EACH (i, PACKET)
    {
      places[i]   = (places[i] - how->origin) * how->scale;
      examined[i] = is_examined (mask[0][i], pixels[ALPHA][i], least_alpha);
    }
}

/* From the source's pixels to a plane in OUT. */
INLINE void
measure_prepare (const Item *item, const MeasureArgs *how)
{
  Span  span = span_of (item);
  Line  pixels[4];
  float numbers[PACKET];
  int   plain[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL float *to = floats_at (item, BUFFER_OUT, span.x, y);

      if (numbers_are_plain (item, how))
        {
          load_plain (item, how->measure, span.x, y, plain);
          EACH (i, PACKET)
            to[i] = (float) plain[i];
          continue;
        }
      load_rgba (item, span.x, y, pixels);
      measure_pixels (how, pixels, numbers);
      if (how->least_seen > 0)
        EACH (i, PACKET)
          numbers[i] = to_level (pixels[ALPHA][i]) < how->least_seen ? NO_NUMBER : numbers[i];
      EACH (i, PACKET)
        to[i] = numbers[i];
    }
}

/* From the numbers in IN to their values or their weights in OUT.  Both are 0 for no number. */
INLINE void
measure_separate (const Item *item, const GapArgs *args)
{
  Span span    = span_of (item);
  int  weights = args->weights;

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *restrict from = floats_at (item, BUFFER_IN, span.x, y);
      GLOBAL float *restrict to         = floats_at (item, BUFFER_OUT, span.x, y);

      EACH (i, PACKET)
        to[i] = IS_NAN (from[i]) ? 0 : weights ? 1 : from[i];
    }
}

/* Replaces the numbers in OUT by the blurred values in IN over the blurred weights in PLANE. */
INLINE void
measure_divide (const Item *item, const GapArgs *args)
{
  Span span  = span_of (item);
  int  fills = args->fills;

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *restrict values            = floats_at (item, BUFFER_IN, span.x, y),
                                   *restrict weights = floats_at (item, BUFFER_PLANE, span.x, y);
      GLOBAL float *restrict to                      = floats_at (item, BUFFER_OUT, span.x, y);

      /* With no gap nearby, the bits must be those of a picture that has no alpha. */
      EACH (i, PACKET)
        {
          float weight = weights[i], mean = values[i] * (weight == 1 ? 1 : exact_inverse (weight));

          to[i] = (weight > 0) & (fills | ! IS_NAN (to[i])) ? mean : NO_NUMBER;
        }
    }
}

INLINE void
take_rounded (int whole, GLOBAL const float *restrict from, float *restrict numbers)
{
  if (whole)
    EACH (i, PACKET)
      numbers[i] = nearest_whole (from[i]);
  else
    EACH (i, PACKET)
      numbers[i] = from[i];
}

INLINE void
round_to_bytes (const Item *item, Span span)
{
  int n = LESSER (PACKET, item->domain.width - span.x);

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *restrict from = floats_at (item, BUFFER_IN, span.x, y);
      GLOBAL u8 *restrict to            = row_of (item, BUFFER_OUT, y) + span.x;

      for (int i = 0; i < n; i++)
        to[i] = (u8) (int) nearest_whole (from[i]);
    }
}

/* Rounds the numbers in IN, takes the background in PLANE off them, and writes them to OUT. */
INLINE void
measure_finish (const Item *item, const FinishArgs *args)
{
  Span  span = span_of (item);
  float numbers[PACKET];

  if (! GPU && args->to_bytes)
    {
      round_to_bytes (item, span);
      return;
    }
  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const float *from  = floats_at (item, BUFFER_IN, span.x, y),
                         *under = floats_at (item, BUFFER_PLANE, span.x, y);
      GLOBAL float *to          = floats_at (item, BUFFER_OUT, span.x, y);

      take_rounded (args->whole, from, numbers);
      if (args->flattens)
        {
          float ground[PACKET], background = args->background;

          take_rounded (args->whole, under, ground);
          EACH (i, PACKET)
            numbers[i] = numbers[i] - ground[i] + background;
        }
      EACH (i, PACKET)
        to[i] = numbers[i];
    }
}
