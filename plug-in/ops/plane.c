#include "ops/plane.h"

#include <string.h>

/* Pixels that one launch reads, for each compute unit.  It keeps a launch short. */
#define MOST_TAPS 4e7

/* A kernel may read a whole packet from any of its pixels. */
static TesseraPlane *
plane_new (TesseraDevice    *device,
           TesseraRect       rect,
           TesseraFormat     format,
           TesseraBufferKind kind,
           gint              alignment)
{
  gsize bytes        = tessera_format_bytes (format),
        stride       = TESSERA_ROUND_UP (rect.width, alignment) * bytes;
  TesseraPlane *self = tessera_buffer_new (
      device, stride * rect.height + tessera_device_packet_length (device, 8) * bytes, kind);

  self->x = rect.x, self->y = rect.y, self->width = rect.width, self->height = rect.height;
  self->format = format;
  self->stride = (gint) stride;
  return self;
}

TesseraPlane *
tessera_plane_new_padded (TesseraDevice    *device,
                          TesseraRect       rect,
                          TesseraFormat     format,
                          TesseraBufferKind kind)
{
  return plane_new (device, rect, format, kind,
                    MAX (tessera_device_packet_length (device, 8), ROW_MARGIN));
}

TesseraPlane *
tessera_plane_new_around (TesseraDevice *device, TesseraRect rect, gint x, TesseraFormat format)
{
  gint left = x - TESSERA_ROUND_UP (x - rect.x, ROW_MARGIN);

  return tessera_plane_new_padded (
      device, (TesseraRect){ left, rect.y, rect.x + rect.width - left, rect.height }, format,
      TESSERA_BUFFER_SCRATCH);
}

TesseraPlane *
tessera_plane_new_packed (TesseraDevice *device, TesseraRect rect, TesseraFormat format)
{
  return plane_new (device, rect, format, TESSERA_BUFFER_SCRATCH, 1);
}

TesseraPlane *
tessera_plane_new (TesseraDevice *device, gint width, gint height, TesseraPlaneType type)
{
  gboolean has_bytes = type == TESSERA_PLANE_BYTES || type == TESSERA_PLANE_SHARED_BYTES;

  return plane_new (
      device, (TesseraRect){ 0, 0, width, height }, (TesseraFormat){ has_bytes ? 8 : 32, 1 },
      type >= TESSERA_PLANE_SHARED ? TESSERA_BUFFER_SHARED : TESSERA_BUFFER_SCRATCH, 1);
}

TesseraPlane *
tessera_bytes_like (const TesseraPlane *other)
{
  return tessera_plane_new (other->device, other->width, other->height, TESSERA_PLANE_BYTES);
}

TesseraPlane *
tessera_floats_like (const TesseraPlane *other)
{
  return tessera_plane_new (other->device, other->width, other->height, TESSERA_PLANE_FLOATS);
}

TesseraPlane *
tessera_plane_new_cleared (TesseraDevice *device, gint width, gint height)
{
  return tessera_plane_compute (&tessera_kernel_plane_clear, NULL, 1,
                                TESSERA_PLANES ([BUFFER_OUT] = tessera_plane_new (
                                                    device, width, height, TESSERA_PLANE_FLOATS)));
}

TesseraRect
tessera_plane_get_rect (const TesseraPlane *self)
{
  return (TesseraRect){ self->x, self->y, self->width, self->height };
}

TesseraPlane *
tessera_plane_compute (const TesseraKernel      *kernel,
                       gconstpointer             args,
                       gint                      taps,
                       const TesseraPlane *const planes[N_BUFFERS])
{
  const TesseraPlane *out = planes[BUFFER_OUT], *in = planes[BUFFER_IN] ? planes[BUFFER_IN] : out;
  TesseraLaunch       launch
      = { kernel, 8, { .width = out->width, out->height, in->width, in->height }, args };
  TesseraDevice *device = out->device;
  gint packets          = TESSERA_DIVIDE_UP (out->width, CELL_PACKET_ON (device->tuning.gpu_shape));
  gint rows
      = (gint) CLAMP (MOST_TAPS * device->units / ((gdouble) taps * out->width), 1, out->height);

  memcpy (launch.buffers, planes, sizeof launch.buffers);
  for (; launch.domain.y < out->height; launch.domain.y += rows)
    {
      launch.domain.items = packets * MIN (rows, out->height - launch.domain.y);
      tessera_device_launch (device, &launch);
    }
  return (TesseraPlane *) out;
}
