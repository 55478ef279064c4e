#include "ops/gradient.h"

#include <math.h>

/* The kernels' correction multiplies a denominator by about a level. */
#define LARGEST_DENOMINATOR_32 ((guint64) 1 << 22)
#define LARGEST_DENOMINATOR_64 ((guint64) 1 << 46)

const TesseraChoice tessera_value_choices[] = {
  { "perceptual", N_ ("Perceptual") },
  { "stored", N_ ("As stored") },
  { NULL },
};

TesseraPass
tessera_gradient_pass (TesseraGradient      *self,
                       const TesseraSurface *result,
                       gint                  halo,
                       TesseraStripFunc      compute)
{
  TesseraPass pass = tessera_job_pass (self->job, result, compute, self);

  pass.halo   = halo;
  pass.border = self->border;
  if (self->smoothing)
    tessera_smoothing_extend (self->smoothing, &pass);
  return pass;
}

TesseraLaunch
tessera_gradient_launch (TesseraGradient     *self,
                         TesseraStrip        *strip,
                         const TesseraKernel *kernel,
                         gint                 halo,
                         EdgesArgs           *args)
{
  TesseraLaunch launch
      = self->smoothing ? tessera_smoothing_apply (self->smoothing, strip, halo) : strip->launch;

  *args             = self->args;
  args->op.prepared = self->smoothing != NULL;
  launch.kernel     = kernel;
  launch.args       = args;
  return launch;
}

static gboolean
measure_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  TesseraGradient *self = data;
  EdgesArgs        args;
  TesseraLaunch    launch
      = tessera_gradient_launch (self, strip, &tessera_kernel_edges_measure, 1, &args);

  /* What makes no difference here would only cost a GPU another program. */
  args.invert = FALSE;
  args.draw   = args.draw == DRAW_X || args.draw == DRAW_Y ? args.draw : DRAW_MAGNITUDE;
  tessera_strip_tally (strip, &launch, &self->totals);
  return TRUE;
}

gboolean
tessera_gradient_measure (TesseraGradient *self, gdouble share, GError **error)
{
  TesseraPass pass = tessera_gradient_pass (self, NULL, 1, measure_strip);

  self->totals = (TesseraTotals){ .real = pass.depth == 32 };
  return tessera_job_run_pass (self->job, &pass, share, error);
}

static gboolean
is_signed (const TesseraGradient *self)
{
  return self->args.draw == DRAW_X || self->args.draw == DRAW_Y;
}

/* The fraction that `x` stands for, such as 3/10 for 0.3, or the best one whose
 * denominator is at most `limit`: from its continued fraction.
 */
static void
to_fraction (gdouble x, gdouble limit, gdouble *numerator, gdouble *denominator)
{
  gdouble p = floor (x), q = 1, p_before = 1, q_before = 0;
  gdouble rest = x - p;

  while (fabs (p / q - x) > x * 1e-14 && rest > 0)
    {
      gdouble term   = floor (1 / rest);
      gdouble p_next = term * p + p_before, q_next = term * q + q_before;

      if (q_next > limit)
        break;
      rest     = 1 / rest - term;
      p_before = p, q_before = q;
      p = p_next, q = q_next;
    }
  *numerator   = p;
  *denominator = q;
}

/* Levels become factor * length / sqrt (strength). */
static void
set_scale (TesseraGradient *self, gdouble factor, gdouble strength)
{
  EdgesArgs *args = &self->args;
  gdouble    p = factor, q = 1;

  if (tessera_job_depth (self->job) < 32)
    {
      to_fraction (factor, sqrt (LARGEST_DENOMINATOR_64 / strength), &p, &q);
      args->numerator = (guint64) p * (is_signed (self) ? 1 : (guint64) p);
      args->denominator
          = (guint64) q * (guint64) (is_signed (self) ? round (sqrt (strength)) : q * strength);
      args->scale_width = p == q && strength == 1                       ? SCALE_UNIT
                          : args->denominator <= LARGEST_DENOMINATOR_32 ? SCALE_32
                                                                        : SCALE_64;
    }
  self->scale = p / q / sqrt (strength);
  args->scale = (gfloat) self->scale;
}

void
tessera_gradient_scale (TesseraGradient *self, gdouble gain)
{
  const Operator *op      = &self->args.op;
  gboolean        widened = self->smoothing && tessera_job_depth (self->job) == 8;

  set_scale (self,
             gain * 4
                 / ((2 * op->side + op->center) * (widened ? 257 : 1) * (is_signed (self) ? 8 : 1)),
             1);
}

void
tessera_gradient_normalize (TesseraGradient *self, gdouble gain)
{
  gint    depth = tessera_job_depth (self->job);
  gdouble most
      = depth == 32 ? tessera_bits_to_float (self->totals.most) : (gdouble) self->totals.most;

  if (most > 0)
    set_scale (self, gain * tessera_white (depth) / (is_signed (self) ? 2 : 1), most);
  else
    set_scale (self, 0, 1);
}

/* The greatest strength that is not above a threshold of this length. */
static guint64
strength_at (const TesseraGradient *self, gdouble length)
{
  gint    depth    = tessera_job_depth (self->job);
  gdouble strength = length * length;

  if (depth == 32)
    return tessera_float_to_bits ((gfloat) MIN (strength, G_MAXFLOAT));
  /* The nudge keeps a threshold that is whole from rounding to just below. */
  return (guint64) MIN (strength * (1 + 1e-14), depth == 8 && ! self->smoothing ? G_MAXINT : 1e18);
}

void
tessera_gradient_set_thresholds (TesseraGradient *self, gdouble low, gdouble high)
{
  EdgesArgs *args = &self->args;
  gdouble length = tessera_white (tessera_job_depth (self->job)) / 255.0 / MAX (self->scale, 1e-30);

  args->low  = strength_at (self, low * length);
  args->high = strength_at (self, high * length);
  if (high > low)
    {
      args->ramp_scale = (gfloat) (1 / (length * (high - low)));
      args->ramp_start = (gfloat) (low / (high - low));
    }
}

static gboolean
draw_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  EdgesArgs     args;
  TesseraLaunch launch
      = tessera_gradient_launch (data, strip, &tessera_kernel_edges_draw, 1, &args);

  args.tensor = FALSE;
  tessera_device_launch_spans (strip->device, &launch);
  return TRUE;
}

gboolean
tessera_gradient_draw (TesseraGradient *self, GError **error)
{
  TesseraPass pass = tessera_gradient_pass (self, self->job->result, 1, draw_strip);

  return tessera_job_run_pass (self->job, &pass, 1, error);
}
