#include "ops/medians.h"

#include <math.h>
#include <string.h>

/* Floats are counted by the upper half of their bits, and then by the lower half. */
#define HALF 16
#define HALF_BINS (1 << HALF)
#define SIGN 0x80000000u
/* With more than this, going through the bins takes longer than selecting does. */
#define MOST_BINS_A_NUMBER 4
#define SAMPLES 2000

/* Moves the numbers that are below the pivot, or with `or_equal` not above it, to the front.  It
 * has no branch that depends on them, which would be mispredicted half of the time.
 */
static inline gsize
partition (gfloat *numbers, gsize n, gfloat pivot, gboolean or_equal)
{
  gsize front = 0;

  for (gsize i = 0; i < n; i++)
    {
      gfloat number = numbers[i];

      numbers[i]     = numbers[front];
      numbers[front] = number;
      front += or_equal ? number <= pivot : number < pivot;
    }
  return front;
}

/* Afterwards no number before that place is above the one at it. */
static void
select_rank (gfloat *numbers, gsize n, gsize rank)
{
  /* The pivots are scattered, so that no pattern in a picture makes them all poor. */
  for (guint32 random = 1; n > 1;)
    {
      gfloat pivot = numbers[(guint64) (random = random * 1664525 + 1013904223) * n >> 32];
      gsize  below = partition (numbers, n, pivot, FALSE), up_to;

      if (rank < below)
        {
          n = below;
          continue;
        }
      up_to = below > 0 ? below : partition (numbers, n, pivot, TRUE);
      if (rank < up_to)
        return;
      numbers += up_to;
      rank -= up_to;
      n -= up_to;
    }
}

gdouble
tessera_median_of (gfloat *numbers, gsize n)
{
  gfloat lower;

  select_rank (numbers, n, n / 2);
  lower = n % 2 ? numbers[n / 2] : -INFINITY;
  for (gsize i = 0; n % 2 == 0 && i < n / 2; i++)
    lower = MAX (lower, numbers[i]);
  return ((gdouble) lower + numbers[n / 2]) / 2;
}

static gboolean
have_common_factor (gsize a, gsize b)
{
  while (b > 0)
    {
      gsize rest = a % b;

      a = b, b = rest;
    }
  return a > 1;
}

gsize
tessera_find_sample_step (const guint8 *among, gsize size)
{
  gsize n = among ? 0 : size, step;

  for (gsize i = 0; among && i < size; i++)
    n += among[i];
  /* A step that shares a factor with the width would reach only some of the columns. */
  for (step = n / SAMPLES | 1; have_common_factor (step, size);)
    step += 2;
  return step;
}

gfloat
tessera_find_share (const gfloat *numbers, const guint8 *among, gsize size, gdouble share)
{
  gsize              step = tessera_find_sample_step (among, size), n = 0, rank;
  g_autofree gfloat *sample = g_new (gfloat, size / step + 1);

  for (gsize i = 0; i < size; i += step)
    if ((! among || among[i]) && isfinite (numbers[i]))
      sample[n++] = numbers[i];
  if (n == 0)
    return 0;
  rank = (gsize) (share * (gdouble) (n - 1));
  select_rank (sample, n, rank);
  return sample[rank];
}

/* Leaves in `rank` what it is within that bin. */
static guint32
find_bin (const guint32 *counts, gint bins, guint32 *rank)
{
  gint bin = 0;

  while (bin < bins - 1 && *rank >= counts[bin])
    *rank -= counts[bin++];
  return bin;
}

gdouble
tessera_median_of_whole (gfloat *numbers, gsize n, gint least, gint most)
{
  gint                bins = most - least + 1;
  g_autofree guint32 *counts
      = (gsize) bins <= MOST_BINS_A_NUMBER * n ? g_new0 (guint32, bins) : NULL;

  if (! counts)
    return tessera_median_of (numbers, n);
  for (gsize i = 0; i < n; i++)
    counts[(gint) numbers[i] - least]++;
  return least
         + (find_bin (counts, bins, &(guint32){ (n - 1) / 2 })
            + find_bin (counts, bins, &(guint32){ n / 2 }))
               / 2.0;
}

TesseraMedianSearch
tessera_median_search_whole (gint least, gint most)
{
  return (TesseraMedianSearch){ g_new0 (guint32, most - least + 1), most - least + 1, least, TRUE };
}

TesseraMedianSearch
tessera_median_search_floats (void)
{
  /* The second round has a histogram for each of the middle numbers. */
  return (TesseraMedianSearch){ g_new0 (guint32, (gsize) 2 * HALF_BINS), HALF_BINS };
}

/* The keys of floats are in the order of those. */
static guint32
key_of (gfloat number)
{
  guint32 bits;

  memcpy (&bits, &number, sizeof bits);
  return bits & SIGN ? ~bits : bits | SIGN;
}

static gfloat
number_of (guint32 key)
{
  guint32 bits = key & SIGN ? key & ~SIGN : ~key;
  gfloat  number;

  memcpy (&number, &bits, sizeof number);
  return number;
}

static void
count_float (TesseraMedianSearch *self, guint32 key)
{
  if (! self->is_second_round)
    self->counts[key >> HALF]++;
  for (gint k = 0; self->is_second_round && k < 2; k++)
    if (key >> HALF == self->bin[k])
      self->counts[k * HALF_BINS + key % HALF_BINS]++;
}

void
tessera_median_search_add (TesseraMedianSearch *self, const gfloat *numbers, gint n)
{
  guint32 *counts = self->counts;
  guint    bins   = self->bins;
  gint     least  = self->least;

  for (gint i = 0; self->is_whole && i < n; i++)
    if (! isnan (numbers[i]))
      counts[MIN ((guint) ((gint) numbers[i] - least), bins - 1)]++;
  for (gint i = 0; ! self->is_whole && i < n; i++)
    if (! isnan (numbers[i]))
      count_float (self, key_of (numbers[i]));
}

void
tessera_median_search_add_samples (TesseraMedianSearch *self,
                                   const guint8        *samples,
                                   gint                 depth,
                                   gsize                step,
                                   gsize                n)
{
  guint32 *counts = self->counts;

  for (gsize i = 0; depth == 8 && i < n * step; i += step)
    counts[samples[i]]++;
  for (gsize i = 0; depth == 16 && i < n * step; i += step)
    counts[((const guint16 *) samples)[i]]++;
}

gboolean
tessera_median_search_end_round (TesseraMedianSearch *self)
{
  guint32 total = 0;

  self->median = 0;
  for (gsize k = 0; self->is_second_round && k < 2; k++)
    self->median += number_of (self->bin[k] << HALF
                               | find_bin (self->counts + k * HALF_BINS, HALF_BINS, &self->rank[k]))
                    / 2.0;
  if (self->is_second_round)
    return TRUE;
  for (gint bin = 0; bin < self->bins; bin++)
    total += self->counts[bin];
  for (gint k = 0; total > 0 && k < 2; k++)
    {
      self->rank[k] = (total - 1 + k) / 2;
      self->bin[k]  = find_bin (self->counts, self->bins, &self->rank[k]);
    }
  self->median = total > 0 ? self->least + (self->bin[0] + self->bin[1]) / 2.0 : NAN;
  memset (self->counts, 0, sizeof *self->counts * self->bins);
  self->is_second_round = TRUE;
  return self->is_whole || total == 0;
}

void
tessera_median_search_clear (TesseraMedianSearch *self)
{
  g_clear_pointer (&self->counts, g_free);
}

gint
tessera_compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b)
         - (*(const gdouble *) a < *(const gdouble *) b);
}
