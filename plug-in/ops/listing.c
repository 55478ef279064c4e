#include "ops/listing.h"

gint
tessera_runs_each (const TesseraDevice *device)
{
  return device->tuning.gpu_shape ? 2 : 256;
}

TesseraBuffer *
tessera_listing_count (TesseraJob *job, TesseraLaunch *launch, GError **error)
{
  gsize                     items = launch->domain.items;
  g_autoptr (TesseraBuffer) buffer
      = tessera_buffer_new (job->device, sizeof (guint32) * (items + 1));
  guint64  length = 1;
  guint32 *starts;

  launch->buffers[BUFFER_STARTS] = buffer;
  tessera_device_launch (job->device, launch);
  starts = tessera_buffer_download (buffer, sizeof (guint32) * items);
  for (gsize i = 0; i <= items; i++)
    {
      guint32 own = starts[i];

      starts[i] = (guint32) length;
      length += own;
    }
  tessera_buffer_upload (buffer, buffer->size);
  if (! tessera_device_check (job->device, error)
      || ! tessera_progress_report (&job->progress, 1, error))
    return NULL;
  if (length > TESSERA_LONGEST_LIST)
    {
      tessera_fail (
          error, TESSERA_ERROR_FAILED,
          _ ("The match is too ragged: it has %.0f stretches of pixels, and the limit is %d. Smooth it, or measure a part."),
          (gdouble) length - 1, TESSERA_LONGEST_LIST);
      return NULL;
    }
  return g_steal_pointer (&buffer);
}

guint32
tessera_listing_get_length (const TesseraBuffer *starts)
{
  return ((const guint32 *) starts->host)[starts->size / sizeof (guint32) - 1];
}
