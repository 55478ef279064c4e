#include "ops/level-counts.h"

#include <math.h>
#include <string.h>

#define STAIN_STEP 0.001
#define FLOAT_BINS 16384
#define MOST_WHOLE_BINS (1 << 18)
/* Copies of more bins than this would crowd the cache. */
#define MOST_COPIED_BINS 1024
/* With several small shares each, the threads end together although one of them is held up. */
#define SLICES_A_UNIT 8
#define SHARE_OF_JOB 0.3

typedef struct
{
  TesseraLevelCounts   *survey;
  const TesseraMatcher *criterion;
  HistogramArgs         args;
  TesseraBuffer        *counts;
  gdouble               pixels; /* that they hold */
} Counter;

/* Moves the counts on the device, which have 32 bits, to the survey. */
static void
collect (Counter *self)
{
  const HistogramArgs *args   = &self->args;
  const guint32       *counts = tessera_buffer_download (self->counts, self->counts->size);

  for (gint copy = 0; copy < args->slices * (args->copies + 1);
       copy++, counts += COPY_LENGTH (args->bins))
    {
      gboolean border = copy % (args->copies + 1) == args->copies;
      guint64 *sums   = (border ? &self->survey->border : &self->survey->all)->counts;

      for (gint i = 0; i < args->bins; i++)
        sums[i] += counts[i];
      self->survey->not_numbers += border ? 0 : counts[BIN_NOT_A_NUMBER (args->bins)];
    }
  memset (self->counts->host, 0, self->counts->size);
  tessera_buffer_upload (self->counts, self->counts->size);
  self->pixels = 0;
}

/* The strip's neighbours too, as far as keeps its rows aligned. */
static TesseraRect
with_neighbors (const TesseraRect *strip, gpointer data)
{
  return (TesseraRect){ strip->x - ROW_MARGIN, strip->y - 1, strip->width + ROW_MARGIN + 1,
                        strip->height + 2 };
}

static void
examine_with_neighbors (const Counter *self, TesseraStrip *strip)
{
  Domain     *domain = &strip->launch.domain;
  TesseraRect own    = { domain->x, domain->y, domain->width, domain->height },
              read   = with_neighbors (&own, NULL);
  gint sample        = strip->launch.depth / 8;

  domain->x      = read.x;
  domain->y      = read.y;
  domain->width  = read.width;
  domain->height = read.height;
  tessera_matcher_examine (self->criterion->within, strip);
  domain->x      = own.x;
  domain->y      = own.y;
  domain->width  = own.width;
  domain->height = own.height;
  domain->views[BUFFER_IN].origin
      += domain->views[BUFFER_IN].stride + ROW_MARGIN * sample * domain->layout.channels;
  domain->views[BUFFER_MASK].origin += domain->views[BUFFER_MASK].stride + ROW_MARGIN * sample;
}

static gboolean
count_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Counter       *self   = data;
  TesseraLaunch *launch = &strip->launch;

  if (self->args.border == BORDER_OF_PIXELS)
    examine_with_neighbors (self, strip);
  else
    tessera_matcher_examine (self->criterion->within, strip);
  self->args.measure        = tessera_measure_apply (&self->criterion->measurer, strip, launch);
  launch->kernel            = &tessera_kernel_measure_histogram;
  launch->args              = &self->args;
  launch->buffers[BUFFER_A] = self->counts;
  tessera_device_cut_spans (strip->device, launch);
  self->args.spans = launch->domain.items;
  /* A CPU goes along whole rows, since that is how its cache reads ahead. */
  if (strip->device->tuning.group == 1)
    {
      self->args.spans = launch->domain.items
                         / TESSERA_DIVIDE_UP (launch->domain.height, launch->domain.rows)
                         * launch->domain.height;
      launch->domain.rows  = 1;
      launch->domain.items = MIN (self->args.spans, self->args.slices);
    }
  tessera_device_launch (strip->device, launch);

  self->pixels += (gdouble) launch->domain.width * launch->domain.height;
  if (self->pixels > G_MAXINT32)
    collect (self);
  return TRUE;
}

static gboolean
count (TesseraLevelCounts *self,
       TesseraMatcher     *criterion,
       TesseraJob         *job,
       gint                border,
       GError            **error)
{
  const TesseraRect *area = &job->area;
  gint               bins = self->all.bins, copies = bins <= MOST_COPIED_BINS ? 4 : 1;
  gsize              slice = sizeof (guint32) * (copies + 1) * COPY_LENGTH (bins);
  gint slices = (gint) CLAMP (MIN (job->device->max_buffer, (gsize) 64 << 20) / slice, 1,
                              (gsize) job->device->units * (copies > 1 ? SLICES_A_UNIT : 1));
  g_autoptr (TesseraBuffer) counts  = tessera_buffer_new (job->device, slice * slices);
  Counter                   counter = { self,
                                        criterion,
                                        { .least_alpha = criterion->matcher.args.least_alpha,
                                          bins,
                                          copies,
                                          slices,
                                          self->by_bits,
                                          border,
                                          area->x,
                                          area->y,
                                          area->x + area->width - 1,
                                          area->y + area->height - 1 },
                                        counts };
  TesseraPass               pass    = tessera_job_pass (job, NULL, count_strip, &counter);

  criterion->measurer.direct.origin = (gfloat) self->all.origin;
  criterion->measurer.direct.scale  = (gfloat) (1 / self->all.step);
  self->border                      = self->all;
  self->all.counts                  = g_new0 (guint64, bins);
  self->border.counts               = g_new0 (guint64, bins);
  pass.window                       = border == BORDER_OF_PIXELS ? with_neighbors : NULL;
  tessera_matcher_extend (criterion, &pass);
  tessera_buffer_upload (counts, counts->size);
  if (! tessera_job_run_pass (job, &pass, SHARE_OF_JOB, error))
    return FALSE;
  collect (&counter);
  return tessera_device_check (job->device, error);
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
count_by_bits (TesseraLevelCounts *self, TesseraMatcher *criterion, TesseraJob *job, GError **error)
{
  *self = (TesseraLevelCounts){ { .bins = BINS_OF_BITS, .step = 1 }, .by_bits = TRUE };
  return count (self, criterion, job, BORDER_NONE, error);
}

/* Floats have no range of their own, so a first pass finds it to within a percent. */
static gboolean
find_range (TesseraMatcher *criterion,
            TesseraJob     *job,
            gdouble        *least,
            gdouble        *most,
            GError        **error)
{
  g_auto (TesseraLevelCounts) rough = { 0 };
  gint                        first, last;

  if (! count_by_bits (&rough, criterion, job, error))
    return FALSE;
  if (tessera_histogram_find_range (&rough.all, &first, &last))
    {
      *least = tessera_level_counts_get_start (&rough, first);
      *most  = tessera_level_counts_get_start (&rough, last + 1);
    }
  return TRUE;
}

static gboolean
choose_bins (TesseraHistogram *self, TesseraMatcher *criterion, TesseraJob *job, GError **error)
{
  const TesseraMeasure *measurer = &criterion->measurer;
  gdouble               least = measurer->least, most = measurer->most;
  gboolean              known = most > least;

  if (known && measurer->flatten > 0)
    {
      least = measurer->dark_objects
                  ? measurer->light_background - (measurer->most - measurer->least)
                  : 0;
      most  = least + measurer->most - measurer->least;
    }
  if (! known && ! find_range (criterion, job, &least, &most, error))
    return FALSE;
  if (measurer->direct.whole && most - least < MOST_WHOLE_BINS)
    *self = (TesseraHistogram){ NULL, (gint) (ceil (most) - floor (least)) + 1, floor (least), 1,
                                TRUE };
  else if (known)
    *self = (TesseraHistogram){ NULL, (gint) round ((most - least) / STAIN_STEP) + 1, least,
                                STAIN_STEP };
  else
    *self = (TesseraHistogram){ NULL, FLOAT_BINS + 1, least,
                                fmax ((most - least) / FLOAT_BINS, 1e-30) };
  return TRUE;
}

gboolean
tessera_level_counts_take (TesseraLevelCounts *self,
                           TesseraMatcher     *criterion,
                           TesseraJob         *job,
                           gboolean            with_border,
                           GError            **error)
{
  gboolean all_examined
      = job->source->format.channels % 2 && ! job->selection && ! criterion->within;

  return choose_bins (&self->all, criterion, job, error)
         && count (self, criterion, job,
                   ! with_border  ? BORDER_NONE
                   : all_examined ? BORDER_OF_AREA
                                  : BORDER_OF_PIXELS,
                   error);
}

gboolean
tessera_level_counts_take_roughly (TesseraLevelCounts *self,
                                   TesseraMatcher     *criterion,
                                   TesseraJob         *job,
                                   GError            **error)
{
  return criterion->measurer.most > criterion->measurer.least
             ? tessera_level_counts_take (self, criterion, job, FALSE, error)
             : count_by_bits (self, criterion, job, error);
}

void
tessera_level_counts_clear (TesseraLevelCounts *self)
{
  tessera_histogram_clear (&self->all);
  tessera_histogram_clear (&self->border);
  *self = (TesseraLevelCounts){ 0 };
}
