#include "ops/measure.h"

#include <math.h>
#include <string.h>

#include "ops/morphology.h"

/* No stain's number lies outside these, since no density is above 6. */
#define LEAST_STAIN (-6)
#define MOST_STAIN 12

/* Ruifrok and Johnston's vectors for hematoxylin and DAB, inverted. */
static const gfloat stains[][3] = {
  [MEASURE_DAB]         = { -0.6898f, 0.0236f, 1.5095f },
  [MEASURE_HEMATOXYLIN] = { 1.2001f, 0.6852f, -0.9178f },
};

gboolean
tessera_measure_is_stain (gint measure)
{
  return measure == MEASURE_DAB || measure == MEASURE_HEMATOXYLIN;
}

gdouble
tessera_measure_color (gint measure, const TesseraEncoding *encoding, const TesseraColor *seen)
{
  gdouble r = seen->rgba[0], g = seen->rgba[1], b = seen->rgba[2], density = 0;
  gdouble white     = tessera_encoding_get_white (encoding);
  gdouble numbers[] = {
    (19595 * r + 38470 * g + 7471 * b) / 65536,
    r,
    g,
    b,
    fmax (r, fmax (g, b)) - fmin (r, fmin (g, b)),
    2 * g - r - b,
  };

  if (! tessera_measure_is_stain (measure))
    return white > 1 ? round (numbers[measure] * white) : numbers[measure];
  for (gint c = 0; c < 3; c++)
    density -= stains[measure][c] * log10 (fmax (seen->rgba[c], 1e-6));
  return density;
}

gint
tessera_measure_halo (gdouble smooth, gint flatten)
{
  return tessera_gaussian_radius (smooth) + MAX (flatten - 1, 0);
}

TesseraMeasure
tessera_measure_new (const TesseraSource *source, gint measure, gdouble smooth, gint flatten)
{
  gboolean stain = tessera_measure_is_stain (measure), real = tessera_source_depth (source) == 32;
  gboolean is_excess  = measure == MEASURE_EXCESS_GREEN;
  gdouble  white      = tessera_encoding_get_white (&source->encoding);
  TesseraMeasure self = {
    /* The luma of a grey float can be one bit off it. */
    .direct = { measure == MEASURE_LUMA && source->encoding.gray ? MEASURE_RED : measure,
                ! stain && white > 1, stain ? 1 : (gfloat) white, .scale= 1 },
    .least            = real        ? 0
                        : stain     ? LEAST_STAIN
                        : is_excess ? -2 * white
                                    : 0,
    .most             = real        ? 0
                        : stain     ? MOST_STAIN
                        : is_excess ? 2 * white
                                    : white,
    .gaussian         = tessera_gaussian_new (source->device, smooth, TESSERA_BLUR_LEVELS),
    .flatten          = flatten,
    .light_background = stain || is_excess ? 0 : white,
  };

  memcpy (self.direct.stain, stains[measure], sizeof self.direct.stain);
  return self;
}

TesseraMeasure
tessera_measure_get_plain (const TesseraMeasure *self)
{
  TesseraMeasure plain = *self;

  plain.gaussian = (TesseraGaussian){ 0 };
  plain.flatten  = 0;
  return plain;
}

/* The opening or the closing of the part `known` of a plane. */
static TesseraPlane *
find_background (const TesseraMeasure *self,
                 const TesseraPlane   *numbers,
                 TesseraRect           known,
                 TesseraRect           wanted)
{
  gint first         = self->dark_objects ? COMBINE_MOST : COMBINE_LEAST,
       second        = self->dark_objects ? COMBINE_LEAST : COMBINE_MOST;
  TesseraRect around = tessera_rect_grow (wanted, self->flatten / 2, self->flatten / 2),
              needed = tessera_rect_intersect (&around, &known);
  g_autoptr (TesseraPlane) half
      = tessera_plane_find_extremes (numbers, known, first, self->flatten, needed);

  return tessera_plane_find_extremes (half, needed, second, self->flatten, wanted);
}

void
tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip)
{
  const Domain *domain = &strip->launch.domain;
  gint          radius = self->gaussian.radius, reach = MAX (self->flatten - 1, 0);
  TesseraRect   own  = { domain->x, domain->y, domain->width, domain->height },
              around = tessera_rect_grow (own, reach, reach);
  /* Beyond the picture, the smoothed numbers of its edge go on.  So those need not be made. */
  TesseraRect known = tessera_rect_intersect (
      &around, &(TesseraRect){ 0, 0, domain->source_width, domain->source_height });
  TesseraRect              made    = tessera_rect_join (&known, &own);
  FinishArgs               args    = { self->direct.whole, self->flatten > 0,
                      self->dark_objects ? (gfloat) self->light_background : 0 };
  TesseraLaunch            launch  = { &tessera_kernel_measure_prepare,
                                       strip->launch.depth,
                                       *domain,
                                       &self->direct,
                                       { [BUFFER_IN] = strip->launch.buffers[BUFFER_IN] } };
  g_autoptr (TesseraPlane) numbers = NULL, background = NULL;

  if (radius + reach == 0)
    return;
  launch.domain.layout       = (Layout){ domain->layout.channels };
  launch.buffers[BUFFER_OUT] = numbers = tessera_plane_new_around (
      strip->device, tessera_rect_grow (made, radius, radius), own.x, TESSERA_FLOATS);
  tessera_launch_cover (&launch, tessera_plane_get_rect (numbers));
  tessera_device_launch_spans (strip->device, &launch);
  if (radius > 0)
    tessera_gaussian_apply (&self->gaussian, numbers, made);
  if (reach > 0)
    background = find_background (self, numbers, known, own);

  launch = (TesseraLaunch){
    &tessera_kernel_measure_finish,
    8,
    *domain,
    &args,
    { [BUFFER_IN] = numbers, [BUFFER_PLANE] = reach > 0 ? background : numbers }
  };
  launch.buffers[BUFFER_OUT] = strip->launch.buffers[BUFFER_PLANE]
      = tessera_plane_new_padded (strip->device, own, TESSERA_FLOATS, TESSERA_BUFFER_SCRATCH);
  tessera_device_launch_spans (strip->device, &launch);
}

static void
measure_strip (TesseraStrip *strip, gpointer measure)
{
  tessera_measure_apply (measure, strip);
  tessera_strip_launch (strip);
}

TesseraPass
tessera_measure_pass (const TesseraMeasure *self,
                      const TesseraKernel  *kernel,
                      gconstpointer         args,
                      MeasureArgs          *how)
{
  gint halo = tessera_measure_halo (self->gaussian.sigma, self->flatten);

  *how         = self->direct;
  how->measure = halo > 0 ? MEASURE_PLANE : how->measure;
  return (TesseraPass){ kernel,          args,         .compute = measure_strip,
                        (gpointer) self, .halo = halo, .scratch_bytes = TESSERA_FLOAT_SCRATCH };
}
