#include "gimp/dialog/canvas.h"

#include <gdk/gdkkeysyms.h>
#include <math.h>
#include <string.h>

#include "gimp/dialog/widgets.h"

#define MOST_ZOOM 32
#define DIMMING 0.5
#define FADING 0.85
/* Pixels of the screen that an arrow key moves by. */
#define KEY_STEP 40
/* What is pointed out has a frame this far around it, and is shown at least this large. */
#define FRAME_GAP 4
#define LEAST_SHOWN 40.0
/* An area this small is kept whole, so that moving in it computes nothing. */
#define SMALL_AREA (1 << 19)

static GtkAllocation
size_of (const TesseraCanvas *self)
{
  GtkAllocation size;

  gtk_widget_get_allocation (self->widget, &size);
  return size;
}

static gdouble
fitting_zoom (const TesseraCanvas *self)
{
  GtkAllocation size = size_of (self);

  return MIN ((gdouble) size.width / self->area.width, (gdouble) size.height / self->area.height);
}

static gdouble
keep_inside (gdouble middle, gint start, gint length, gdouble shown)
{
  return shown >= length ? start + length / 2.0
                         : CLAMP (middle, start + shown / 2, start + length - shown / 2);
}

static void
settle (TesseraCanvas *self)
{
  GtkAllocation     size = size_of (self);
  g_autofree gchar *text = NULL;

  if (self->area.width == 0)
    return;
  self->fits |= self->zoom < MIN (fitting_zoom (self), 1);
  self->zoom = MIN (self->fits ? fitting_zoom (self) : self->zoom, MOST_ZOOM);
  self->x    = keep_inside (self->x, self->area.x, self->area.width, size.width / self->zoom);
  self->y    = keep_inside (self->y, self->area.y, self->area.height, size.height / self->zoom);
  text       = g_strdup_printf ("%.0f%%", self->zoom * 100);
  if (strcmp (text, gtk_label_get_text (GTK_LABEL (self->zoom_label))) != 0)
    gtk_label_set_text (GTK_LABEL (self->zoom_label), text);
  gtk_widget_queue_draw (self->widget);
  self->moved (self->data);
}

/* From the source to the widget.  At 100%, pixels fall on pixels. */
static cairo_matrix_t
to_widget (const TesseraCanvas *self)
{
  GtkAllocation size = size_of (self);

  return (cairo_matrix_t){ .xx = self->zoom,
                           .yy = self->zoom,
                           .x0 = floor (size.width / 2.0 - self->x * self->zoom),
                           .y0 = floor (size.height / 2.0 - self->y * self->zoom) };
}

static void
to_source (const TesseraCanvas *self, gdouble *x, gdouble *y)
{
  cairo_matrix_t matrix = to_widget (self);

  *x = (*x - matrix.x0) / self->zoom;
  *y = (*y - matrix.y0) / self->zoom;
}

TesseraView
tessera_canvas_get_view (const TesseraCanvas *self)
{
  const TesseraRect *area = &self->area;
  GtkAllocation      size = size_of (self);
  gdouble            left = 0, top = 0, right = size.width, bottom = size.height;
  TesseraView        view = { *area, 1 };

  if ((gdouble) area->width * area->height <= SMALL_AREA)
    return view;
  to_source (self, &left, &top);
  to_source (self, &right, &bottom);
  view.shrink      = MAX ((gint) (1 / self->zoom), 1);
  view.rect.x      = (gint) MAX (left, area->x);
  view.rect.y      = (gint) MAX (top, area->y);
  view.rect.width  = (gint) MIN (ceil (right), area->x + area->width) - view.rect.x;
  view.rect.height = (gint) MIN (ceil (bottom), area->y + area->height) - view.rect.y;
  return view;
}

static void
clip_to (const TesseraCanvas *self, cairo_t *cr, const TesseraRect *rect)
{
  cairo_matrix_t matrix = to_widget (self);

  cairo_rectangle (
      cr, round (matrix.x0 + rect->x * self->zoom), round (matrix.y0 + rect->y * self->zoom),
      MAX (round (rect->width * self->zoom), 1), MAX (round (rect->height * self->zoom), 1));
  cairo_clip (cr);
}

static void
draw_checks (cairo_t *cr)
{
  cairo_pattern_t *checks = gimp_cairo_checkerboard_create (cr, GIMP_CHECK_SIZE, NULL, NULL);

  cairo_set_source (cr, checks);
  cairo_paint (cr);
  cairo_pattern_destroy (checks);
}

static void
draw_picture (const TesseraCanvas *self, cairo_t *cr, const TesseraThumbnail *picture)
{
  cairo_matrix_t     matrix = to_widget (self);
  const TesseraView *view   = &picture->view;

  if (! picture->pixels)
    return;
  cairo_save (cr);
  clip_to (self, cr, &view->rect);
  cairo_transform (cr, &matrix);
  cairo_translate (cr, view->rect.x, view->rect.y);
  cairo_scale (cr, view->shrink, view->shrink);
  cairo_set_source_surface (cr, picture->pixels, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            self->zoom >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_pictures (const TesseraCanvas *self, cairo_t *cr)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.25);
  cairo_paint (cr);
  if (self->area.width == 0)
    return;
  clip_to (self, cr, &self->area);
  draw_checks (cr);
  draw_picture (self, cr, &self->before);
  if (! self->after.pixels)
    return;

  clip_to (self, cr, &self->after.view.rect);
  if (self->dims || self->fades_source)
    {
      cairo_set_source_rgba (cr, self->fades_source, self->fades_source, self->fades_source,
                             self->fades_source ? FADING : DIMMING);
      cairo_paint (cr);
    }
  else if (self->replaces)
    draw_checks (cr);
  draw_picture (self, cr, &self->after);
}

static void
draw_focus (const TesseraCanvas *self, cairo_t *cr)
{
  GtkAllocation size = size_of (self);

  cairo_rectangle (cr, 0, 0, size.width, size.height);
  cairo_set_source_rgb (cr, 0.29, 0.56, 0.85);
  cairo_set_line_width (cr, 4);
  cairo_stroke (cr);
}

static void
draw (cairo_t *cr, gpointer data)
{
  const TesseraCanvas *self   = data;
  const TesseraRect   *box    = &self->pointed_out;
  cairo_matrix_t       matrix = to_widget (self);

  cairo_save (cr);
  draw_pictures (self, cr);
  cairo_restore (cr);
  if (gtk_widget_has_focus (self->widget))
    draw_focus (self, cr);
  tessera_region_frame_draw (&self->region, cr, &matrix);
  if (box->width == 0)
    return;
  cairo_rectangle (cr, round (matrix.x0 + box->x * self->zoom) - FRAME_GAP,
                   round (matrix.y0 + box->y * self->zoom) - FRAME_GAP,
                   round (box->width * self->zoom) + 2 * FRAME_GAP,
                   round (box->height * self->zoom) + 2 * FRAME_GAP);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, 4);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 0);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

static void
zoom_to (TesseraCanvas *self, gdouble zoom)
{
  self->fits = FALSE;
  self->zoom = zoom;
  settle (self);
}

/* Zooms to the next power of two. */
static void
zoom_in (TesseraCanvas *self)
{
  zoom_to (self, exp2 (floor (log2 (self->zoom)) + 1));
}

static void
zoom_out (TesseraCanvas *self)
{
  zoom_to (self, exp2 (ceil (log2 (self->zoom)) - 1));
}

static void
zoom_to_pixels (TesseraCanvas *self)
{
  zoom_to (self, 1);
}

static void
zoom_to_fit (TesseraCanvas *self)
{
  zoom_to (self, 0);
}

static gboolean
on_scroll (GtkWidget *widget, GdkEventScroll *event, TesseraCanvas *self)
{
  gdouble x = event->x, y = event->y, new_x = x, new_y = y;

  if (self->area.width == 0 || event->direction > GDK_SCROLL_DOWN)
    return FALSE;
  /* Zooming keeps the pixel under the pointer in its place. */
  to_source (self, &x, &y);
  (event->direction == GDK_SCROLL_UP ? zoom_in : zoom_out) (self);
  to_source (self, &new_x, &new_y);
  self->x += x - new_x;
  self->y += y - new_y;
  settle (self);
  return TRUE;
}

static void
pass_on_pixel (const TesseraCanvas *self, gdouble x, gdouble y, gboolean begins)
{
  const TesseraRect *area = &self->area;

  x = floor (x) + 0.5;
  y = floor (y) + 0.5;
  to_source (self, &x, &y);
  if (x >= area->x && y >= area->y && x < area->x + area->width && y < area->y + area->height)
    {
      if (self->sampling)
        self->sampled ((gint) x, (gint) y, begins, self->data);
      else
        self->clicked ((gint) x, (gint) y, self->data);
    }
}

static gboolean
on_press (GtkWidget *widget, GdkEventButton *event, TesseraCanvas *self)
{
  cairo_matrix_t matrix = to_widget (self);

  if (event->button == 1 && tessera_region_frame_grab (&self->region, &matrix, event->x, event->y))
    return TRUE;
  self->held_x   = event->x;
  self->held_y   = event->y;
  self->dragged  = FALSE;
  self->sampling = self->sampled && event->button == 1 && ! (event->state & GDK_CONTROL_MASK);
  if (self->sampling || (self->clicked && event->button == 3))
    pass_on_pixel (self, event->x, event->y, ! (event->state & GDK_SHIFT_MASK));
  return TRUE;
}

static gboolean
on_drag (GtkWidget *widget, GdkEventMotion *event, TesseraCanvas *self)
{
  gdouble        dx = event->x - self->held_x, dy = event->y - self->held_y;
  cairo_matrix_t matrix = to_widget (self);

  if (self->region.is_held)
    {
      tessera_region_frame_drag (&self->region, &matrix, event->x, event->y);
      gtk_widget_queue_draw (widget);
      return TRUE;
    }
  self->dragged |= gtk_drag_check_threshold (widget, (gint) self->held_x, (gint) self->held_y,
                                             (gint) event->x, (gint) event->y);
  if (! self->dragged || self->area.width == 0
      || ! (event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)))
    return FALSE;
  if (self->sampling)
    {
      /* A quick stroke's events lie far apart. */
      gint steps = (gint) ceil (hypot (dx, dy));

      for (gint i = 1; i <= steps; i++)
        pass_on_pixel (self, self->held_x + dx * i / steps, self->held_y + dy * i / steps, FALSE);
    }
  else
    {
      self->x -= dx / self->zoom;
      self->y -= dy / self->zoom;
      settle (self);
    }
  self->held_x = event->x;
  self->held_y = event->y;
  return TRUE;
}

static gboolean
on_release (GtkWidget *widget, GdkEventButton *event, TesseraCanvas *self)
{
  tessera_region_frame_release (&self->region);
  if (self->sampling)
    self->ended (self->data);
  self->sampling = FALSE;
  return TRUE;
}

static gboolean
on_key (GtkWidget *widget, GdkEventKey *event, TesseraCanvas *self)
{
  guint key = event->keyval;
  gint  dx  = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
       dy   = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  self->x += dx * KEY_STEP / self->zoom;
  self->y += dy * KEY_STEP / self->zoom;
  if (dx || dy)
    settle (self);
  else if (key == GDK_KEY_plus || key == GDK_KEY_KP_Add)
    zoom_in (self);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    zoom_out (self);
  else if (key == GDK_KEY_1)
    zoom_to_pixels (self);
  else
    return FALSE;
  return TRUE;
}

static void
on_realize (GtkWidget *widget, TesseraCanvas *self)
{
  gdk_window_set_cursor (gtk_widget_get_window (widget),
                         gdk_cursor_new_for_display (gtk_widget_get_display (widget),
                                                     self->sampled ? GDK_CROSSHAIR : GDK_FLEUR));
}

static void
add_zoom_button (TesseraCanvas *self,
                 const gchar   *icon,
                 const gchar   *tooltip,
                 void (*zoom) (TesseraCanvas *self))
{
  GtkWidget *button = tessera_icon_button_new (icon, tooltip);

  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (zoom), self);
  gtk_box_pack_start (GTK_BOX (self->zoom_bar), button, FALSE, FALSE, 0);
}

void
tessera_canvas_init (TesseraCanvas *self, gint width, gint height)
{
  self->zoom    = 1;
  self->painter = (TesseraPainter){ draw, self };
  self->widget  = gtk_drawing_area_new ();
  gtk_widget_set_size_request (self->widget, width, height);
  gtk_widget_add_events (self->widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK
                                           | GDK_BUTTON_MOTION_MASK | GDK_SCROLL_MASK);
  tessera_widget_set_painter (self->widget, &self->painter);
  g_signal_connect (self->widget, "realize", G_CALLBACK (on_realize), self);
  gtk_widget_set_can_focus (self->widget, TRUE);
  g_signal_connect (self->widget, "key-press-event", G_CALLBACK (on_key), self);
  g_signal_connect (self->widget, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect (self->widget, "scroll-event", G_CALLBACK (on_scroll), self);
  g_signal_connect (self->widget, "button-press-event", G_CALLBACK (on_press), self);
  g_signal_connect (self->widget, "motion-notify-event", G_CALLBACK (on_drag), self);
  g_signal_connect (self->widget, "button-release-event", G_CALLBACK (on_release), self);
  g_signal_connect_swapped (self->widget, "size-allocate", G_CALLBACK (settle), self);

  self->zoom_bar   = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->zoom_label = gtk_label_new (NULL);
  gtk_label_set_width_chars (GTK_LABEL (self->zoom_label), 6);
  gtk_box_pack_start (GTK_BOX (self->zoom_bar), self->zoom_label, FALSE, FALSE, 0);
  add_zoom_button (self, GIMP_ICON_ZOOM_OUT, _ ("Zoom out"), zoom_out);
  add_zoom_button (self, GIMP_ICON_ZOOM_IN, _ ("Zoom in"), zoom_in);
  add_zoom_button (self, GIMP_ICON_ZOOM_ORIGINAL, _ ("Show actual pixels"), zoom_to_pixels);
  add_zoom_button (self, GIMP_ICON_ZOOM_FIT_BEST, _ ("Show everything"), zoom_to_fit);
}

void
tessera_canvas_clear (TesseraCanvas *self)
{
  tessera_thumbnail_clear (&self->before);
  tessera_thumbnail_clear (&self->after);
}

void
tessera_canvas_set_area (TesseraCanvas *self, const TesseraRect *area, gboolean close_up)
{
  if (memcmp (area, &self->area, sizeof *area) == 0)
    return;
  tessera_canvas_clear (self);
  self->area = *area;
  self->x    = area->x + area->width / 2.0;
  self->y    = area->y + area->height / 2.0;
  zoom_to (self, close_up && fitting_zoom (self) < 2 ? 1 : 0);
}

void
tessera_canvas_point_out (TesseraCanvas *self, const TesseraRect *box)
{
  GtkAllocation size = size_of (self);
  gdouble       least, most;

  self->pointed_out = *box;
  gtk_widget_queue_draw (self->widget);
  if (box->width == 0)
    return;
  least   = MIN (exp2 (ceil (log2 (LEAST_SHOWN / MAX (box->width, box->height)))), 8);
  most    = 0.8 * MIN ((gdouble) size.width / box->width, (gdouble) size.height / box->height);
  self->x = box->x + box->width / 2.0;
  self->y = box->y + box->height / 2.0;
  zoom_to (self, MIN (MAX (self->zoom, least), most));
}
