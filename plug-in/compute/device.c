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
  tuning->cell_side   = 256;
  tuning->spare_bytes = device->kind == TESSERA_DEVICE_BUILTIN ? 0 : (gsize) 128 << 20;
  if (tessera_device_is_card (device))
    tuning->spare_bytes = CLAMP (device->memory / 32, tuning->spare_bytes, (gsize) 512 << 20);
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
  if (device->backend->open && ! device->error)
    device->backend->open (device);
  return tessera_device_check (device, error);
}

void
tessera_device_free (TesseraDevice *device)
{
  if (! device)
    return;
  device->tuning.spare_bytes = 0;
  tessera_device_free_buffers (device, 0);
  if (device->backend->close)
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
tessera_device_mark_tried (TesseraDevice *device)
{
  if (device->backend->mark_tried && ! device->error)
    device->backend->mark_tried (device);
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
  Domain       *domain = &actual.domain;
  NoArgs        none   = { 0 };
  gdouble       seconds;

  if (device->error || domain->items == 0)
    return;
  if (! actual.args)
    actual.args = &none;
  if (! launch->kernel->has_pixels)
    {
      actual.depth   = 8;
      domain->layout = (Layout){ 0 };
    }
  for (gint i = 0; i <= BUFFER_OUT; i++)
    {
      const TesseraPlane *plane = launch->buffers[i];

      if (plane && plane->stride)
        domain->views[i]
            = (View){ (domain->y - plane->y) * plane->stride
                          + (domain->x - plane->x) * (gint) tessera_format_bytes (plane->format),
                      plane->stride };
    }

  seconds = device->backend->launch (device, &actual);
  if (device->timer)
    device->timer (launch->kernel->name, seconds, device->timer_data);
}

void
tessera_launch_cover (TesseraLaunch *launch, TesseraRect rect)
{
  launch->domain.x      = rect.x;
  launch->domain.y      = rect.y;
  launch->domain.width  = rect.width;
  launch->domain.height = rect.height;
}

void
tessera_device_cut_spans (const TesseraDevice *device, TesseraLaunch *launch, gint rows)
{
  Domain *domain = &launch->domain;
  gint    packet
      = tessera_device_packet_length (device, launch->kernel->has_pixels ? launch->depth : 8);

  domain->rows  = MIN (device->tuning.rows, rows);
  domain->items = TESSERA_DIVIDE_UP (domain->width, packet)
                  * TESSERA_DIVIDE_UP (domain->height, domain->rows);
}

void
tessera_device_launch_spans (TesseraDevice *device, TesseraLaunch *launch)
{
  tessera_device_cut_spans (device, launch, G_MAXINT);
  tessera_device_launch (device, launch);
}
