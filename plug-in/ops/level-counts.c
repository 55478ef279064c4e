#include "ops/level-counts.h"

#include <math.h>
#include <string.h>

#define FLOAT_BINS 16384
#define MOST_WHOLE_BINS (1 << 18)
/* Copies of more bins than this would crowd the cache. */
#define MOST_COPIED_BINS 1024
/* With several small shares each, the threads end together although one of them is held up. */
#define SLICES_A_UNIT 8
#define SHARE_OF_JOB 0.3

typedef struct
{
  TesseraLevelCounts *result;
  HistogramArgs       args;
  TesseraBuffer      *counts;
  gdouble             pixels; /* that they hold */
} Counter;

/* Moves the counts on the device, which have 32 bits, to the result. */
static void
collect (Counter *self)
{
  const HistogramArgs *args   = &self->args;
  const guint32       *counts = tessera_buffer_fetch (self->counts);

  for (gint copy = 0; copy < args->slices * (args->copies + 1);
       copy++, counts += COPY_LENGTH (args->bins))
    {
      gboolean border = copy % (args->copies + 1) == args->copies;
      guint64 *sums   = (border ? &self->result->border : &self->result->all)->counts;

      for (gint i = 0; i < args->bins; i++)
        sums[i] += counts[i];
      self->result->not_numbers += border ? 0 : counts[BIN_NOT_A_NUMBER (args->bins)];
    }
  memset (self->counts->host, 0, self->counts->size);
  tessera_buffer_upload (self->counts, self->counts->size);
  self->pixels = 0;
}

/* The strip's neighbours too, as far as keeps its rows aligned. */
static TesseraRect
with_neighbors (const TesseraRect *strip, gconstpointer args)
{
  return (TesseraRect){ strip->x - ROW_MARGIN, strip->y - 1, strip->width + ROW_MARGIN + 1,
                        strip->height + 2 };
}

static void
count_strip (TesseraStrip *strip, gpointer data)
{
  Counter       *self   = data;
  TesseraLaunch *launch = &strip->launch;
  gboolean       is_cpu = strip->device->tuning.group == 1;

  tessera_measure_apply (&self->result->measure, strip);
  /* A CPU goes along whole rows, since that is how its cache reads ahead. */
  tessera_device_cut_spans (strip->device, launch, is_cpu ? 1 : G_MAXINT);
  self->args.spans = launch->domain.items;
  if (is_cpu)
    launch->domain.items = MIN (self->args.spans, self->args.slices);
  tessera_device_launch (strip->device, launch);

  self->pixels += (gdouble) strip->rect.width * strip->rect.height;
  if (self->pixels > G_MAXINT32)
    collect (self);
}

/* `self` has its measure and the places of its bins. */
static gboolean
count (TesseraLevelCounts *self, const TesseraSource *source, gint border, GError **error)
{
  const TesseraRect *area   = &source->area;
  TesseraDevice     *device = source->device;
  gint               bins = self->all.bins, copies = bins <= MOST_COPIED_BINS ? 4 : 1;
  gsize              slice  = sizeof (guint32) * (copies + 1) * COPY_LENGTH (bins);
  gint               slices = (gint) CLAMP (MIN (device->max_buffer, (gsize) 64 << 20) / slice, 1,
                                            (gsize) device->units * (copies > 1 ? SLICES_A_UNIT : 1));
  g_autoptr (TesseraBuffer) counts  = tessera_buffer_new_from (device, NULL, slice * slices);
  Counter                   counter = { self,
                                        { .least_alpha = self->measure.least_alpha,
                                          bins,
                                          copies,
                                          slices,
                                          self->by_bits,
                                          border,
                                          .left   = area->x,
                                          .top    = area->y,
                                          .right  = area->x + area->width - 1,
                                          .bottom = area->y + area->height - 1 },
                                        counts };
  TesseraPass               pass;

  self->measure.direct.origin = (gfloat) self->all.origin;
  self->measure.direct.scale  = (gfloat) (1 / self->all.step);
  self->border                = self->all;
  self->all.counts            = g_new0 (guint64, bins);
  self->border.counts         = g_new0 (guint64, bins);
  pass = tessera_measure_pass (&self->measure, &tessera_kernel_measure_histogram, &counter.args,
                               &counter.args.measure);
  pass.compute           = count_strip;
  pass.data              = &counter;
  pass.buffers[BUFFER_A] = counts;
  pass.window            = border == BORDER_OF_PIXELS ? with_neighbors : NULL;
  if (! tessera_source_read (source, &pass, SHARE_OF_JOB, error))
    return FALSE;
  collect (&counter);
  return tessera_device_check (device, error);
}

gdouble
tessera_level_counts_get_start (const TesseraLevelCounts *self, gint bin)
{
  guint32 ordered = (guint32) bin << 16;

  if (! self->by_bits)
    return self->all.origin + bin * self->all.step;
  return CLAMP (tessera_bits_to_float (ordered >> 31 ? ordered & G_MAXINT32 : ~ordered), -1e37,
                1e37);
}

static gboolean
count_by_bits (TesseraLevelCounts  *self,
               const TesseraSource *source,
               TesseraMeasure       measure,
               GError             **error)
{
  *self = (TesseraLevelCounts){ measure, { .bins = BINS_OF_BITS, .step = 1 }, .by_bits = TRUE };
  return count (self, source, BORDER_NONE, error);
}

static gboolean
choose_bins (TesseraHistogram     *self,
             const TesseraSource  *source,
             const TesseraMeasure *measure,
             GError              **error)
{
  g_auto (TesseraLevelCounts) rough = { 0 };
  gdouble                     least = measure->least, most = measure->most;
  gboolean                    known = most > least;
  gint                        first, last;

  if (known && measure->flatten > 0)
    {
      least = measure->dark_objects ? measure->light_background - (measure->most - measure->least)
                                    : 0;
      most  = least + measure->most - measure->least;
    }
  /* Floats have no range of their own, so a first pass finds it to within a percent. */
  if (! known && ! count_by_bits (&rough, source, *measure, error))
    return FALSE;
  if (tessera_histogram_find_range (&rough.all, &first, &last))
    {
      least = tessera_level_counts_get_start (&rough, first);
      most  = tessera_level_counts_get_start (&rough, last + 1);
    }
  if (measure->direct.whole && most - least < MOST_WHOLE_BINS)
    *self = (TesseraHistogram){ NULL, (gint) (ceil (most) - floor (least)) + 1, floor (least), 1,
                                TRUE };
  else if (known)
    *self = (TesseraHistogram){ NULL, (gint) round ((most - least) / measure->step) + 1, least,
                                measure->step };
  else
    *self = (TesseraHistogram){ NULL, FLOAT_BINS + 1, least,
                                fmax ((most - least) / FLOAT_BINS, 1e-30) };
  return TRUE;
}

gboolean
tessera_level_counts_take (TesseraLevelCounts  *self,
                           const TesseraSource *source,
                           TesseraMeasure       measure,
                           gboolean             with_border,
                           GError             **error)
{
  gboolean all_examined
      = source->pixels->format.channels % 2 && ! source->selection && ! source->within.apply;

  tessera_level_counts_clear (self);
  self->measure = measure;
  return choose_bins (&self->all, source, &measure, error)
         && count (self, source,
                   ! with_border  ? BORDER_NONE
                   : all_examined ? BORDER_OF_AREA
                                  : BORDER_OF_PIXELS,
                   error);
}

gboolean
tessera_level_counts_take_roughly (TesseraLevelCounts  *self,
                                   const TesseraSource *source,
                                   TesseraMeasure       measure,
                                   GError             **error)
{
  return measure.most > measure.least
             ? tessera_level_counts_take (self, source, measure, FALSE, error)
             : count_by_bits (self, source, measure, error);
}

void
tessera_level_counts_clear (TesseraLevelCounts *self)
{
  tessera_histogram_clear (&self->all);
  tessera_histogram_clear (&self->border);
  *self = (TesseraLevelCounts){ 0 };
}
