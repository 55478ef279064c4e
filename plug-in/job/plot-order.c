#include "job/plot-order.h"

#include "job/route.h"

static void
reverse (TesseraPoint *points, guint length)
{
  for (guint i = 0; i < length / 2; i++)
    {
      TesseraPoint first = points[i];

      points[i]              = points[length - 1 - i];
      points[length - 1 - i] = first;
    }
}

/* Turns a line round, or a closed curve on, so that it begins where the pen goes down. */
static void
begin_at (const TesseraPolylines *self, const TesseraStop *stop)
{
  TesseraPoint *points = tessera_polylines_get_points (self, stop->line);
  guint         length = tessera_polylines_get (self, stop->line)->length;

  if (stop->down == stop->up)
    {
      reverse (points, stop->down);
      reverse (points + stop->down, length - 1 - stop->down);
      reverse (points, length - 1);
      points[length - 1] = points[0];
    }
  else if (stop->down > 0)
    reverse (points, length);
}

/* Appends the lines of one colour to `ordered`, and moves the pen to where the last of them ends.
 */
static void
order_color (TesseraPolylines *self, const TesseraColor *color, TesseraPoint *pen, GArray *ordered)
{
  g_autoptr (GArray) stops = tessera_route_plan (self, color, *pen);

  tessera_route_shorten (stops, self, *pen);
  for (guint i = 0; i < stops->len; i++)
    {
      const TesseraStop *stop = &g_array_index (stops, TesseraStop, i);

      *pen = tessera_polylines_get_points (self, stop->line)[stop->up];
      begin_at (self, stop);
      g_array_append_vals (ordered, tessera_polylines_get (self, stop->line), 1);
    }
}

static gboolean
has_one_color (const GArray *lines)
{
  for (guint i = 1; i < lines->len; i++)
    if (! tessera_color_equal (&g_array_index (lines, TesseraPolyline, i).color,
                               &g_array_index (lines, TesseraPolyline, 0).color))
      return FALSE;
  return TRUE;
}

void
tessera_polylines_order (TesseraPolylines *self, const GArray *pens)
{
  TesseraPoint pen = { 0 };
  GArray      *ordered;

  /* A single line keeps its direction too, since nothing is gained by turning it. */
  if (! self->lines || self->lines->len < 2 || (pens->len == 0 && ! has_one_color (self->lines)))
    return;
  ordered = g_array_sized_new (FALSE, FALSE, sizeof (TesseraPolyline), self->lines->len);
  if (pens->len == 0)
    order_color (self, &tessera_polylines_get (self, 0)->color, &pen, ordered);
  for (guint i = 0; i < pens->len; i++)
    order_color (self, &g_array_index (pens, TesseraColor, i), &pen, ordered);
  g_array_unref (self->lines);
  self->lines = ordered;
}
