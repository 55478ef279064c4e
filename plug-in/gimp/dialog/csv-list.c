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

/* What has been seen of a column. */
typedef struct
{
  gchar   *first;
  gboolean is_shown;
} Seen;

/* A setting is shown only where it tells rows apart, as it does those of two runs in one file. */
static void
note_cell (Seen *seen, const TesseraColumn *column, const gchar *cell)
{
  gboolean is_setting = column && column->type > TESSERA_COLUMN_PERCENT;

  if (! seen->first)
    seen->first = g_strdup (cell);
  seen->is_shown |= strcmp (cell, is_setting ? seen->first : "") != 0;
}

static void
add_row (GtkListStore *store, const TesseraTable *table, const GPtrArray *cells, Seen *seen)
{
  guint       n = (guint) gtk_tree_model_get_n_columns (GTK_TREE_MODEL (store));
  GtkTreeIter row;

  gtk_list_store_append (store, &row);
  for (guint i = 0; i < MIN (cells->len, n); i++)
    {
      g_autofree gchar *text = show_cell (column_at (table, i), cells->pdata[i]);

      note_cell (&seen[i], column_at (table, i), cells->pdata[i]);
      gtk_list_store_set (store, &row, i, text, -1);
    }
}

/* The newest rows are at the end. */
static const gchar *
find_last_rows (const gchar *csv)
{
  g_autoptr (GPtrArray) starts = g_ptr_array_new ();

  for (const gchar *row = csv; *row; g_ptr_array_unref (tessera_csv_read_row (&row)))
    g_ptr_array_add (starts, (gpointer) row);
  return starts->len > TESSERA_MOST_ROWS_LISTED
             ? starts->pdata[starts->len - TESSERA_MOST_ROWS_LISTED]
             : csv;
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
  g_autofree GType *types = g_new (GType, n);
  g_autofree Seen  *seen  = g_new0 (Seen, n);
  const gchar      *row   = find_last_rows (csv);
  GtkListStore     *store;
  GtkWidget        *view;

  for (guint i = 0; i < n; i++)
    types[i] = G_TYPE_STRING;
  store = gtk_list_store_newv ((gint) n, types);
  if (row != csv)
    gtk_list_store_insert_with_values (store, NULL, 0, 0, "…", -1);
  while (*row)
    {
      g_autoptr (GPtrArray) cells = tessera_csv_read_row (&row);

      add_row (store, table, cells, seen);
    }
  view = gtk_tree_view_new_with_model (GTK_TREE_MODEL (store));
  g_object_unref (store);
  /* The file comes first, then the columns that the filter's dialog lists, and then the rest. */
  for (gint rank = 0; rank < 2; rank++)
    for (guint i = 0; i < n; i++)
      if ((seen[i].is_shown || i == 0) && is_listed (table, i) == (rank == 0))
        add_column (view, names->pdata[i], (gint) i, is_number (column_at (table, i)));
  for (guint i = 0; i < n; i++)
    g_free (seen[i].first);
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
