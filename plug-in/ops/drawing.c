#include "ops/drawing.h"

#include <math.h>

#include "ops/blur.h"
#include "ops/pieces.h"
#include "ops/tone.h"

#define MOST_SAMPLES 120000

/* Returns the edges. */
static TesseraPlane *
find_darkness (TesseraDrawing *self, const TesseraPlane *tone, gdouble pressure)
{
  const TesseraPaper *paper = &self->paper;
  TesseraPlane       *edges = tessera_bytes_like (tone);
  DarknessArgs        args  = { paper->cell, paper->rows->height, 1.0f / (gfloat) paper->cell,
                                (gint) (FULL_SMOOTHING * (1 - pressure / 100)) };

  self->darkness = tessera_bytes_like (tone);
  tessera_plane_compute (
      &tessera_kernel_drawing_darkness, &args, 11,
      TESSERA_PLANES ([BUFFER_IN] = tone, [BUFFER_A] = paper->rows, [BUFFER_C] = paper->scales,
                      [BUFFER_OUT] = self->darkness, [BUFFER_B] = edges));
  return edges;
}

static void
choose_thresholds (TesseraDrawing *self, const TesseraLifting *settings, const TesseraPlane *edges)
{
  SampleArgs args = { (gint) ceil (sqrt ((gdouble) edges->width * edges->height / MOST_SAMPLES)),
                      self->lift.radius };
  g_autoptr (TesseraPlane) samples
      = tessera_plane_new (edges->device, MAX (edges->width / args.step, 1),
                           MAX (edges->height / args.step, 1), TESSERA_PLANE_SHARED);

  tessera_plane_compute (
      &tessera_kernel_drawing_sample, &args, 100,
      TESSERA_PLANES ([BUFFER_IN] = self->darkness, [BUFFER_A] = edges, [BUFFER_OUT] = samples));
  tessera_buffer_fetch (samples);
  tessera_drawing_choose_levels ((const Sample *) samples->host,
                                 tessera_paper_keep_samples (&self->paper, samples, args.step),
                                 settings, &self->lift);
}

/* `spare` is a plane of bytes whose pixels are no longer needed. */
static gboolean
settle_dull_pixels (TesseraPlane *opacity, TesseraPlane *votes, TesseraPlane *spare, GError **error)
{
  g_autoptr (TesseraPlane) kept = tessera_bytes_like (votes);

  tessera_plane_compute (&tessera_kernel_drawing_enclose, NULL, 5,
                         TESSERA_PLANES ([BUFFER_IN] = votes, [BUFFER_OUT] = spare));
  if (! tessera_pieces_keep (spare, spare, (PiecesArgs){ .least_votes = 1 }, kept, error))
    return FALSE;
  tessera_plane_compute (
      &tessera_kernel_drawing_settle, NULL, 3,
      TESSERA_PLANES ([BUFFER_IN] = kept, [BUFFER_OUT] = opacity, [BUFFER_B] = votes));
  return TRUE;
}

TesseraPlane *
tessera_drawing_lift (const TesseraSource  *source,
                      const TesseraLifting *settings,
                      TesseraDrawing       *learnt,
                      GError              **error)
{
  TesseraDrawing           own = { 0 }, *self = learnt ? learnt : &own;
  gdouble                  side  = tessera_source_get_side (source);
  g_autoptr (TesseraPlane) tone  = tessera_tone_read (source, settings->channel, 0.3, error);
  g_autoptr (TesseraPlane) edges = NULL;
  g_autoptr (TesseraPlane) votes = NULL;
  /* A piece is kept if a few of its pixels are far sharper than the grain, or many just sharper. */
  PiecesArgs limits = { .least_votes = (gint) (LOUDEST_VOTE * MAX (side / 900, 1) * 3),
                        .speck       = settings->despeckle };

  if (tone && settings->smooth > 0)
    tessera_buffer_replace (&tone, tessera_plane_blur (tone, settings->smooth, COMBINE_SUM));
  if (! tone || ! tessera_paper_find (&self->paper, tone, side, settings, error))
    return NULL;
  limits.fringe = self->lift.radius = MIN (2 + (gint) (side / 1800), FARTHEST_PEAK);

  edges = find_darkness (self, tone, settings->pressure);
  choose_thresholds (self, settings, edges);
  if (! tessera_source_check (source, 0.25, error))
    return NULL;

  /* The opacity is written over the tone, and what is kept of it over the edges. */
  votes = tessera_bytes_like (tone);
  tessera_plane_compute (&tessera_kernel_drawing_lift, &self->lift, 100,
                         TESSERA_PLANES ([BUFFER_IN] = self->darkness, [BUFFER_A] = edges,
                                         [BUFFER_OUT] = tone, [BUFFER_B] = votes));
  if (! learnt)
    tessera_buffer_replace (&self->darkness, NULL);
  return settle_dull_pixels (tone, votes, edges, error)
                 && tessera_pieces_keep (votes, tone, limits, edges, error)
             ? g_steal_pointer (&edges)
             : NULL;
}
