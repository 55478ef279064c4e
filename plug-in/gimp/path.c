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
      const TesseraPolyline *line   = &g_array_index (lines->lines, TesseraPolyline, i);
      const TesseraPoint    *points = &g_array_index (lines->points, TesseraPoint, line->first);
      /* Each anchor lies between its two handles, which are on it. */
      g_autofree TesseraPoint *controls = g_new (TesseraPoint, (gsize) 3 * line->length);

      for (guint k = 0; k < 3 * line->length; k++)
        controls[k] = (TesseraPoint){ points[k / 3].x + x, points[k / 3].y + y };
      gimp_path_stroke_new_from_points (path, GIMP_PATH_STROKE_TYPE_BEZIER,
                                        (TesseraCount) 6 * line->length, &controls->x, FALSE);
    }
  gimp_image_insert_path (image, path, TESSERA_NONE, 0);
}
