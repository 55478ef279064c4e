#include "gimp/dialog/list.h"

#include <string.h>

#define KEY "tessera-list"
/* Beside a heading there is room for the arrow that tells the order. */
#define HEADING_PADDING 30
#define CELL_PADDING (2 * TESSERA_NEAR + 8)
#define BAR_WIDTH 48
/* A column is made as wide as the longest of so many cells, which are spread over its rows. */
#define CELLS_MEASURED 200
#define WIDEST 400

typedef struct
{
  GtkTreeView   *view;
  TesseraRowFunc chosen;
  gpointer       data;

  TesseraListing     listing;
  gchar             *titles;           /* of the columns that it has */
  GtkTreeViewColumn *sorted_by;        /* or NULL */
  gboolean           is_getting_focus; /* with no row chosen */
} List;

static List *
list_of (GtkWidget *list)
{
  return g_object_get_data (G_OBJECT (list), KEY);
}

static TesseraListedColumn
listed_at (const List *self, guint index)
{
  return g_array_index (self->listing.columns, TesseraListedColumn, index);
}

/* The index of a heading among the listed columns, or -1 for a swatch or the bar. */
static gint
index_of (GtkTreeViewColumn *heading)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (heading), KEY)) - 1;
}

static void
sort_rows (List *self)
{
  g_autoptr (GObject) model = NULL;

  gtk_tree_view_set_model (self->view, NULL);
  g_array_unref (self->listing.order);
  self->listing.order = tessera_rows_sort (
      self->listing.rows,
      self->sorted_by ? (gint) listed_at (self, index_of (self->sorted_by)).column : -1,
      self->sorted_by
          && gtk_tree_view_column_get_sort_order (self->sorted_by) == GTK_SORT_DESCENDING);
  model = (GObject *) tessera_list_model_new (&self->listing);
  gtk_tree_view_set_model (self->view, GTK_TREE_MODEL (model));
}

static void
on_heading (GtkTreeViewColumn *heading, List *self)
{
  gboolean reverse = heading == self->sorted_by
                     && gtk_tree_view_column_get_sort_order (heading) == GTK_SORT_ASCENDING;

  if (self->sorted_by)
    gtk_tree_view_column_set_sort_indicator (self->sorted_by, FALSE);
  self->sorted_by = heading;
  gtk_tree_view_column_set_sort_indicator (heading, TRUE);
  gtk_tree_view_column_set_sort_order (heading, reverse ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
  sort_rows (self);
}

static void
on_chosen (GtkTreeSelection *selection, const List *self)
{
  if (! self->is_getting_focus)
    self->chosen (tessera_list_get_chosen (GTK_WIDGET (self->view)), self->data);
}

/* GTK chooses the first row of a list that gets the focus, and the preview would go there. */
static void
before_focus (List *self)
{
  self->is_getting_focus = tessera_list_get_chosen (GTK_WIDGET (self->view)) < 0;
}

static void
after_focus (List *self)
{
  if (self->is_getting_focus)
    gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (self->view));
  self->is_getting_focus = FALSE;
}

static GtkTreeViewColumn *
add_cell (const List *self, GtkCellRenderer *cell, const gchar *shows, gint at, gint width)
{
  GtkTreeViewColumn *heading = gtk_tree_view_column_new_with_attributes ("", cell, shows, at, NULL);

  g_object_set (heading, "sizing", GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width", width, NULL);
  gtk_tree_view_append_column (self->view, heading);
  return heading;
}

static void
add_column (List *self, gint index, const gchar *title)
{
  TesseraColumnType  type = self->listing.rows->table->columns[listed_at (self, index).column].type;
  GtkCellRenderer   *cell = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "xpad", TESSERA_NEAR, NULL);
  GtkTreeViewColumn *heading;

  if (type == TESSERA_COLUMN_COLOR)
    add_cell (self, gtk_cell_renderer_pixbuf_new (), "pixbuf", TESSERA_SWATCH_AT (index),
              TESSERA_SWATCH_WIDTH / 2 + TESSERA_NEAR);
  else if (type != TESSERA_COLUMN_TEXT)
    g_object_set (cell, "xalign", 1.0, NULL);
  heading = add_cell (self, cell, "text", TESSERA_TEXT_AT (index), WIDEST);
  /* A title would lose the underscore in a column's name. */
  gtk_tree_view_column_set_widget (
      heading, g_object_new (GTK_TYPE_LABEL, "label", title, "visible", TRUE, NULL));
  g_object_set_data (G_OBJECT (heading), KEY, GINT_TO_POINTER (index + 1));
  g_object_set (heading, "clickable", TRUE, "resizable", TRUE, NULL);
  g_signal_connect (heading, "clicked", G_CALLBACK (on_heading), self);
}

static void
list_column (const List *self, guint column)
{
  const TesseraRows *rows = self->listing.rows;

  if (rows->rows->len == 0 ? ! rows->table->columns[column].is_region
                           : ! tessera_rows_lack (rows, column))
    g_array_append_vals (
        self->listing.columns,
        (&(TesseraListedColumn){ column, tessera_rows_choose_decimals (rows, column) }), 1);
}

static void
choose_columns (const List *self)
{
  const TesseraTable *table = self->listing.rows->table;

  g_array_set_size (self->listing.columns, 0);
  for (const gchar *const *name = table->shown; *name; name++)
    list_column (self, tessera_table_find_column (table, *name));
  for (guint i = 0; table->box && table->columns[i].name; i++)
    if (table->columns[i].label && ! table->columns[i].is_unit
        && ! g_strv_contains (table->shown, table->columns[i].name))
      list_column (self, i);
}

/* Headings that stay the same keep the order that the user has chosen. */
static void
set_headings (List *self)
{
  const TesseraRows    *rows   = self->listing.rows;
  const gchar          *unit   = tessera_rows_get_unit (rows);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar     *all    = NULL;

  for (guint i = 0; i < self->listing.columns->len; i++)
    g_ptr_array_add (titles,
                     tessera_column_show (&rows->table->columns[listed_at (self, i).column], unit));
  g_ptr_array_add (titles, NULL);
  all = g_strjoinv ("\n", (GStrv) titles->pdata);
  if (g_strcmp0 (all, self->titles) == 0)
    return;
  while (gtk_tree_view_get_column (self->view, 0))
    gtk_tree_view_remove_column (self->view, gtk_tree_view_get_column (self->view, 0));
  g_free (self->titles);
  self->titles    = g_steal_pointer (&all);
  self->sorted_by = NULL;
  for (gint i = 0; titles->pdata[i]; i++)
    add_column (self, i, titles->pdata[i]);
  /* The last column takes the spare room, so it is there even without bars. */
  add_cell (self, g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF, "xalign", 0.0, NULL), "pixbuf",
            TESSERA_SWATCH_AT ((gint) titles->len - 1), BAR_WIDTH);
}

/* The row that has the largest number, since that is the longest. */
static guint
find_largest (const TesseraRows *rows, guint column)
{
  guint largest = 0;

  for (guint row = 1;
       tessera_column_holds_numbers (&rows->table->columns[column]) && row < rows->rows->len; row++)
    if (! (ABS (tessera_rows_get_number (rows, row, column))
           <= ABS (tessera_rows_get_number (rows, largest, column))))
      largest = row;
  return largest;
}

static gchar *
find_longest_cell (const TesseraRows *rows, TesseraListedColumn listed)
{
  gchar *longest = rows->rows->len ? tessera_rows_show (rows, find_largest (rows, listed.column),
                                                        listed.column, listed.decimals)
                                   : g_strdup ("");

  for (guint row = 0; row < rows->rows->len;
       row += TESSERA_DIVIDE_UP (rows->rows->len, CELLS_MEASURED))
    {
      gchar   *text      = tessera_rows_show (rows, row, listed.column, listed.decimals);
      gboolean is_longer = strlen (text) > strlen (longest);

      g_free (is_longer ? longest : text);
      longest = is_longer ? text : longest;
    }
  return longest;
}

/* Left to itself, the view would put every cell into words to find the widths. */
static void
set_widths (const List *self)
{
  g_autoptr (GList) headings = gtk_tree_view_get_columns (self->view);

  for (GList *link = headings; link; link = link->next)
    if (index_of (link->data) >= 0)
      {
        const gchar *title
            = gtk_label_get_text (GTK_LABEL (gtk_tree_view_column_get_widget (link->data)));
        g_autofree gchar *cell
            = find_longest_cell (self->listing.rows, listed_at (self, index_of (link->data)));
        gint heading_width = tessera_measure_text (title) + HEADING_PADDING,
             cell_width    = tessera_measure_text (cell) + CELL_PADDING;

        gtk_tree_view_column_set_fixed_width (link->data,
                                              MIN (MAX (heading_width, cell_width), WIDEST));
      }
}

static void
free_list (gpointer data)
{
  List *self = data;

  g_array_unref (self->listing.order);
  g_array_unref (self->listing.columns);
  g_free (self->titles);
  g_free (self);
}

GtkWidget *
tessera_list_new (TesseraRowFunc chosen, gpointer data)
{
  GtkWidget *list
      = g_object_new (GTK_TYPE_TREE_VIEW, "fixed-height-mode", TRUE, "enable-search", FALSE, NULL);
  List *self = g_new (List, 1);

  *self = (List){ GTK_TREE_VIEW (list),
                  chosen,
                  data,
                  { NULL, g_array_new (FALSE, FALSE, sizeof (guint)),
                    g_array_new (FALSE, FALSE, sizeof (TesseraListedColumn)) } };
  g_object_set_data_full (G_OBJECT (list), KEY, self, free_list);
  if (chosen)
    g_signal_connect (gtk_tree_view_get_selection (self->view), "changed", G_CALLBACK (on_chosen),
                      self);
  g_signal_connect_swapped (list, "grab-focus", G_CALLBACK (before_focus), self);
  g_signal_connect_data (list, "grab-focus", G_CALLBACK (after_focus), self, NULL,
                         G_CONNECT_AFTER | G_CONNECT_SWAPPED);
  return list;
}

void
tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraEncoding *own_colors)
{
  List *self = list_of (list);
  /* Moving the preview computes the same rows again, and must not lose the chosen one. */
  gboolean same = rows->table->box && self->listing.rows && rows->rows->len > 0
                  && tessera_rows_equal (self->listing.rows, rows);

  if (! same)
    gtk_tree_view_set_model (self->view, NULL);
  self->listing.rows           = rows;
  self->listing.has_own_colors = own_colors != NULL;
  self->listing.encoding       = own_colors ? *own_colors : self->listing.encoding;
  if (same)
    return;
  choose_columns (self);
  set_headings (self);
  set_widths (self);
  sort_rows (self);
}

guint
tessera_list_get_row (GtkWidget *list, guint place)
{
  return g_array_index (list_of (list)->listing.order, guint, place);
}

gint
tessera_list_get_chosen (GtkWidget *list)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (GTK_TREE_VIEW (list));
  GList            *paths     = selection && gtk_tree_view_get_model (GTK_TREE_VIEW (list))
                                    ? gtk_tree_selection_get_selected_rows (selection, NULL)
                                    : NULL;
  guint place = paths ? (guint) *gtk_tree_path_get_indices (paths->data) : TESSERA_MOST_ROWS_LISTED;

  g_list_free_full (paths, (GDestroyNotify) gtk_tree_path_free);
  return place < TESSERA_MOST_ROWS_LISTED ? (gint) tessera_list_get_row (list, place) : -1;
}

void
tessera_list_choose (GtkWidget *list, guint row)
{
  const GArray *order = list_of (list)->listing.order;

  for (gint place = 0; place < (gint) MIN (order->len, TESSERA_MOST_ROWS_LISTED); place++)
    if (g_array_index (order, guint, place) == row)
      {
        GtkTreePath *path = gtk_tree_path_new_from_indices (place, -1);

        gtk_tree_view_set_cursor (GTK_TREE_VIEW (list), path, NULL, FALSE);
        gtk_tree_view_scroll_to_cell (GTK_TREE_VIEW (list), path, NULL, FALSE, 0, 0);
        gtk_tree_path_free (path);
      }
}
