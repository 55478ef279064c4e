#include "gimp/dialog/panes.h"

#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"
#include "gimp/dialog/window.h"

/* What a desktop's panel and a window's frame and title take of the screen. */
#define MARGIN_BESIDE 26
#define MARGIN_ABOVE 70
/* A window starts as large as a laptop's screen, or as this part of a larger one. */
#define LAPTOP_WIDTH 1340
#define LAPTOP_HEIGHT 698
#define PART_OF_SCREEN 0.85
/* From this width on, the preview has most of the window even with a table beside the settings. */
#define WIDE_SCREEN 2300
#define SIDE_WIDTH 400
#define TABLE_WIDTH 480
/* Of a taller screen, a table under the settings gets half of what is more. */
#define TABLE_HEIGHT 170
#define LEAST_HEIGHT 100
#define DIVIDER "tessera-divider"

/* It keeps the size of its second pane, since the first takes what the window gains. */
typedef struct
{
  const gchar *dialog, *key;
  gint         size;
  gboolean     is_placed;
} Divider;

static gint
measure_along (GtkWidget *paned, GtkWidget *widget)
{
  GtkAllocation size;

  gtk_widget_get_allocation (widget, &size);
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_HORIZONTAL
             ? size.width
             : size.height;
}

static gboolean
place_divider (gpointer paned)
{
  Divider   *self   = g_object_get_data (paned, DIVIDER);
  GtkWidget *second = gtk_paned_get_child2 (paned);

  if (self->is_placed || ! second || ! gtk_widget_get_mapped (second)
      || measure_along (paned, second) < 2)
    return G_SOURCE_REMOVE;
  self->is_placed = TRUE;
  gtk_paned_set_position (paned, gtk_paned_get_position (paned) + measure_along (paned, second)
                                     - self->size);
  return G_SOURCE_REMOVE;
}

/* GTK does not hear a change that is made while it allocates. */
static void
on_allocated (GtkWidget *paned)
{
  if (! ((const Divider *) g_object_get_data (G_OBJECT (paned), DIVIDER))->is_placed)
    g_idle_add_full (G_PRIORITY_HIGH_IDLE, place_divider, g_object_ref (paned), g_object_unref);
}

static GtkWidget *
divide (const TesseraPanes *self,
        GtkOrientation      orientation,
        GtkWidget          *first,
        GtkWidget          *second,
        const gchar        *key,
        gint                usual)
{
  GtkWidget *paned   = gtk_paned_new (orientation);
  Divider    divider = { self->name, key, tessera_preferences_get_size (self->name, key, usual) };

#if GTK_CHECK_VERSION(3, 16, 0)
  gtk_paned_set_wide_handle (GTK_PANED (paned), TRUE);
#endif
  gtk_paned_pack1 (GTK_PANED (paned), first, TRUE, FALSE);
  gtk_paned_pack2 (GTK_PANED (paned), second, FALSE, FALSE);
  g_object_set_data_full (G_OBJECT (paned), DIVIDER, g_memdup2 (&divider, sizeof divider), g_free);
  g_signal_connect_after (paned, "size-allocate", G_CALLBACK (on_allocated), NULL);
  return paned;
}

static GtkWidget *
with_border (GtkWidget *child)
{
  GtkWidget *box = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, child, TRUE, NULL);

  gtk_container_set_border_width (GTK_CONTAINER (box), TESSERA_NEAR);
  return box;
}

/* The label of a page that is still hidden would be hidden too, and so get no mnemonic. */
static void
add_tab (GtkWidget *tabs, GtkWidget *page, const gchar *label)
{
  gtk_widget_show (page);
  gtk_notebook_append_page (GTK_NOTEBOOK (tabs), page, gtk_label_new_with_mnemonic (label));
}

static GtkWidget *
share_side (TesseraPanes *self, GtkWidget *settings)
{
  if (! self->tables)
    return settings;
  if (! self->has_long_table)
    return divide (
        self, GTK_ORIENTATION_VERTICAL, settings, self->tables, "table-height",
        TABLE_HEIGHT + MAX (tessera_get_work_area ().height - MARGIN_ABOVE - LAPTOP_HEIGHT, 0) / 2);
  self->tabs = gtk_notebook_new ();
  add_tab (self->tabs, settings, _ ("Settings"));
  add_tab (self->tabs, with_border (self->tables), _ ("Table"));
  return self->tabs;
}

void
tessera_panes_init (TesseraPanes *self)
{
  gboolean   is_wide  = self->has_long_table && tessera_get_work_area ().width >= WIDE_SCREEN;
  GtkWidget *settings = tessera_vertical_scroller_new (with_border (self->settings));
  GtkWidget *side;

  gtk_widget_set_size_request (settings, -1, LEAST_HEIGHT);
  side = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, self->head, FALSE,
                          is_wide ? settings : share_side (self, settings), TRUE, NULL);
  self->widget
      = divide (self, GTK_ORIENTATION_HORIZONTAL, self->preview, side, "side-width", SIDE_WIDTH);
  if (is_wide)
    self->widget = divide (self, GTK_ORIENTATION_HORIZONTAL, self->widget,
                           with_border (self->tables), "table-width", TABLE_WIDTH);
}

static void
keep_dividers (GtkWidget *widget, gpointer unused)
{
  const Divider *divider = g_object_get_data (G_OBJECT (widget), DIVIDER);

  if (divider && divider->is_placed)
    tessera_preferences_set_size (
        divider->dialog, divider->key,
        measure_along (widget, gtk_paned_get_child2 (GTK_PANED (widget))));
  if (GTK_IS_PANED (widget) || GTK_IS_BOX (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), keep_dividers, NULL);
}

static void
keep_sizes (GtkWindow *window, gint response, const TesseraPanes *self)
{
  gint width, height;

  gtk_window_get_size (window, &width, &height);
  tessera_preferences_set_size (self->name, "window-width", width);
  tessera_preferences_set_size (self->name, "window-height", height);
  keep_dividers (self->widget, NULL);
}

static gint
choose_size (const TesseraPanes *self, const gchar *key, gint laptop, gint screen, gint margin)
{
  return MIN (tessera_preferences_get_size (self->name, key,
                                            MAX (laptop, (gint) (PART_OF_SCREEN * screen))),
              screen - margin);
}

void
tessera_panes_attach (TesseraPanes *self, GtkWidget *window)
{
  GdkRectangle screen = tessera_get_work_area ();

  gtk_window_set_default_size (
      GTK_WINDOW (window),
      choose_size (self, "window-width", LAPTOP_WIDTH, screen.width, MARGIN_BESIDE),
      choose_size (self, "window-height", LAPTOP_HEIGHT, screen.height, MARGIN_ABOVE));
  tessera_window_join_buttons (window);
  gtk_window_set_position (GTK_WINDOW (window), GTK_WIN_POS_CENTER);
  g_signal_connect (window, "response", G_CALLBACK (keep_sizes), self);
}

void
tessera_panes_show_tables (const TesseraPanes *self)
{
  if (self->tabs)
    gtk_notebook_set_current_page (GTK_NOTEBOOK (self->tabs), 1);
}
