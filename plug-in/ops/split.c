#include "ops/split.h"

#include <math.h>

#include "ops/basins.h"
#include "ops/listing.h"

typedef struct
{
  TesseraJob    *job;
  SplitArgs      args;
  TesseraLaunch  launch; /* with the planes and the runs */
  TesseraBuffer *basins, *saddles;
} Splitter;

static void
splitter_clear (Splitter *self)
{
  for (gint i = BUFFER_A; i <= BUFFER_C; i++)
    g_clear_pointer (&self->launch.buffers[i], tessera_buffer_free);
  g_clear_pointer (&self->basins, tessera_buffer_free);
  g_clear_pointer (&self->saddles, tessera_buffer_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Splitter, splitter_clear)

static void
take_runs (Splitter *self, const TesseraLabels *labels)
{
  self->args.runs                   = (gint) labels->end;
  self->launch.buffers[BUFFER_RUNS] = labels->run_buffer;
  self->launch.domain.items         = TESSERA_DIVIDE_UP (self->args.runs - 1, self->args.runs_each);
}

static gboolean
launch (Splitter *self, const TesseraKernel *kernel, GError **error)
{
  self->launch.kernel = kernel;
  tessera_device_launch (self->job->device, &self->launch);
  return tessera_progress_report (tessera_job_step (self->job, 0.1), 1, error);
}

static gboolean
find_distances (Splitter *self, TesseraBuffer *bits, GError **error)
{
  TesseraLaunch columns = self->launch;

  columns.kernel               = &tessera_kernel_split_columns;
  columns.buffers[BUFFER_BITS] = bits;
  columns.domain.items         = TESSERA_DIVIDE_UP (self->args.width, self->args.columns_each);
  tessera_device_launch (self->job->device, &columns);
  return launch (self, &tessera_kernel_split_distances, error);
}

typedef struct
{
  const TesseraMeasure *measurer;
  BrightnessArgs        args;
  TesseraBuffer        *heights;
} Brightener;

static gboolean
brighten_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  const Brightener *self = data;
  BrightnessArgs    args = self->args;
  TesseraLaunch     own  = strip->launch;

  args.measure          = tessera_measure_apply (self->measurer, strip, &own);
  args.measure.origin   = self->args.measure.origin;
  args.measure.scale    = self->args.measure.scale;
  own.kernel            = &tessera_kernel_split_brightness;
  own.args              = &args;
  own.buffers[BUFFER_B] = self->heights;
  tessera_device_launch_spans (strip->device, &own);
  return TRUE;
}

static gboolean
add_brightness (Splitter *self, const TesseraSplit *split, GError **error)
{
  const TesseraMatcher *criterion  = split->criterion;
  TesseraJob           *job        = self->job;
  Brightener            brightener = { &criterion->measurer,
                                       { .gain = (gfloat) (split->brightness * HEIGHT_OF_PIXEL),
                                         job->area.x,
                                         job->area.y,
                                         self->args.stride },
                                       self->launch.buffers[BUFFER_B] };
  TesseraPass           pass       = tessera_job_pass (job, NULL, brighten_strip, &brightener);
  TesseraSides          groups     = tessera_matcher_get_sides (criterion);

  if (isnan (groups.others))
    return TRUE;
  brightener.args.measure
      = (MeasureArgs){ .origin = (gfloat) groups.others,
                       .scale  = (gfloat) (1 / (groups.matches - groups.others)) };
  tessera_matcher_extend (criterion, &pass);
  return tessera_job_run_pass (job, &pass, 0.2, error);
}

/* The first launch of a kernel that lists.  The launch is then ready for the second. */
static TesseraBuffer *
count (Splitter *self, const TesseraKernel *kernel, GError **error)
{
  TesseraBuffer *starts;

  self->launch.kernel               = kernel;
  self->launch.buffers[BUFFER_LIST] = NULL;
  self->args.lists                  = FALSE;
  starts                            = tessera_listing_count (self->job, &self->launch, error);
  self->args.lists                  = TRUE;
  return starts;
}

/* Puts the runs of the basins in place of those of the mask. */
static gboolean
cut_runs (Splitter *self, TesseraLabels *labels, GError **error)
{
  TesseraDevice            *device = self->job->device;
  g_autoptr (TesseraBuffer) starts = count (self, &tessera_kernel_split_runs, error);
  TesseraBuffer            *whole  = labels->run_buffer;

  if (! starts)
    return FALSE;
  tessera_buffer_free (labels->label_buffer);
  tessera_labels_allocate (labels, device, tessera_listing_get_length (starts));
  self->basins = tessera_buffer_new (device, sizeof (Basin) * labels->end);

  self->launch.buffers[BUFFER_LIST]   = labels->run_buffer;
  self->launch.buffers[BUFFER_BASINS] = self->basins;
  tessera_device_launch (device, &self->launch);
  self->launch.buffers[BUFFER_LIST] = self->launch.buffers[BUFFER_STARTS] = NULL;
  take_runs (self, labels);
  tessera_buffer_free (whole);
  return launch (self, &tessera_kernel_split_name, error);
}

static gboolean
list_saddles (Splitter *self, GError **error)
{
  g_autoptr (TesseraBuffer) starts = count (self, &tessera_kernel_split_saddles, error);

  if (! starts)
    return FALSE;
  self->launch.buffers[BUFFER_LIST] = self->saddles = tessera_buffer_new (
      self->job->device, sizeof (Saddle) * tessera_listing_get_length (starts));
  return launch (self, &tessera_kernel_split_saddles, error);
}

static gboolean
has_background (const TesseraLabels *labels)
{
  if (labels->end != (guint32) labels->area.height + 1)
    return TRUE;
  tessera_buffer_download (labels->run_buffer, labels->run_buffer->size);
  for (guint32 i = 1; i < labels->end; i++)
    if (labels->runs[i].right - labels->runs[i].left < labels->area.width)
      return TRUE;
  return FALSE;
}

gboolean
tessera_labels_split (TesseraLabels      *self,
                      TesseraJob         *job,
                      TesseraBuffer      *bits,
                      const TesseraSplit *split,
                      GError            **error)
{
  g_auto (Splitter) splitter = { job,
                                 { .width        = job->area.width,
                                   .height       = job->area.height,
                                   .stride       = job->area.width + 2,
                                   .diagonal     = split->diagonal,
                                   .runs_each    = tessera_runs_each (job->device),
                                   .columns_each = job->device->tuning.gpu_shape ? 1 : 512 } };
  gsize             size     = sizeof (guint32) * splitter.args.stride * (job->area.height + 2);

  /* Without both objects and a background, there are no distances to split by. */
  if (self->end == 1 || ! has_background (self))
    return tessera_labels_link (self, job, split->diagonal, error);

  splitter.launch.args = &splitter.args;
  for (gint i = BUFFER_A; i <= BUFFER_C; i++)
    splitter.launch.buffers[i] = tessera_buffer_new_scratch (job->device, size);
  take_runs (&splitter, self);
  if (! find_distances (&splitter, bits, error)
      || (split->brightness > 0 && ! add_brightness (&splitter, split, error))
      || ! launch (&splitter, &tessera_kernel_split_smooth, error)
      || ! launch (&splitter, &tessera_kernel_split_climb, error)
      || ! launch (&splitter, &tessera_kernel_split_peaks, error)
      || ! cut_runs (&splitter, self, error) || ! list_saddles (&splitter, error))
    return FALSE;

  tessera_buffer_download (self->run_buffer, self->run_buffer->size);
  tessera_buffer_download (splitter.basins, splitter.basins->size);
  tessera_buffer_download (splitter.saddles, splitter.saddles->size);
  for (gint i = BUFFER_A; i <= BUFFER_C; i++)
    g_clear_pointer (&splitter.launch.buffers[i], tessera_buffer_free);
  if (! tessera_device_check (job->device, error))
    return FALSE;
  tessera_basins_merge (self, (const Basin *) splitter.basins->host,
                        (Saddle *) splitter.saddles->host + 1,
                        splitter.saddles->size / sizeof (Saddle) - 1, split);
  return TRUE;
}
