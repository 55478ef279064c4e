#include "job/histogram.h"

gboolean
tessera_histogram_find_span (const TesseraHistogram *self, gint *first, gint *last)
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

void
tessera_histogram_clear (TesseraHistogram *self)
{
  g_free (self->counts);
  *self = (TesseraHistogram){ 0 };
}
