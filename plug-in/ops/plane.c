#include "ops/plane.h"

#include "ops/histogram.h"

/* Cells that one launch reads, for each compute unit.  It keeps a launch short. */
#define MOST_TAPS 4e7

TesseraPlane *
tessera_plane_new (TesseraDevice *device, gint width, gint height, TesseraPlaneType type)
{
  TesseraPlane *self = g_new (TesseraPlane, 1);
  gsize         size = (gsize) width * height * (type == TESSERA_PLANE_BYTES ? 1 : sizeof (gfloat));

  *self = (TesseraPlane){ type == TESSERA_PLANE_SHARED ? tessera_buffer_new (device, size)
                                                       : tessera_buffer_new_scratch (device, size),
                          width, height, type };
  return self;
}

TesseraPlane *
tessera_plane_new_like (const TesseraPlane *other, TesseraPlaneType type)
{
  return tessera_plane_new (other->buffer->device, other->width, other->height, type);
}

TesseraPlane *
tessera_plane_new_cleared (TesseraDevice *device, gint width, gint height)
{
  TesseraPlane *self = tessera_plane_new (device, width, height, TESSERA_PLANE_FLOATS);

  tessera_plane_launch (&tessera_kernel_plane_clear, &(NoArgs){ 0 }, 1,
                        TESSERA_GRIDS ([BUFFER_OUT] = self));
  return self;
}

TesseraPlane *
tessera_plane_new_table (TesseraDevice *device, const gfloat *floats, gsize n)
{
  TesseraPlane *self = g_new (TesseraPlane, 1);

  *self = (TesseraPlane){ tessera_buffer_new_from (device, floats, n * sizeof *floats), (gint) n, 1,
                          TESSERA_PLANE_SHARED };
  return self;
}

void
tessera_plane_free (TesseraPlane *plane)
{
  if (plane)
    tessera_buffer_free (plane->buffer);
  g_free (plane);
}

void
tessera_plane_replace (TesseraPlane **plane, TesseraPlane *next)
{
  tessera_plane_free (*plane);
  *plane = next;
}

void
tessera_plane_launch (const TesseraKernel      *kernel,
                      gconstpointer             args,
                      gint                      taps,
                      const TesseraPlane *const planes[N_BUFFERS])
{
  const TesseraPlane *out = planes[BUFFER_OUT], *in = planes[BUFFER_IN] ? planes[BUFFER_IN] : out;
  TesseraDevice      *device = out->buffer->device;
  TesseraLaunch       launch = { kernel, .args = args,
                                 .domain = { .width         = out->width,
                                             .height        = out->height,
                                             .source_width  = in->width,
                                             .source_height = in->height } };
  gint    packets = TESSERA_DIVIDE_UP (out->width, CELL_PACKET_ON (device->tuning.gpu_shape));
  gdouble most    = MOST_TAPS * device->units / ((gdouble) taps * out->width);
  gint    rows    = (gint) CLAMP (most, 1, out->height);

  for (gint i = 0; i < N_BUFFERS; i++)
    launch.buffers[i] = planes[i] ? planes[i]->buffer : NULL;
  for (launch.domain.y = 0; launch.domain.y < out->height; launch.domain.y += rows)
    {
      launch.domain.items = packets * MIN (rows, out->height - launch.domain.y);
      tessera_device_launch (device, &launch);
    }
}

gboolean
tessera_plane_check_area (const TesseraJob *job, GError **error)
{
  return tessera_job_check_pixels (job, TESSERA_LARGEST_PLANE, error);
}

typedef struct
{
  ToneArgs      args;
  TesseraPlane *plane;
} Reader;

static gboolean
read_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Reader *self = data;

  strip->launch.kernel            = &tessera_kernel_plane_tone;
  strip->launch.args              = &self->args;
  strip->launch.buffers[BUFFER_A] = self->plane->buffer;
  tessera_device_launch_spans (strip->device, &strip->launch);
  return TRUE;
}

TesseraPlane *
tessera_plane_read_tone (TesseraJob *job, gint tone, gdouble share, GError **error)
{
  const TesseraRect       *area = &job->area;
  g_autoptr (TesseraPlane) plane
      = tessera_plane_new (job->device, area->width, area->height, TESSERA_PLANE_BYTES);
  Reader      reader = { { tone, area->x, area->y, area->width }, plane };
  TesseraPass pass   = tessera_job_pass (job, NULL, read_strip, &reader);

  if (tone != TONE_OPACITY)
    pass.surfaces[BUFFER_MASK] = NULL;
  return tessera_job_run_pass (job, &pass, share, error) ? g_steal_pointer (&plane) : NULL;
}

void
tessera_plane_find_levels (const TesseraPlane *floats,
                           const gdouble      *shares,
                           gdouble            *levels,
                           gint                n)
{
  const gfloat    *cells       = tessera_buffer_download (floats->buffer, floats->buffer->size);
  guint64          counts[256] = { 0 };
  TesseraHistogram histogram   = { counts, G_N_ELEMENTS (counts) };

  for (gsize i = 0; i < (gsize) floats->width * floats->height; i++)
    counts[(gint) CLAMP (cells[i] + 0.5f, 0, 255)]++;
  for (gint i = 0; i < n; i++)
    levels[i] = tessera_histogram_find_share (&histogram, 0, shares[i]);
}
