#include "gimp/dialog/toolkit.h"

void
tessera_toolkit_start (void)
{
  gimp_ui_init (GETTEXT_PACKAGE, FALSE);
}

static gboolean
on_expose (GtkWidget *widget, GdkEventExpose *event, const TesseraPainter *painter)
{
  cairo_t *cr = gdk_cairo_create (gtk_widget_get_window (widget));

  painter->draw (cr, painter->data);
  cairo_destroy (cr);
  return TRUE;
}

void
tessera_widget_set_painter (GtkWidget *widget, TesseraPainter *painter)
{
  g_signal_connect (widget, "expose-event", G_CALLBACK (on_expose), painter);
}

void
tessera_widget_set_cursor (GtkWidget *widget, GdkCursorType type)
{
  GdkCursor *cursor = gdk_cursor_new_for_display (gtk_widget_get_display (widget), type);

  gdk_window_set_cursor (gtk_widget_get_window (widget), cursor);
  gdk_cursor_unref (cursor);
}

void
tessera_label_align (GtkWidget *label, gfloat x)
{
  gtk_misc_set_alignment (GTK_MISC (label), x, 0.5f);
}

void
tessera_label_wrap (GtkWidget *label, gint width)
{
  g_object_set (label, "wrap", TRUE, "width-request", width, NULL);
}

gint
tessera_measure_text (const gchar *text)
{
  g_autoptr (GObject) label
      = g_object_ref_sink (g_object_new (GTK_TYPE_LABEL, "label", text, "visible", TRUE, NULL));
  GtkRequisition size;

  gtk_widget_size_request (GTK_WIDGET (label), &size);
  return size.width;
}

GdkRectangle
tessera_get_work_area (void)
{
  GdkScreen   *screen;
  gint         monitor = gimp_get_monitor_at_pointer (&screen);
  GdkRectangle area;

  gdk_screen_get_monitor_geometry (screen, monitor, &area);
  return area;
}

GtkWidget *
tessera_scrolled_window_new (void)
{
  return gtk_scrolled_window_new (NULL, NULL);
}

GtkWidget *
tessera_progress_bar_new (void)
{
  return gtk_progress_bar_new ();
}

GtkWidget *
tessera_color_button_new (const gchar *title)
{
  return gimp_color_button_new (title, TESSERA_SWATCH_WIDTH, TESSERA_SWATCH_HEIGHT,
                                &(GimpRGB){ 0, 0, 0, 1 }, GIMP_COLOR_AREA_FLAT);
}

static TesseraColor
opaque (const GimpRGB *rgb)
{
  TesseraColor color = { { rgb->r, rgb->g, rgb->b, 1 } };

  tessera_color_snap (&color);
  return color;
}

TesseraColor
tessera_color_button_get (GtkWidget *button)
{
  GimpRGB rgb;

  gimp_color_button_get_color (GIMP_COLOR_BUTTON (button), &rgb);
  return opaque (&rgb);
}

void
tessera_color_button_set (GtkWidget *button, const TesseraColor *color)
{
  gimp_color_button_set_color (GIMP_COLOR_BUTTON (button),
                               &(GimpRGB){ color->rgba[0], color->rgba[1], color->rgba[2], 1 });
}

TesseraColor
tessera_get_foreground (void)
{
  GimpRGB rgb;

  gimp_context_get_foreground (&rgb);
  return opaque (&rgb);
}

/* Ends a counted list with NULL. */
static GStrv
take_names (gchar **(*list) (const gchar *filter, gint *n))
{
  gint    n     = 0;
  gchar **names = list ("", &n);

  names    = g_renew (gchar *, names, n + 1);
  names[n] = NULL;
  return names;
}

GStrv
tessera_list_palettes (void)
{
  return take_names (gimp_palettes_get_list);
}

GStrv
tessera_list_gradients (void)
{
  return take_names (gimp_gradients_get_list);
}
