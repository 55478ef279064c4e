#include "ops/separable.h"

#include <math.h>

static TesseraPlane *
filter_axis (const TesseraPlane *in,
             FilterArgs          args,
             const gfloat       *rows,
             gint                length,
             TesseraPlaneType    type)
{
  TesseraDevice           *device = in->buffer->device;
  g_autoptr (TesseraPlane) table  = tessera_plane_new_table (
       device, rows, (gsize) (args.taps + 1) * (args.slides ? 1 : length));
  TesseraPlane *out = tessera_plane_new (device, args.vertical ? in->width : length,
                                         args.vertical ? length : in->height, type);

  args.from_bytes = in->type == TESSERA_PLANE_BYTES;
  args.to_bytes   = type == TESSERA_PLANE_BYTES;
  tessera_plane_launch (&tessera_kernel_plane_filter, &args, args.taps,
                        TESSERA_GRIDS ([BUFFER_IN] = in, [BUFFER_A] = table, [BUFFER_OUT] = out));
  return out;
}

static TesseraPlane *
slide (const TesseraPlane *plane, gint combine, gint taps, const gfloat *row, gint margin)
{
  TesseraPlaneType type = plane->type == TESSERA_PLANE_BYTES ? plane->type : TESSERA_PLANE_FLOATS;
  g_autoptr (TesseraPlane) half = filter_axis (plane, (FilterArgs){ combine, FALSE, TRUE, taps },
                                               row, plane->width + 2 * margin, type);

  return filter_axis (half, (FilterArgs){ combine, TRUE, TRUE, taps }, row,
                      plane->height + 2 * margin, type);
}

TesseraPlane *
tessera_plane_blur (const TesseraPlane *plane, gdouble sigma, gint combine)
{
  gint               radius = (gint) ceil (3 * sigma), taps = 2 * radius + 1;
  g_autofree gfloat *row = g_new (gfloat, taps + 1);
  gdouble            sum = 0;

  row[0] = (gfloat) -radius;
  for (gint k = -radius; k <= radius; k++)
    sum += exp (-0.5 * pow (k / sigma, 2));
  for (gint k = -radius; k <= radius; k++)
    row[1 + radius + k] = (gfloat) (exp (-0.5 * pow (k / sigma, 2)) / sum);
  return slide (plane, combine, taps, row, 0);
}

TesseraPlane *
tessera_plane_spread (const TesseraPlane *plane, gint combine, gint radius, gint margin)
{
  g_autofree gfloat *row = g_new0 (gfloat, 2 * radius + 2);

  row[0] = (gfloat) (-radius - margin);
  return slide (plane, combine, 2 * radius + 1, row, margin);
}

/* Without the margin, a slope towards the edge would be filled in. */
TesseraPlane *
tessera_plane_close (const TesseraPlane *plane, gint radius, gint more)
{
  /* A square that is larger than the plane closes no more. */
  gint                     half    = MIN (radius, MAX (plane->width, plane->height));
  g_autoptr (TesseraPlane) dilated = tessera_plane_spread (plane, COMBINE_MOST, half, half);

  return tessera_plane_spread (dilated, COMBINE_LEAST, half + more, -half);
}

TesseraPlane *
tessera_plane_gather (const TesseraPlane *plane, gint combine, gint n)
{
  gint               width = TESSERA_DIVIDE_UP (plane->width, n);
  g_autofree gfloat *rows  = g_new0 (gfloat, (gsize) width * (n + 1));

  for (gint x = 0; x < width; x++)
    rows[(gsize) x * (n + 1)] = (gfloat) (x * n);
  return filter_axis (plane, (FilterArgs){ combine, .taps = n }, rows, width, TESSERA_PLANE_SHARED);
}

/* The cubic is Catmull and Rom's. */
static gdouble
weight_at (TesseraResize how, gdouble x)
{
  if (how == TESSERA_RESIZE_LINEAR)
    return MAX (1 - x, 0);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

static TesseraPlane *
resize_axis (const TesseraPlane *plane,
             gboolean            vertical,
             gint                length,
             gdouble             step,
             TesseraResize       how,
             TesseraPlaneType    type)
{
  gdouble            wide = MAX (step, 1), reach = wide * (how == TESSERA_RESIZE_LINEAR ? 1 : 2);
  gint               taps = (gint) ceil (2 * reach);
  g_autofree gfloat *rows = g_new (gfloat, (gsize) length * (taps + 1));

  for (gint i = 0; i < length; i++)
    {
      gfloat *row    = rows + (gsize) i * (taps + 1);
      gdouble centre = (i + 0.5) * step - 0.5, first = floor (centre - reach) + 1, sum = 0;

      row[0] = (gfloat) first;
      for (gint k = 0; k < taps; k++)
        sum += weight_at (how, fabs (first + k - centre) / wide);
      for (gint k = 0; k < taps; k++)
        row[1 + k] = (gfloat) (weight_at (how, fabs (first + k - centre) / wide) / sum);
    }
  return filter_axis (plane, (FilterArgs){ COMBINE_SUM, vertical, .taps = taps }, rows, length,
                      type);
}

/* Rows are slower to resize than columns, so that is done when there are fewer of them. */
TesseraPlane *
tessera_plane_resize (const TesseraPlane *plane,
                      gint                width,
                      gint                height,
                      TesseraResize       how,
                      TesseraPlaneType    type)
{
  gboolean shrinks    = height < plane->height;
  gint     lengths[2] = { width, height };
  gdouble  steps[2]   = { (gdouble) plane->width / width, (gdouble) plane->height / height };
  g_autoptr (TesseraPlane) half
      = resize_axis (plane, shrinks, lengths[shrinks], steps[shrinks], how, TESSERA_PLANE_FLOATS);

  return resize_axis (half, ! shrinks, lengths[! shrinks], steps[! shrinks], how, type);
}

TesseraPlane *
tessera_plane_resize_rows (const TesseraPlane *plane, gint width, gdouble step, TesseraResize how)
{
  return resize_axis (plane, FALSE, width, step, how, TESSERA_PLANE_FLOATS);
}

static TesseraField
field_like (const TesseraPlane *plane)
{
  return (TesseraField){ tessera_plane_new_like (plane, TESSERA_PLANE_FLOATS),
                         tessera_plane_new_like (plane, TESSERA_PLANE_FLOATS) };
}

TesseraField
tessera_plane_find_tensor (const TesseraPlane *plane, gdouble sigma)
{
  g_auto (TesseraField) sharp = field_like (plane);

  tessera_plane_launch (
      &tessera_kernel_plane_tensor, &(NoArgs){ 0 }, 9,
      TESSERA_GRIDS ([BUFFER_IN] = plane, [BUFFER_OUT] = sharp.x, [BUFFER_B] = sharp.y));
  return (TesseraField){ tessera_plane_blur (sharp.x, sigma, COMBINE_SUM),
                         tessera_plane_blur (sharp.y, sigma, COMBINE_SUM) };
}

TesseraField
tessera_plane_find_flow (const TesseraPlane *plane, gdouble sigma)
{
  g_auto (TesseraField) tensor = tessera_plane_find_tensor (plane, sigma);
  TesseraField          flow   = field_like (plane);

  tessera_plane_launch (&tessera_kernel_plane_flow, &(NoArgs){ 0 }, 2,
                        TESSERA_GRIDS ([BUFFER_IN] = tensor.x, [BUFFER_A] = tensor.y,
                                       [BUFFER_OUT] = flow.x, [BUFFER_B] = flow.y));
  return flow;
}

void
tessera_field_clear (TesseraField *field)
{
  g_clear_pointer (&field->x, tessera_plane_free);
  g_clear_pointer (&field->y, tessera_plane_free);
}
