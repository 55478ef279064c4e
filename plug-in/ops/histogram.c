#include "ops/histogram.h"

#include <math.h>

gboolean
tessera_histogram_find_range (const TesseraHistogram *self, gint *first, gint *last)
{
  for (*first = 0; *first < self->bins && self->counts[*first] == 0;)
    ++*first;
  for (*last = self->bins - 1; *last > *first && self->counts[*last] == 0;)
    --*last;
  return *first < self->bins;
}

guint64
tessera_histogram_sum (const TesseraHistogram *self, gint first, gint end)
{
  guint64 sum = 0;

  for (gint i = MAX (first, 0); i < MIN (end, self->bins); i++)
    sum += self->counts[i];
  return sum;
}

gint
tessera_histogram_find_share (const TesseraHistogram *self, gint first, gdouble share)
{
  gdouble wanted = share * (gdouble) tessera_histogram_sum (self, first, self->bins), sum = 0;
  gint    bin = first;

  while (bin < self->bins - 1 && (sum += (gdouble) self->counts[bin]) < wanted)
    bin++;
  return bin;
}

gdouble
tessera_histogram_find_deviation (const TesseraHistogram *self, gint middle)
{
  guint64 all = tessera_histogram_sum (self, 0, self->bins), within = self->counts[middle];
  gint    distance = 0;

  while (2 * within < all)
    {
      distance++;
      within += (middle >= distance ? self->counts[middle - distance] : 0)
                + (middle + distance < self->bins ? self->counts[middle + distance] : 0);
    }
  return TESSERA_DEVIATION_OVER_MEDIAN * distance;
}

TesseraGroups
tessera_histogram_part (const TesseraHistogram *self, gint bin)
{
  TesseraGroups groups  = { { 0, 0 }, { NAN, NAN }, NAN };
  gdouble       sums[2] = { 0 }, within = 0, between;

  for (gint i = 0; i < self->bins; i++)
    {
      groups.counts[i > bin] += (gdouble) self->counts[i];
      sums[i > bin] += (gdouble) self->counts[i] * i;
    }
  if (groups.counts[0] == 0 || groups.counts[1] == 0)
    return groups;
  for (gint side = 0; side < 2; side++)
    groups.means[side] = sums[side] / groups.counts[side];
  for (gint i = 0; i < self->bins; i++)
    within += (gdouble) self->counts[i] * (i - groups.means[i > bin]) * (i - groups.means[i > bin]);
  between = groups.counts[0] * groups.counts[1] / (groups.counts[0] + groups.counts[1])
            * pow (groups.means[1] - groups.means[0], 2);
  groups.separation = between / (between + within);
  return groups;
}

TesseraHistogram
tessera_histogram_copy (const TesseraHistogram *self)
{
  TesseraHistogram copy = *self;

  copy.counts = g_memdup2 (self->counts, sizeof *self->counts * self->bins);
  return copy;
}

TesseraHistogram
tessera_histogram_steal (TesseraHistogram *self)
{
  TesseraHistogram stolen = *self;

  *self = (TesseraHistogram){ 0 };
  return stolen;
}

void
tessera_histogram_clear (TesseraHistogram *self)
{
  g_free (tessera_histogram_steal (self).counts);
}
