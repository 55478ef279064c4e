#include "gimp/dialog/canvas.h"

#include <gdk/gdkkeysyms.h>
#include <math.h>
#include <string.h>

#include "gimp/dialog/widgets.h"

#define LEAST_WIDTH 320
#define LEAST_HEIGHT 240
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

/* At 100%, pixels fall on pixels. */
cairo_matrix_t
tessera_canvas_get_matrix (const TesseraCanvas *self)
{
  GtkAllocation size = size_of (self);

  return (cairo_matrix_t){ .xx = self->zoom,
                           .yy = self->zoom,
                           .x0 = floor (size.width / 2.0 - self->x * self->zoom),
                           .y0 = floor (size.height / 2.0 - self->y * self->zoom) };
}

TesseraPoint
tessera_canvas_to_source (const TesseraCanvas *self, gdouble x, gdouble y)
{
  cairo_matrix_t matrix = tessera_canvas_get_matrix (self);

  return (TesseraPoint){ (x - matrix.x0) / self->zoom, (y - matrix.y0) / self->zoom };
}

void
tessera_canvas_move (TesseraCanvas *self, gdouble across, gdouble down)
{
  self->x += across / self->zoom;
  self->y += down / self->zoom;
  settle (self);
}

TesseraView
tessera_canvas_get_view (const TesseraCanvas *self)
{
  const TesseraRect *area  = &self->area;
  GtkAllocation      size  = size_of (self);
  TesseraPoint       first = tessera_canvas_to_source (self, 0, 0),
               end         = tessera_canvas_to_source (self, size.width, size.height);
  TesseraView view         = { *area, 1 };

  if ((gdouble) area->width * area->height <= SMALL_AREA)
    return view;
  view.shrink      = MAX ((gint) (1 / self->zoom), 1);
  view.rect.x      = (gint) MAX (first.x, area->x);
  view.rect.y      = (gint) MAX (first.y, area->y);
  view.rect.width  = (gint) MIN (ceil (end.x), area->x + area->width) - view.rect.x;
  view.rect.height = (gint) MIN (ceil (end.y), area->y + area->height) - view.rect.y;
  return view;
}

static void
clip_to (const TesseraCanvas *self, cairo_t *cr, const TesseraRect *rect)
{
  cairo_matrix_t matrix = tessera_canvas_get_matrix (self);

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
  cairo_matrix_t     matrix = tessera_canvas_get_matrix (self);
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
  if (self->shows_sketch && self->sketch.draw)
    self->sketch.draw (cr, self->sketch.data);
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
  cairo_matrix_t       matrix = tessera_canvas_get_matrix (self);

  cairo_save (cr);
  draw_pictures (self, cr);
  cairo_restore (cr);
  if (gtk_widget_has_focus (self->widget))
    draw_focus (self, cr);
  tessera_region_frame_draw (&self->region, cr, &matrix);
  if (self->stroke.draw)
    self->stroke.draw (cr, self->stroke.data);
  if (box->width == 0)
    return;
  cairo_rectangle (cr, round (matrix.x0 + box->x * self->zoom) - FRAME_GAP,
                   round (matrix.y0 + box->y * self->zoom) - FRAME_GAP,
                   round (box->width * self->zoom) + 2 * FRAME_GAP,
                   round (box->height * self->zoom) + 2 * FRAME_GAP);
  tessera_stroke_with_rim (cr, &(TesseraColor){ { 1, 1, 0 } }, 2);
  cairo_new_path (cr);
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
  TesseraPoint before = tessera_canvas_to_source (self, event->x, event->y), after;

  if (self->area.width == 0 || event->direction > GDK_SCROLL_DOWN)
    return FALSE;
  /* Zooming keeps the pixel under the pointer in its place. */
  (event->direction == GDK_SCROLL_UP ? zoom_in : zoom_out) (self);
  after = tessera_canvas_to_source (self, event->x, event->y);
  tessera_canvas_move (self, (before.x - after.x) * self->zoom, (before.y - after.y) * self->zoom);
  return TRUE;
}

static gboolean
on_key (GtkWidget *widget, GdkEventKey *event, TesseraCanvas *self)
{
  guint key = event->keyval;
  gint  dx  = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
       dy   = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (dx || dy)
    tessera_canvas_move (self, dx * KEY_STEP, dy * KEY_STEP);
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
tessera_canvas_init (TesseraCanvas *self)
{
  self->zoom    = 1;
  self->painter = (TesseraPainter){ draw, self };
  self->widget  = gtk_drawing_area_new ();
  gtk_widget_set_size_request (self->widget, LEAST_WIDTH, LEAST_HEIGHT);
  gtk_widget_add_events (self->widget, GDK_SCROLL_MASK);
  tessera_widget_set_painter (self->widget, &self->painter);
  gtk_widget_set_can_focus (self->widget, TRUE);
  g_signal_connect (self->widget, "key-press-event", G_CALLBACK (on_key), self);
  g_signal_connect (self->widget, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect (self->widget, "scroll-event", G_CALLBACK (on_scroll), self);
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
  self->pointed_out = *box;
  gtk_widget_queue_draw (self->widget);
}

void
tessera_canvas_go_to (TesseraCanvas *self, const TesseraRect *box)
{
  GtkAllocation size = size_of (self);
  gdouble       least, most;

  least   = MIN (exp2 (ceil (log2 (LEAST_SHOWN / MAX (box->width, box->height)))), 8);
  most    = 0.8 * MIN ((gdouble) size.width / box->width, (gdouble) size.height / box->height);
  self->x = box->x + box->width / 2.0;
  self->y = box->y + box->height / 2.0;
  zoom_to (self, MIN (MAX (self->zoom, least), most));
}
