#include "job/route.h"

#include "job/end-tree.h"

static gboolean
is_loop (const TesseraPolylines *lines, guint line)
{
  const TesseraPoint *first = tessera_polylines_get_points (lines, line),
                     *last  = first + tessera_polylines_get (lines, line)->length - 1;

  return lines->kind != TESSERA_LINES_STRAIGHT && first->x == last->x && first->y == last->y;
}

guint
tessera_route_get_step (const TesseraPolylines *lines, guint line)
{
  return is_loop (lines, line) ? 3 : MAX (tessera_polylines_get (lines, line)->length - 1, 1);
}

TesseraStop
tessera_stop_new (const TesseraPolylines *lines, guint line, guint down)
{
  guint last = tessera_polylines_get (lines, line)->length - 1;

  return (TesseraStop){ line, down, is_loop (lines, line) ? down : last - down };
}

static GArray *
list_ends (const TesseraPolylines *lines, const TesseraColor *color)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (TesseraEnd));

  for (guint i = 0; i < lines->lines->len; i++)
    {
      const TesseraPolyline *line = tessera_polylines_get (lines, i);
      guint                  step = tessera_route_get_step (lines, i);

      for (guint k = 0; k < line->length && tessera_color_equal (&line->color, color); k += step)
        g_array_append_vals (ends,
                             &(TesseraEnd){ tessera_polylines_get_points (lines, i)[k], i, k }, 1);
    }
  return ends;
}

GArray *
tessera_route_plan (const TesseraPolylines *lines, const TesseraColor *color, TesseraPoint start)
{
  g_auto (TesseraEndTree) tree = tessera_end_tree_new (list_ends (lines, color));
  g_autofree guint *indexes = g_new0 (guint, lines->points->len); /* of each point that is an end */
  GArray           *stops   = g_array_new (FALSE, FALSE, sizeof (TesseraStop));
  TesseraPoint      pen     = start;

  for (guint i = 0; i < tree.ends->len; i++)
    {
      const TesseraEnd *end = &g_array_index (tree.ends, TesseraEnd, i);

      indexes[tessera_polylines_get (lines, end->line)->first + end->point] = i;
    }
  for (const TesseraEnd *end; tessera_end_tree_find (&tree, pen, 1, &end) > 0;)
    {
      const TesseraPolyline *line = tessera_polylines_get (lines, end->line);
      TesseraStop            stop = tessera_stop_new (lines, end->line, end->point);
      guint                  step = tessera_route_get_step (lines, end->line);

      for (guint k = 0; k < line->length; k += step)
        tessera_end_tree_take (&tree, indexes[line->first + k]);
      pen = tessera_polylines_get_points (lines, stop.line)[stop.up];
      g_array_append_val (stops, stop);
    }
  return stops;
}
