#include <string.h>

#include "compute/backend.h"

/* A spare counts for this much more than it holds, which bounds the number of tiny ones. */
#define LEAST_COST 65536

static void
destroy (TesseraBuffer *self)
{
  if (self->device->backend->release)
    self->device->backend->release (self);
  g_free (self->allocation);
  g_free (self);
}

/* Whether kernels or transfers may still be using what the host would write to. */
static gboolean
is_busy (const TesseraBuffer *spare)
{
  return spare->host && spare->device->backend->finish && spare->n_waits == spare->device->n_waits;
}

/* Memory that has been used before is quicker, since the system need not hand its pages over.  But
 * a small new buffer costs less than a wait, in which the device would run out of work.
 */
static TesseraBuffer *
take_spare (TesseraDevice *device, gsize size, TesseraBufferKind kind)
{
  TesseraBuffer *best = NULL;

  for (const GList *each = device->spares.head; each; each = each->next)
    {
      TesseraBuffer *spare = each->data;

      if (spare->kind == kind && spare->capacity >= size && spare->capacity / 2 <= size
          && (size > LEAST_COST || ! is_busy (spare))
          && (! best || spare->capacity < best->capacity))
        best = spare;
    }
  g_queue_remove (&device->spares, best);
  if (best && is_busy (best) && ! device->error)
    device->backend->finish (device);
  return best;
}

static TesseraBuffer *
make (TesseraBuffer wanted, gboolean zeroed)
{
  TesseraDevice *device = wanted.device;
  TesseraBuffer *self;

  if (wanted.kind != TESSERA_BUFFER_HOST && wanted.size > device->max_buffer && ! device->error)
    tessera_fail_with (
        &device->error, TESSERA_ERROR_DEVICE,
        _ ("This job needs a buffer of %llu bytes, and %s allows %llu (see TESSERA_MAX_BUFFER)."),
        (unsigned long long) wanted.size, device->name, (unsigned long long) device->max_buffer);
  wanted.capacity = MAX (wanted.size, 1);
  self            = take_spare (device, wanted.capacity, wanted.kind);
  if (self && zeroed)
    memset (self->host, 0, wanted.size);
  if (! self)
    device->backend->allocate (self = g_memdup2 (&wanted, sizeof wanted));
  self->size   = wanted.size;
  self->stride = 0;
  self->serial = device->n_made++;
  g_queue_push_head (&device->buffers, self);
  /* Even on a failed device, its caller writes to it before it checks for an error. */
  if (self->kind == TESSERA_BUFFER_SHARED && ! self->host)
    g_error ("cannot allocate %" G_GSIZE_FORMAT " bytes", self->size);
  return self;
}

TesseraBuffer *
tessera_buffer_new (TesseraDevice *device, gsize size, TesseraBufferKind kind)
{
  return make ((TesseraBuffer){ device, kind, size }, FALSE);
}

TesseraBuffer *
tessera_buffer_new_from (TesseraDevice *device, gconstpointer data, gsize size)
{
  TesseraBuffer *self = make ((TesseraBuffer){ device, TESSERA_BUFFER_SHARED, size }, ! data);

  if (data)
    memcpy (self->host, data, size);
  tessera_buffer_upload (self, size);
  return self;
}

/* A graphics card's own memory has a budget of its own, since the host's takes longer to get. */
static void
drop_spares (TesseraDevice *device)
{
  gboolean is_card = tessera_device_is_card (device);
  gsize    on_host = 0, on_card = 0;

  for (GList *each = device->spares.head, *next; each && ! device->keeps_spares; each = next)
    {
      TesseraBuffer *spare = each->data;
      gsize         *bytes = is_card && spare->kind == TESSERA_BUFFER_SCRATCH ? &on_card : &on_host;

      next = each->next;
      *bytes += spare->capacity + LEAST_COST;
      if (*bytes > device->tuning.spare_bytes)
        {
          g_queue_delete_link (&device->spares, each);
          destroy (spare);
        }
    }
}

void
tessera_buffer_free (TesseraBuffer *self)
{
  TesseraDevice *device = self ? self->device : NULL;

  if (! self)
    return;
  g_queue_remove (&device->buffers, self);
  self->n_waits = device->n_waits;
  if (device->error || self->kind == TESSERA_BUFFER_PART
      || (self->kind != TESSERA_BUFFER_SCRATCH && ! self->host)
      || (! device->keeps_spares && self->capacity > device->tuning.spare_bytes))
    destroy (self);
  else
    g_queue_push_head (&device->spares, self);
  drop_spares (device);
}

void
tessera_device_free_buffers (TesseraDevice *device, guint64 first)
{
  while (device->buffers.head && ((TesseraBuffer *) device->buffers.head->data)->serial >= first)
    tessera_buffer_free (device->buffers.head->data);
  drop_spares (device);
}

void
tessera_buffer_replace (TesseraBuffer **place, TesseraBuffer *next)
{
  tessera_buffer_free (*place);
  *place = next;
}

void
tessera_buffer_reserve (TesseraBuffer   **place,
                        TesseraDevice    *device,
                        gsize             size,
                        TesseraBufferKind kind)
{
  if (*place && (*place)->size >= size)
    return;
  tessera_buffer_free (*place);
  *place = tessera_buffer_new (device, size, kind);
}

void
tessera_buffer_upload (const TesseraBuffer *self, gsize size)
{
  if (self->device->backend->transfer && ! self->device->error && size > 0)
    self->device->backend->transfer (self, size, TRUE);
}

gpointer
tessera_buffer_download (const TesseraBuffer *self, gsize size)
{
  if (self->device->backend->transfer && ! self->device->error && size > 0)
    self->device->backend->transfer (self, size, FALSE);
  return self->host;
}

gpointer
tessera_buffer_fetch (const TesseraBuffer *self)
{
  return tessera_buffer_download (self, self->size);
}

gpointer
tessera_buffer_keep (TesseraBuffer *self, gpointer *allocation)
{
  *allocation = g_steal_pointer (&self->allocation);
  return *allocation ? g_steal_pointer (&self->host)
                     : (*allocation = g_memdup2 (self->host, self->size));
}

TesseraBitmap *
tessera_bitmap_new_for (TesseraDevice     *device,
                        const TesseraRect *bounds,
                        TesseraFormat      format,
                        gint               alignment,
                        GError           **error)
{
  gsize stride
      = TESSERA_ROUND_UP ((gsize) bounds->width, alignment) * tessera_format_bytes (format);
  TesseraBuffer *whole
      = make ((TesseraBuffer){ device, TESSERA_BUFFER_HOST, stride * bounds->height }, TRUE);

  return tessera_bitmap_adopt (
      &(TesseraBitmap){
          { *bounds, format }, whole->host, stride, whole, (GDestroyNotify) tessera_buffer_free },
      error);
}

TesseraBuffer *
tessera_buffer_new_part (const TesseraBitmap *bitmap, gsize start, gsize size)
{
  const TesseraBuffer *whole = bitmap->allocation;
  TesseraBuffer       *self  = make ((TesseraBuffer){ whole->device, TESSERA_BUFFER_PART, size,
                                                      whole->host + start, .whole = whole },
                                     FALSE);

  tessera_buffer_upload (self, size);
  return self;
}
