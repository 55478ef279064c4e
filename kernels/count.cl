/* Counts the pixels that match one colour or range. */
#pragma once

#include "group.cl"
#include "match.cl"

/* Fractions are compared by multiplying across, so that bounds are inclusive. */
INLINE int
in_hsv_range (const MatchArgs *args, int r, int g, int b)
{
  int top    = GREATER (r, GREATER (g, b));
  int spread = top - LESSER (r, LESSER (g, b));
  int sixths = top == r   ? g - b + (g < b ? 6 * spread : 0)
               : top == g ? b - r + 2 * spread
                          : r - g + 4 * spread;

  i64 hue       = (i64) sixths * 60 * HSV_PARTS;
  int from      = hue >= (i64) args->low[0] * spread;
  int to        = hue <= (i64) args->high[0] * spread;
  int up_to_red = args->high[0] == 360 * HSV_PARTS;
  int in_hue
      = (args->low[0] <= args->high[0] ? from & to : from | to) | (up_to_red & (sixths == 0));
  i64 saturation = (i64) spread * 100 * HSV_PARTS;
  int divisor    = GREATER (top, 1);

  return (spread > 0 ? in_hue : up_to_red & (args->low[0] == 0))
         & (saturation >= (i64) args->low[1] * divisor)
         & (saturation <= (i64) args->high[1] * divisor) & (top >= args->low[2])
         & (top <= args->high[2]);
}

STAGE void
find_matches (const Item *item,
              const MatchArgs *restrict args,
              Colors *restrict colors,
              int *restrict matches)
{
  if (args->match == MATCH_RGB_RANGE)
    EACH (i, RUN)
      {
        int inside = can_match (colors, i);

        EACH (c, 3)
          inside
              &= (colors->levels[c][i] >= args->low[c]) & (colors->levels[c][i] <= args->high[c]);
        matches[i] = inside;
      }
  else if (args->match == MATCH_HSV_RANGE)
    EACH (i, RUN)
      matches[i] = can_match (colors, i)
                   & in_hsv_range (args, coarse_level (colors->levels[0][i]),
                                   coarse_level (colors->levels[1][i]),
                                   coarse_level (colors->levels[2][i]));
  else
    {
      classify (item, args, colors, matches);
      EACH (i, RUN)
        matches[i] = matches[i] == 0;
    }
}

/* Tallies the matches and the examined pixels, and paints the matches. */
INLINE void
count_matches (const Item *item, const MatchArgs *args)
{
  Span   span  = span_of (item);
  int    count = 0, examined = 0;
  Tally  tally = { 0 };
  Colors colors;
  int    matches[RUN];

  for (int y = span.top; y < span.bottom; y++)
    {
      load_colors (item, args->least_alpha, span.x, y, &colors);
      find_matches (item, args, &colors, matches);
      EACH (i, RUN)
        {
          count += matches[i];
          examined += colors.examined[i];
        }
      if (item->frame.layout.out_channels)
        {
          Class wanted = *BUFFER (item, Class, BUFFER_A);
          Line  out[4];

          EACH (i, RUN)
            out[ALPHA][i] = matches[i] ? FULL : 0;
          store_ink (item, span.x, y, wanted.paint, out);
        }
    }
  tally.sums[0] = count;
  tally.sums[1] = examined;
  group_tally (item, tally, 0);
}
