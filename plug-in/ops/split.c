#include "ops/split.h"

typedef struct
{
  const TesseraSource *source;
  SplitArgs            args;
  TesseraLaunch        launch; /* with the planes and the runs */
  TesseraBuffer       *planes[3], *basins, *saddles;
} Splitter;

static void
take_runs (Splitter *self, const TesseraRuns *runs)
{
  self->args.runs                   = (gint) runs->end;
  self->launch.buffers[BUFFER_RUNS] = runs->runs;
  self->launch.domain.items         = TESSERA_DIVIDE_UP (self->args.runs - 1, self->args.runs_each);
}

static gboolean
launch (Splitter *self, const TesseraKernel *kernel, GError **error)
{
  self->launch.kernel = kernel;
  tessera_device_launch (self->source->device, &self->launch);
  return tessera_source_check (self->source, 0.1, error);
}

static gboolean
find_distances (Splitter *self, const TesseraPlane *bits, GError **error)
{
  TesseraLaunch columns = self->launch;

  columns.kernel               = &tessera_kernel_split_columns;
  columns.buffers[BUFFER_BITS] = bits;
  columns.domain.items         = TESSERA_DIVIDE_UP (self->args.width, self->args.columns_each);
  tessera_device_launch (bits->device, &columns);
  return launch (self, &tessera_kernel_split_distances, error);
}

static gboolean
add_brightness (Splitter *self, const TesseraSplit *split, GError **error)
{
  const TesseraRect *area = &self->source->area;
  BrightnessArgs     args = {
        .gain = (gfloat) (split->brightness * HEIGHT_OF_PIXEL), area->x, area->y, self->args.stride
  };
  TesseraPass pass = tessera_measure_pass (split->measure, &tessera_kernel_split_brightness, &args,
                                           &args.measure);

  args.measure.origin    = (gfloat) split->of_background;
  args.measure.scale     = (gfloat) (1 / (split->of_objects - split->of_background));
  pass.buffers[BUFFER_B] = self->launch.buffers[BUFFER_B];
  return tessera_source_read (self->source, &pass, 0.2, error);
}

/* The first launch of a kernel that lists.  Returns the list, for which the launch is then ready.
 */
static TesseraBuffer *
make_list (Splitter *self, const TesseraKernel *kernel, gsize entry_size, GError **error)
{
  TesseraBuffer *list = NULL;
  guint32        length;

  self->launch.kernel = kernel;
  self->args.lists    = FALSE;
  if (tessera_count_entries (self->source->device, &self->launch, &length, error))
    self->launch.buffers[BUFFER_LIST] = list
        = tessera_buffer_new (self->source->device, entry_size * length, TESSERA_BUFFER_SHARED);
  self->args.lists = TRUE;
  return list;
}

/* Puts the runs of the basins in place of those of the mask. */
static gboolean
cut_runs (Splitter *self, TesseraRuns *runs, GError **error)
{
  TesseraDevice *device = self->source->device;
  TesseraBuffer *cut    = make_list (self, &tessera_kernel_split_runs, sizeof (Run), error);

  if (! cut)
    return FALSE;
  runs->end = cut->size / sizeof (Run);
  tessera_buffer_replace (&runs->parents, NULL);
  self->launch.buffers[BUFFER_BASINS] = self->basins
      = tessera_buffer_new (device, sizeof (Basin) * runs->end, TESSERA_BUFFER_SHARED);
  tessera_device_launch (device, &self->launch);
  tessera_buffer_replace (&runs->runs, cut);
  take_runs (self, runs);
  return launch (self, &tessera_kernel_split_name, error);
}

static gboolean
has_background (const TesseraRuns *runs)
{
  const Run *all
      = runs->end == (guint32) runs->bits->height + 1 ? tessera_buffer_fetch (runs->runs) : NULL;

  for (guint32 i = 1; all && i < runs->end; i++)
    if (all[i].right - all[i].left < runs->bits->width)
      return TRUE;
  return ! all;
}

gboolean
tessera_bits_split (const TesseraPlane  *bits,
                    const TesseraSource *source,
                    const TesseraSplit  *split,
                    TesseraLabels       *labels,
                    GError             **error)
{
  const TesseraRect *area = &source->area;
  Splitter           self = { source,
                              { .width        = area->width,
                                .height       = area->height,
                                .stride       = area->width + 2,
                                .diagonal     = split->diagonal,
                                .runs_each    = tessera_runs_each (source->device),
                                .columns_each = source->device->tuning.gpu_shape ? 1 : 512 } };
  TesseraRuns        runs;
  TesseraBasins      found;

  if (! tessera_runs_list (&runs, bits, error))
    return FALSE;
  /* Without both objects and a background, there are no distances to split by. */
  if (runs.end == 1 || ! has_background (&runs))
    {
      tessera_runs_join (&runs, split->diagonal);
      return tessera_runs_fetch (&runs, labels, error);
    }

  self.launch.args = &self.args;
  for (gint i = 0; i < 3; i++)
    self.launch.buffers[BUFFER_A + i] = self.planes[i] = tessera_buffer_new (
        source->device,
        sizeof (guint32) * ((gsize) self.args.stride * (area->height + 2) + SPLIT_TAIL),
        TESSERA_BUFFER_SCRATCH);
  take_runs (&self, &runs);
  if (! find_distances (&self, bits, error)
      || (split->brightness > 0 && ! add_brightness (&self, split, error))
      || ! launch (&self, &tessera_kernel_split_smooth, error)
      || ! launch (&self, &tessera_kernel_split_climb, error)
      || ! launch (&self, &tessera_kernel_split_peaks, error) || ! cut_runs (&self, &runs, error))
    return FALSE;
  self.saddles = make_list (&self, &tessera_kernel_split_saddles, sizeof (Saddle), error);
  if (! self.saddles || ! launch (&self, &tessera_kernel_split_saddles, error))
    return FALSE;

  found = (TesseraBasins){ *area,
                           tessera_buffer_fetch (runs.runs),
                           tessera_buffer_fetch (self.basins),
                           runs.end,
                           (Saddle *) tessera_buffer_fetch (self.saddles) + 1,
                           self.saddles->size / sizeof (Saddle) - 1 };
  for (gint i = 0; i < 3; i++)
    tessera_buffer_free (self.planes[i]);
  if (! tessera_device_check (source->device, error))
    return FALSE;
  *labels = tessera_basins_merge (&found, split);
  tessera_buffer_free (runs.runs);
  tessera_buffer_free (self.basins);
  tessera_buffer_free (self.saddles);
  return TRUE;
}
