/* Lifts the strokes of a drawing off its paper. */
#include "filters/ink/ink.h"

#include <math.h>

#include "ops/pieces.h"
#include "ops/tone.h"

#define MOST_SAMPLES 120000

/* Returns the edges. */
static TesseraPlane *
find_darkness (TesseraDrawing *self, const TesseraPlane *tone)
{
  const TesseraPaper *paper = &self->paper;
  TesseraPlane       *edges = tessera_bytes_like (tone);
  DarknessArgs        args  = { paper->cell, paper->rows->height, 1.0f / (gfloat) paper->cell,
                                (gfloat) MAX (0.3 * paper->brightest, DARKEST_PAPER) };

  self->darkness = tessera_bytes_like (tone);
  tessera_plane_compute (&tessera_kernel_drawing_darkness, &args, 11,
                         TESSERA_PLANES ([BUFFER_IN] = tone, [BUFFER_A] = paper->rows,
                                         [BUFFER_OUT] = self->darkness, [BUFFER_B] = edges));
  return edges;
}

static void
choose_thresholds (TesseraDrawing *self, TesseraJob *job, const TesseraPlane *edges)
{
  SampleArgs args
      = { (gint) ceil (sqrt (tessera_job_pixels (job) / MOST_SAMPLES)), self->lift.radius };
  g_autoptr (TesseraPlane) samples
      = tessera_plane_new (job->source.device, MAX (edges->width / args.step, 1),
                           MAX (edges->height / args.step, 1), TESSERA_PLANE_SHARED);

  tessera_plane_compute (
      &tessera_kernel_drawing_sample, &args, 100,
      TESSERA_PLANES ([BUFFER_IN] = self->darkness, [BUFFER_A] = edges, [BUFFER_OUT] = samples));
  tessera_thresholds_choose (tessera_buffer_fetch (samples),
                             (gsize) samples->width * samples->height, job->settings, &self->lift);
}

TesseraPlane *
tessera_drawing_lift (TesseraDrawing *self, TesseraJob *job, GError **error)
{
  const TesseraInkSettings *settings = job->settings;
  gdouble                   side     = tessera_job_side (job);
  g_autoptr (TesseraPlane)  tone  = tessera_tone_read (&job->source, settings->channel, 0.3, error);
  g_autoptr (TesseraPlane)  edges = NULL;
  g_autoptr (TesseraPlane)  votes = NULL;
  /* A piece is kept if it has a few pixels that are plainly ink, or if it is a long
   * sharp line of faint ones.
   */
  PiecesArgs limits
      = { .least_votes = (gint) CLAMP (side / 10, 30, 750), .speck = settings->despeckle };

  if (tone && settings->smooth > 0)
    tessera_buffer_replace (&tone, tessera_plane_blur (tone, settings->smooth, COMBINE_SUM));
  if (! tone || ! tessera_paper_find (&self->paper, job, tone, error))
    return NULL;
  self->lift.radius    = MIN (2 + (gint) (side / 1800), FARTHEST_PEAK);
  self->lift.seed_vote = (gint) ceil (limits.least_votes / MAX (pow (side / 900, 2), 3));
  limits.fringe        = self->lift.radius;

  edges = find_darkness (self, tone);
  choose_thresholds (self, job, edges);
  if (! tessera_source_check (&job->source, 0.25, error))
    return NULL;

  /* The opacity is written over the tone, and what is kept of it over the edges. */
  votes = tessera_bytes_like (tone);
  tessera_plane_compute (&tessera_kernel_drawing_lift, &self->lift, 100,
                         TESSERA_PLANES ([BUFFER_IN] = self->darkness, [BUFFER_A] = edges,
                                         [BUFFER_OUT] = tone, [BUFFER_B] = votes));
  return tessera_pieces_keep (votes, tone, limits, edges, error) ? g_steal_pointer (&edges) : NULL;
}
