#include "job/grid.h"

#include "job/histogram.h"

/* Cells that one launch reads, for each compute unit.  It keeps a launch short. */
#define MOST_TAPS 4e7

TesseraGrid *
tessera_grid_new (TesseraDevice *device, gint width, gint height, TesseraGridType type)
{
  TesseraGrid *self = g_new (TesseraGrid, 1);
  gsize        size = (gsize) width * height * (type == TESSERA_GRID_BYTES ? 1 : sizeof (gfloat));

  *self = (TesseraGrid){ type == TESSERA_GRID_SHARED ? tessera_buffer_new (device, size)
                                                     : tessera_buffer_new_scratch (device, size),
                         width, height, type };
  return self;
}

TesseraGrid *
tessera_grid_new_like (const TesseraGrid *other, TesseraGridType type)
{
  return tessera_grid_new (other->buffer->device, other->width, other->height, type);
}

TesseraGrid *
tessera_grid_new_cleared (TesseraDevice *device, gint width, gint height)
{
  TesseraGrid *self = tessera_grid_new (device, width, height, TESSERA_GRID_FLOATS);

  tessera_grid_launch (&tessera_kernel_grid_clear, &(NoArgs){ 0 }, 1,
                       TESSERA_GRIDS ([BUFFER_OUT] = self));
  return self;
}

TesseraGrid *
tessera_grid_new_table (TesseraDevice *device, const gfloat *floats, gsize n)
{
  TesseraGrid *self = g_new (TesseraGrid, 1);

  *self = (TesseraGrid){ tessera_buffer_new_from (device, floats, n * sizeof *floats), (gint) n, 1,
                         TESSERA_GRID_SHARED };
  return self;
}

void
tessera_grid_free (TesseraGrid *grid)
{
  if (grid)
    tessera_buffer_free (grid->buffer);
  g_free (grid);
}

void
tessera_grid_replace (TesseraGrid **grid, TesseraGrid *next)
{
  tessera_grid_free (*grid);
  *grid = next;
}

void
tessera_grid_launch (const TesseraKernel     *kernel,
                     gconstpointer            args,
                     gint                     taps,
                     const TesseraGrid *const grids[N_BUFFERS])
{
  const TesseraGrid *out = grids[BUFFER_OUT], *in = grids[BUFFER_IN] ? grids[BUFFER_IN] : out;
  TesseraDevice     *device = out->buffer->device;
  TesseraLaunch      launch = { kernel, .args = args,
                                .frame = { .width         = out->width,
                                           .height        = out->height,
                                           .source_width  = in->width,
                                           .source_height = in->height } };
  gint               runs = TESSERA_DIVIDE_UP (out->width, GRID_RUN_ON (device->tuning.gpu_shape));
  gdouble            most = MOST_TAPS * device->units / ((gdouble) taps * out->width);
  gint               rows = (gint) CLAMP (most, 1, out->height);

  for (gint i = 0; i < N_BUFFERS; i++)
    launch.buffers[i] = grids[i] ? grids[i]->buffer : NULL;
  for (launch.frame.y = 0; launch.frame.y < out->height; launch.frame.y += rows)
    {
      launch.frame.items = runs * MIN (rows, out->height - launch.frame.y);
      tessera_device_launch (device, &launch);
    }
}

gboolean
tessera_grid_check_area (const TesseraJob *job, GError **error)
{
  return tessera_job_check_pixels (job, TESSERA_LARGEST_GRID, error);
}

typedef struct
{
  ToneArgs     args;
  TesseraGrid *grid;
} Reader;

static gboolean
read_band (TesseraBand *band, gpointer data, GError **error)
{
  Reader *self = data;

  band->launch.kernel            = &tessera_kernel_grid_tone;
  band->launch.args              = &self->args;
  band->launch.buffers[BUFFER_A] = self->grid->buffer;
  tessera_device_launch_spans (band->device, &band->launch);
  return TRUE;
}

TesseraGrid *
tessera_grid_read_tone (TesseraJob *job, gint tone, gdouble share, GError **error)
{
  const TesseraRect      *area = &job->area;
  g_autoptr (TesseraGrid) grid
      = tessera_grid_new (job->device, area->width, area->height, TESSERA_GRID_BYTES);
  Reader      reader = { { tone, area->x, area->y, area->width }, grid };
  TesseraPass pass   = tessera_job_pass (job, NULL, read_band, &reader);

  if (tone != TONE_OPACITY)
    pass.surfaces[BUFFER_MASK] = NULL;
  return tessera_job_run_pass (job, &pass, share, error) ? g_steal_pointer (&grid) : NULL;
}

void
tessera_grid_find_levels (const TesseraGrid *floats, const gdouble *shares, gdouble *levels, gint n)
{
  const gfloat    *cells       = tessera_buffer_download (floats->buffer, floats->buffer->size);
  guint64          counts[256] = { 0 };
  TesseraHistogram histogram   = { counts, G_N_ELEMENTS (counts) };

  for (gsize i = 0; i < (gsize) floats->width * floats->height; i++)
    counts[(gint) CLAMP (cells[i] + 0.5f, 0, 255)]++;
  for (gint i = 0; i < n; i++)
    levels[i] = tessera_histogram_find_share (&histogram, 0, shares[i]);
}
