/* The textbook thresholds, which look only at a histogram. */
#include "ops/histogram.h"

#include <math.h>

/* Numbers that are not whole are put in this many bins for the methods that look at
 * the histogram's shape.
 */
#define COARSE_BINS 256

typedef unsigned __int128 Wide;

/* Otsu's measure of a split is gap^2 / weights. */
typedef struct
{
  Wide gap, weights;
} Split;

#define LIMBS 12

static void
multiply (guint32 number[LIMBS], Wide factor)
{
  for (gint i = LIMBS - 1; i >= 0; i--)
    {
      guint64 limb = number[i], carry = 0;

      number[i] = 0;
      for (gint k = 0; i + k < LIMBS; k++)
        {
          carry += number[i + k] + limb * (k < 4 ? (guint32) (factor >> 32 * k) : 0);
          number[i + k] = (guint32) carry;
          carry >>= 32;
        }
    }
}

/* Doubles decide all but near ties, which take integers of 384 bits. */
static gboolean
is_better (const Split *one, const Split *other)
{
  const Split *splits[]           = { one, other };
  guint32      products[2][LIMBS] = { { 1 }, { 1 } };
  gdouble      rough[2];

  for (gint s = 0; s < 2; s++)
    rough[s]
        = (gdouble) splits[s]->gap * (gdouble) splits[s]->gap * (gdouble) splits[1 - s]->weights;
  if (fabs (rough[0] - rough[1]) > 1e-12 * rough[0])
    return rough[0] > rough[1];
  for (gint s = 0; s < 2; s++)
    {
      multiply (products[s], splits[s]->gap);
      multiply (products[s], splits[s]->gap);
      multiply (products[s], splits[1 - s]->weights);
    }
  for (gint i = LIMBS - 1; i >= 0; i--)
    if (products[0][i] != products[1][i])
      return products[0][i] > products[1][i];
  return FALSE;
}

static gint
find_otsu (const guint64 *counts, gint first, gint last)
{
  Wide  all = 0, sum = 0, below = 0, sum_below = 0;
  Split best  = { 0, 1 };
  gint  found = first;

  for (gint i = first; i <= last; i++)
    {
      all += counts[i];
      sum += (Wide) counts[i] * (i - first);
    }
  for (gint i = first; i < last; i++)
    {
      Split split;

      below += counts[i];
      sum_below += (Wide) counts[i] * (i - first);
      split = (Split){ sum * below - sum_below * all, below * (all - below) };
      if (counts[i] > 0 && is_better (&split, &best))
        {
          best  = split;
          found = i;
        }
    }
  return found;
}

/* Zack's method: the bin that lies farthest under the line from the peak to the
 * end of the longer tail.  As in OpenCV, the answer is one bin further from the
 * peak, and the line starts at the empty bin beyond the tail.
 */
static gint
find_triangle (const guint64 *counts, gint bins, gint first, gint last)
{
  gint    peak = first, left = MAX (first - 1, 0), right = MIN (last + 1, bins - 1);
  gint    end, step, found;
  gdouble farthest = 0;

  for (gint i = first; i <= last; i++)
    peak = counts[i] > counts[peak] ? i : peak;
  step = peak - left < right - peak ? -1 : 1;
  end = found = step > 0 ? left : right;
  for (gint i = end + step; (peak - i) * step >= 0; i += step)
    {
      gdouble distance = (gdouble) counts[peak] * (step > 0 ? i : bins - 1 - i)
                         - (gdouble) ABS (peak - end) * (gdouble) counts[i];

      if (distance > farthest)
        {
          farthest = distance;
          found    = i;
        }
    }
  return found - step;
}

/* Yen's criterion is flat at its top, so the floats are rounded as scikit-image's are. */
static gint
find_yen (const guint64 *counts, gint first, gint last, guint64 all)
{
  g_autofree gfloat *squares_above = g_new0 (gfloat, last + 2);
  gfloat             below = 0, squares_below = 0, best = -INFINITY;
  gint               found = first;

  for (gint i = last; i >= first; i--)
    {
      gfloat share = (gfloat) counts[i] / (gfloat) all;

      squares_above[i] = squares_above[i + 1] + share * share;
    }
  for (gint i = first; i < last; i++)
    {
      gfloat share = (gfloat) counts[i] / (gfloat) all, balance, criterion;

      below += share;
      squares_below += share * share;
      balance   = below * (1 - below);
      criterion = (gfloat) log (
          (gdouble) (1 / (squares_below * squares_above[i + 1]) * (balance * balance)));
      if (criterion > best)
        {
          best  = criterion;
          found = i;
        }
    }
  return found;
}

static gint
find_in_coarse_bins (const TesseraHistogram *histogram,
                     gint                    first,
                     gint                    last,
                     TesseraThreshold        method)
{
  gint    width = TESSERA_DIVIDE_UP (last - first + 1, COARSE_BINS);
  guint64 counts[COARSE_BINS];

  for (gint i = 0; i < COARSE_BINS; i++)
    counts[i] = tessera_histogram_sum (histogram, first + i * width, first + (i + 1) * width);
  return first
         + (tessera_threshold_find (&(TesseraHistogram){ counts, COARSE_BINS, .whole = TRUE },
                                    method)
            + 1)
               * width
         - 1;
}

gint
tessera_threshold_find (const TesseraHistogram *histogram, TesseraThreshold method)
{
  gint first, last;

  tessera_histogram_find_range (histogram, &first, &last);
  if (method == TESSERA_THRESHOLD_OTSU)
    return find_otsu (histogram->counts, first, last);
  if (! histogram->whole)
    return find_in_coarse_bins (histogram, first, last, method);
  if (method == TESSERA_THRESHOLD_TRIANGLE)
    return find_triangle (histogram->counts, histogram->bins, first, last);
  return find_yen (histogram->counts, first, last,
                   tessera_histogram_sum (histogram, first, last + 1));
}
