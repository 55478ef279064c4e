#include "gimp/dialog/histogram.h"

#include <math.h>

#include "job/shown-cells.h"

#define HEIGHT 80
#define MARGIN 8
/* Under the bars are the handles, and under those the numbers. */
#define HANDLE 8
#define FOOT 24
#define DIGITS 4
#define KEY "tessera-histogram"

typedef struct
{
  GtkWidget       *widget;
  TesseraPainter   painter;
  TesseraRangeFunc dragged;
  gpointer         data;

  TesseraHistogram shown; /* only the bins from the first that has a count to the last */
  gdouble          ends[2];
  gint             held; /* the end that is being dragged, or -1 */
} View;

static gint
count_columns (const View *self)
{
  GtkAllocation size;

  gtk_widget_get_allocation (self->widget, &size);
  return MAX (size.width - 2 * MARGIN, 1);
}

/* How high the bars may be. */
static gint
count_rows (const View *self)
{
  GtkAllocation size;

  gtk_widget_get_allocation (self->widget, &size);
  return MAX (size.height - FOOT, 1);
}

static gdouble
number_of_bin (const TesseraHistogram *shown, gdouble bin)
{
  gdouble place = shown->origin + bin * shown->step;

  return shown->logarithmic ? round (exp2 (place)) : place;
}

/* A whole number that ends the range has its bin inside it. */
static gdouble
place_of (const View *self, gint end)
{
  const TesseraHistogram *shown = &self->shown;
  gdouble place = shown->logarithmic ? log2 (fmax (self->ends[end] + end, 1)) : self->ends[end];
  gdouble bin   = (place - shown->origin) / shown->step + (end && shown->whole);

  return MARGIN + CLAMP (bin / shown->bins, 0, 1) * count_columns (self);
}

static gdouble
number_at (const View *self, gint end, gdouble x)
{
  const TesseraHistogram *shown  = &self->shown;
  gdouble                 share  = (x - MARGIN) / count_columns (self);
  gdouble                 number = number_of_bin (shown, share * shown->bins);
  gdouble                 unit   = shown->whole || shown->logarithmic
                                       ? 1
                                       : pow (10, floor (log10 (shown->bins * shown->step / count_columns (self))));

  if (end ? share >= 1 : share <= 0)
    return end ? INFINITY : -INFINITY;
  return round (number / unit) * unit - (end && shown->whole);
}

/* The root lets a small class show beside the background's peak. */
static gdouble
height_of_column (const View *self, gint column)
{
  gint64 bins = self->shown.bins, columns = count_columns (self);
  gint   first = (gint) (column * bins / columns),
       end     = MAX ((gint) ((column + 1) * bins / columns), first + 1);

  return sqrt ((gdouble) tessera_histogram_sum (&self->shown, first, end) / (end - first));
}

static void
draw_bars (const View *self, cairo_t *cr)
{
  gdouble tallest = 0;

  for (gint i = 0; i < count_columns (self); i++)
    tallest = fmax (tallest, height_of_column (self, i));
  for (gint i = 0; i < count_columns (self); i++)
    {
      gdouble  height = ceil (height_of_column (self, i) / tallest * (count_rows (self) - 4));
      gboolean inside
          = MARGIN + i + 0.5 >= place_of (self, 0) && MARGIN + i + 0.5 <= place_of (self, 1);

      cairo_set_source_rgb (cr, inside ? 0.29 : 0.55, inside ? 0.66 : 0.55, inside ? 1 : 0.55);
      cairo_rectangle (cr, MARGIN + i, count_rows (self) - height, 1, height);
      cairo_fill (cr);
    }
}

static void
draw_handle (const View *self, cairo_t *cr, gint end)
{
  const TesseraHistogram *shown = &self->shown;
  gdouble                 x     = floor (place_of (self, end)) + 0.5;
  gdouble                 last  = number_of_bin (shown, shown->bins - shown->whole);
  /* An open end shows how far the numbers go. */
  g_autofree gchar *number
      = isfinite (self->ends[end])
            ? tessera_number_show (self->ends[end], DIGITS + 3)
            : tessera_number_show (end ? last : number_of_bin (shown, 0), DIGITS);
  g_autofree gchar *text
      = g_strdup_printf (self->dragged && ! isfinite (self->ends[end]) ? "(%s)" : "%s", number);
  cairo_text_extents_t size;
  gdouble              room = count_columns (self) + 2 * MARGIN - 2;

  cairo_set_source_rgb (cr, 1, 1, 1);
  if (self->dragged)
    {
      cairo_rectangle (cr, x - 0.5, 0, 1, count_rows (self));
      cairo_move_to (cr, x, count_rows (self));
      cairo_rel_line_to (cr, HANDLE * 0.75, HANDLE);
      cairo_rel_line_to (cr, -HANDLE * 1.5, 0);
      cairo_fill (cr);
    }
  cairo_set_font_size (cr, 11);
  cairo_text_extents (cr, text, &size);
  /* Each number lies on the outer side of its handle, as far as there is room. */
  cairo_move_to (cr,
                 CLAMP (end ? x + 2 : x - 2 - size.x_advance, end ? size.x_advance + MARGIN : 2,
                        room - (end ? 1 : 2) * size.x_advance),
                 count_rows (self) + FOOT - 4);
  /* A range that starts beyond all numbers has no room for its own. */
  if (end || self->ends[0] <= last)
    cairo_show_text (cr, text);
  cairo_new_path (cr);
}

/* It has a ground of its own, so that it reads the same in every theme. */
static void
draw (cairo_t *cr, gpointer data)
{
  const View *self = data;

  cairo_set_source_rgb (cr, 0.15, 0.15, 0.15);
  cairo_paint (cr);
  if (self->shown.bins == 0)
    return;
  draw_bars (self, cr);
  draw_handle (self, cr, 0);
  draw_handle (self, cr, 1);
}

static void
move_handle (View *self, gdouble x)
{
  gdouble number = number_at (self, self->held, x);

  self->ends[self->held] = self->held ? fmax (number, self->ends[0]) : fmin (number, self->ends[1]);
  gtk_widget_queue_draw (self->widget);
  self->dragged (self->ends[0], self->ends[1], self->data);
}

static gboolean
on_press (GtkWidget *widget, GdkEventButton *event, View *self)
{
  if (self->shown.bins == 0 || event->button != 1 || ! self->dragged)
    return FALSE;
  self->held = 2 * event->x > place_of (self, 0) + place_of (self, 1);
  move_handle (self, event->x);
  return TRUE;
}

static gboolean
on_drag (GtkWidget *widget, GdkEventMotion *event, View *self)
{
  if (self->held >= 0)
    move_handle (self, event->x);
  return TRUE;
}

static gboolean
on_release (GtkWidget *widget, GdkEventButton *event, View *self)
{
  self->held = -1;
  return TRUE;
}

static void
free_view (gpointer data)
{
  tessera_histogram_clear (&((View *) data)->shown);
  g_free (data);
}

GtkWidget *
tessera_histogram_view_new (const gchar *tooltip, TesseraRangeFunc dragged, gpointer data)
{
  View *self = g_new (View, 1);

  *self = (View){ gtk_drawing_area_new (), { draw, self }, dragged, data, .held = -1 };
  g_object_set_data_full (G_OBJECT (self->widget), KEY, self, free_view);
  gtk_widget_set_size_request (self->widget, -1, HEIGHT);
  gtk_widget_set_tooltip_text (self->widget, tooltip);
  gtk_widget_add_events (self->widget,
                         GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON_MOTION_MASK);
  tessera_widget_set_painter (self->widget, &self->painter);
  g_signal_connect (self->widget, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect (self->widget, "motion-notify-event", G_CALLBACK (on_drag), self);
  g_signal_connect (self->widget, "button-release-event", G_CALLBACK (on_release), self);
  return self->widget;
}

void
tessera_histogram_view_set (GtkWidget              *view,
                            const TesseraHistogram *histogram,
                            gdouble                 from,
                            gdouble                 to)
{
  View *self = g_object_get_data (G_OBJECT (view), KEY);
  gint  first, last;

  if (self->held >= 0)
    return;
  tessera_histogram_clear (&self->shown);
  if (tessera_histogram_find_range (histogram, &first, &last))
    self->shown = (TesseraHistogram){ g_memdup2 (histogram->counts + first,
                                                 sizeof (guint64) * (last - first + 1)),
                                      last - first + 1,
                                      histogram->origin + first * histogram->step,
                                      histogram->step,
                                      histogram->whole,
                                      histogram->logarithmic };
  self->ends[0] = from;
  self->ends[1] = to;
  gtk_widget_queue_draw (view);
}
