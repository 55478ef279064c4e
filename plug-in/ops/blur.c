#include "ops/blur.h"

#include <math.h>

#include "ops/separable.h"

gdouble *
tessera_gaussian_weights (gdouble sigma, gint radius)
{
  gdouble *weights = g_new (gdouble, 2 * radius + 1), sum = 0;

  for (gint k = 0; k <= 2 * radius; k++)
    sum += weights[k] = exp (-0.5 * pow ((k - radius) / sigma, 2));
  for (gint k = 0; k <= 2 * radius; k++)
    weights[k] /= sum;
  return weights;
}

gint
tessera_gaussian_radius (gdouble sigma)
{
  return (gint) (4 * sigma + 0.5);
}

TesseraGaussian
tessera_gaussian_new (TesseraDevice *device, gdouble sigma, TesseraBlurKind kind)
{
  gint                radius  = tessera_gaussian_radius (sigma);
  g_autofree gdouble *curve   = radius ? tessera_gaussian_weights (sigma, radius) : NULL;
  g_autofree guint32 *weights = g_new (guint32, radius + 1);
  gdouble             sum     = 0;
  guint32             given   = 0;

  if (radius == 0)
    return (TesseraGaussian){ 0 };
  /* Rounding the running sum, not each weight, makes integers add up exactly. */
  for (gint k = radius; k >= 0; k--)
    {
      gdouble weight = curve[radius + k] * (k ? 1 : 0.5);
      guint32 whole  = (guint32) round ((sum += weight) * BLUR_ONE) - given;

      given += whole;
      weights[k] = kind == TESSERA_BLUR_INTEGERS ? whole : tessera_float_to_bits ((gfloat) weight);
    }
  return (TesseraGaussian){
    sigma, radius, kind, tessera_buffer_new_from (device, weights, sizeof *weights * (radius + 1))
  };
}

static TesseraPlane *
plane_like (const TesseraPlane *plane)
{
  TesseraPlane *like = tessera_buffer_new (plane->device, plane->size, TESSERA_BUFFER_SCRATCH);

  like->x = plane->x, like->y = plane->y, like->format = plane->format,
  like->stride = plane->stride;
  return like;
}

static void
blur_axis (const TesseraGaussian *self,
           const TesseraPlane    *from,
           const TesseraPlane    *to,
           TesseraRect            rect,
           gboolean               down)
{
  BlurArgs      args   = { self->kind == TESSERA_BLUR_LEVELS, self->radius,
                    down ? from->stride / (from->format.depth / 8) : from->format.channels };
  TesseraLaunch launch = { &tessera_kernel_blur_axis,
                           from->format.depth,
                           .args = &args,
                           { [BUFFER_IN] = from, [BUFFER_OUT] = to, [BUFFER_A] = self->weights } };

  rect.width *= from->format.channels;
  tessera_launch_cover (&launch, rect);
  tessera_device_launch_spans (from->device, &launch);
}

/* The order of the axes decides how results are rounded, so each kind keeps its own. */
void
tessera_gaussian_apply (const TesseraGaussian *self, const TesseraPlane *plane, TesseraRect wanted)
{
  g_autoptr (TesseraPlane) half = plane_like (plane);
  gboolean                 down = self->kind != TESSERA_BLUR_LEVELS;

  blur_axis (self, plane, half,
             tessera_rect_grow (wanted, down * self->radius, ! down * self->radius), down);
  blur_axis (self, half, plane, wanted, ! down);
}

/* Beyond its edges a picture repeats its own columns, so their weights can be added up beforehand.
 * The table has a row for each of the picture's columns, with its weight in each wanted one.
 */
static TesseraBuffer *
fold_weights (const TesseraGaussian *self, TesseraBorder border, gint columns, TesseraRect wanted)
{
  const guint32      *taps  = (const guint32 *) self->weights->host;
  g_autofree guint32 *table = g_new0 (guint32, (gsize) columns * wanted.width);

  for (gint x = 0; x < wanted.width; x++)
    for (gint k = -self->radius; k <= self->radius; k++)
      {
        guint32 *sum
            = &table[tessera_border_map (border, wanted.x + x + k, columns) * wanted.width + x],
            times = k ? 1 : 2;

        *sum = self->kind == TESSERA_BLUR_INTEGERS
                   ? *sum + times * taps[ABS (k)]
                   : tessera_float_to_bits (tessera_bits_to_float (*sum)
                                            + (gfloat) times
                                                  * tessera_bits_to_float (taps[ABS (k)]));
      }
  return tessera_buffer_new_from (self->weights->device, table,
                                  sizeof *table * columns * wanted.width);
}

void
tessera_gaussian_apply_to_columns (const TesseraGaussian *self,
                                   const TesseraPlane    *plane,
                                   TesseraBorder          border,
                                   const TesseraPlane    *out,
                                   TesseraRect            wanted)
{
  TesseraPlane *half   = plane_like (plane);
  TesseraLaunch launch = { &tessera_kernel_blur_columns,
                           plane->format.depth,
                           { .source_width = plane->width },
                           &(ColumnsArgs){ plane->format.channels },
                           { [BUFFER_IN]  = half,
                             [BUFFER_OUT] = out,
                             [BUFFER_A]   = fold_weights (self, border, plane->width, wanted) } };

  /* The rows lie end to end, and so are blurred downwards as one long row, in whole packets. */
  blur_axis (self, plane, half, (TesseraRect){ 0, wanted.y, plane->width * wanted.height, 1 },
             TRUE);
  half->x = wanted.x;
  tessera_launch_cover (&launch, wanted);
  tessera_device_launch_spans (plane->device, &launch);
}

TesseraPlane *
tessera_plane_blur (const TesseraPlane *plane, gdouble sigma, gint combine)
{
  gint                radius = (gint) ceil (3 * sigma), taps = 2 * radius + 1;
  g_autofree gdouble *curve   = tessera_gaussian_weights (sigma, radius);
  g_autofree gfloat  *weights = g_new (gfloat, taps);
  TesseraRect         all     = tessera_plane_get_rect (plane);
  TesseraPlaneType    type = plane->format.depth == 8 ? TESSERA_PLANE_BYTES : TESSERA_PLANE_FLOATS;
  g_autoptr (TesseraPlane) half = NULL;

  for (gint k = 0; k < taps; k++)
    weights[k] = (gfloat) curve[k];
  half = tessera_filter_axis (plane, all,
                              (FilterArgs){ combine, FALSE, TRUE, taps, -radius, 0, 1, taps },
                              weights, all, type);
  return tessera_filter_axis (half, all,
                              (FilterArgs){ combine, TRUE, TRUE, taps, 0, -radius, 1, taps },
                              weights, all, type);
}
