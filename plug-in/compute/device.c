#include <string.h>

#include "compute/backend.h"

void
tessera_device_tune (TesseraDevice *device)
{
  TesseraTuning *tuning = &device->tuning;

  tuning->gpu_shape = device->kind > TESSERA_DEVICE_CPU;
  tuning->group     = 1;
  tuning->rows      = tuning->gpu_shape ? 18 : 32;
  /* GIMP sends whole tiles, which are this high. */
  tuning->strip_rows  = 128;
  tuning->strip_bytes = (gsize) 16 << 20;
  while (tuning->gpu_shape && tuning->group * 2 <= MIN (device->max_group, 128))
    tuning->group *= 2;
}

gboolean
tessera_device_check (TesseraDevice *device, GError **error)
{
  if (device->error)
    g_propagate_error (error, g_error_copy (device->error));
  return ! device->error;
}

gboolean
tessera_device_open (TesseraDevice *device, GError **error)
{
  if (! device->error)
    device->backend->open (device);
  return tessera_device_check (device, error);
}

void
tessera_device_free (TesseraDevice *device)
{
  if (! device)
    return;
  device->backend->close (device);
  g_clear_error (&device->error);
  g_free (device->name);
  g_free (device->driver);
  g_free (device->unusable);
  g_free (device);
}

gint
tessera_device_packet_length (const TesseraDevice *device, gint depth)
{
  return device->tuning.gpu_shape ? GPU_PACKET (depth) : CPU_PACKET;
}

void
tessera_device_vouch (TesseraDevice *device)
{
  if (device->backend->vouch && ! device->error)
    device->backend->vouch (device);
}

void
tessera_device_finish (TesseraDevice *device)
{
  if (device->backend->finish && ! device->error)
    device->backend->finish (device);
}

void
tessera_device_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  TesseraLaunch actual = *launch;
  gdouble       seconds;

  if (device->error || launch->domain.items == 0)
    return;
  if (! launch->kernel->has_pixels)
    {
      actual.depth         = 8;
      actual.domain.layout = (Layout){ 0 };
    }

  seconds = device->backend->launch (device, &actual);
  if (device->timer)
    device->timer (launch->kernel->name, seconds, device->timer_data);
}

void
tessera_device_cut_spans (const TesseraDevice *device, TesseraLaunch *launch)
{
  Domain *domain = &launch->domain;
  gint    packet
      = tessera_device_packet_length (device, launch->kernel->has_pixels ? launch->depth : 8);

  domain->rows  = device->tuning.rows;
  domain->items = TESSERA_DIVIDE_UP (domain->width, packet)
                  * TESSERA_DIVIDE_UP (domain->height, domain->rows);
}

void
tessera_launch_limit_rows (TesseraLaunch *launch, gint rows)
{
  Domain *domain = &launch->domain;

  domain->items /= TESSERA_DIVIDE_UP (domain->height, domain->rows);
  domain->rows = MIN (domain->rows, rows);
  domain->items *= TESSERA_DIVIDE_UP (domain->height, domain->rows);
}

void
tessera_device_launch_spans (TesseraDevice *device, TesseraLaunch *launch)
{
  tessera_device_cut_spans (device, launch);
  tessera_device_launch (device, launch);
}

static void
allocate_host (TesseraBuffer *buffer)
{
  buffer->host = tessera_try_allocate (buffer->size, &buffer->allocation);
  if (! buffer->host)
    g_error ("cannot allocate %" G_GSIZE_FORMAT " bytes", buffer->size);
}

static TesseraBuffer *
buffer_new (TesseraDevice *device, gpointer host, gsize size, gboolean scratch)
{
  TesseraBuffer *buffer  = g_new0 (TesseraBuffer, 1);
  gboolean       on_host = device->kind <= TESSERA_DEVICE_CPU;

  buffer->device = device;
  buffer->size   = size;
  buffer->host   = host;
  if (size > device->max_buffer && ! device->error)
    tessera_fail (
        &device->error, TESSERA_ERROR_DEVICE,
        _ ("This job needs a buffer of %lu bytes, and %s allows %lu (see TESSERA_MAX_BUFFER)."),
        (gulong) size, device->name, (gulong) device->max_buffer);

  if ((on_host || (device->shares_memory && ! scratch)) && ! host)
    allocate_host (buffer);
  if (device->backend->allocate && ! device->error)
    device->backend->allocate (buffer, ! buffer->host && ! scratch);
  /* A buffer needs host memory even on a failed device, since its caller writes to it before it
   * checks for an error.
   */
  if (! buffer->host && ! scratch)
    allocate_host (buffer);
  return buffer;
}

TesseraBuffer *
tessera_buffer_new (TesseraDevice *device, gsize size)
{
  return buffer_new (device, NULL, size, FALSE);
}

TesseraBuffer *
tessera_buffer_new_scratch (TesseraDevice *device, gsize size)
{
  return buffer_new (device, NULL, size, TRUE);
}

TesseraBuffer *
tessera_buffer_new_from (TesseraDevice *device, gconstpointer data, gsize size)
{
  TesseraBuffer *buffer = tessera_buffer_new (device, size);

  memcpy (buffer->host, data, size);
  tessera_buffer_upload (buffer, size);
  return buffer;
}

TesseraBuffer *
tessera_buffer_wrap (TesseraDevice *device, gpointer host, gsize size)
{
  TesseraBuffer *buffer = buffer_new (device, host, size, FALSE);

  tessera_buffer_upload (buffer, size);
  return buffer;
}

void
tessera_buffer_free (TesseraBuffer *buffer)
{
  if (! buffer)
    return;
  if (buffer->device->backend->release)
    buffer->device->backend->release (buffer);
  if (! buffer->device->is_lost)
    g_free (buffer->allocation);
  g_free (buffer);
}

TesseraBuffer *
tessera_buffer_reserve (TesseraBuffer **buffer, TesseraDevice *device, gsize size, gboolean scratch)
{
  if (*buffer && (*buffer)->size >= size)
    return *buffer;
  tessera_buffer_free (*buffer);
  *buffer = buffer_new (device, NULL, size, scratch);
  return *buffer;
}

static void
transfer (TesseraBuffer *buffer, gsize size, gboolean upload)
{
  if (buffer->device->backend->transfer && ! buffer->device->error && size > 0)
    buffer->device->backend->transfer (buffer, size, upload);
}

void
tessera_buffer_upload (TesseraBuffer *buffer, gsize size)
{
  transfer (buffer, size, TRUE);
}

gpointer
tessera_buffer_download (TesseraBuffer *buffer, gsize size)
{
  transfer (buffer, size, FALSE);
  return buffer->host;
}
