#include "ops/resize.h"

#include <math.h>

#include "ops/separable.h"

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
  return tessera_filter_axis (
      plane, tessera_plane_get_rect (plane), (FilterArgs){ COMBINE_SUM, vertical, .taps = taps },
      rows,
      (TesseraRect){ 0, 0, vertical ? plane->width : length, vertical ? length : plane->height },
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
