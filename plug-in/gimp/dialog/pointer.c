#include "gimp/dialog/pointer.h"

#include <math.h>

static TesseraPoint
find_place (const TesseraPointer *self, gdouble x, gdouble y)
{
  return tessera_canvas_to_source (self->canvas, floor (x) + 0.5, floor (y) + 0.5);
}

/* GTK tells of a double click after its two single ones. */
static gboolean
on_press (GtkWidget *widget, GdkEventButton *event, TesseraPointer *self)
{
  cairo_matrix_t matrix = tessera_canvas_get_matrix (self->canvas);
  TesseraPoint   place  = find_place (self, event->x, event->y);

  if (event->type != GDK_BUTTON_PRESS || self->canvas->area.width == 0 || self->uses_tool
      || self->moves)
    return TRUE;
  self->held_x = event->x;
  self->held_y = event->y;
  self->stroke
      = (TesseraStroke){ place, place, place, event->button, (event->state & GDK_SHIFT_MASK) != 0 };
  if (event->button == 1
      && tessera_region_frame_grab (&self->canvas->region, &matrix, event->x, event->y))
    return TRUE;
  self->moves
      = event->button == 2
        || (event->button == 1 && (event->state & GDK_CONTROL_MASK || ! self->tool.pressed));
  self->uses_tool = ! self->moves && self->tool.pressed;
  if (self->uses_tool)
    self->tool.pressed (&self->stroke, self->tool.data);
  return TRUE;
}

static gboolean
on_drag (GtkWidget *widget, GdkEventMotion *event, TesseraPointer *self)
{
  cairo_matrix_t matrix = tessera_canvas_get_matrix (self->canvas);
  TesseraStroke *stroke = &self->stroke;

  stroke->is_drag |= gtk_drag_check_threshold (widget, (gint) self->held_x, (gint) self->held_y,
                                               (gint) event->x, (gint) event->y);
  /* A handle is nudged by a pixel or two, which must not be taken for a click of the tool. */
  stroke->is_drag |= self->canvas->region.is_held
                     && hypot (event->x - self->held_x, event->y - self->held_y) >= 1;
  if (! stroke->is_drag)
    return FALSE;
  if (self->canvas->region.is_held)
    {
      tessera_region_frame_drag (&self->canvas->region, &matrix, event->x, event->y);
      gtk_widget_queue_draw (widget);
      return TRUE;
    }
  stroke->last = stroke->now;
  stroke->now  = find_place (self, event->x, event->y);
  if (self->uses_tool)
    self->tool.dragged (stroke, self->tool.data);
  else if (self->moves)
    tessera_canvas_move (self->canvas, self->held_x - event->x, self->held_y - event->y);
  self->held_x = event->x;
  self->held_y = event->y;
  return TRUE;
}

static gboolean
on_release (GtkWidget *widget, GdkEventButton *event, TesseraPointer *self)
{
  gboolean used_tool     = self->uses_tool;
  gboolean was_on_handle = self->canvas->region.is_held;

  tessera_region_frame_release (&self->canvas->region);
  if (event->button != self->stroke.button)
    return TRUE;
  self->uses_tool = self->moves = FALSE;
  /* A mere click on a handle is meant for what lies under it. */
  if (was_on_handle && ! self->stroke.is_drag && self->tool.pressed)
    {
      self->tool.pressed (&self->stroke, self->tool.data);
      used_tool = TRUE;
    }
  if (used_tool)
    self->tool.released (&self->stroke, self->tool.data);
  return TRUE;
}

static void
show_cursor (TesseraPointer *self)
{
  GtkWidget *widget = self->canvas->widget;

  if (gtk_widget_get_realized (widget))
    tessera_widget_set_cursor (widget, self->tool.pressed ? GDK_CROSSHAIR : GDK_FLEUR);
}

void
tessera_pointer_init (TesseraPointer *self, TesseraCanvas *canvas)
{
  self->canvas = canvas;
  gtk_widget_add_events (canvas->widget,
                         GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON_MOTION_MASK);
  g_signal_connect_swapped (canvas->widget, "realize", G_CALLBACK (show_cursor), self);
  g_signal_connect (canvas->widget, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect (canvas->widget, "motion-notify-event", G_CALLBACK (on_drag), self);
  g_signal_connect (canvas->widget, "button-release-event", G_CALLBACK (on_release), self);
}

void
tessera_pointer_set_tool (TesseraPointer *self, const TesseraTool *tool)
{
  self->tool      = *tool;
  self->uses_tool = FALSE;
  show_cursor (self);
}
