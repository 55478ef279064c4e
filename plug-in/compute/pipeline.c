#include "compute/pipeline.h"

#include <string.h>

#include "base/threads.h"
#include "compute/cut.h"

/* One strip each being read, computed and written. */
#define N_SLOTS 3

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
  TesseraCut         cut;
  Slot               slots[N_SLOTS];
  TesseraBuffer     *scratch[TESSERA_N_SCRATCH];
  GAsyncQueue       *read, *computed;
  GThread           *thread; /* computes, unless the caller does that too */
  gint               stopped;
} Pipeline;

static void
make_buffers (Pipeline *self)
{
  for (gint s = 0; s < MIN (self->cut.n_strips, N_SLOTS); s++)
    for (gint i = 0; i <= BUFFER_OUT; i++)
      if (self->pass->surfaces[i])
        self->slots[s].buffers[i] = tessera_buffer_new (
            self->device, tessera_cut_bytes (&self->cut, i, self->cut.height));
}

static void
read_strip (const Pipeline *self, Slot *slot)
{
  const TesseraPass *pass  = self->pass;
  TesseraRect        inner = pass->window ? pass->window (&slot->rect, pass->data) : slot->rect;

  for (gint i = 0; i < BUFFER_OUT; i++)
    if (pass->surfaces[i])
      {
        gint        halo  = i == BUFFER_IN ? pass->halo : 0;
        gint        extra = i == BUFFER_IN ? 2 * halo + pass->overhang : 0;
        TesseraRect rect
            = { inner.x - halo, inner.y - halo, inner.width + extra, inner.height + extra };
        gsize start = self->cut.views[i].origin
                      - halo
                            * (self->cut.views[i].stride
                               + tessera_format_bytes (pass->surfaces[i]->format));

        tessera_surface_read_extended (pass->surfaces[i], &rect, pass->border,
                                       slot->buffers[i]->host + start, self->cut.views[i].stride);
      }
}

static void
compute_strip (Pipeline *self, Slot *slot)
{
  const TesseraPass *pass   = self->pass;
  TesseraStrip       strip  = { .device = self->device, .scratch = self->scratch };
  Domain            *domain = &strip.launch.domain;

  strip.launch.depth    = pass->depth;
  domain->x             = slot->rect.x;
  domain->y             = slot->rect.y;
  domain->width         = slot->rect.width;
  domain->height        = slot->rect.height;
  domain->source_width  = pass->source_width;
  domain->source_height = pass->source_height;
  if (pass->surfaces[BUFFER_IN])
    domain->layout.channels = pass->surfaces[BUFFER_IN]->format.channels;
  if (pass->surfaces[BUFFER_OUT])
    domain->layout.out_channels = pass->surfaces[BUFFER_OUT]->format.channels;
  if (pass->surfaces[BUFFER_MASK])
    domain->layout.mask = pass->mask_as_alpha ? MASK_AS_ALPHA : MASK_SELECTS;
  memcpy (domain->views, self->cut.views, sizeof self->cut.views);
  memcpy (strip.launch.buffers, slot->buffers, sizeof slot->buffers);

  for (gint i = 0; i < BUFFER_OUT; i++)
    if (slot->buffers[i])
      tessera_buffer_upload (slot->buffers[i], tessera_cut_bytes (&self->cut, i, domain->height));
  if (! pass->compute (&strip, pass->data, &slot->error))
    return;
  if (slot->buffers[BUFFER_OUT])
    tessera_buffer_download (slot->buffers[BUFFER_OUT],
                             tessera_cut_bytes (&self->cut, BUFFER_OUT, domain->height));
  else
    /* The kernels must be done before the slot is filled again. */
    tessera_device_finish (self->device);
  tessera_device_check (self->device, &slot->error);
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
    result->write (result, &slot->rect, slot->buffers[BUFFER_OUT]->host,
                   self->cut.views[BUFFER_OUT].stride);
  return TRUE;
}

/* The calling thread reads and writes, since libgimp allows no other to. */
static gboolean
run_strips (Pipeline *self, const TesseraProgress *progress, GError **error)
{
  gint64 n_strips = self->cut.n_strips, started = 0;

  for (gint64 done = 0; done < n_strips; done++)
    {
      /* A GPU's first strip goes alone, since "auto" may stop a slow one as soon as that is done.
       */
      gint ahead = done == 0 && self->device->kind == TESSERA_DEVICE_GPU ? 1 : N_SLOTS;

      for (; started < MIN (done + ahead, n_strips); started++)
        {
          Slot *slot = &self->slots[started % N_SLOTS];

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

gboolean
tessera_pass_run (const TesseraPass     *pass,
                  TesseraDevice         *device,
                  const TesseraProgress *progress,
                  GError               **error)
{
  g_autoptr (GAsyncQueue) read     = g_async_queue_new ();
  g_autoptr (GAsyncQueue) computed = g_async_queue_new ();
  Pipeline self = { .pass = pass, .device = device, .read = read, .computed = computed };
  gboolean success;

  self.cut = tessera_cut_pass (pass, device);
  make_buffers (&self);
  success = tessera_device_check (device, error);

  if (success && self.cut.n_strips > 1 && tessera_threads_get_limit () > 1)
    self.thread = g_thread_new ("tessera-strips", compute_strips, &self);
  success = success && run_strips (&self, progress, error);
  if (self.thread)
    {
      g_atomic_int_set (&self.stopped, TRUE);
      g_async_queue_push (read, &self);
      g_thread_join (self.thread);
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
tessera_strip_scratch (TesseraStrip *strip, gint index, gsize size)
{
  return tessera_buffer_reserve (&strip->scratch[index], strip->device, size, index > 0);
}

void
tessera_strip_tally (TesseraStrip *strip, TesseraLaunch *launch, TesseraTotals *totals)
{
  const Tally *tallies;
  gsize        groups;

  tessera_device_cut_spans (strip->device, launch);
  groups = TESSERA_DIVIDE_UP (launch->domain.items, strip->device->tuning.group);
  launch->buffers[BUFFER_TALLY] = tessera_strip_scratch (strip, 0, groups * sizeof (Tally));
  tessera_device_launch (strip->device, launch);
  tallies = tessera_buffer_download (launch->buffers[BUFFER_TALLY], groups * sizeof (Tally));

  for (gsize g = 0; g < groups; g++)
    {
      totals->most = MAX (totals->most, tallies[g].most);
      for (gint k = 0; k < 3; k++)
        totals->sums[k] += totals->real ? tessera_bits_to_float (tallies[g].sums[k])
                                        : (long double) tallies[g].sums[k];
    }
}
