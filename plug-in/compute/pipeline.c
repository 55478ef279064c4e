#include "compute/pipeline.h"

#include <string.h>

/* One band each being read, computed and written. */
#define N_SLOTS 3

/* Narrow areas get taller bands, up to about this many pixels. */
#define LEAST_BAND_PIXELS (1 << 19)

typedef struct
{
  TesseraRect    rect;
  TesseraBuffer *buffers[BUFFER_OUT + 1];
  GError        *error;
} Slot;

typedef struct
{
  const TesseraPass *pass;
  TesseraDevice     *device;
  gint               band_width, band_height;
  View               views[BUFFER_OUT + 1];
  Slot               slots[N_SLOTS];
  TesseraBuffer     *scratch[TESSERA_N_SCRATCH];
  GAsyncQueue       *read, *computed;
  gint               stopped;
} Pipeline;

gboolean
tessera_progress_report (const TesseraProgress *progress, gdouble fraction, GError **error)
{
  if (! progress->func
      || progress->func (progress->start + fraction * progress->share, progress->data))
    return TRUE;
  return tessera_fail_cancelled (error);
}

static gint
margin_left (const TesseraPass *pass)
{
  return TESSERA_ROUND_UP (pass->halo, ROW_MARGIN);
}

/* The most that is read for a band of this size, but for its halo. */
static TesseraRect
window_size (const TesseraPass *pass, gint width, gint height)
{
  TesseraRect rect = { pass->area.x, pass->area.y, MIN (width, pass->area.width),
                       MIN (height, pass->area.height) };

  if (! pass->window)
    return rect;
  /* Other bands round their two ends differently. */
  rect = pass->window (&rect, pass->data);
  rect.width += 2;
  rect.height += 2;
  return rect;
}

/* No buffer of a band of this size is larger. */
static gdouble
largest_buffer (const Pipeline *self, gint width, gint height)
{
  const TesseraPass *pass   = self->pass;
  gdouble            bytes  = MAX (pass->scratch_bytes, 1);
  TesseraRect        window = window_size (pass, width, height);
  gint               run    = MAX (tessera_device_run (self->device, 8), ROW_MARGIN);

  for (gint i = 0; i <= BUFFER_OUT; i++)
    if (pass->surfaces[i])
      bytes = MAX (bytes, (gdouble) tessera_format_bytes (pass->surfaces[i]->format));
  width  = MAX (width, window.width);
  width  = TESSERA_ROUND_UP (margin_left (pass) + width + pass->halo + pass->reach, run);
  height = MAX (height, window.height) + 2 * pass->halo + pass->reach;
  return bytes * ((gdouble) width * height + run + 2 * ROW_MARGIN);
}

/* About half, and whole tiles where that is still possible. */
static gint
halve (gint length, gint tile, gint grain)
{
  gint half = length > tile ? TESSERA_ROUND_UP (length / 2, tile) : length / 2;

  return MAX (half / grain * grain, grain);
}

static void
choose_band_size (Pipeline *self)
{
  const TesseraPass   *pass   = self->pass;
  const TesseraTuning *tuning = &self->device->tuning;
  gint                 grain  = MAX (pass->grain, 1);
  gint                 tile   = tuning->band_rows;
  /* Halos are read and computed twice, so they should be a small part. */
  gint rows
      = MAX (4 * (pass->halo + pass->reach), LEAST_BAND_PIXELS / MAX (pass->area.width, CPU_RUN));
  gint width = pass->area.width;
  gint height
      = MIN (TESSERA_ROUND_UP (TESSERA_ROUND_UP (MAX (rows, 1), tile), grain), pass->area.height);
  gdouble budget = MAX ((gdouble) tuning->band_bytes, 2 * largest_buffer (self, grain, grain));

  budget = MIN (budget, (gdouble) self->device->max_buffer);
  /* What still does not fit is reported when its buffer is made. */
  while ((largest_buffer (self, width, height) > budget
          || (pass->most_pixels > 0 && (gdouble) width * height > pass->most_pixels))
         && MAX (width, height) > grain)
    if (height <= grain || width > MAX (height, grain))
      width = halve (width, tile, grain);
    else
      height = halve (height, tile, grain);
  self->band_width  = width;
  self->band_height = height;
}

/* The bytes of a buffer that a band of this height uses. */
static gsize
used_bytes (const Pipeline *self, gint which, gint height)
{
  const TesseraPass *pass = self->pass;
  gsize              size;

  if (which != BUFFER_OUT)
    height = window_size (pass, 1, height).height;
  size = (gsize) self->views[which].stride * height;
  if (which != BUFFER_IN || ! pass->surfaces[BUFFER_IN])
    return size;
  /* The source's rows are packed, so the last run may read into this tail. */
  return size + (gsize) self->views[which].stride * (2 * pass->halo + pass->reach)
         + (tessera_device_run (self->device, 8) + ROW_MARGIN)
               * tessera_format_bytes (pass->surfaces[which]->format);
}

static void
make_buffers (Pipeline *self, gint n_slots)
{
  const TesseraPass *pass = self->pass;

  for (gint i = 0; i <= BUFFER_OUT; i++)
    if (pass->surfaces[i])
      {
        gint  bytes = (gint) tessera_format_bytes (pass->surfaces[i]->format);
        View *view  = &self->views[i];
        gint  width
            = i == BUFFER_OUT ? self->band_width : window_size (pass, self->band_width, 1).width;

        if (i == BUFFER_IN)
          {
            view->stride = TESSERA_ROUND_UP (margin_left (pass) + width + pass->halo + pass->reach,
                                             ROW_MARGIN)
                           * bytes;
            view->origin = pass->halo * view->stride + margin_left (pass) * bytes;
          }
        else
          view->stride
              = TESSERA_ROUND_UP (width, MAX (tessera_device_run (self->device, 8), ROW_MARGIN))
                * bytes;
        for (gint s = 0; s < n_slots; s++)
          self->slots[s].buffers[i]
              = tessera_buffer_new (self->device, used_bytes (self, i, self->band_height));
      }
}

static void
read_band (const Pipeline *self, Slot *slot)
{
  const TesseraPass *pass  = self->pass;
  TesseraRect        inner = pass->window ? pass->window (&slot->rect, pass->data) : slot->rect;

  for (gint i = 0; i < BUFFER_OUT; i++)
    if (pass->surfaces[i])
      {
        gint        halo  = i == BUFFER_IN ? pass->halo : 0;
        gint        extra = i == BUFFER_IN ? 2 * halo + pass->reach : 0;
        TesseraRect rect
            = { inner.x - halo, inner.y - halo, inner.width + extra, inner.height + extra };
        gsize start
            = self->views[i].origin
              - halo * (self->views[i].stride + tessera_format_bytes (pass->surfaces[i]->format));

        tessera_surface_read_extended (pass->surfaces[i], &rect, pass->border,
                                       slot->buffers[i]->host + start, self->views[i].stride);
      }
}

static void
compute_band (Pipeline *self, Slot *slot)
{
  const TesseraPass *pass  = self->pass;
  TesseraBand        band  = { .device = self->device, .scratch = self->scratch };
  Frame             *frame = &band.launch.frame;

  band.launch.depth    = pass->depth;
  frame->x             = slot->rect.x;
  frame->y             = slot->rect.y;
  frame->width         = slot->rect.width;
  frame->height        = slot->rect.height;
  frame->source_width  = pass->source_width;
  frame->source_height = pass->source_height;
  if (pass->surfaces[BUFFER_IN])
    frame->layout.channels = pass->surfaces[BUFFER_IN]->format.channels;
  if (pass->surfaces[BUFFER_OUT])
    frame->layout.out_channels = pass->surfaces[BUFFER_OUT]->format.channels;
  if (pass->surfaces[BUFFER_MASK])
    frame->layout.mask = pass->cover ? MASK_COVERS : MASK_SELECTS;
  memcpy (frame->views, self->views, sizeof self->views);
  memcpy (band.launch.buffers, slot->buffers, sizeof slot->buffers);

  for (gint i = 0; i < BUFFER_OUT; i++)
    if (slot->buffers[i])
      tessera_buffer_upload (slot->buffers[i], used_bytes (self, i, frame->height));
  if (! pass->compute (&band, pass->data, &slot->error))
    return;
  if (slot->buffers[BUFFER_OUT])
    tessera_buffer_download (slot->buffers[BUFFER_OUT],
                             used_bytes (self, BUFFER_OUT, frame->height));
  else
    tessera_device_finish (self->device); /* before the slot is read into again */
  tessera_device_check (self->device, &slot->error);
}

static gpointer
compute_bands (gpointer data)
{
  Pipeline *self = data;
  gpointer  slot;

  while ((slot = g_async_queue_pop (self->read)) != self)
    {
      if (! g_atomic_int_get (&self->stopped))
        compute_band (self, slot);
      g_async_queue_push (self->computed, slot);
    }
  return NULL;
}

static gboolean
write_band (const Pipeline *self, Slot *slot, GError **error)
{
  const TesseraSurface *result = self->pass->surfaces[BUFFER_OUT];

  if (slot->error)
    {
      g_propagate_error (error, g_steal_pointer (&slot->error));
      return FALSE;
    }
  if (result)
    result->write (result, &slot->rect, slot->buffers[BUFFER_OUT]->host,
                   self->views[BUFFER_OUT].stride);
  return TRUE;
}

static TesseraRect
band_rect (const Pipeline *self, gint64 index)
{
  const TesseraRect *area   = &self->pass->area;
  gint               across = TESSERA_DIVIDE_UP (area->width, self->band_width);
  gint               x      = (gint) (index % across) * self->band_width;
  gint               y      = (gint) (index / across) * self->band_height;

  return (TesseraRect){ area->x + x, area->y + y, MIN (self->band_width, area->width - x),
                        MIN (self->band_height, area->height - y) };
}

/* The calling thread reads and writes, since libgimp allows no other to. */
static gboolean
run_bands (Pipeline *self, gint64 n_bands, const TesseraProgress *progress, GError **error)
{
  gint64 started = 0;

  for (gint64 done = 0; done < n_bands; done++)
    {
      for (; started < MIN (done + N_SLOTS, n_bands); started++)
        {
          Slot *slot = &self->slots[started % N_SLOTS];

          slot->rect = band_rect (self, started);
          read_band (self, slot);
          if (n_bands == 1)
            compute_band (self, slot);
          g_async_queue_push (n_bands == 1 ? self->computed : self->read, slot);
        }
      if (! write_band (self, g_async_queue_pop (self->computed), error)
          || ! tessera_progress_report (progress, (gdouble) (done + 1) / (gdouble) n_bands, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_pass_run (const TesseraPass     *pass,
                  TesseraDevice         *device,
                  const TesseraProgress *progress,
                  GError               **error)
{
  g_autoptr (GAsyncQueue) read     = g_async_queue_new ();
  g_autoptr (GAsyncQueue) computed = g_async_queue_new ();
  Pipeline self   = { .pass = pass, .device = device, .read = read, .computed = computed };
  GThread *thread = NULL;
  gint64   n_bands;
  gboolean success;

  choose_band_size (&self);
  n_bands = (gint64) TESSERA_DIVIDE_UP (pass->area.width, self.band_width)
            * TESSERA_DIVIDE_UP (pass->area.height, self.band_height);
  make_buffers (&self, (gint) MIN (n_bands, N_SLOTS));
  success = tessera_device_check (device, error);

  if (success && n_bands > 1)
    thread = g_thread_new ("tessera-bands", compute_bands, &self);
  success = success && run_bands (&self, n_bands, progress, error);
  if (thread)
    {
      g_atomic_int_set (&self.stopped, TRUE);
      g_async_queue_push (read, &self);
      g_thread_join (thread);
    }

  for (gint s = 0; s < N_SLOTS; s++)
    {
      g_clear_error (&self.slots[s].error);
      for (gint i = 0; i <= BUFFER_OUT; i++)
        tessera_buffer_free (self.slots[s].buffers[i]);
    }
  for (gint i = 0; i < TESSERA_N_SCRATCH; i++)
    tessera_buffer_free (self.scratch[i]);
  return success;
}

TesseraBuffer *
tessera_band_scratch (TesseraBand *band, gint index, gsize size)
{
  TesseraBuffer **buffer = &band->scratch[index];

  if (*buffer && (*buffer)->size >= size)
    return *buffer;
  tessera_buffer_free (*buffer);
  *buffer = index == 0 ? tessera_buffer_new (band->device, size)
                       : tessera_buffer_new_scratch (band->device, size);
  return *buffer;
}

void
tessera_band_tally (TesseraBand *band, TesseraLaunch *launch, TesseraTotals *totals)
{
  const Tally *tallies;
  gsize        groups;

  tessera_device_cut_spans (band->device, launch);
  groups = TESSERA_DIVIDE_UP (launch->frame.items, band->device->tuning.group);
  launch->buffers[BUFFER_TALLY] = tessera_band_scratch (band, 0, groups * sizeof (Tally));
  tessera_device_launch (band->device, launch);
  tallies = tessera_buffer_download (launch->buffers[BUFFER_TALLY], groups * sizeof (Tally));

  for (gsize g = 0; g < groups; g++)
    {
      totals->most = MAX (totals->most, tallies[g].most);
      for (gint k = 0; k < 3; k++)
        totals->sums[k] += totals->real ? tessera_bits_to_float (tallies[g].sums[k])
                                        : (long double) tallies[g].sums[k];
    }
}
