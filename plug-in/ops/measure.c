#include "ops/measure.h"

#include <math.h>
#include <string.h>

#include "ops/morphology.h"

/* No stain's number lies outside these, since no density is above 6. */
#define LEAST_STAIN (-6)
#define MOST_STAIN 12
#define STAIN_STEP 0.001
#define TEXTURE_BINS 32768

/* Ruifrok and Johnston's vectors for hematoxylin and DAB, inverted. */
const gfloat tessera_stain_weights[][3]
    = { { -0.6898f, 0.0236f, 1.5095f }, { 1.2001f, 0.6852f, -0.9178f } };

gboolean
tessera_measure_is_stain (gint measure)
{
  return measure == MEASURE_DAB || measure == MEASURE_HEMATOXYLIN;
}

gboolean
tessera_measure_needs_colors (gint measure)
{
  return measure != MEASURE_LUMA && measure <= MEASURE_HEMATOXYLIN;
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
    density -= tessera_stain_weights[measure - MEASURE_DAB][c] * log10 (fmax (seen->rgba[c], 1e-6));
  return density;
}

gint
tessera_measure_halo (gint texture, gdouble smooth, gint flatten)
{
  return texture / 2 + tessera_gaussian_radius (smooth) + MAX (flatten - 1, 0);
}

gint
tessera_measure_get_halo (const TesseraMeasure *self)
{
  return self->kept ? 0 : tessera_measure_halo (self->texture, self->gaussian.sigma, self->flatten);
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
    .step             = STAIN_STEP,
    .gaussian         = tessera_gaussian_new (source->device, smooth, TESSERA_BLUR_LEVELS),
    .flatten          = flatten,
    .light_background = stain || is_excess ? 0 : white,
  };

  if (stain)
    memcpy (self.direct.color, tessera_stain_weights[measure - MEASURE_DAB],
            sizeof self.direct.color);
  return self;
}

void
tessera_measure_use_texture (TesseraMeasure *self, gint side)
{
  self->texture          = side;
  self->direct.whole     = FALSE;
  self->light_background = 0;
  self->most /= 2;
  self->step = self->most / TEXTURE_BINS;
}

TesseraMeasure
tessera_measure_get_plain (const TesseraMeasure *self)
{
  TesseraMeasure plain = *self;

  plain.gaussian = (TesseraGaussian){ 0 };
  plain.flatten  = 0;
  plain.kept     = NULL;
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

static TesseraPlane *
launch_into_new (TesseraStrip *strip, TesseraLaunch launch, TesseraRect wanted)
{
  TesseraPlane *made
      = tessera_plane_new_around (strip->device, wanted, strip->launch.domain.x, TESSERA_FLOATS);

  launch.buffers[BUFFER_OUT] = made;
  tessera_launch_cover (&launch, wanted);
  tessera_device_launch_spans (strip->device, &launch);
  return made;
}

/* `numbers` has half a square more on each side than is wanted. */
static TesseraPlane *
find_texture (TesseraStrip *strip, gint side, const TesseraPlane *numbers, TesseraRect wanted)
{
  TextureArgs   args = { side, FALSE, 1.0f / (gfloat) (side * side) };
  TesseraLaunch launch
      = { &tessera_kernel_texture_rows, 8, .args = &args, { [BUFFER_IN] = numbers } };
  TesseraRect              rows = tessera_rect_grow (wanted, 0, side / 2);
  g_autoptr (TesseraPlane) sums = launch_into_new (strip, launch, rows), squares = NULL;

  args.squares                 = TRUE;
  squares                      = launch_into_new (strip, launch, rows);
  launch.buffers[BUFFER_PLANE] = squares;
  launch.buffers[BUFFER_MASK]  = sums;
  launch.kernel                = &tessera_kernel_texture_columns;
  return launch_into_new (strip, launch, wanted);
}

/* Blurs the part `wanted` in place, as if the pixels that have no number were not there. */
static void
blur_around_gaps (const TesseraMeasure *self,
                  TesseraStrip         *strip,
                  const TesseraPlane   *numbers,
                  TesseraRect           wanted)
{
  /* A texture is unknown in a band beside each gap, whose pixels are examined all the same. */
  GapArgs       args = { .fills = self->texture > 0 };
  TesseraLaunch launch
      = { &tessera_kernel_measure_separate, 8, .args = &args, { [BUFFER_IN] = numbers } };
  TesseraRect around = tessera_rect_grow (wanted, self->gaussian.radius, self->gaussian.radius);
  g_autoptr (TesseraPlane) values = launch_into_new (strip, launch, around), weights = NULL;

  args.weights = TRUE;
  weights      = launch_into_new (strip, launch, around);
  tessera_gaussian_apply (&self->gaussian, values, wanted);
  tessera_gaussian_apply (&self->gaussian, weights, wanted);
  launch = (TesseraLaunch){
    &tessera_kernel_measure_divide,
    8,
    .args = &args,
    { [BUFFER_IN] = values, [BUFFER_OUT] = numbers, [BUFFER_PLANE] = weights }
  };
  tessera_launch_cover (&launch, wanted);
  tessera_device_launch_spans (strip->device, &launch);
}

static KeptArgs
describe_kept (const TesseraPlane *kept)
{
  return (KeptArgs){ .left = kept->x, kept->y, kept->width, kept->height };
}

static void
recall (const TesseraPlane *kept, TesseraStrip *strip, TesseraRect own)
{
  KeptArgs      args = describe_kept (kept);
  TesseraLaunch launch
      = { &tessera_kernel_measure_recall, 8, strip->launch.domain, &args, { [BUFFER_A] = kept } };

  launch.domain.layout       = (Layout){ 0 };
  launch.buffers[BUFFER_OUT] = strip->launch.buffers[BUFFER_PLANE]
      = tessera_plane_new_padded (strip->device, own, TESSERA_FLOATS, TESSERA_BUFFER_SCRATCH);
  tessera_device_launch_spans (strip->device, &launch);
}

/* Whole numbers that are kept as bytes are a grey picture, which kernels read as it lies. */
static gboolean
is_kept_as_picture (const TesseraMeasure *self)
{
  return self->kept && self->kept->format.depth == 8;
}

/* A plane in which the part `wanted` has the smoothed numbers. */
static TesseraPlane *
smooth (const TesseraMeasure *self, TesseraStrip *strip, TesseraRect wanted)
{
  const Domain *domain = &strip->launch.domain;
  gint          radius = self->gaussian.radius, halo = radius + self->texture / 2;
  MeasureArgs   direct  = self->direct;
  TesseraLaunch launch  = { &tessera_kernel_measure_prepare,
                            strip->launch.depth,
                            *domain,
                            &direct,
                            { [BUFFER_IN] = strip->launch.buffers[BUFFER_IN] } };
  TesseraPlane *numbers = tessera_plane_new_around (
      strip->device, tessera_rect_grow (wanted, halo, halo), domain->x, TESSERA_FLOATS);

  /* What a file holds under its transparency is not of the picture, and must not leak into it. */
  direct.least_seen          = domain->layout.channels % 2 ? 0 : self->least_alpha;
  launch.domain.layout       = (Layout){ domain->layout.channels };
  launch.buffers[BUFFER_OUT] = numbers;
  tessera_launch_cover (&launch, tessera_plane_get_rect (numbers));
  tessera_device_launch_spans (strip->device, &launch);
  if (self->texture)
    tessera_buffer_replace (&numbers, find_texture (strip, self->texture, numbers,
                                                    tessera_rect_grow (wanted, radius, radius)));
  if (radius > 0 && direct.least_seen > 0)
    blur_around_gaps (self, strip, numbers, wanted);
  else if (radius > 0)
    tessera_gaussian_apply (&self->gaussian, numbers, wanted);
  return numbers;
}

void
tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip)
{
  const Domain *domain = &strip->launch.domain;
  gint          reach  = MAX (self->flatten - 1, 0);
  TesseraRect   own    = { domain->x, domain->y, domain->width, domain->height },
              around   = tessera_rect_grow (own, reach, reach);
  /* Beyond the picture, the smoothed numbers of its edge go on.  So those need not be made. */
  TesseraRect known = tessera_rect_intersect (
      &around, &(TesseraRect){ 0, 0, domain->source_width, domain->source_height });
  FinishArgs               args = { self->direct.whole, self->flatten > 0,
                      self->dark_objects ? (gfloat) self->light_background : 0 };
  TesseraLaunch            launch;
  g_autoptr (TesseraPlane) numbers = NULL, background = NULL;

  if (is_kept_as_picture (self))
    {
      strip->launch.buffers[BUFFER_IN]     = self->kept;
      strip->launch.domain.layout.channels = 1;
    }
  else if (self->kept)
    recall (self->kept, strip, own);
  if (tessera_measure_get_halo (self) == 0)
    return;
  numbers = smooth (self, strip, tessera_rect_join (&known, &own));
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

const TesseraPlane *
tessera_measure_fetch (TesseraStrip *strip)
{
  TesseraPlane *numbers = tessera_plane_new_padded (strip->device, strip->rect, TESSERA_FLOATS,
                                                    TESSERA_BUFFER_SHARED);

  strip->launch.buffers[BUFFER_OUT] = numbers;
  tessera_strip_launch (strip);
  tessera_buffer_fetch (numbers);
  return numbers;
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
  gint halo = tessera_measure_get_halo (self);

  *how         = self->direct;
  how->measure = is_kept_as_picture (self) ? MEASURE_RED
                 : halo > 0 || self->kept  ? MEASURE_PLANE
                                           : how->measure;
  return (TesseraPass){ kernel,          args,         .compute = measure_strip,
                        (gpointer) self, .halo = halo, .scratch_bytes = TESSERA_FLOAT_SCRATCH };
}

TesseraPlane *
tessera_measure_keep (const TesseraMeasure *self,
                      const TesseraSource  *source,
                      gdouble               origin,
                      gdouble               scale,
                      GError              **error)
{
  TesseraPlane *kept = tessera_plane_new_packed (source->device, source->area, TESSERA_FLOATS);
  KeptArgs      args = describe_kept (kept);
  TesseraPass   pass
      = tessera_measure_pass (self, &tessera_kernel_measure_keep, &args, &args.measure);

  args.least_alpha       = self->least_alpha;
  args.measure.origin    = (gfloat) origin;
  args.measure.scale     = (gfloat) scale;
  pass.buffers[BUFFER_A] = kept;
  return tessera_source_read (source, &pass, 0.2, error) ? kept : NULL;
}

/* Beside transparency a pixel may have no number, and flattened ones depend on the objects' side.
 */
static gboolean
fits_bytes (const TesseraMeasure *self, const TesseraSource *source)
{
  return tessera_source_depth (source) == 8 && source->pixels->format.channels % 2
         && self->direct.whole && self->least >= 0 && ! self->flatten;
}

static void
keep_strip_as_bytes (TesseraStrip *strip, gpointer measure)
{
  g_autoptr (TesseraPlane) numbers = smooth (measure, strip, strip->rect);

  strip->launch.buffers[BUFFER_IN]  = numbers;
  strip->launch.buffers[BUFFER_OUT] = strip->launch.buffers[BUFFER_A];
  tessera_strip_launch (strip);
}

gboolean
tessera_measure_smooth_once (TesseraMeasure *self, const TesseraSource *source, GError **error)
{
  TesseraSource all  = *source;
  TesseraPass   pass = { &tessera_kernel_measure_finish, &(FinishArgs){ .to_bytes = TRUE },
                         .compute = keep_strip_as_bytes, self,
                         .halo = self->gaussian.radius,  .scratch_bytes = TESSERA_FLOAT_SCRATCH };
  TesseraPlane *kept;
  /* A histogram's strips reach this far for their neighbours, though none beyond the area counts.
   */
  TesseraRect around = tessera_rect_grow (source->area, ROW_MARGIN, 1);

  /* A picture that is read piece by piece must need no plane of its whole size. */
  if (self->gaussian.radius == 0 || ! fits_bytes (self, source)
      || source->device->kind != TESSERA_DEVICE_BUILTIN
      || ! tessera_surface_is_bitmap (source->pixels)
      || (gsize) around.width * around.height > source->device->max_buffer / 2)
    return TRUE;
  all.selection          = NULL;
  all.within             = (TesseraMask){ 0 };
  pass.buffers[BUFFER_A] = kept
      = tessera_plane_new_packed (all.device, around, (TesseraFormat){ 8, 1 });
  self->kept = tessera_source_read (&all, &pass, 0.2, error) ? kept : NULL;
  return self->kept != NULL;
}
