#include "ops/measure.h"

#include <math.h>
#include <string.h>

#include "ops/blur.h"

/* No stain's number lies outside these, since no density is above 6. */
#define LEAST_STAIN (-6)
#define MOST_STAIN 12

/* Ruifrok and Johnston's vectors for hematoxylin and DAB, inverted. */
static const gfloat stains[][3] = {
  [MEASURE_DAB]         = { -0.6898f, 0.0236f, 1.5095f },
  [MEASURE_HEMATOXYLIN] = { 1.2001f, 0.6852f, -0.9178f },
};

static gboolean
is_stain (gint measure)
{
  return measure >= MEASURE_DAB;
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

  if (! is_stain (measure))
    return white > 1 ? round (numbers[measure] * white) : numbers[measure];
  for (gint c = 0; c < 3; c++)
    density -= stains[measure][c] * log10 (fmax (seen->rgba[c], 1e-6));
  return density;
}

gint
tessera_measure_reach (const TesseraMatch *settings)
{
  return tessera_smoothing_radius (settings->smooth) + MAX (settings->flatten - 1, 0);
}

void
tessera_measure_init (TesseraMeasure *self, const TesseraJob *job, const TesseraMatch *settings)
{
  gint     measure = settings->measure;
  gboolean stain = is_stain (measure), real = tessera_job_depth (job) == 32;
  gdouble  white = tessera_encoding_get_white (&job->encoding);
  gdouble  most  = real ? 0 : measure == MEASURE_EXCESS_GREEN ? 2 * white : white;

  *self = (TesseraMeasure){
    /* The luma of a grey float can be one bit off it. */
    .direct = { measure == MEASURE_LUMA && job->encoding.gray ? MEASURE_RED : measure,
                ! stain && white > 1, stain ? 1 : (gfloat) white, .scale= 1 },
    .least            = stain && ! real                   ? LEAST_STAIN
                        : measure == MEASURE_EXCESS_GREEN ? -most
                                                          : 0,
    .most             = stain && ! real ? MOST_STAIN : most,
    .radius           = tessera_smoothing_radius (settings->smooth),
    .flatten          = settings->flatten,
    .light_background = measure <= MEASURE_CHROMA ? white : 0,
  };
  memcpy (self->direct.stain, stains[measure], sizeof self->direct.stain);
  if (self->radius > 0)
    self->weights = tessera_smoothing_weights_new (job->device, settings->smooth, TRUE);
}

void
tessera_measure_clear (TesseraMeasure *self)
{
  g_clear_pointer (&self->weights, tessera_buffer_free);
}

/* Planes of floats over a domain and its reach.  Every step works on whole rows.
 * What it makes at their ends is wrong, but lies outside what later steps need.
 */
typedef struct
{
  TesseraDevice *device;
  Domain         domain;
  gint           stride; /* in floats */
  TesseraBuffer *now, *spare;
} Planes;

/* Each plane has a spare row above and below, for what is read past the ends of its rows. */
static View
view_from_row (const Planes *self, gint row)
{
  gint stride = self->stride * (gint) sizeof (gfloat);

  return (View){ (row + 1) * stride, stride };
}

/* The step leaves out as many rows as it reads `above` and `below` of each. */
static TesseraLaunch
step_of (const Planes        *self,
         const TesseraKernel *kernel,
         gconstpointer        args,
         gint                 above,
         gint                 below)
{
  TesseraLaunch launch
      = { kernel, 8, self->domain, args, { [BUFFER_IN] = self->now, [BUFFER_OUT] = self->spare } };

  launch.domain.height -= above + below;
  launch.domain.views[BUFFER_IN] = launch.domain.views[BUFFER_OUT] = view_from_row (self, above);
  return launch;
}

static void
run_step (Planes *self, TesseraLaunch *launch)
{
  tessera_device_launch_spans (self->device, launch);
  self->spare = self->now;
  self->now   = launch->buffers[BUFFER_OUT];
}

static void
replicate (const Planes *self)
{
  TesseraLaunch launch
      = step_of (self, &tessera_kernel_measure_replicate, &(ReplicateArgs){ 0 }, 0, 0);

  launch.buffers[BUFFER_IN]  = NULL;
  launch.buffers[BUFFER_OUT] = self->now;
  tessera_device_launch_spans (self->device, &launch);
}

static void
blur (Planes *self, const TesseraMeasure *measurer)
{
  for (gint down = 0; down < 2; down++)
    {
      GaussArgs     args   = { measurer->radius, down ? self->stride : 1 };
      TesseraLaunch launch = step_of (self, &tessera_kernel_measure_blur, &args, down * args.radius,
                                      down * args.radius);

      launch.buffers[BUFFER_A] = measurer->weights;
      run_step (self, &launch);
    }
}

/* The extreme of a square, which with an even side leans as SciPy's does.  It never
 * writes to `kept`, and takes `other` as a spare in its place.
 */
static void
take_extreme (Planes              *self,
              gboolean             greatest,
              gint                 side,
              const TesseraBuffer *kept,
              TesseraBuffer       *other)
{
  gint before = greatest ? (side - 1) / 2 : side / 2;

  replicate (self);
  for (gint down = 0; down < 2; down++)
    for (gint length = 1, left = before, more; length < side; length += more)
      {
        gint          step = down ? self->stride : 1, back;
        ExtremeArgs   args;
        TesseraLaunch launch;

        more   = MIN (length, side - length);
        back   = MIN (more, left);
        args   = (ExtremeArgs){ greatest, { -back * step, (more - back) * step } };
        launch = step_of (self, &tessera_kernel_measure_extreme, &args, down * back,
                          down * (more - back));
        run_step (self, &launch);
        self->spare = self->spare == kept ? other : self->spare;
        left -= back;
      }
}

static void
finish (Planes *self, const TesseraMeasure *measurer, TesseraBuffer *third)
{
  TesseraBuffer *numbers = self->now;
  gint           side    = measurer->flatten;
  FinishArgs     args    = { measurer->direct.whole, side > 0,
                      measurer->dark_objects ? (gfloat) measurer->light_background : 0 };
  TesseraLaunch  launch;

  if (side > 0)
    {
      take_extreme (self, measurer->dark_objects, side, numbers, third);
      take_extreme (self, ! measurer->dark_objects, side, numbers, third);
    }
  launch                     = step_of (self, &tessera_kernel_measure_finish, &args, 0, 0);
  launch.buffers[BUFFER_IN]  = side > 0 ? self->now : self->spare;
  launch.buffers[BUFFER_OUT] = numbers;
  run_step (self, &launch);
}

MeasureArgs
tessera_measure_apply (const TesseraMeasure *self, TesseraStrip *strip, TesseraLaunch *launch)
{
  gint reach           = self->radius + MAX (self->flatten - 1, 0),
       left            = TESSERA_ROUND_UP (reach, ROW_MARGIN);
  const Domain *domain = &launch->domain;
  View          in     = domain->views[BUFFER_IN];
  Planes        planes = { strip->device, *domain };
  MeasureArgs   made   = self->direct;
  TesseraLaunch first;
  gsize         size;

  if (reach == 0)
    return made;
  planes.domain.x -= left;
  planes.domain.y -= reach;
  planes.domain.width += left + reach;
  planes.domain.height += 2 * reach;
  planes.domain.layout = (Layout){ .channels = domain->layout.channels };
  planes.stride        = TESSERA_ROUND_UP (
             planes.domain.width, MAX (tessera_device_packet_length (strip->device, 8), ROW_MARGIN));
  size         = sizeof (gfloat) * planes.stride * (planes.domain.height + 2);
  planes.now   = tessera_strip_scratch (strip, 1, size);
  planes.spare = tessera_strip_scratch (strip, 2, size);

  first       = step_of (&planes, &tessera_kernel_measure_prepare, &self->direct, 0, 0);
  first.depth = launch->depth;
  first.buffers[BUFFER_IN] = launch->buffers[BUFFER_IN];
  first.domain.views[BUFFER_IN]
      = (View){ in.origin - reach * in.stride - left * domain->layout.channels * launch->depth / 8,
                in.stride };
  run_step (&planes, &first);
  if (self->radius > 0)
    blur (&planes, self);
  finish (&planes, self, self->flatten > 0 ? tessera_strip_scratch (strip, 3, size) : NULL);

  launch->buffers[BUFFER_PLANE]      = planes.now;
  launch->domain.views[BUFFER_PLANE] = view_from_row (&planes, reach);
  launch->domain.views[BUFFER_PLANE].origin += left * (gint) sizeof (gfloat);
  made.measure = MEASURE_PLANE;
  return made;
}
