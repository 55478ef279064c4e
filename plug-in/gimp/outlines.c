#include "gimp/outlines.h"

#include "job/regions.h"

/* In pixels, between a curve and the lines that stand for it. */
#define PRECISION 0.2

static void
outline_clear (gpointer data)
{
  TesseraOutline *self = data;

  g_free (self->name);
  tessera_polylines_clear (&self->lines);
}

static void
add_if_closed (TesseraPolylines *lines, TesseraHandle path, gint stroke, gint x, gint y)
{
  TesseraCount        n         = 0;
  gboolean            is_closed = FALSE;
  g_autofree gdouble *places
      = gimp_path_stroke_interpolate (path, stroke, PRECISION, &n, &is_closed);

  for (TesseraCount i = 0; is_closed && i + 1 < n; i += 2)
    if (i == 0)
      tessera_polylines_begin (lines, (TesseraPoint){ places[0] - x, places[1] - y },
                               &(TesseraColor){ 0 });
    else
      tessera_polylines_extend (lines, (TesseraPoint){ places[i] - x, places[i + 1] - y });
}

GArray *
tessera_image_read_outlines (TesseraHandle image, gint x, gint y)
{
  g_autoptr (GArray) paths    = tessera_image_list_paths (image);
  GArray            *outlines = g_array_new (FALSE, FALSE, sizeof (TesseraOutline));

  g_array_set_clear_func (outlines, outline_clear);
  for (guint i = 0; i < paths->len; i++)
    {
      TesseraHandle    path    = g_array_index (paths, TesseraHandle, i);
      TesseraOutline   outline = { 0 };
      TesseraCount     n       = 0;
      g_autofree gint *strokes
          = gimp_item_get_visible (path) ? gimp_path_get_strokes (path, &n) : NULL;

      for (TesseraCount k = 0; k < n; k++)
        add_if_closed (&outline.lines, path, strokes[k], x, y);
      if (! outline.lines.lines)
        continue;
      outline.name = gimp_item_get_name (path);
      g_array_append_val (outlines, outline);
    }
  return outlines;
}
