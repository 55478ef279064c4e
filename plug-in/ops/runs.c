#include "ops/runs.h"

#include "ops/plane.h"

/* A list of this many of the largest entries still fits one buffer. */
#define LONGEST_LIST 50000000

TesseraPlane *
tessera_bits_new (TesseraDevice *device, TesseraRect rect, gboolean zeroed)
{
  gsize         size = sizeof (guint64) * WORDS_IN_ROW (rect.width) * rect.height;
  TesseraPlane *self = zeroed ? tessera_buffer_new_from (device, NULL, size)
                              : tessera_buffer_new (device, size, TESSERA_BUFFER_SCRATCH);

  self->x = rect.x, self->y = rect.y, self->width = rect.width, self->height = rect.height;
  return self;
}

TesseraPlane *
tessera_bits_from_runs (TesseraDevice     *device,
                        TesseraRect        rect,
                        const TesseraRect *area,
                        const Run         *runs,
                        gsize              n_runs)
{
  TesseraPlane *self  = tessera_bits_new (device, rect, TRUE);
  guint64      *words = tessera_buffer_fetch (self);
  gint          left = rect.x - area->x, top = rect.y - area->y;

  for (const Run *run = runs; words && run < runs + n_runs; run++)
    for (gint x = run->left - left, n; x < run->right - left; x += n)
      {
        n = MIN (WORD_BITS - x % WORD_BITS, run->right - left - x);
        words[(gsize) (run->y - top) * WORDS_IN_ROW (self->width) + x / WORD_BITS]
            |= G_MAXUINT64 >> (WORD_BITS - n) << x % WORD_BITS;
      }
  tessera_buffer_upload (self, self->size);
  return self;
}

TesseraPlane *
tessera_bits_from_labels (TesseraDevice *device, const TesseraLabels *labels)
{
  return tessera_bits_from_runs (device, labels->area, &labels->area, labels->runs + 1,
                                 labels->end - 1);
}

static void
pack_strip (TesseraStrip *strip, gpointer args)
{
  strip->launch.domain.items
      = strip->rect.height
        * TESSERA_DIVIDE_UP (strip->rect.width, ((PackArgs *) args)->words_each * WORD_BITS);
  tessera_device_launch (strip->device, &strip->launch);
}

TesseraPlane *
tessera_bits_read (const TesseraSource *source, gdouble share, GError **error)
{
  TesseraPlane *bits  = tessera_bits_new (source->device, source->area, FALSE);
  gint          words = WORDS_IN_ROW (bits->width);
  PackArgs      args  = { bits->x, bits->y, words, source->device->tuning.gpu_shape ? 1 : words };
  TesseraPass   pass  = { &tessera_kernel_label_pack, &args, { [BUFFER_A] = bits },
                          .compute = pack_strip,      &args, .alignment = WORD_BITS };

  return tessera_source_read (source, &pass, share, error) ? bits : NULL;
}

gint
tessera_runs_each (const TesseraDevice *device)
{
  return device->tuning.gpu_shape ? 2 : 256;
}

TesseraBuffer *
tessera_count_entries (TesseraDevice *device,
                       TesseraLaunch *launch,
                       guint32       *length,
                       GError       **error)
{
  gsize          items = launch->domain.items;
  TesseraBuffer *buffer
      = tessera_buffer_new (device, sizeof (guint32) * (items + 1), TESSERA_BUFFER_SHARED);
  guint64  sum = 1;
  guint32 *starts;

  launch->buffers[BUFFER_STARTS] = buffer;
  tessera_device_launch (device, launch);
  starts = tessera_buffer_download (buffer, sizeof (guint32) * items);
  for (gsize i = 0; i < items; i++)
    {
      guint32 own = starts[i];

      starts[i] = (guint32) sum;
      sum += own;
    }
  *length = starts[items] = (guint32) sum;
  tessera_buffer_upload (buffer, buffer->size);
  if (tessera_device_check (device, error) && sum > LONGEST_LIST)
    tessera_fail (
        error,
        _ ("The picture has too many small details: %.0f runs of pixels, and the limit is %d. Smooth it, or use only a part of it."),
        (gdouble) sum - 1, LONGEST_LIST);
  return device->error || sum > LONGEST_LIST ? NULL : buffer;
}

static gboolean
list (TesseraRuns *self, const TesseraPlane *bits, gboolean background, GError **error)
{
  TesseraDevice *device = bits->device;
  LabelArgs      args   = { FALSE, bits->width, bits->height, background };
  TesseraLaunch  launch = { &tessera_kernel_label_list, .domain.items = args.height, &args,
                            .buffers[BUFFER_BITS] = bits };

  self->bits   = bits;
  self->firsts = tessera_count_entries (device, &launch, &self->end, error);
  if (! self->firsts)
    return FALSE;
  launch.buffers[BUFFER_LIST] = self->runs
      = tessera_buffer_new (device, sizeof (Run) * self->end, TESSERA_BUFFER_SHARED);
  launch.buffers[BUFFER_PARENTS] = self->parents
      = tessera_buffer_new (device, sizeof (guint32) * self->end, TESSERA_BUFFER_SHARED);
  /* The outside is its own parent too. */
  *(guint32 *) self->parents->host = 0;
  tessera_buffer_upload (self->parents, sizeof (guint32));
  args.lists = TRUE;
  tessera_device_launch (device, &launch);
  return TRUE;
}

/* The runs of a background are joined in order to fill the holes. */
static void
join (const TesseraRuns *self, gboolean background, gboolean diagonal)
{
  TesseraDevice *device = self->bits->device;
  LabelArgs      args   = { FALSE,    self->bits->width, self->bits->height,        background,
                            diagonal, (gint) self->end,  tessera_runs_each (device) };
  TesseraLaunch  launch = { &tessera_kernel_label_link,
                            .domain.items = TESSERA_DIVIDE_UP (args.runs - 1, args.runs_each),
                            &args,
                            { [BUFFER_BITS]    = self->bits,
                              [BUFFER_FIRSTS]  = self->firsts,
                              [BUFFER_RUNS]    = self->runs,
                              [BUFFER_PARENTS] = self->parents } };

  tessera_device_launch (device, &launch);
  launch.kernel       = &tessera_kernel_label_fill;
  launch.domain.items = args.height;
  if (background)
    tessera_device_launch (device, &launch);
}

gboolean
tessera_bits_fill_holes (const TesseraPlane *bits, GError **error)
{
  guint64     first = bits->device->n_made;
  TesseraRuns background;

  if (! list (&background, bits, TRUE, error))
    return FALSE;
  join (&background, TRUE, FALSE);
  tessera_device_free_buffers (bits->device, first);
  return TRUE;
}

gboolean
tessera_runs_list (TesseraRuns *self, const TesseraPlane *bits, GError **error)
{
  return list (self, bits, FALSE, error);
}

void
tessera_runs_join (const TesseraRuns *self, gboolean diagonal)
{
  join (self, FALSE, diagonal);
}

gboolean
tessera_runs_fetch (TesseraRuns *self, TesseraLabels *labels, GError **error)
{
  tessera_buffer_fetch (self->runs);
  tessera_buffer_fetch (self->parents);
  *labels        = (TesseraLabels){ tessera_plane_get_rect (self->bits), .end = self->end };
  labels->runs   = tessera_buffer_keep (self->runs, &labels->allocations[0]);
  labels->firsts = tessera_buffer_keep (self->firsts, &labels->allocations[1]);
  labels->labels = tessera_buffer_keep (self->parents, &labels->allocations[2]);
  return tessera_device_check (self->bits->device, error);
}

gboolean
tessera_bits_join (const TesseraPlane *bits,
                   gboolean            diagonal,
                   TesseraLabels      *labels,
                   GError            **error)
{
  TesseraRuns runs;

  if (! tessera_runs_list (&runs, bits, error))
    return FALSE;
  tessera_runs_join (&runs, diagonal);
  return tessera_runs_fetch (&runs, labels, error);
}

gboolean
tessera_runs_read (const TesseraSource *source,
                   gdouble              share,
                   TesseraLabels       *labels,
                   GError             **error)
{
  g_autoptr (TesseraPlane) bits = tessera_bits_read (source, share, error);
  TesseraRuns              runs;

  return bits && tessera_runs_list (&runs, bits, error)
         && tessera_runs_fetch (&runs, labels, error);
}
