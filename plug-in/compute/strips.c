#include "compute/strips.h"

/* Keeps one launch over a strip short. */
#define LARGEST_STRIP ((gsize) 64 << 20)

static gboolean
settle_strip (const TesseraPlane *plane,
              TesseraDevice      *device,
              TesseraStrip       *strip,
              TesseraStripFunc    settle,
              gpointer            data,
              GError            **error)
{
  g_autoptr (TesseraBuffer) buffer = tessera_buffer_wrap (
      device, plane->pixels + strip->top * plane->stride, strip->height * plane->stride);
  gboolean success;

  strip->buffer = buffer;
  success       = settle (strip, data, error);
  strip->buffer = NULL;
  if (! success)
    return FALSE;
  tessera_buffer_download (buffer, strip->changed ? buffer->size : 0);
  return tessera_device_check (device, error);
}

gboolean
tessera_strips_settle (const TesseraPlane *plane,
                       TesseraDevice      *device,
                       TesseraStripFunc    settle,
                       gpointer            data,
                       GError            **error)
{
  gint height   = plane->surface.bounds.height;
  gint rows     = (gint) MAX (MIN (device->max_buffer, LARGEST_STRIP) / plane->stride, 2);
  gint n_strips = MAX (TESSERA_DIVIDE_UP (height - 1, rows - 1), 1);
  g_autofree gboolean *settled = g_new0 (gboolean, n_strips);
  gint                 i       = 0;

  while (i < n_strips)
    {
      gint         top   = i * (rows - 1);
      TesseraStrip strip = { NULL, top, MIN (rows, height - top) };

      if (! settled[i] && ! settle_strip (plane, device, &strip, settle, data, error))
        return FALSE;
      settled[i] = TRUE;
      if (strip.changed && i + 1 < n_strips)
        settled[i + 1] = FALSE;
      if (strip.changed && i > 0)
        settled[--i] = FALSE;
      else
        i++;
    }
  return TRUE;
}
