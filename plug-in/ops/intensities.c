#include "ops/intensities.h"

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "ops/label-sets.h"
#include "ops/measure.h"
#include "ops/medians.h"

/* Fewer labels than this are not worth another thread. */
#define LEAST_SHARE 64
/* The squares of this many whole numbers, of up to 18 bits, add up within 63 bits. */
#define MOST_WHOLE (1 << 27)

typedef struct
{
  TesseraIntensities *job;
  gint     channel;   /* whose samples are the numbers; or -1, if a kernel must make them */
  gboolean are_whole; /* and none is missing */
  gfloat  *row;       /* room for the numbers of a run of the background */

  gfloat  *numbers;  /* of all labels, one after another; NULL once they have been gathered */
  guint32 *places;   /* where each run's go */
  guint32 *ends;     /* of each label's */
  gint     has_gaps; /* atomic */

  TesseraMedianSearch background;
} Gatherer;

static gboolean
make_room (Gatherer *self, GError **error)
{
  const TesseraLabels *labels = self->job->labels;
  guint32              total  = 0;

  self->ends   = tessera_labels_count_pixels (labels);
  self->places = g_new (guint32, labels->end);
  for (guint32 label = 0; label <= labels->pieces; label++)
    {
      guint32 count = label ? self->ends[label] : 0;

      self->ends[label] = total;
      total += count;
    }
  for (guint32 i = 1; i < labels->end; i++)
    if (labels->labels[i])
      {
        self->places[i] = self->ends[labels->labels[i]];
        self->ends[labels->labels[i]] += labels->runs[i].right - labels->runs[i].left;
      }
  self->numbers = g_try_new (gfloat, (gsize) total + 1);
  return self->numbers || tessera_fail_no_memory (sizeof (gfloat) * total, error);
}

/* Each depth and number of channels is inlined as a loop of its own. */
static inline __attribute__ ((always_inline)) void
convert (const guint8 *restrict samples,
         gint  depth,
         gsize channels,
         gsize n,
         gfloat *restrict numbers)
{
  for (gsize x = 0; x < n; x++)
    numbers[x] = depth == 8 ? (gfloat) samples[x * channels]
                            : (gfloat) ((const guint16 *) samples)[x * channels];
}

/* One row of a strip. */
typedef struct
{
  const guint8 *pixels;
  TesseraFormat format;
  const gfloat *made; /* its numbers, if a kernel has made them */
  gint          x, y; /* where it starts, in the labels' area */
  gint          width;
} Row;

static const guint8 *
find_sample (const Gatherer *self, const Row *row, gsize x)
{
  return row->pixels + (x * row->format.channels + self->channel) * (row->format.depth / 8);
}

static void
read_numbers (const Gatherer *self, const Row *row, gsize first, gsize n, gfloat *numbers)
{
  gint depth = row->format.depth, channels = row->format.channels;

  if (row->made)
    memcpy (numbers, row->made + first, sizeof (gfloat) * n);
  else if (channels == 1 && depth == 8)
    convert (find_sample (self, row, first), 8, 1, n, numbers);
  else if (channels == 1)
    convert (find_sample (self, row, first), 16, 1, n, numbers);
  else if (depth == 8)
    convert (find_sample (self, row, first), 8, channels, n, numbers);
  else
    convert (find_sample (self, row, first), 16, channels, n, numbers);
  for (gsize x = 0; channels % 2 == 0 && x < n; x++)
    if (tessera_get_fraction (row->pixels, depth, (first + x + 1) * channels - 1)
        < (gfloat) self->job->least_opacity)
      numbers[x] = NAN;
}

static void
add_to_background (Gatherer *self, const Row *row, gint first, gint n)
{
  if (! row->made && row->format.channels % 2)
    {
      tessera_median_search_add_samples (&self->background, find_sample (self, row, first),
                                         row->format.depth, row->format.channels, n);
      return;
    }
  read_numbers (self, row, first, n, self->row);
  tessera_median_search_add (&self->background, self->row, n);
}

static void
take_row (Gatherer *self, const TesseraLabels *labels, const Row *row)
{
  gint end = row->x + row->width;

  for (guint32 i = tessera_labels_find (labels, row->x, row->y);
       i < labels->firsts[row->y + 1] && labels->runs[i].left < end; i++)
    {
      gint left = MAX (labels->runs[i].left, row->x), n = MIN (labels->runs[i].right, end) - left;

      if (labels == self->job->background)
        add_to_background (self, row, left - row->x, n);
      else if (labels->labels[i])
        read_numbers (self, row, left - row->x, n,
                      self->numbers + self->places[i] + (left - labels->runs[i].left));
    }
}

typedef struct
{
  Gatherer           *gatherer;
  const TesseraStrip *strip;
  const TesseraPlane *made;
} Fetched;

/* Task 0 is the background, and task 1 the labels.  They share nothing that they write. */
static void
take_rows (gint first, gint end, gpointer data)
{
  const Fetched            *self = data;
  const TesseraIntensities *job  = self->gatherer->job;
  const TesseraRect        *area = &job->labels->area, *rect = &self->strip->rect;
  const TesseraPlane       *plane = self->strip->launch.buffers[BUFFER_IN], *made = self->made;

  for (gint task = first; task < end; task++)
    for (gint y = 0; y < rect->height; y++)
      take_row (self->gatherer, task ? job->labels : job->background,
                &(Row){ plane->host + (gsize) y * plane->stride, plane->format,
                        made ? (const gfloat *) (made->host + (gsize) y * made->stride) : NULL,
                        rect->x - area->x, rect->y - area->y + y, rect->width });
}

static void
gather_strip (TesseraStrip *strip, gpointer data)
{
  Gatherer *self = data;

  tessera_threads_share (
      self->numbers ? 2 : 1, tessera_threads_count_available (), take_rows,
      &(Fetched){ self, strip, self->channel < 0 ? tessera_measure_fetch (strip) : NULL });
}

static TesseraIntensity *
result_of (const Gatherer *self, gsize index)
{
  return (TesseraIntensity *) ((guint8 *) self->job->first + index * self->job->stride);
}

/* Returns how many of the numbers are not NaN.  It puts those first, and out of their order. */
static gsize
describe (gfloat *numbers, gsize all, TesseraIntensity *result)
{
  gdouble sum = 0, squares = 0, mean;
  gfloat  least = INFINITY, most = -INFINITY;
  gsize   n = 0;

  for (gsize i = 0; i < all; i++)
    if (! isnan (numbers[i]))
      {
        sum += numbers[n++] = numbers[i];
        least               = MIN (least, numbers[i]);
        most                = MAX (most, numbers[i]);
      }
  mean = sum / (gdouble) n;
  for (gsize i = 0; i < n; i++)
    squares += (numbers[i] - mean) * (numbers[i] - mean);
  *result = n == 0 ? (TesseraIntensity){ NAN, 0, NAN, NAN, NAN, NAN }
                   : (TesseraIntensity){ mean,
                                         sum,
                                         least,
                                         most,
                                         sqrt (squares / (gdouble) MAX (n - 1, 1)),
                                         tessera_median_of (numbers, n) };
  return n;
}

/* The sums of whole numbers are exact in any order, so no addition has to wait for the last. */
static void
describe_whole (gfloat *numbers, gsize n, TesseraIntensity *result)
{
  gint64 sum = 0, squares = 0;
  gint   least = G_MAXINT, most = G_MININT;

  for (gsize i = 0; i < n; i++)
    {
      gint number = (gint) numbers[i];

      sum += number;
      squares += (gint64) number * number;
      least = MIN (least, number);
      most  = MAX (most, number);
    }
  *result
      = (TesseraIntensity){ (gdouble) sum / (gdouble) n,
                            (gdouble) sum,
                            least,
                            most,
                            sqrt ((gdouble) ((TesseraWide) squares * n - (TesseraWide) sum * sum)
                                  / ((gdouble) n * (gdouble) MAX (n - 1, 1))),
                            tessera_median_of_whole (numbers, n, least, most) };
}

static void
describe_some (gint first, gint end, gpointer data)
{
  Gatherer *self = data;

  for (gint i = first; i < end; i++)
    {
      gsize all = self->ends[i + 1] - self->ends[i];

      if (self->are_whole && all > 0 && all <= MOST_WHOLE)
        describe_whole (self->numbers + self->ends[i], all, result_of (self, i));
      else if (describe (self->numbers + self->ends[i], all, result_of (self, i)) < all)
        g_atomic_int_set (&self->has_gaps, TRUE);
    }
}

static void
gatherer_clear (Gatherer *self)
{
  g_free (self->row);
  g_free (self->numbers);
  g_free (self->places);
  g_free (self->ends);
  tessera_median_search_clear (&self->background);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gatherer, gatherer_clear)

gboolean
tessera_intensities_take (TesseraIntensities  *self,
                          const TesseraSource *source,
                          gdouble              share,
                          GError             **error)
{
  TesseraMeasure    measure  = tessera_measure_new (source, self->measure, 0, 0);
  gint              n        = (gint) self->labels->pieces;
  gboolean          is_whole = measure.direct.whole && tessera_source_depth (source) < 32;
  g_auto (Gatherer) gatherer = {
    self, -1, is_whole && source->pixels->format.channels % 2, g_new (gfloat, source->area.width),
    .background = is_whole ? tessera_median_search_whole (
                      (gint) measure.least,
                      MAX ((gint) measure.most, tessera_white (tessera_source_depth (source))))
                           : tessera_median_search_floats ()
  };
  TesseraPass pass = { &tessera_kernel_measure_prepare,  &measure.direct,
                       .compute       = gather_strip,          &gatherer,
                       .scratch_bytes = sizeof (gfloat), .skips_selection = TRUE };

  if (is_whole && measure.direct.measure >= MEASURE_RED && measure.direct.measure <= MEASURE_BLUE)
    gatherer.channel
        = source->pixels->format.channels < 3 ? 0 : measure.direct.measure - MEASURE_RED;
  if (! make_room (&gatherer, error) || ! tessera_source_read (source, &pass, share / 2, error))
    return FALSE;
  tessera_threads_share (n, MIN (n / LEAST_SHARE, tessera_threads_count_available ()),
                         describe_some, &gatherer);
  g_clear_pointer (&gatherer.numbers, g_free);
  while (! tessera_median_search_end_round (&gatherer.background))
    if (! tessera_source_read (source, &pass, share / 2, error))
      return FALSE;
  for (gint i = 0; i < n; i++)
    result_of (&gatherer, i)->background = gatherer.background.median;
  self->has_gaps = gatherer.has_gaps;
  return TRUE;
}
