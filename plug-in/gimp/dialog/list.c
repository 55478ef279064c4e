#include "gimp/dialog/list.h"

#include <math.h>

#define LONGEST_BAR 36
/* Bars are pictures in a colour of ours, since some themes draw a progress cell as its trough. */
#define BAR_COLOR 0x4a90d9ff

/* For each shown column, the model has a swatch and a text.  The bar comes last. */
#define SWATCH_AT(shown) (2 * (shown))
#define TEXT_AT(shown) (2 * (shown) + 1)

#define KEY "tessera-list"

typedef struct
{
  GtkTreeView   *view;
  TesseraBoxFunc chosen;

  gpointer data;

  const TesseraRows *rows;
  TesseraEncoding    encoding;
  gboolean           own_colors;
  gchar             *names;     /* of the columns that it has */
  GArray            *order;     /* of the rows' indices */
  GtkTreeViewColumn *sorted_by; /* or NULL */
} List;

/* The index of a heading's column in the table, or -1 for a swatch or the bar. */
static gint
column_of (const List *self, GtkTreeViewColumn *heading)
{
  const gchar *name = g_object_get_data (G_OBJECT (heading), KEY);

  return name ? (gint) tessera_table_find_column (self->rows->table, name) : -1;
}

static gint
count_shown (const TesseraTable *table)
{
  return (gint) g_strv_length ((GStrv) table->shown);
}

static GdkPixbuf *
block_new (gint width, guint32 rgba)
{
  GdkPixbuf *block = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, TESSERA_SWATCH_HEIGHT);

  gdk_pixbuf_fill (block, rgba);
  return block;
}

/* `own` is NULL if the colour is sRGB.  Returns NULL for a text that is no colour. */
static GdkPixbuf *
swatch_of (const gchar *text, const TesseraEncoding *own)
{
  TesseraColor color;
  guint32      pixel = 0;

  if (! tessera_color_parse (text, &color))
    return NULL;
  if (own && ! own->gray)
    color = tessera_encoding_to_srgb (own, &color);
  for (gint c = 0; c < 3; c++)
    pixel = (pixel | (guint32) tessera_to_sample (color.rgba[c], 8)) << 8;
  return block_new (TESSERA_SWATCH_WIDTH / 2, pixel);
}

/* The bars compare classes.  In a photograph, what belongs to none would dwarf them all. */
static gdouble
bar_value (const TesseraRows *rows, guint row)
{
  const TesseraTable *table = rows->table;

  if (! table->bar || tessera_rows_is_other (rows, row))
    return 0;
  return fmax (tessera_rows_get_number (rows, row, tessera_table_find_column (table, table->bar)),
               0);
}

static void
add_row (GtkListStore          *store,
         const TesseraRows     *rows,
         guint                  row,
         const TesseraEncoding *own,
         gdouble                largest)
{
  const TesseraTable *table = rows->table;
  gint length = largest > 0 ? (gint) ceil (bar_value (rows, row) / largest * LONGEST_BAR) : 0;
  g_autoptr (GdkPixbuf) bar = length > 0 ? block_new (length, BAR_COLOR) : NULL;
  GtkTreeIter           added;

  gtk_list_store_insert_with_values (store, &added, G_MAXINT, SWATCH_AT (count_shown (table)), bar,
                                     -1);
  for (gint i = 0; table->shown[i]; i++)
    {
      guint                 column = tessera_table_find_column (table, table->shown[i]);
      g_autofree gchar     *text   = tessera_rows_show (rows, row, column);
      g_autoptr (GdkPixbuf) swatch
          = table->columns[column].type == TESSERA_COLUMN_COLOR ? swatch_of (text, own) : NULL;

      gtk_list_store_set (store, &added, SWATCH_AT (i), swatch, TEXT_AT (i), text, -1);
    }
}

static GtkListStore *
store_new (const TesseraTable *table)
{
  gint              n     = SWATCH_AT (count_shown (table)) + 1;
  g_autofree GType *types = g_new (GType, n);

  for (gint i = 0; i < n; i++)
    types[i] = i % 2 ? G_TYPE_STRING : GDK_TYPE_PIXBUF;
  return gtk_list_store_newv (n, types);
}

static void
show_rows (const List *self)
{
  const TesseraRows *rows    = self->rows;
  guint              n       = MIN (rows->rows->len, TESSERA_MOST_ROWS_LISTED);
  GtkListStore      *store   = store_new (rows->table);
  gdouble            largest = 0;

  for (guint i = 0; i < n; i++)
    largest = fmax (largest, bar_value (rows, g_array_index (self->order, guint, i)));
  for (guint i = 0; i < n; i++)
    add_row (store, rows, g_array_index (self->order, guint, i),
             self->own_colors ? &self->encoding : NULL, largest);
  if (n < rows->rows->len)
    {
      g_autofree gchar *rest = g_strdup_printf (_ ("and %u more"), rows->rows->len - n);

      gtk_list_store_insert_with_values (store, NULL, G_MAXINT, TEXT_AT (0), rest, -1);
    }
  gtk_tree_view_set_model (self->view, GTK_TREE_MODEL (store));
  g_object_unref (store);
}

static void
sort_rows (List *self)
{
  g_array_unref (self->order);
  self->order = tessera_rows_sort (
      self->rows, self->sorted_by ? column_of (self, self->sorted_by) : -1,
      self->sorted_by
          && gtk_tree_view_column_get_sort_order (self->sorted_by) == GTK_SORT_DESCENDING);
  show_rows (self);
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
  if (self->rows)
    sort_rows (self);
}

static void
on_chosen (GtkTreeSelection *selection, const List *self)
{
  GList *paths = gtk_tree_selection_get_selected_rows (selection, NULL);
  guint place = paths ? (guint) *gtk_tree_path_get_indices (paths->data) : TESSERA_MOST_ROWS_LISTED;
  gint  box[4] = { 0 };

  for (gint i = 0; i < 4 && place < MIN (self->order->len, TESSERA_MOST_ROWS_LISTED); i++)
    box[i] = (gint) tessera_rows_get_number (
        self->rows, g_array_index (self->order, guint, place),
        tessera_table_find_column (self->rows->table, self->rows->table->box[i]));
  g_list_free_full (paths, (GDestroyNotify) gtk_tree_path_free);
  self->chosen (&(TesseraRect){ box[0], box[1], box[2], box[3] }, self->data);
}

static GtkTreeViewColumn *
add_cell (const List *self, const gchar *title, GtkCellRenderer *cell, const gchar *shows, gint at)
{
  GtkTreeViewColumn *heading
      = gtk_tree_view_column_new_with_attributes (title, cell, shows, at, NULL);

  gtk_tree_view_append_column (self->view, heading);
  return heading;
}

static void
add_column (List *self, const TesseraTable *table, gint shown)
{
  guint                index  = tessera_table_find_column (table, table->shown[shown]);
  const TesseraColumn *column = &table->columns[index];
  GtkCellRenderer     *cell   = gtk_cell_renderer_text_new ();
  GtkTreeViewColumn   *heading;

  if (column->type == TESSERA_COLUMN_COLOR)
    add_cell (self, "", gtk_cell_renderer_pixbuf_new (), "pixbuf", SWATCH_AT (shown));
  else if (column->type != TESSERA_COLUMN_TEXT)
    g_object_set (cell, "xalign", 1.0, "xpad", TESSERA_NEAR, NULL);
  heading = add_cell (self, NULL, cell, "text", TEXT_AT (shown));
  /* A title would lose the underscore in a column's name. */
  gtk_tree_view_column_set_widget (heading,
                                   g_object_new (GTK_TYPE_LABEL, "label",
                                                 column->label ? _ (column->label) : column->name,
                                                 "visible", TRUE, NULL));
  g_object_set_data (G_OBJECT (heading), KEY, (gpointer) column->name);
  gtk_tree_view_column_set_clickable (heading, TRUE);
  g_signal_connect (heading, "clicked", G_CALLBACK (on_heading), self);
}

/* A plan may choose other columns than the filter declares. */
static void
set_columns (List *self, const TesseraTable *table)
{
  g_autofree gchar *names = g_strjoinv (" ", (GStrv) table->shown);

  if (g_strcmp0 (names, self->names) == 0)
    return;
  while (gtk_tree_view_get_column (self->view, 0))
    gtk_tree_view_remove_column (self->view, gtk_tree_view_get_column (self->view, 0));
  g_free (self->names);
  self->names     = g_steal_pointer (&names);
  self->sorted_by = NULL;
  for (gint i = 0; table->shown[i]; i++)
    add_column (self, table, i);
  add_cell (self, "", g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF, "xalign", 0.0, NULL), "pixbuf",
            SWATCH_AT (count_shown (table)));
}

static void
free_list (gpointer data)
{
  g_array_unref (((List *) data)->order);
  g_free (((List *) data)->names);
  g_free (data);
}

GtkWidget *
tessera_list_new (const TesseraTable *table, TesseraBoxFunc chosen, gpointer data)
{
  GtkWidget *list = gtk_tree_view_new ();
  List      *self = g_new (List, 1);

  *self = (List){ GTK_TREE_VIEW (list), chosen, data,
                  .order = g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_object_set_data_full (G_OBJECT (list), KEY, self, free_list);
  set_columns (self, table);
  if (table->box)
    g_signal_connect (gtk_tree_view_get_selection (self->view), "changed", G_CALLBACK (on_chosen),
                      self);
  return list;
}

static void
hide_empty_columns (const List *self)
{
  g_autoptr (GList) headings = gtk_tree_view_get_columns (self->view);

  for (GList *heading = headings; heading && self->rows->rows->len > 0; heading = heading->next)
    if (column_of (self, heading->data) >= 0)
      gtk_tree_view_column_set_visible (
          heading->data, ! tessera_rows_lack (self->rows, column_of (self, heading->data)));
}

void
tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraEncoding *own_colors)
{
  List *self = g_object_get_data (G_OBJECT (list), KEY);

  gboolean same = rows->table->box && self->rows && tessera_rows_equal (self->rows, rows);

  self->rows       = rows;
  self->own_colors = own_colors != NULL;
  self->encoding   = own_colors ? *own_colors : self->encoding;
  /* Moving the preview computes the same rows again, and must not lose the chosen one. */
  if (same)
    return;
  set_columns (self, rows->table);
  sort_rows (self);
  hide_empty_columns (self);
}

guint
tessera_list_get_row (GtkWidget *list, guint place)
{
  return g_array_index (((List *) g_object_get_data (G_OBJECT (list), KEY))->order, guint, place);
}

void
tessera_list_choose (GtkWidget *list, guint row)
{
  const GArray *order = ((List *) g_object_get_data (G_OBJECT (list), KEY))->order;

  for (gint place = 0; place < (gint) MIN (order->len, TESSERA_MOST_ROWS_LISTED); place++)
    if (g_array_index (order, guint, place) == row)
      {
        GtkTreePath *path = gtk_tree_path_new_from_indices (place, -1);

        gtk_tree_view_set_cursor (GTK_TREE_VIEW (list), path, NULL, FALSE);
        gtk_tree_path_free (path);
      }
}
