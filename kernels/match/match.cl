/* Which pixels are examined, and how far they are from a colour.
 *
 * Buffers: A has the classes, B the curves to linear light, and PLANE the classes of known colours.
 */
#pragma once

#include "kernels/color/ciede2000.cl"
#include "kernels/match/match.h"
#include "kernels/pixels.cl"

#if DEPTH == 8
typedef int gap;
#else
typedef i64 gap;
#endif

typedef struct
{
  int   levels[3][PACKET];
  float lab[3][PACKET];
  int   examined[PACKET];
  int   numbers[PACKET]; /* 0 where a float sample is NaN, which matches nothing */
} Colors;

INLINE int
to_level (value v)
{
#if DEPTH == 32
  float level = v * LEVELS (32);

  level = level > -FARTHEST_LEVEL ? LESSER (level, (float) FARTHEST_LEVEL) : -FARTHEST_LEVEL;
  return (int) (level < 0 ? level - 0.5f : level + 0.5f);
#else
  return v;
#endif
}

/* In at most 16 bits, from black to white. */
INLINE int
coarse_level (int level)
{
  return DEPTH == 32 ? (WITHIN (level, 0, LEVELS (32)) + FINE / 2) / FINE : level;
}

INLINE int
is_examined (value mask, value alpha, int least_alpha)
{
  return (2 * mask >= FULL) & (to_level (alpha) >= least_alpha);
}

/* Puts a nearly opaque slate grey on a pixel that is not examined. */
INLINE void
dim_unexamined (int examined, int i, Line *restrict out)
{
  out[0][i]     = examined ? out[0][i] : level_of (0.30f, FULL);
  out[1][i]     = examined ? out[1][i] : level_of (0.35f, FULL);
  out[2][i]     = examined ? out[2][i] : level_of (0.45f, FULL);
  out[ALPHA][i] = examined ? out[ALPHA][i] : level_of (0.85f, FULL);
}

STAGE void
load_colors (const Item *item, int least_alpha, int x, int y, Colors *restrict colors)
{
  Line pixels[4], mask[1];

  load_rgba (item, x, y, pixels);
  load_mask (item, x, y, mask);
  EACH (i, PACKET)
    {
      EACH_FEW (c, 3)
        colors->levels[c][i] = to_level (pixels[c][i]);
      colors->examined[i] = is_examined (mask[0][i], pixels[ALPHA][i], least_alpha);
#if DEPTH == 32
      colors->numbers[i]
          = ! (IS_NAN (pixels[0][i]) | IS_NAN (pixels[1][i]) | IS_NAN (pixels[2][i]));
#endif
    }
}

INLINE int
can_match (const Colors *colors, int i)
{
  return DEPTH == 32 ? colors->examined[i] & colors->numbers[i] : colors->examined[i];
}

INLINE float
linear_light (GLOBAL const float *curves, int c, int level)
{
  if (DEPTH == 8)
    return curves[c * CURVE_SIZE (8) + level];

  int from
      = WITHIN (level - CURVE_START (DEPTH), 0, (CURVE_SIZE (DEPTH) - 1) * CURVE_STEP (DEPTH) - 1);
  int entry = c * CURVE_SIZE (DEPTH) + from / CURVE_STEP (DEPTH);

  return curves[entry]
         + (curves[entry + 1] - curves[entry]) * (float) (from % CURVE_STEP (DEPTH))
               * (1.0f / CURVE_STEP (DEPTH));
}

/* Turns linear RGB into Lab, in place.  Each row of the matrix adds up to 1.  Starting from green
 * leaves a gray no chroma from rounding, which the root in CIEDE2000 would magnify.
 */
INLINE void
to_lab (const float *m, float *r, float *g, float *b)
{
  float x = lab_curve (*g + m[0] * (*r - *g) + m[2] * (*b - *g));
  float y = lab_curve (*g + m[3] * (*r - *g) + m[5] * (*b - *g));
  float z = lab_curve (*g + m[6] * (*r - *g) + m[8] * (*b - *g));

  *r = 116.0f * y - 16.0f;
  *g = 500.0f * (x - y);
  *b = 200.0f * (y - z);
}

INLINE void
add_lab (const MatchArgs *restrict args,
         int n,
         GLOBAL const float *restrict curves,
         Colors *restrict colors)
{
  EACH (c, 3)
    EACH (i, n)
      colors->lab[c][i] = linear_light (curves, c, colors->levels[c][i]);
  EACH (i, n)
    to_lab (args->to_xyz, &colors->lab[0][i], &colors->lab[1][i], &colors->lab[2][i]);
}

/* One item a class: works out its Lab as that of a pixel is. */
INLINE void
match_prepare (const Item *item, const MatchArgs *args)
{
  if (item->id >= args->classes)
    return;

  GLOBAL Class *wanted = BUFFER (item, Class, BUFFER_A) + item->id;
  float         lab[3];

  EACH (c, 3)
    lab[c] = linear_light (BUFFER (item, float, BUFFER_B), c, wanted->levels[c]);
  to_lab (args->to_xyz, &lab[0], &lab[1], &lab[2]);
  EACH (c, 3)
    wanted->lab[c] = lab[c];
}

INLINE int
channel_gap (const Colors *colors, int i, const Class *wanted)
{
  int most = 0;

  EACH_FEW (c, 3)
    {
      int difference = ABSOLUTE (colors->levels[c][i] - wanted->levels[c]);

      most = GREATER (most, difference);
    }
  return most;
}

INLINE gap
gap_to (const Colors *colors, int i, const Class *wanted, int match)
{
  gap sum = 0;

  switch (match)
    {
    case MATCH_CHANNEL:
      return channel_gap (colors, i, wanted);

    case MATCH_DISTANCE:
      EACH_FEW (c, 3)
        sum += (gap) (colors->levels[c][i] - wanted->levels[c])
               * (colors->levels[c][i] - wanted->levels[c]);
      return sum;

    case MATCH_CIEDE2000:
      /* The bits of floats that are not negative sort as the floats do. */
      return (int) FLOAT_BITS (ciede2000 (wanted->lab[0], wanted->lab[1], wanted->lab[2],
                                          colors->lab[0][i], colors->lab[1][i], colors->lab[2][i]));

    default:
      EACH_FEW (c, 3)
        sum |= coarse_level (colors->levels[c][i]) != coarse_level (wanted->levels[c]);
      return sum;
    }
}

INLINE void
keep_nearer (const Colors *restrict colors,
             int          n,
             const Class *wanted,
             int          k,
             int          match,
             gap *restrict gaps,
             int *restrict classes)
{
  EACH (i, n)
    {
      gap here = gap_to (colors, i, wanted, match);

      if ((DEPTH > 8 && match != MATCH_CENSUS) || match == MATCH_CIEDE2000)
        here = channel_gap (colors, i, wanted) <= wanted->slack ? 0 : here;

      classes[i] = here < gaps[i] ? k : classes[i];
      gaps[i]    = LESSER (here, gaps[i]);
    }
}

INLINE void
compare_with_classes (const Item      *item,
                      const MatchArgs *args,
                      int              n,
                      Colors *restrict colors,
                      int *restrict classes)
{
  gap gaps[PACKET];

  if (args->match == MATCH_CIEDE2000)
    add_lab (args, n, BUFFER (item, float, BUFFER_B), colors);
  EACH (i, n)
    {
      gaps[i]    = can_match (colors, i) ? (gap) args->limit + 1 : 0;
      classes[i] = args->classes;
    }
  for (int k = 0; k < args->classes; k++)
    {
      Class wanted = BUFFER (item, Class, BUFFER_A)[k];

      switch (args->match)
        {
        case MATCH_CHANNEL:
          keep_nearer (colors, n, &wanted, k, MATCH_CHANNEL, gaps, classes);
          break;
        case MATCH_DISTANCE:
          keep_nearer (colors, n, &wanted, k, MATCH_DISTANCE, gaps, classes);
          break;
        case MATCH_CIEDE2000:
          keep_nearer (colors, n, &wanted, k, MATCH_CIEDE2000, gaps, classes);
          break;
        default:
          keep_nearer (colors, n, &wanted, k, MATCH_CENSUS, gaps, classes);
          break;
        }
    }
}

/* Near colours lie in one cache line: a cube of four levels a side. */
INLINE int
place_of_color (const Colors *colors, int i)
{
  int r = colors->levels[0][i], g = colors->levels[1][i], b = colors->levels[2][i];

  return (r & 252) << 16 | (g & 252) << 10 | (b & 252) << 4 | (r & 3) << 4 | (g & 3) << 2 | (b & 3);
}

/* Works out the classes of the pixels whose class is -1, and notes them for their colours. */
STAGE void
learn_classes (const Item      *item,
               const MatchArgs *args,
               const Colors *restrict colors,
               int *restrict classes)
{
  GLOBAL u16 *known = BUFFER (item, u16, BUFFER_PLANE);
  Colors      few;
  int         found[PACKET], n = 0;

  EACH (i, PACKET)
    if (classes[i] < 0)
      {
        EACH_FEW (c, 3)
          few.levels[c][n] = colors->levels[c][i];
        few.examined[n++] = 1;
      }
#if GPU
  for (int k = 0; k < n; k++)
    {
      Colors one = { { { few.levels[0][k] }, { few.levels[1][k] }, { few.levels[2][k] } },
                     { { 0 } },
                     { 1 } };

      compare_with_classes (item, args, 1, &one, &found[k]);
    }
#else
  for (int k = n; k % 16; k++)
    few.levels[0][k] = few.levels[1][k] = few.levels[2][k] = few.examined[k] = 0;
  compare_with_classes (item, args, (n + 15) & ~15, &few, found);
#endif
  n = 0;
  EACH (i, PACKET)
    if (classes[i] < 0)
      {
        classes[i] = found[n++];
        SHARED_SET (&known[place_of_color (colors, i)], (u16) (classes[i] + 1));
      }
}

/* Each pixel's nearest class within the tolerance, or else args->classes.
 *
 * A photograph has few colours for its pixels.  So where comparing is costly, a table has 0 for
 * each 8-bit colour until some item has worked it out, and then its class plus 1.
 */
STAGE void
classify (const Item *item, const MatchArgs *args, Colors *restrict colors, int *restrict classes)
{
  if (DEPTH != 8 || ! args->remembers)
    {
      compare_with_classes (item, args, PACKET, colors, classes);
      return;
    }

  GLOBAL u16 *known   = BUFFER (item, u16, BUFFER_PLANE);
  int         unknown = 0;

  EACH (i, PACKET)
    classes[i] = place_of_color (colors, i);
  EACH (i, PACKET)
    classes[i] = SHARED_GET (&known[classes[i]]);
  EACH (i, PACKET)
    {
      classes[i] = colors->examined[i] ? classes[i] - 1 : args->classes;
      unknown |= classes[i];
    }
  if (unknown < 0)
    learn_classes (item, args, colors, classes);
}
