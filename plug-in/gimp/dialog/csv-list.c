#include "gimp/dialog/csv-list.h"

#include <string.h>

#include "files/csv.h"
#include "gimp/dialog/list.h"

/* Returns NULL for the fields that name the file and the layer, which no table declares. */
static const TesseraColumn *
column_at (const TesseraTable *table, guint field)
{
  return field < TESSERA_CSV_FIRST_COLUMN ? NULL
                                          : &table->columns[field - TESSERA_CSV_FIRST_COLUMN];
}

static gboolean
is_number (const TesseraColumn *column)
{
  return column
         && (column->type == TESSERA_COLUMN_COUNT || column->type == TESSERA_COLUMN_NUMBER
             || column->type == TESSERA_COLUMN_PERCENT);
}

static gboolean
is_listed (const TesseraTable *table, guint field)
{
  const TesseraColumn *column = column_at (table, field);

  return ! column || (table->shown && g_strv_contains (table->shown, column->name));
}

static gchar *
show_cell (const TesseraColumn *column, const gchar *cell)
{
  g_autofree gchar *valid = g_utf8_make_valid (tessera_csv_plain_name (cell), -1);

  return column ? tessera_column_show (column, valid) : g_steal_pointer (&valid);
}

/* Pages are worth a column only if some row is not of page 1.  Settings never are. */
static gboolean
is_worth_showing (const TesseraColumn *column, const gchar *cell)
{
  if (column && column->type == TESSERA_COLUMN_PAGE)
    return *cell && strcmp (cell, "1") != 0;
  return *cell && ! (column && column->type > TESSERA_COLUMN_PERCENT);
}

static void
add_row (GtkListStore *store, const TesseraTable *table, const GPtrArray *cells, gboolean *shown)
{
  guint       n = (guint) gtk_tree_model_get_n_columns (GTK_TREE_MODEL (store));
  GtkTreeIter row;

  gtk_list_store_append (store, &row);
  for (guint i = 0; i < MIN (cells->len, n); i++)
    {
      g_autofree gchar *text = show_cell (column_at (table, i), cells->pdata[i]);

      if (is_worth_showing (column_at (table, i), cells->pdata[i]))
        shown[i] = TRUE;
      gtk_list_store_set (store, &row, i, text, -1);
    }
}

static void
add_column (GtkWidget *view, const gchar *name, gint field, gboolean numbers)
{
  GtkCellRenderer   *cell = gtk_cell_renderer_text_new ();
  GtkTreeViewColumn *heading
      = gtk_tree_view_column_new_with_attributes (NULL, cell, "text", field, NULL);
  GtkWidget *label = gtk_label_new (name);

  /* A title would lose the underscore in a column's name. */
  gtk_widget_show (label);
  gtk_tree_view_column_set_widget (heading, label);
  g_object_set (cell, "xalign", numbers ? 1.0 : 0.0, "xpad", TESSERA_NEAR, NULL);
  gtk_tree_view_append_column (GTK_TREE_VIEW (view), heading);
}

GtkWidget *
tessera_csv_list_new (const TesseraTable *table, const gchar *csv)
{
  g_autoptr (GPtrArray) names = tessera_csv_read_row (&csv);
  guint n = MIN (names->len, TESSERA_CSV_FIRST_COLUMN + tessera_table_count_columns (table));
  g_autofree GType    *types = g_new (GType, n);
  g_autofree gboolean *shown = g_new0 (gboolean, n);
  GtkListStore        *store;
  GtkWidget           *view;

  for (guint i = 0; i < n; i++)
    types[i] = G_TYPE_STRING;
  store = gtk_list_store_newv ((gint) n, types);
  for (guint row = 0; *csv && row < TESSERA_MOST_ROWS_LISTED; row++)
    {
      g_autoptr (GPtrArray) cells = tessera_csv_read_row (&csv);

      add_row (store, table, cells, shown);
    }
  if (*csv)
    gtk_list_store_insert_with_values (store, NULL, G_MAXINT, 0, "…", -1);
  view = gtk_tree_view_new_with_model (GTK_TREE_MODEL (store));
  g_object_unref (store);
  /* The file comes first, then the columns that the filter's dialog lists, and then the rest. */
  for (gint rank = 0; rank < 2; rank++)
    for (guint i = 0; i < n; i++)
      if ((shown[i] || i == 0) && is_listed (table, i) == (rank == 0))
        add_column (view, names->pdata[i], (gint) i, is_number (column_at (table, i)));
  return view;
}

gchar *
tessera_csv_to_tabs (const gchar *csv)
{
  GString *text = g_string_new (NULL);

  while (*csv)
    {
      g_autoptr (GPtrArray) cells = tessera_csv_read_row (&csv);

      for (guint i = 0; i < cells->len; i++)
        g_string_append_printf (text, "%s%c", g_strdelimit (cells->pdata[i], "\t\r\n", ' '),
                                i + 1 < cells->len ? '\t' : '\n');
    }
  return g_string_free (text, FALSE);
}
