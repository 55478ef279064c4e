#include "ops/blur.h"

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
bind_buffer (TesseraLaunch *launch, gint which, TesseraBuffer *buffer, gint origin, gint stride)
{
  launch->buffers[which]      = buffer;
  launch->domain.views[which] = (View){ origin, stride };
}

/* Beyond its edges a picture repeats its own columns, so their weights can be added up
 * beforehand.  The table has a row for each of the picture's columns, with its weight in each
 * smoothed column from -halo on.
 */
static TesseraBuffer *
fold_weights (const TesseraSmoothing *self, TesseraDevice *device, gint columns, gint halo)
{
  const guint32 *taps  = (const guint32 *) self->weights->host;
  gint           width = columns + 2 * halo;
  TesseraBuffer *table = tessera_buffer_new (device, sizeof (guint32) * columns * width);

  for (gint x = 0; x < width; x++)
    for (gint k = -self->radius; k <= self->radius; k++)
      {
        gint at    = tessera_border_map (self->border, x - halo + k, columns) * width + x,
             times = k ? 1 : 2;

        if (self->format.depth == 32)
          ((gfloat *) table->host)[at] += (gfloat) times * tessera_bits_to_float (taps[ABS (k)]);
        else
          ((guint32 *) table->host)[at] += times * taps[ABS (k)];
      }
  tessera_buffer_upload (table, table->size);
  return table;
}

/* Where a strip's planes lie.  They are blurred from `first` into `second`, and back. */
typedef struct
{
  TesseraBuffer *first, *second;
  gint           stride, halo;
  gint           left;     /* columns before the strip's own */
  gint           smoothed; /* the byte at which the first pixel of the halo ends up */
} Planes;

/* The launch has the strip with its halo, in the planes' depth. */
static void
blur_wide (const TesseraSmoothing *self,
           TesseraDevice          *device,
           TesseraLaunch           launch,
           const Planes           *at)
{
  gint     planes = self->format.channels, bytes = (gint) tessera_format_bytes (self->format);
  gint     width = launch.domain.width, top = self->radius * at->stride;
  BlurArgs down = { self->radius, at->stride / bytes * planes }, across = { self->radius, planes };

  launch.domain.width = (at->left - at->halo + width + self->radius) * planes;
  launch.args         = &down;
  bind_buffer (&launch, BUFFER_IN, at->first, top, at->stride);
  bind_buffer (&launch, BUFFER_OUT, at->second, top, at->stride);
  tessera_device_launch_spans (device, &launch);

  launch.domain.width = width * planes;
  launch.args         = &across;
  bind_buffer (&launch, BUFFER_IN, at->second, at->smoothed, at->stride);
  bind_buffer (&launch, BUFFER_OUT, at->first, at->smoothed, at->stride);
  tessera_device_launch_spans (device, &launch);
}

/* A narrow picture's rows are packed end to end, and so blurred downwards in whole packets. */
static void
blur_narrow (const TesseraSmoothing *self,
             TesseraDevice          *device,
             TesseraLaunch           launch,
             const Planes           *at)
{
  gint columns = launch.domain.source_width, planes = self->format.channels;
  gint row = columns * (gint) tessera_format_bytes (self->format), top = self->radius * row;
  gint packed                       = row * (launch.domain.height + 2 * self->radius);
  g_autoptr (TesseraBuffer) weights = fold_weights (self, device, columns, at->halo);
  BlurArgs                  down    = { self->radius, columns * planes };
  BorderArgs                each    = { planes };
  TesseraLaunch             pack = launch, blur = launch;

  pack.kernel       = &tessera_kernel_smooth_pack;
  pack.args         = &each;
  pack.domain.width = columns * planes;
  pack.domain.height += 2 * self->radius;
  bind_buffer (&pack, BUFFER_IN, at->first, 0, at->stride);
  bind_buffer (&pack, BUFFER_OUT, at->second, 0, row);
  tessera_device_launch_spans (device, &pack);

  blur.args          = &down;
  blur.domain.width  = columns * planes * launch.domain.height;
  blur.domain.height = 1;
  bind_buffer (&blur, BUFFER_IN, at->second, top, 0);
  bind_buffer (&blur, BUFFER_OUT, at->second, packed, 0);
  tessera_device_launch_spans (device, &blur);

  launch.kernel            = &tessera_kernel_smooth_narrow;
  launch.args              = &each;
  launch.buffers[BUFFER_A] = weights;
  bind_buffer (&launch, BUFFER_IN, at->second, packed, row);
  bind_buffer (&launch, BUFFER_OUT, at->first, at->smoothed, at->stride);
  tessera_device_launch_spans (device, &launch);
}

TesseraLaunch
tessera_smoothing_apply (const TesseraSmoothing *self, TesseraStrip *strip, gint halo)
{
  TesseraDevice *device = strip->device;
  const Domain  *domain = &strip->launch.domain;
  View           in     = domain->views[BUFFER_IN];
  gint           planes = self->format.channels;
  gint           bytes  = (gint) tessera_format_bytes (self->format);
  gint           around = halo + self->radius;
  /* A picture narrower than the radius has a strip that is mostly copies of its own columns, which
   * need not be looked at.
   */
  gboolean few_columns
      = domain->width == domain->source_width && domain->width + halo <= self->radius;
  gint left   = TESSERA_ROUND_UP (few_columns ? halo : around, ROW_MARGIN);
  gint width  = left + domain->width + (few_columns ? halo : around);
  gint height = domain->height + 2 * around;
  gint packet = MAX (tessera_device_packet_length (device, 8), ROW_MARGIN);
  gint stride
      = TESSERA_ROUND_UP (few_columns ? MAX (width, 2 * domain->width) : width, packet) * bytes;
  Planes        at     = { tessera_strip_scratch (strip, 1, (gsize) stride * height),
                           tessera_strip_scratch (strip, 2, (gsize) stride * height),
                           stride,
                           halo,
                           left,
                           self->radius * stride + (left - halo) * bytes };
  BorderArgs    border = { planes };
  TesseraLaunch launch = { .kernel = &tessera_kernel_smooth_prepare,
                           .depth  = strip->launch.depth,
                           .domain = *domain,
                           .args   = &self->op };

  launch.domain.layout = (Layout){ .channels = domain->layout.channels };
  launch.domain.width  = few_columns ? domain->width : width;
  launch.domain.height = height;
  bind_buffer (&launch, BUFFER_IN, strip->launch.buffers[BUFFER_IN],
               in.origin - around * in.stride
                   - (few_columns ? 0 : left) * domain->layout.channels * launch.depth / 8,
               in.stride);
  bind_buffer (&launch, BUFFER_OUT, at.first, 0, stride);
  tessera_device_launch_spans (device, &launch);

  launch.kernel            = &tessera_kernel_smooth_blur;
  launch.depth             = self->format.depth;
  launch.domain.layout     = (Layout){ 0 };
  launch.domain.width      = domain->width + 2 * halo;
  launch.domain.height     = domain->height + 2 * halo;
  launch.buffers[BUFFER_A] = self->weights;
  (few_columns ? blur_narrow : blur_wide) (self, device, launch, &at);

  if (self->border == TESSERA_BORDER_REPLICATE)
    {
      launch.kernel = &tessera_kernel_smooth_replicate;
      launch.args   = &border;
      launch.domain.x -= halo;
      launch.domain.y -= halo;
      bind_buffer (&launch, BUFFER_OUT, at.first, at.smoothed, stride);
      tessera_device_launch_spans (device, &launch);
    }

  launch                        = strip->launch;
  launch.domain.layout.channels = planes;
  launch.domain.layout.narrow   = launch.depth == 8;
  launch.depth                  = self->format.depth;
  bind_buffer (&launch, BUFFER_IN, at.first, around * stride + left * bytes, stride);
  return launch;
}
