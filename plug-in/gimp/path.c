/* A job's lines as a path of GIMP's. */
#include "gimp/output.h"

void
tessera_image_add_path (TesseraHandle           image,
                        const gchar            *name,
                        const TesseraPolylines *lines,
                        gint                    x,
                        gint                    y)
{
  TesseraHandle path = gimp_path_new (image, name);

  for (guint i = 0; lines->lines && i < lines->lines->len; i++)
    {
      const TesseraPolyline *line      = tessera_polylines_get (lines, i);
      const TesseraPoint    *points    = tessera_polylines_get_points (lines, i);
      gboolean               is_curved = lines->kind != TESSERA_LINES_STRAIGHT,
               is_closed               = lines->kind == TESSERA_LINES_FILLED;
      /* Each anchor lies between its two handles.  Those of a straight line are on it. */
      guint n = is_curved ? line->length + (is_closed ? -1 : 2) : 3 * line->length;
      g_autofree TesseraPoint *controls = g_new0 (TesseraPoint, n);

      for (guint k = 0; k < n; k++)
        {
          guint index = ! is_curved ? k / 3
                        : is_closed ? (k + n - 1) % n
                                    : CLAMP (k, 1, line->length) - 1;

          controls[k] = (TesseraPoint){ points[index].x + x, points[index].y + y };
        }
      gimp_path_stroke_new_from_points (path, GIMP_PATH_STROKE_TYPE_BEZIER, (TesseraCount) 2 * n,
                                        &controls->x, is_closed);
    }
  gimp_image_insert_path (image, path, TESSERA_NONE, 0);
}
