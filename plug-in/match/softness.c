#include "match/softness.h"

#include <math.h>

#include "ops/medians.h"

/* An outline's width is the distance in which the measure makes half of its change there.  In a
 * sharp picture it is at most the first of these, in pixels.
 */
#define SHARP_WIDTH 0.9
#define MOST_WIDTH 16
#define MOST_CROSSINGS 48
/* A row meets most outlines at a slant, and they then seem wider than they are. */
#define SHARE_OF_SHARPER 0.25

/* The overview's pixels that have an outline on their right. */
static GArray *
find_crossings (const TesseraRater *rater, gfloat level)
{
  const TesseraOverview *overview  = rater->overview;
  GArray                *crossings = g_array_new (FALSE, FALSE, sizeof (gint));

  for (gint y = 0; y < overview->height; y++)
    for (gint i = y * overview->width; i + 1 < (y + 1) * overview->width; i++)
      if ((rater->plane[i] > level) != (rater->plane[i + 1] > level) && overview->examined[i]
          && overview->examined[i + 1])
        g_array_append_val (crossings, i);
  return crossings;
}

/* The source's row through a crossing, with room for the widest outline. */
static TesseraRect
find_line (const TesseraOverview *overview, gint crossing)
{
  const TesseraRect *area   = &overview->area;
  gint               shrink = overview->shrink, reach = shrink + MOST_WIDTH;
  gint               middle = (crossing % overview->width + 1) * shrink;
  gint               left = MAX (middle - reach, 0), right = MIN (middle + reach, area->width);

  return (TesseraRect){ area->x + left, area->y + crossing / overview->width * shrink + shrink / 2,
                        right - left, 1 };
}

/* The greatest change of the line's measure between pixels that lie so far apart. */
static gdouble
find_change (const TesseraOverview *line, const gfloat *numbers, gint apart)
{
  gfloat most = 0;

  for (gint x = 0; x + apart < line->width; x++)
    if (line->examined[x] && line->examined[x + apart])
      most = fmaxf (most, fabsf (numbers[x + apart] - numbers[x]));
  return most;
}

/* Of the outline that the line crosses; or 0 if it is too faint to belong to an object. */
static gdouble
measure_width (const TesseraOverview *line, gint measure, gdouble step)
{
  g_autofree gfloat *numbers = tessera_overview_measure (line, line->points, measure);
  gdouble            changes[2 * MOST_WIDTH + 1] = { 0 }, height = 0;

  for (gint apart = 1; apart <= 2 * MOST_WIDTH; apart++)
    height = fmax (height, changes[apart] = find_change (line, numbers, apart));
  for (gint apart = 1; height > step / 2 && apart <= MOST_WIDTH; apart++)
    if (changes[apart] >= height / 2)
      return apart - (changes[apart] - height / 2) / (changes[apart] - changes[apart - 1]);
  return 0;
}

gdouble
tessera_find_softness (const TesseraRater  *rater,
                       const TesseraRating *rating,
                       gint                 measure,
                       const TesseraSource *source,
                       gdouble              min_opacity)
{
  g_autoptr (GArray) crossings = find_crossings (rater, rating->level);
  gsize              n = MIN (crossings->len, MOST_CROSSINGS), found = 0;
  gdouble            widths[MOST_CROSSINGS];

  for (gsize i = 0; i < n; i++)
    {
      TesseraRect rect = find_line (
          rater->overview, g_array_index (crossings, gint, (2 * i + 1) * crossings->len / (2 * n)));
      g_auto (TesseraOverview) line
          = tessera_overview_take_line (rater->overview, source, &rect, min_opacity);

      widths[found] = measure_width (&line, measure, rating->step);
      found += widths[found] > 0;
    }
  if (found == 0)
    return 1;
  qsort (widths, found, sizeof *widths, tessera_compare_doubles);
  return fmax (widths[(gsize) (SHARE_OF_SHARPER * (gdouble) found)] / SHARP_WIDTH, 1);
}
