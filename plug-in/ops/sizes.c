#include "ops/sizes.h"

#include <math.h>

#include "ops/medians.h"

/* Dust is at most this part of the median object, with a gap of this factor above it. */
#define PART_OF_DUST (1 / 15.0)
#define GAP 4
/* It is told from a few small objects by some specks; by being tiny; or by being faint, in which
 * case it may be larger.  Specks are under the first size, or under the second times the square of
 * the softness, since any point is blurred to about that.
 */
#define LARGEST_SPECK 20
#define SPECK_OF_BLUR 8
#define FEWEST_SPECKS 3
#define PART_OF_TINY (1 / 500.0)
#define PART_OF_FAINT (1 / 8.0)
#define FEWEST_OF_A_KIND 4
/* In a soft picture noise makes larger pieces, but none with this part of the median object. */
#define PART_ABOVE_NOISE (1 / 100.0)

static gdouble
find_median (GArray *areas, gboolean by_width)
{
  const gdouble *all  = (const gdouble *) areas->data;
  gdouble        rest = 0;

  g_array_sort (areas, tessera_compare_doubles);
  for (guint i = 0; i < areas->len; i++)
    rest += (by_width ? sqrt (all[i]) : all[i]) / 2;
  for (guint i = 0; i < areas->len; i++)
    if ((rest -= by_width ? sqrt (all[i]) : all[i]) <= 0)
      return all[i];
  return 0;
}

gdouble
tessera_sizes_find_typical (GArray *areas)
{
  return find_median (areas, TRUE);
}

static guint
count_between (const GArray *areas, gdouble from, gdouble to)
{
  guint n = 0;

  for (guint i = 0; i < areas->len; i++)
    n += g_array_index (areas, gdouble, i) >= from && g_array_index (areas, gdouble, i) < to;
  return n;
}

/* The size of the largest piece that may be dust, or 0.  The areas are sorted. */
static gdouble
find_largest_dust (const GArray *areas, gdouble median, gdouble speck, gdouble least_clear)
{
  const gdouble *all = (const gdouble *) areas->data;
  gdouble        most
      = median * (count_between (areas, 0, speck) < FEWEST_SPECKS ? PART_OF_TINY : PART_OF_DUST);
  gdouble largest = 0;

  most = CLAMP (least_clear / 2, most, median * PART_OF_FAINT);
  for (guint i = 0; i + 1 < areas->len && all[i] < most; i++)
    largest = all[i + 1] >= GAP * all[i] ? all[i] : largest;
  return largest;
}

/* The least size of a piece that is not mere noise. */
static gdouble
find_noise_limit (gdouble median, const TesseraSizeHints *hints)
{
  gdouble sharp = CLAMP (median / 4, 3, TESSERA_USUAL_MIN_SIZE),
          soft  = sharp * hints->softness * hints->softness;

  if (hints->least_clear == 0)
    return TESSERA_USUAL_MIN_SIZE;
  return fmax (sharp, fmin (soft, fmin (median * PART_ABOVE_NOISE, hints->least_clear / 2)));
}

/* Dust gets rarer the larger it is.  Where pieces get commoner again, they are small objects, such
 * as seeds beside a reference card.  Pieces on the edge have no say in that, since uneven light
 * leaves its scraps there.
 */
gint
tessera_sizes_find_minimum (GArray *areas, const GArray *inner, const TesseraSizeHints *hints)
{
  gint    speck  = (gint) fmax (LARGEST_SPECK, SPECK_OF_BLUR * hints->softness * hints->softness);
  gdouble median = find_median (areas, FALSE),
          dust   = find_largest_dust (areas, median, speck, hints->least_clear);

  for (gint size = speck; size <= dust; size *= 2)
    if (count_between (inner, size, 4.0 * size)
        >= MAX (FEWEST_OF_A_KIND, 2 * count_between (areas, size / 4.0, size)))
      return size / 2;
  /* In the middle of the gap, it suits other pictures of the kind too. */
  return (gint) fmax (sqrt (GAP) * dust, find_noise_limit (median, hints));
}
