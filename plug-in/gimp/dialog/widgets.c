#include "gimp/dialog/widgets.h"

#include "gimp/tiles.h"

/* What a screen of 768 rows leaves after panels, a title and GIMP's buttons. */
#define TALLEST_COLUMN 550

void
tessera_dialogs_start (void)
{
  /* GIMP's widgets use GEGL's colours and buffers, and none of its operations. */
  tessera_tiles_start_gegl ();
  tessera_toolkit_start ();
}

GtkWidget *
tessera_box_new (GtkOrientation orientation, gint spacing, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  va_list    children;

  va_start (children, spacing);
  for (GtkWidget *child; (child = va_arg (children, GtkWidget *));)
    gtk_box_pack_start (GTK_BOX (box), child, va_arg (children, gboolean), TRUE, 0);
  va_end (children);
  return box;
}

GtkWidget *
tessera_icon_button_new (const gchar *icon, const gchar *tooltip)
{
  GtkWidget *button = gtk_button_new ();

  gtk_container_add (GTK_CONTAINER (button),
                     gtk_image_new_from_icon_name (icon, GTK_ICON_SIZE_MENU));
  gtk_widget_set_tooltip_text (button, tooltip);
  atk_object_set_name (gtk_widget_get_accessible (button), tooltip);
  return button;
}

GtkWidget *
tessera_button_new (const gchar *label, const gchar *tooltip, GCallback clicked, gpointer data)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

  g_signal_connect_swapped (button, "clicked", clicked, data);
  return button;
}

GtkWidget *
tessera_mnemonic_button_new (const gchar *label,
                             const gchar *tooltip,
                             GCallback    clicked,
                             gpointer     data)
{
  GtkWidget *button = tessera_button_new (label, tooltip, clicked, data);

  gtk_button_set_use_underline (GTK_BUTTON (button), TRUE);
  return button;
}

GtkWidget *
tessera_short_label_new (const gchar *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", 1, NULL);

  tessera_label_align (label, 0);
  return label;
}

GtkWidget *
tessera_short_entry_new (const gchar *text, gint characters, GCallback changed, gpointer data)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "width-chars", characters, NULL);

  g_signal_connect_swapped (entry, "changed", changed, data);
  return entry;
}

gchar *
tessera_entry_get_plain_text (GtkWidget *entry)
{
  const gchar *text = gtk_entry_get_text (GTK_ENTRY (entry));
  gchar       *end;
  gdouble      number = g_strtod (text, &end);

  return *text && ! *end ? tessera_number_to_text (number) : g_strdup (text);
}

GtkWidget *
tessera_note_new (gint width)
{
  GtkWidget *label = gtk_label_new (NULL);

  tessera_label_align (label, 0);
  tessera_label_wrap (label, width);
  gtk_label_set_line_wrap_mode (GTK_LABEL (label), PANGO_WRAP_WORD_CHAR);
  return label;
}

GtkWidget *
tessera_bold_note_new (gint width)
{
  GtkWidget *label = tessera_note_new (width);

  gimp_label_set_attributes (GTK_LABEL (label), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  return label;
}

GtkWidget *
tessera_small_note_new (gint width)
{
  GtkWidget *label = tessera_note_new (width);

  gimp_label_set_attributes (GTK_LABEL (label), PANGO_ATTR_SCALE, PANGO_SCALE_SMALL, -1);
  return label;
}

GtkWidget *
tessera_text_view_new (void)
{
  return g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE, "wrap-mode",
                       GTK_WRAP_WORD_CHAR, "left-margin", TESSERA_NEAR, NULL);
}

GtkWidget *
tessera_scroller_new (GtkWidget *child, gint width, gint height)
{
  GtkWidget *scroller = tessera_scrolled_window_new ();

  g_object_set (scroller, "hscrollbar-policy", GTK_POLICY_AUTOMATIC, "vscrollbar-policy",
                GTK_POLICY_AUTOMATIC, "shadow-type", GTK_SHADOW_IN, NULL);
  gtk_widget_set_size_request (scroller, width, height);
  gtk_container_add (GTK_CONTAINER (scroller), child);
  return scroller;
}

static gboolean
follow_height (gpointer child)
{
  GtkWidget    *scroller = gtk_widget_get_ancestor (child, GTK_TYPE_SCROLLED_WINDOW);
  GtkAllocation size;

  gtk_widget_get_allocation (child, &size);
  if (scroller)
    gtk_widget_set_size_request (scroller, -1, MIN (size.height, TALLEST_COLUMN));
  return G_SOURCE_REMOVE;
}

/* GTK does not hear a request that is made while it allocates. */
static void
on_allocated (GtkWidget *child)
{
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, follow_height, g_object_ref (child), g_object_unref);
}

GtkWidget *
tessera_vertical_scroller_new (GtkWidget *child)
{
  GtkWidget *box = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, child, FALSE, NULL);
  GtkWidget *viewport
      = g_object_new (GTK_TYPE_VIEWPORT, "shadow-type", GTK_SHADOW_NONE, "child", box, NULL);
  GtkWidget *scroller = tessera_scroller_new (viewport, -1, -1);

  g_object_set (scroller, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type", GTK_SHADOW_NONE,
                NULL);
#if ! GTK_CHECK_VERSION(3, 0, 0)
  /* Otherwise the viewport asks for no more room when a row grows, and cuts that row off. */
  gtk_container_set_resize_mode (GTK_CONTAINER (viewport), GTK_RESIZE_PARENT);
#endif
  gtk_container_set_focus_vadjustment (
      GTK_CONTAINER (box), gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  return scroller;
}

GtkWidget *
tessera_column_new (GtkWidget *child)
{
  g_signal_connect (child, "size-allocate", G_CALLBACK (on_allocated), NULL);
  return tessera_vertical_scroller_new (child);
}

static gboolean
pass_wheel_on (GtkWidget *widget)
{
  g_signal_stop_emission_by_name (widget, "scroll-event");
  return FALSE;
}

void
tessera_widget_ignore_wheel (GtkWidget *widget)
{
  g_signal_connect (widget, "scroll-event", G_CALLBACK (pass_wheel_on), NULL);
}

void
tessera_widget_set_shown (GtkWidget *widget, gboolean shown)
{
  if (! gtk_widget_get_no_show_all (widget))
    gtk_widget_show_all (widget);
  gtk_widget_set_no_show_all (widget, TRUE);
  gtk_widget_set_visible (widget, shown);
}

void
tessera_box_empty (GtkWidget *box)
{
  g_list_free_full (gtk_container_get_children (GTK_CONTAINER (box)),
                    (GDestroyNotify) gtk_widget_destroy);
}

void
tessera_copy_text (GtkWidget *widget, const gchar *text)
{
  GtkClipboard *clipboard = gtk_widget_get_clipboard (widget, GDK_SELECTION_CLIPBOARD);

  gtk_clipboard_set_text (clipboard, text, -1);
  /* A clipboard manager, if there is one, keeps it when the plug-in has gone. */
  gtk_clipboard_store (clipboard);
}

void
tessera_stroke_with_rim (cairo_t *cr, const TesseraColor *color, gdouble width)
{
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, width + 2);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, color->rgba[0], color->rgba[1], color->rgba[2]);
  cairo_set_line_width (cr, width);
  cairo_stroke_preserve (cr);
}

void
tessera_hooks_add (GHookList *hooks, gpointer func, gpointer data, GDestroyNotify free_data)
{
  GHook *hook = g_hook_alloc (hooks);

  hook->func    = func;
  hook->data    = data;
  hook->destroy = free_data;
  g_hook_append (hooks, hook);
}
