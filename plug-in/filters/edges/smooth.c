#include "filters/edges/smooth.h"

#include <math.h>

struct TesseraSmoothing
{
  gint           radius;
  Operator       op;
  TesseraBorder  border;
  TesseraFormat  format; /* of the smoothed planes */
  TesseraBuffer *weights;
};

gint
tessera_smoothing_radius (gdouble sigma)
{
  /* The Gaussian is cut off at four sigma, as in SciPy. */
  return (gint) (4 * sigma + 0.5);
}

TesseraBuffer *
tessera_smoothing_weights_new (TesseraDevice *device, gdouble sigma, gboolean real)
{
  gint                radius  = tessera_smoothing_radius (sigma);
  g_autofree gdouble *curve   = g_new (gdouble, radius + 1);
  g_autofree guint32 *weights = g_new (guint32, radius + 1);
  gdouble             total = 0, sum = 0;
  guint32             given = 0;

  for (gint k = 0; k <= radius; k++)
    {
      curve[k] = exp (-0.5 * k * k / (sigma * sigma)) * (k ? 1 : 0.5);
      total += 2 * curve[k];
    }
  /* Rounding the running sum, not each weight, makes them add up exactly. */
  for (gint k = radius; k >= 0; k--)
    {
      guint32 whole;

      sum += curve[k];
      whole = (guint32) round (sum / total * BLUR_ONE) - given;
      given += whole;
      weights[k] = real ? tessera_float_to_bits ((gfloat) (curve[k] / total)) : whole;
    }
  return tessera_buffer_new_from (device, weights, sizeof (guint32) * (radius + 1));
}

TesseraSmoothing *
tessera_smoothing_new (TesseraDevice  *device,
                       gdouble         sigma,
                       TesseraFormat   source,
                       const Operator *op,
                       TesseraBorder   border)
{
  gint              radius = tessera_smoothing_radius (sigma);
  TesseraSmoothing *self;

  if (radius == 0)
    return NULL;
  self         = g_new0 (TesseraSmoothing, 1);
  self->radius = radius;
  self->op
      = (Operator){ .channels = op->channels == CHANNELS_LUMA ? CHANNELS_LUMA : CHANNELS_EACH };
  self->border  = border;
  self->format  = (TesseraFormat){ MAX (source.depth, 16), op->channels == CHANNELS_LUMA
                                                               ? 2 - source.channels % 2
                                                               : source.channels };
  self->weights = tessera_smoothing_weights_new (device, sigma, source.depth == 32);
  return self;
}

void
tessera_smoothing_free (TesseraSmoothing *self)
{
  if (self)
    tessera_buffer_free (self->weights);
  g_free (self);
}

void
tessera_smoothing_extend (const TesseraSmoothing *self, TesseraPass *pass)
{
  pass->halo += self->radius;
  pass->scratch_bytes = (gdouble) tessera_format_bytes (self->format);
}

static void
bind (TesseraLaunch *launch, gint which, TesseraBuffer *buffer, gint origin, gint stride)
{
  launch->buffers[which]     = buffer;
  launch->frame.views[which] = (View){ origin, stride };
}

/* Nearly all of a narrow picture's band is copies of its own columns, which blur as those do.  So
 * the launch blurs only those, which start at `left`, and copies them again.
 */
static void
blur_own_columns (const TesseraSmoothing *self,
                  TesseraDevice          *device,
                  TesseraLaunch           launch,
                  gint                    left)
{
  gint planes = self->format.channels, bytes = (gint) tessera_format_bytes (self->format);
  g_autoptr (TesseraBuffer) sources
      = tessera_buffer_new (device, sizeof (gint) * launch.frame.width);
  TesseraLaunch own = launch;

  own.frame.width = launch.frame.source_width * planes;
  own.frame.views[BUFFER_IN].origin += left * bytes;
  own.frame.views[BUFFER_OUT].origin += left * bytes;
  tessera_device_launch_spans (device, &own);

  for (gint i = 0; i < launch.frame.width; i++)
    ((gint *) sources->host)[i]
        = (left + tessera_border_map (self->border, i / planes - left, launch.frame.source_width))
              * planes
          + i % planes;
  tessera_buffer_upload (sources, sources->size);
  launch.kernel            = &tessera_kernel_smooth_continue;
  launch.args              = &(BorderArgs){ planes };
  launch.buffers[BUFFER_A] = sources;
  tessera_device_launch_spans (device, &launch);
}

TesseraLaunch
tessera_smoothing_apply (const TesseraSmoothing *self, TesseraBand *band, gint halo)
{
  TesseraDevice *device = band->device;
  const Frame   *frame  = &band->launch.frame;
  View           in     = frame->views[BUFFER_IN];
  gint           planes = self->format.channels;
  gint           bytes  = (gint) tessera_format_bytes (self->format);
  gint           around = halo + self->radius;
  gint           left   = TESSERA_ROUND_UP (around, ROW_MARGIN);
  gint           width  = left + frame->width + around;
  gint           height = frame->height + 2 * around;
  gint stride = TESSERA_ROUND_UP (width, MAX (tessera_device_run (device, 8), ROW_MARGIN)) * bytes;
  gint inner  = self->radius * stride; /* the first row that is smoothed */
  TesseraBuffer *first  = tessera_band_scratch (band, 1, (gsize) stride * height);
  TesseraBuffer *second = tessera_band_scratch (band, 2, (gsize) stride * height);
  BlurArgs      down = { self->radius, stride / bytes * planes }, across = { self->radius, planes };
  BorderArgs    border = { planes };
  TesseraLaunch launch = { .kernel = &tessera_kernel_smooth_prepare,
                           .depth  = band->launch.depth,
                           .frame  = *frame,
                           .args   = &self->op };

  launch.frame.layout = (Layout){ .channels = frame->layout.channels };
  launch.frame.width  = width;
  launch.frame.height = height;
  bind (&launch, BUFFER_IN, band->launch.buffers[BUFFER_IN],
        in.origin - around * in.stride - left * frame->layout.channels * launch.depth / 8,
        in.stride);
  bind (&launch, BUFFER_OUT, first, 0, stride);
  tessera_device_launch_spans (device, &launch);

  launch.kernel            = &tessera_kernel_smooth_blur;
  launch.depth             = self->format.depth;
  launch.frame.layout      = (Layout){ 0 };
  launch.frame.width       = width * planes;
  launch.frame.height      = frame->height + 2 * halo;
  launch.buffers[BUFFER_A] = self->weights;
  launch.args              = &down;
  bind (&launch, BUFFER_IN, first, inner, stride);
  bind (&launch, BUFFER_OUT, second, inner, stride);
  if (frame->width == frame->source_width && frame->width < around)
    blur_own_columns (self, device, launch, left);
  else
    tessera_device_launch_spans (device, &launch);

  launch.args        = &across;
  launch.frame.width = (frame->width + 2 * halo) * planes;
  bind (&launch, BUFFER_IN, second, inner + (left - halo) * bytes, stride);
  bind (&launch, BUFFER_OUT, first, inner + (left - halo) * bytes, stride);
  tessera_device_launch_spans (device, &launch);

  if (self->border == TESSERA_BORDER_REPLICATE)
    {
      launch.kernel = &tessera_kernel_smooth_replicate;
      launch.args   = &border;
      launch.frame.x -= halo;
      launch.frame.y -= halo;
      launch.frame.width = frame->width + 2 * halo;
      bind (&launch, BUFFER_OUT, first, inner + (left - halo) * bytes, stride);
      tessera_device_launch_spans (device, &launch);
    }

  launch                       = band->launch;
  launch.frame.layout.channels = planes;
  launch.frame.layout.narrow   = launch.depth == 8;
  launch.depth                 = self->format.depth;
  bind (&launch, BUFFER_IN, first, around * stride + left * bytes, stride);
  return launch;
}
