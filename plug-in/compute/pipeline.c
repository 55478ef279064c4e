#include "compute/pipeline.h"

#include "base/threads.h"
#include "compute/builtin.h"
#include "compute/cut.h"

/* One strip each being read, computed and written. */
#define N_SLOTS 3

typedef struct
{
  TesseraRect   rect, window;
  TesseraPlane *planes[BUFFER_OUT + 1];
  TesseraPlane  lent; /* the source's own rows, which stand in for its plane if `host` is set */
  GError       *error;
} Slot;

typedef struct
{
  const TesseraPass *pass;
  TesseraDevice     *device;
  TesseraCut         cut;
  Slot               slots[N_SLOTS];
  gint               n_slots; /* that are used */
  GAsyncQueue       *read, *computed;
  GThread           *thread; /* computes, unless the caller does that too */
  gint               stopped;
} Pipeline;

static void
make_planes (Pipeline *self)
{
  for (Slot *slot = self->slots; slot < self->slots + self->n_slots; slot++)
    for (gint i = 0; i <= BUFFER_OUT; i++)
      if (self->pass->surfaces[i])
        {
          slot->planes[i]         = tessera_buffer_new (self->device,
                                                        tessera_cut_bytes (&self->cut, i, self->cut.height),
                                                        TESSERA_BUFFER_SHARED);
          slot->planes[i]->format = self->pass->surfaces[i]->format;
          slot->planes[i]->stride = self->cut.strides[i];
        }
}

/* The built-in path reads a bitmap in place if it needs no halo.  The last rows are copied all the
 * same, since their packets would reach past the bitmap's end.
 */
static guint8 *
lend_rows (const Pipeline *self, const TesseraRect *rect)
{
  const TesseraPass    *pass   = self->pass;
  const TesseraSurface *source = pass->surfaces[BUFFER_IN];

  if (self->device->kind != TESSERA_DEVICE_BUILTIN || ! source || pass->window
      || pass->halo + pass->overhang > 0)
    return NULL;
  return tessera_surface_lend (source, rect, CPU_PACKET + ROW_MARGIN);
}

static void
read_strip (const Pipeline *self, Slot *slot)
{
  const TesseraPass *pass = self->pass;

  slot->window = pass->window ? pass->window (&slot->rect, pass->args) : slot->rect;
  slot->lent   = (TesseraPlane){ self->device, .host = lend_rows (self, &slot->rect), slot->rect.x,
                                 slot->rect.y };
  if (slot->lent.host)
    {
      slot->lent.format = pass->surfaces[BUFFER_IN]->format;
      slot->lent.stride = (gint) ((const TesseraBitmap *) pass->surfaces[BUFFER_IN]->data)->stride;
    }
  for (gint i = 0; i <= BUFFER_OUT; i++)
    if (slot->planes[i] && ! (i == BUFFER_IN && slot->lent.host))
      {
        TesseraPlane *plane = slot->planes[i];
        gint          halo  = i == BUFFER_IN ? pass->halo : 0;
        gint          pad   = TESSERA_ROUND_UP (halo, ROW_MARGIN) - halo;
        TesseraRect   rect
            = tessera_rect_grow (i == BUFFER_OUT ? slot->rect : slot->window, halo, halo);

        rect.width += i == BUFFER_IN ? pass->overhang : 0;
        rect.height += i == BUFFER_IN ? pass->overhang : 0;
        plane->x = rect.x - pad;
        plane->y = rect.y;
        if (i != BUFFER_OUT)
          tessera_surface_read_extended (pass->surfaces[i], &rect, pass->border,
                                         plane->host + pad * tessera_format_bytes (plane->format),
                                         plane->stride);
      }
}

static void
compute_strip (Pipeline *self, Slot *slot)
{
  const TesseraPass   *pass   = self->pass;
  TesseraPlane *const *planes = slot->planes;
  guint64              first  = self->device->n_made;
  Layout               layout = { planes[BUFFER_IN] ? planes[BUFFER_IN]->format.channels : 0,
                    planes[BUFFER_OUT] ? planes[BUFFER_OUT]->format.channels : 0,
                    .mask = ! planes[BUFFER_MASK] ? MASK_NONE
                            : pass->mask_as_alpha ? MASK_AS_ALPHA
                                                  : MASK_SELECTS };
  TesseraStrip strip = { self->device,
                         slot->rect,
                         slot->window,
                         pass->halo,
                         { pass->kernel,
                           pass->depth,
                           { layout, .source_width = pass->source_width, pass->source_height },
                           pass->args },
                         pass->totals };

  tessera_launch_cover (&strip.launch, slot->rect);
  for (gint i = 0; i < N_BUFFERS; i++)
    strip.launch.buffers[i] = i <= BUFFER_OUT && planes[i] ? planes[i] : pass->buffers[i];
  if (slot->lent.host)
    strip.launch.buffers[BUFFER_IN] = &slot->lent;
  for (gint i = 0; i < BUFFER_OUT; i++)
    if (planes[i])
      tessera_buffer_upload (planes[i], tessera_cut_bytes (&self->cut, i, slot->rect.height));
  if (pass->compute)
    pass->compute (&strip, pass->data);
  else
    tessera_strip_launch (&strip);
  if (planes[BUFFER_OUT])
    tessera_buffer_download (planes[BUFFER_OUT],
                             tessera_cut_bytes (&self->cut, BUFFER_OUT, slot->rect.height));
  tessera_device_free_buffers (self->device, first);
  /* The kernels must be done before the slot is filled again. */
  tessera_device_finish (self->device);
  slot->error = strip.error;
  tessera_device_check (self->device, slot->error ? NULL : &slot->error);
}

static gpointer
compute_strips (gpointer data)
{
  Pipeline *self = data;
  gpointer  slot;

  while ((slot = g_async_queue_pop (self->read)) != self)
    {
      if (! g_atomic_int_get (&self->stopped))
        compute_strip (self, slot);
      g_async_queue_push (self->computed, slot);
    }
  return NULL;
}

static gboolean
write_strip (const Pipeline *self, Slot *slot, GError **error)
{
  const TesseraSurface *result = self->pass->surfaces[BUFFER_OUT];

  if (slot->error)
    {
      g_propagate_error (error, g_steal_pointer (&slot->error));
      return FALSE;
    }
  if (result)
    result->write (result, &slot->rect, slot->planes[BUFFER_OUT]->host,
                   self->cut.strides[BUFFER_OUT]);
  return TRUE;
}

/* The calling thread reads and writes, since libgimp allows no other to. */
static gboolean
run_strips (Pipeline *self, const TesseraProgress *progress, GError **error)
{
  gint64 n_strips = self->cut.n_strips, started = 0;
  gint   n_slots = self->n_slots;

  g_assert (n_slots > 0);
  for (gint64 done = 0; done < n_strips; done++)
    {
      /* A GPU's first strip goes alone, since "auto" may stop a slow one as soon as that is done.
       */
      gint ahead = done == 0 && self->device->kind == TESSERA_DEVICE_GPU ? 1 : n_slots;

      for (; started < MIN (done + ahead, n_strips); started++)
        {
          Slot *slot = &self->slots[started % n_slots];

          slot->rect = tessera_cut_strip (&self->cut, started);
          read_strip (self, slot);
          if (! self->thread)
            compute_strip (self, slot);
          g_async_queue_push (self->thread ? self->read : self->computed, slot);
        }
      if (! write_strip (self, g_async_queue_pop (self->computed), error)
          || ! tessera_progress_report (progress, (gdouble) (done + 1) / (gdouble) n_strips, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
run_pass (const TesseraPass     *pass,
          TesseraDevice         *device,
          const TesseraProgress *progress,
          GError               **error)
{
  g_autoptr (GAsyncQueue) read     = g_async_queue_new ();
  g_autoptr (GAsyncQueue) computed = g_async_queue_new ();
  Pipeline self     = { .pass = pass, .device = device, .read = read, .computed = computed };
  guint64  first    = device->n_made;
  gboolean is_alone = (device->kind == TESSERA_DEVICE_BUILTIN
                           ? MIN (device->units, tessera_threads_count_available ())
                           : tessera_threads_get_limit ())
                      == 1;
  gboolean success;

  device->keeps_spares = TRUE;
  self.cut             = tessera_cut_pass (pass, device, is_alone);
  self.n_slots         = is_alone ? 1 : (gint) CLAMP (self.cut.n_strips, 1, N_SLOTS);
  make_planes (&self);
  success = tessera_device_check (device, error);

  if (success && self.n_slots > 1)
    self.thread = g_thread_new ("tessera-strips", compute_strips, &self);
  success = success && run_strips (&self, progress, error);
  if (self.thread)
    {
      g_atomic_int_set (&self.stopped, TRUE);
      g_async_queue_push (read, &self);
      g_thread_join (self.thread);
    }

  for (gint s = 0; s < N_SLOTS; s++)
    g_clear_error (&self.slots[s].error);
  device->keeps_spares = FALSE;
  tessera_device_free_buffers (device, first);
  return success;
}

gboolean
tessera_pass_run (const TesseraPass     *pass,
                  TesseraDevice         *device,
                  const TesseraProgress *progress,
                  GError               **error)
{
  g_autoptr (TesseraDevice) host
      = pass->on_host && device->kind != TESSERA_DEVICE_BUILTIN ? tessera_builtin_new () : NULL;

  return run_pass (pass, host ? host : device, progress, error);
}

void
tessera_strip_launch (TesseraStrip *strip)
{
  TesseraLaunch             launch  = strip->launch;
  TesseraTotals            *totals  = strip->totals;
  g_autoptr (TesseraBuffer) tallies = NULL;

  tessera_device_cut_spans (strip->device, &launch, G_MAXINT);
  if (totals)
    launch.buffers[BUFFER_TALLY] = tallies = tessera_buffer_new (
        strip->device,
        sizeof (Tally) * TESSERA_DIVIDE_UP (launch.domain.items, strip->device->tuning.group),
        totals->is_unread ? TESSERA_BUFFER_SCRATCH : TESSERA_BUFFER_SHARED);
  tessera_device_launch (strip->device, &launch);
  if (! totals || totals->is_unread)
    return;
  for (const Tally *tally = tessera_buffer_fetch (tallies);
       (const guint8 *) tally < tallies->host + tallies->size; tally++)
    {
      totals->most = MAX (totals->most, tally->most);
      for (gint k = 0; k < 3; k++)
        if (totals->real)
          totals->reals[k] += tessera_bits_to_float (tally->sums[k]);
        else
          totals->sums[k] += tally->sums[k];
    }
}
