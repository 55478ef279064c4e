#include "ops/squares.h"

#include <math.h>

/* A square is about as wide as a sharp edge, which smoothing widens. */
#define LEAST_SIDE 4
#define SIDE_A_SIGMA 4
/* A larger picture gets larger squares. */
#define MOST_SQUARES (1 << 19)
#define SHARE_OF_JOB 0.3

typedef struct
{
  TesseraSquares           *squares;
  const TesseraLevelCounts *counts;
  const TesseraRect        *area;
} Taker;

static TesseraSquare
sum_up (const gint32 *bins, gsize stride, gint width, gint height, gint n_bins)
{
  gint   least = n_bins, most = 0, count = 0;
  gint64 sum = 0;

  for (gint y = 0; y < height; y++, bins += stride)
    for (gint x = 0; x < width; x++)
      if (bins[x] < n_bins)
        {
          least = MIN (least, bins[x]);
          most  = MAX (most, bins[x]);
          sum += bins[x];
          count++;
        }
  return (TesseraSquare){ (gfloat) least, (gfloat) most, (gfloat) sum / (gfloat) MAX (count, 1),
                          count };
}

static void
take_strip (TesseraStrip *strip, gpointer data)
{
  const Taker       *self = data;
  const TesseraRect *rect = &strip->rect;
  gint               side = self->squares->side;
  TesseraPlane      *plane
      = tessera_plane_new_padded (strip->device, *rect, TESSERA_FLOATS, TESSERA_BUFFER_SHARED);
  gsize         stride = plane->stride / sizeof (gint32);
  const gint32 *bins;

  tessera_measure_apply (&self->counts->measure, strip);
  strip->launch.buffers[BUFFER_OUT] = plane;
  tessera_strip_launch (strip);
  bins = tessera_buffer_fetch (plane);
  for (gint y = 0; y < rect->height && ! strip->device->error; y += side)
    {
      TesseraSquare *square = self->squares->all
                              + (gsize) (rect->y + y - self->area->y) / side * self->squares->across
                              + (rect->x - self->area->x) / side;

      for (gint x = 0; x < rect->width; x += side)
        *square++ = sum_up (bins + y * stride + x, stride, MIN (side, rect->width - x),
                            MIN (side, rect->height - y), self->counts->all.bins);
    }
}

static TesseraSquares
squares_new (gint across, gint down, gint side)
{
  return (TesseraSquares){ g_new0 (TesseraSquare, (gsize) across * down), across, down, side };
}

gboolean
tessera_squares_take (TesseraSquares           *self,
                      const TesseraSource      *source,
                      const TesseraLevelCounts *counts,
                      GError                  **error)
{
  const TesseraMeasure *measure = &counts->measure;
  gint side = (gint) fmax (LEAST_SIDE + SIDE_A_SIGMA * measure->gaussian.sigma + measure->texture,
                           ceil (sqrt (tessera_source_count_pixels (source) / MOST_SQUARES)));
  HistogramArgs args = { .least_alpha = measure->least_alpha,
                         .bins        = counts->all.bins,
                         .by_bits     = counts->by_bits };
  TesseraPass   pass
      = tessera_measure_pass (measure, &tessera_kernel_measure_bins, &args, &args.measure);

  *self          = squares_new (TESSERA_DIVIDE_UP (source->area.width, side),
                                TESSERA_DIVIDE_UP (source->area.height, side), side);
  pass.compute   = take_strip;
  pass.data      = &(Taker){ self, counts, &source->area };
  pass.alignment = side;
  return tessera_source_read (source, &pass, SHARE_OF_JOB, error);
}

TesseraSquares
tessera_squares_join (const TesseraSquares *self, gint n, gboolean of_means)
{
  TesseraSquares joined = squares_new (TESSERA_DIVIDE_UP (self->across, n),
                                       TESSERA_DIVIDE_UP (self->down, n), self->side * n);

  for (gint y = 0; y < self->down; y++)
    for (gint x = 0; x < self->across; x++)
      {
        const TesseraSquare *part  = &self->all[(gsize) y * self->across + x];
        TesseraSquare       *whole = &joined.all[(gsize) (y / n) * joined.across + x / n];
        gfloat               least = of_means ? part->mean : part->least,
               most                = of_means ? part->mean : part->most;

        if (part->count == 0)
          continue;
        whole->least = whole->count ? MIN (whole->least, least) : least;
        whole->most  = whole->count ? MAX (whole->most, most) : most;
        whole->count += part->count;
      }
  return joined;
}

void
tessera_squares_clear (TesseraSquares *self)
{
  g_clear_pointer (&self->all, g_free);
}
