#include "ops/gradient.h"

#include <math.h>

/* The kernels' correction multiplies a denominator by about a level. */
#define LARGEST_DENOMINATOR_32 ((guint64) 1 << 22)
#define LARGEST_DENOMINATOR_64 ((guint64) 1 << 46)

/* Integers are blurred at 16 bits, and of colours that become luma only that. */
static TesseraFormat
smoothed_format (const TesseraGradient *self)
{
  TesseraFormat own = self->source->pixels->format;

  return (TesseraFormat){ MAX (own.depth, 16), self->args.op.channels == CHANNELS_LUMA
                                                   ? 2 - own.channels % 2
                                                   : own.channels };
}

/* Blurs the strip and its halo, and launches the pass's kernel on that. */
static void
smooth_strip (TesseraStrip *strip, gpointer data)
{
  const TesseraGradient *self   = data;
  TesseraLaunch         *own    = &strip->launch;
  gint                   radius = self->gaussian.radius, halo = strip->halo - radius;
  TesseraFormat          format = smoothed_format (self);
  TesseraRect            wanted = tessera_rect_grow (strip->rect, halo, halo),
              read              = tessera_rect_grow (wanted, radius, radius);
  /* The surroundings of a picture narrower than the radius are only copies of its own columns. */
  gboolean is_narrow
      = strip->rect.width == own->domain.source_width && strip->rect.width + halo <= radius;
  TesseraPlane *plane
      = tessera_plane_new_around (strip->device, is_narrow ? wanted : read, strip->rect.x, format),
      *columns = plane;
  TesseraLaunch launch
      = { &tessera_kernel_smooth_prepare, own->depth, own->domain,
          &(Operator){ self->args.op.channels == CHANNELS_LUMA ? CHANNELS_LUMA : CHANNELS_EACH } };

  if (is_narrow)
    columns = tessera_plane_new_packed (
        strip->device, (TesseraRect){ 0, read.y, strip->rect.width, read.height }, format);
  launch.domain.layout       = (Layout){ own->domain.layout.channels };
  launch.buffers[BUFFER_IN]  = own->buffers[BUFFER_IN];
  launch.buffers[BUFFER_OUT] = columns;
  tessera_launch_cover (&launch, tessera_plane_get_rect (columns));
  tessera_device_launch_spans (strip->device, &launch);
  if (is_narrow)
    tessera_gaussian_apply_to_columns (&self->gaussian, columns, self->border, plane, wanted);
  else
    tessera_gaussian_apply (&self->gaussian, plane, wanted);

  launch = (TesseraLaunch){ &tessera_kernel_smooth_replicate, format.depth, launch.domain,
                            .buffers[BUFFER_OUT] = plane };
  launch.domain.layout.channels = format.channels;
  tessera_launch_cover (&launch, wanted);
  if (self->border == TESSERA_BORDER_REPLICATE)
    tessera_device_launch_spans (strip->device, &launch);

  own->domain.layout.channels = format.channels;
  own->domain.layout.narrow   = own->depth == 8;
  own->depth                  = format.depth;
  own->buffers[BUFFER_IN]     = plane;
  tessera_strip_launch (strip);
}

TesseraPass
tessera_gradient_pass (const TesseraGradient *self,
                       const TesseraKernel   *kernel,
                       EdgesArgs             *args,
                       gint                   halo)
{
  gboolean smooths = args->op.prepared = self->gaussian.radius > 0;

  return (TesseraPass){ kernel,
                        args,
                        .compute = smooths ? smooth_strip : NULL,
                        (gpointer) self,
                        .halo   = halo + self->gaussian.radius,
                        .border = self->border,
                        .scratch_bytes
                        = smooths ? (gdouble) tessera_format_bytes (smoothed_format (self)) : 0 };
}

gboolean
tessera_gradient_measure (TesseraGradient *self, gdouble share, GError **error)
{
  EdgesArgs   args = self->args;
  TesseraPass pass = tessera_gradient_pass (self, &tessera_kernel_edges_measure, &args, 1);

  /* What makes no difference here would only cost a GPU another program. */
  args.invert  = FALSE;
  args.draw    = args.draw == DRAW_X || args.draw == DRAW_Y ? args.draw : DRAW_MAGNITUDE;
  self->totals = (TesseraTotals){ .real = tessera_source_depth (self->source) == 32 };
  pass.totals  = &self->totals;
  return tessera_source_read (self->source, &pass, share, error);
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

  if (tessera_source_depth (self->source) < 32)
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
  gboolean        widened = self->gaussian.radius && tessera_source_depth (self->source) == 8;

  set_scale (self,
             gain * 4
                 / ((2 * op->side + op->center) * (widened ? 257 : 1) * (is_signed (self) ? 8 : 1)),
             1);
}

void
tessera_gradient_normalize (TesseraGradient *self, gdouble gain)
{
  gint    depth = tessera_source_depth (self->source);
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
  gint    depth    = tessera_source_depth (self->source);
  gdouble strength = length * length;

  if (depth == 32)
    return tessera_float_to_bits ((gfloat) MIN (strength, G_MAXFLOAT));
  /* The nudge keeps a threshold that is whole from rounding to just below. */
  return (guint64) MIN (strength * (1 + 1e-14),
                        depth == 8 && ! self->gaussian.radius ? G_MAXINT : 1e18);
}

void
tessera_gradient_set_thresholds (TesseraGradient *self, gdouble low, gdouble high)
{
  EdgesArgs *args = &self->args;
  gdouble    length
      = tessera_white (tessera_source_depth (self->source)) / 255.0 / MAX (self->scale, 1e-30);

  args->low  = strength_at (self, low * length);
  args->high = strength_at (self, high * length);
  if (high > low)
    {
      args->ramp_scale = (gfloat) (1 / (length * (high - low)));
      args->ramp_start = (gfloat) (low / (high - low));
    }
}

gboolean
tessera_gradient_draw (const TesseraGradient *self, const TesseraSink *sink, GError **error)
{
  EdgesArgs   args = self->args;
  TesseraPass pass = tessera_gradient_pass (self, &tessera_kernel_edges_draw, &args, 1);

  args.tensor = FALSE;
  return tessera_source_draw (self->source, sink, &pass, 1, error);
}
