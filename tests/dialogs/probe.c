/* A GTK module that lets the tests see a dialog as a user does.
 *
 * Whenever PROBE_FOLDER/PID.json is missing, it writes the windows of the process and their
 * widgets there.  It changes nothing: the tests type and click through X.
 */
#include <glib/gstdio.h>
#include <gtk/gtk.h>
#include <unistd.h>

#define MILLISECONDS 15
/* More would make each report slow. */
#define MOST_ROWS 60

static void
add_text (GString *json, const gchar *key, const gchar *text)
{
  if (! text)
    return;
  g_string_append_printf (json, "\"%s\":\"", key);
  for (; *text; text++)
    if (*text == '"' || *text == '\\' || (guchar) *text < ' ')
      g_string_append_printf (json, "\\u%04x", *text);
    else
      g_string_append_c (json, *text);
  g_string_append (json, "\",");
}

static void
add_number (GString *json, const gchar *key, gssize number)
{
  g_string_append_printf (json, "\"%s\":%" G_GSSIZE_FORMAT ",", key, number);
}

/* A bar is told by its length. */
static gboolean
append_row (GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *row, gpointer text)
{
  for (gint column = 0; column < gtk_tree_model_get_n_columns (model); column++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      gtk_tree_model_get_value (model, row, column, &value);
      if (G_VALUE_HOLDS_STRING (&value))
        g_string_append_printf (text, "%s\t", g_value_get_string (&value));
      else if (column == gtk_tree_model_get_n_columns (model) - 1
               && G_VALUE_HOLDS (&value, GDK_TYPE_PIXBUF) && g_value_get_object (&value))
        g_string_append_printf (text, "%d\t", gdk_pixbuf_get_width (g_value_get_object (&value)));
    }
  g_string_append_c (text, '\n');
  return *gtk_tree_path_get_indices (path) >= MOST_ROWS;
}

static gchar *
text_of (GtkWidget *widget)
{
  gchar *text = NULL;

  if (GTK_IS_LABEL (widget))
    return g_strdup (gtk_label_get_text (GTK_LABEL (widget)));
  if (GTK_IS_ENTRY (widget))
    return g_strdup (gtk_entry_get_text (GTK_ENTRY (widget)));
  if (GTK_IS_COMBO_BOX_TEXT (widget))
    return gtk_combo_box_text_get_active_text (GTK_COMBO_BOX_TEXT (widget));
  if (GTK_IS_TEXT_VIEW (widget))
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
  if (GTK_IS_TREE_VIEW (widget) && gtk_tree_view_get_model (GTK_TREE_VIEW (widget)))
    {
      GString *rows = g_string_new (NULL);

      gtk_tree_model_foreach (gtk_tree_view_get_model (GTK_TREE_VIEW (widget)), append_row, rows);
      return g_string_free (rows, FALSE);
    }
  return text;
}

static void
add_place (GString *json, GtkWidget *widget)
{
  GtkAllocation size;
  gint          x, y;

  gtk_widget_get_allocation (widget, &size);
  gdk_window_get_origin (gtk_widget_get_window (widget), &x, &y);
  add_number (json, "x", x + (gtk_widget_get_has_window (widget) ? 0 : size.x));
  add_number (json, "y", y + (gtk_widget_get_has_window (widget) ? 0 : size.y));
  add_number (json, "width", size.width);
  add_number (json, "height", size.height);
}

static void
add_chosen_row (GString *json, GtkTreeView *view)
{
  GList *paths = gtk_tree_selection_get_selected_rows (gtk_tree_view_get_selection (view), NULL);

  add_number (json, "chosen", paths ? *gtk_tree_path_get_indices (paths->data) : -1);
  g_list_free_full (paths, (GDestroyNotify) gtk_tree_path_free);
}

/* GIMP's own windows are large, and only their menus, messages and search are of interest. */
static gboolean
is_wanted (GtkWidget *widget)
{
  return g_strcmp0 (g_get_prgname (), "tessera") == 0 || GTK_IS_WINDOW (widget)
         || gtk_widget_get_ancestor (widget, GTK_TYPE_MENU_ITEM)
         || gtk_widget_get_ancestor (widget, GTK_TYPE_DIALOG)
         || g_str_equal (G_OBJECT_TYPE_NAME (gtk_widget_get_toplevel (widget)), "GimpSearchPopup");
}

static void
add_widget (GtkWidget *widget, gpointer json)
{
  g_autofree gchar *text    = NULL;
  g_autofree gchar *tooltip = NULL;
  GtkAllocation     size;

  gtk_widget_get_allocation (widget, &size);
  if (! gtk_widget_get_mapped (widget) || (size.x == -1 && size.width == 1))
    return;
  if (! is_wanted (widget))
    {
      if (GTK_IS_CONTAINER (widget))
        gtk_container_forall (GTK_CONTAINER (widget), add_widget, json);
      return;
    }
  text    = text_of (widget);
  tooltip = gtk_widget_get_tooltip_text (widget);
  g_string_append_c (json, '{');
  add_number (json, "id", (gssize) widget);
  add_text (json, "type", G_OBJECT_TYPE_NAME (widget));
  add_text (json, "text", text);
  add_text (json, "tooltip", tooltip);
  add_number (json, "sensitive", gtk_widget_is_sensitive (widget));
  add_number (json, "focus", gtk_widget_has_focus (widget));
  add_place (json, widget);
  if (GTK_IS_WINDOW (widget))
    {
      add_text (json, "title", gtk_window_get_title (GTK_WINDOW (widget)));
      add_number (json, "active", gtk_window_is_active (GTK_WINDOW (widget)));
    }
  if (GTK_IS_MENU_ITEM (widget))
    add_number (json, "highlighted", gtk_widget_get_state (widget) == GTK_STATE_PRELIGHT);
  if (GTK_IS_TREE_VIEW (widget))
    add_chosen_row (json, GTK_TREE_VIEW (widget));
  if (GTK_IS_TOGGLE_BUTTON (widget))
    add_number (json, "active", gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (widget)));
  if (GTK_IS_LABEL (widget) && gtk_label_get_use_underline (GTK_LABEL (widget)))
    {
      guint key = gtk_label_get_mnemonic_keyval (GTK_LABEL (widget));

      add_text (json, "key", key < 0xffffff ? gdk_keyval_name (key) : "");
      add_number (json, "target", (gssize) gtk_label_get_mnemonic_widget (GTK_LABEL (widget)));
    }
  g_string_append (json, "\"children\":[");
  if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), add_widget, json);
  g_string_append (json, "null]},");
}

static gboolean
report (gpointer data)
{
  g_autofree gchar   *path  = g_strdup_printf ("%s/%d.json", g_getenv ("PROBE_FOLDER"), getpid ());
  g_autofree gchar   *draft = g_strconcat (path, "~", NULL);
  g_autoptr (GString) json  = g_string_new ("{");
  g_autoptr (GList)   windows = NULL;

  /* A test asks for a new report by deleting the last. */
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return G_SOURCE_CONTINUE;
  windows = gtk_window_list_toplevels ();
  g_string_append (json, "\"children\":[");
  for (GList *window = windows; window; window = window->next)
    add_widget (window->data, json);
  g_string_append (json, "null]}");
  /* Renamed into place, without the wait for the disk that GLib would add. */
  if (g_file_set_contents_full (draft, json->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
    g_rename (draft, path);
  return G_SOURCE_CONTINUE;
}

void gtk_module_init (gint *argc, gchar ***argv);

void
gtk_module_init (gint *argc, gchar ***argv)
{
  /* A report is made only when no event or redraw is waiting. */
  g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, MILLISECONDS, report, NULL, NULL);
}
