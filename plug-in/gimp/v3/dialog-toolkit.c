#include "gimp/dialog/toolkit.h"

#include "gimp/v3/config.h"

void
tessera_toolkit_start (void)
{
  gimp_ui_init (GETTEXT_PACKAGE);
}

static gboolean
on_draw (GtkWidget *widget, cairo_t *cr, const TesseraPainter *painter)
{
  painter->draw (cr, painter->data);
  return TRUE;
}

void
tessera_widget_set_painter (GtkWidget *widget, TesseraPainter *painter)
{
  g_signal_connect (widget, "draw", G_CALLBACK (on_draw), painter);
}

void
tessera_widget_set_cursor (GtkWidget *widget, GdkCursorType type)
{
  GdkCursor *cursor = gdk_cursor_new_for_display (gtk_widget_get_display (widget), type);

  gdk_window_set_cursor (gtk_widget_get_window (widget), cursor);
  g_object_unref (cursor);
}

void
tessera_label_align (GtkWidget *label, gfloat x)
{
  gtk_label_set_xalign (GTK_LABEL (label), x);
}

void
tessera_label_wrap (GtkWidget *label, gint width)
{
  g_object_set (label, "wrap", TRUE, "max-width-chars", 1, "width-request", width, NULL);
}

gint
tessera_measure_text (const gchar *text)
{
  g_autoptr (GObject) label
      = g_object_ref_sink (g_object_new (GTK_TYPE_LABEL, "label", text, "visible", TRUE, NULL));
  GtkRequisition size;

  gtk_widget_get_preferred_size (GTK_WIDGET (label), NULL, &size);
  return size.width;
}

GdkRectangle
tessera_get_work_area (void)
{
  GdkRectangle area;

  gdk_monitor_get_workarea (gimp_get_monitor_at_pointer (), &area);
  return area;
}

GtkWidget *
tessera_scrolled_window_new (void)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "overlay-scrolling", FALSE, NULL);
}

GtkWidget *
tessera_progress_bar_new (void)
{
  return g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *
tessera_color_button_new (const gchar *title)
{
  g_autoptr (GObject) black = (GObject *) gegl_color_new ("black");

  return gimp_color_button_new (title, TESSERA_SWATCH_WIDTH, TESSERA_SWATCH_HEIGHT,
                                GEGL_COLOR (black), GIMP_COLOR_AREA_FLAT);
}

static TesseraColor
take_color (GeglColor *color)
{
  TesseraColor result = tessera_color_from_gegl (color);

  g_object_unref (color);
  result.rgba[3] = 1;
  return result;
}

TesseraColor
tessera_color_button_get (GtkWidget *button)
{
  return take_color (gimp_color_button_get_color (GIMP_COLOR_BUTTON (button)));
}

void
tessera_color_button_set (GtkWidget *button, const TesseraColor *color)
{
  g_autoptr (GObject) value = (GObject *) tessera_color_to_gegl (color);

  gimp_color_button_set_color (GIMP_COLOR_BUTTON (button), GEGL_COLOR (value));
}

TesseraColor
tessera_get_foreground (void)
{
  return take_color (gimp_context_get_foreground ());
}

static GStrv
take_names (GimpResource **resources)
{
  GPtrArray *names = g_ptr_array_new ();

  for (gint i = 0; resources && resources[i]; i++)
    g_ptr_array_add (names, gimp_resource_get_name (resources[i]));
  g_free ((gpointer) resources);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

GStrv
tessera_list_palettes (void)
{
  return take_names ((GimpResource **) gimp_palettes_get_list (""));
}

GStrv
tessera_list_gradients (void)
{
  return take_names ((GimpResource **) gimp_gradients_get_list (""));
}
