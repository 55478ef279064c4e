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
  TesseraSquares       *squares;
  const TesseraMatcher *criterion;
  const TesseraRect    *area;
  HistogramArgs         args;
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

static gboolean
take_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Taker         *self   = data;
  TesseraLaunch *launch = &strip->launch;
  Domain        *domain = &launch->domain;
  gint           side   = self->squares->side;
  gsize          stride = TESSERA_ROUND_UP (
               domain->width, MAX (tessera_device_packet_length (strip->device, 8), ROW_MARGIN));
  gsize         size = sizeof (gint32) * stride * domain->height;
  const gint32 *bins;

  tessera_matcher_examine (self->criterion->within, strip);
  self->args.measure          = tessera_measure_apply (&self->criterion->measurer, strip, launch);
  launch->kernel              = &tessera_kernel_measure_bins;
  launch->args                = &self->args;
  launch->buffers[BUFFER_OUT] = tessera_strip_scratch (strip, 0, size);
  domain->views[BUFFER_OUT]   = (View){ 0, (gint) (sizeof (gint32) * stride) };
  tessera_device_launch_spans (strip->device, launch);
  bins = tessera_buffer_download (launch->buffers[BUFFER_OUT], size);
  if (! tessera_device_check (strip->device, error))
    return FALSE;

  for (gint y = 0; y < domain->height; y += side)
    {
      TesseraSquare *square
          = self->squares->all
            + (gsize) (domain->y + y - self->area->y) / side * self->squares->across
            + (domain->x - self->area->x) / side;

      for (gint x = 0; x < domain->width; x += side)
        *square++ = sum_up (bins + y * stride + x, stride, MIN (side, domain->width - x),
                            MIN (side, domain->height - y), self->args.bins);
    }
  return TRUE;
}

static TesseraSquares
squares_new (gint across, gint down, gint side)
{
  return (TesseraSquares){ g_new0 (TesseraSquare, (gsize) across * down), across, down, side };
}

gboolean
tessera_squares_take (TesseraSquares           *self,
                      const TesseraMatcher     *criterion,
                      const TesseraLevelCounts *survey,
                      TesseraJob               *job,
                      GError                  **error)
{
  gdouble     smooth = criterion->measurer.radius > 0 ? criterion->settings->smooth : 0;
  gint        side   = (gint) fmax (LEAST_SIDE + SIDE_A_SIGMA * smooth,
                                    ceil (sqrt (tessera_job_pixels (job) / MOST_SQUARES)));
  Taker       taker  = { self,
                         criterion,
                         &job->area,
                         { .least_alpha = criterion->matcher.args.least_alpha,
                           .bins        = survey->all.bins,
                           .by_bits     = survey->by_bits } };
  TesseraPass pass   = tessera_job_pass (job, NULL, take_strip, &taker);

  *self          = squares_new (TESSERA_DIVIDE_UP (job->area.width, side),
                                TESSERA_DIVIDE_UP (job->area.height, side), side);
  pass.alignment = side;
  tessera_matcher_extend (criterion, &pass);
  return tessera_job_run_pass (job, &pass, SHARE_OF_JOB, error);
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
