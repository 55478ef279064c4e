#include "gimp/dialog/csv-list.h"

#include <locale.h>
#include <string.h>

#include "files/tables/table-layout.h"
#include "files/text-file.h"
#include "gimp/dialog/list.h"

/* NULL for the fields that every table has, and for the user's own. */
static const TesseraColumn *
column_at (const TesseraLayout *layout, guint field)
{
  gint column = g_array_index (layout->columns, gint, field);

  return column < 0 ? NULL : &layout->table->columns[column];
}

static gboolean
is_number (const TesseraColumn *column)
{
  return column
         && (column->type == TESSERA_COLUMN_COUNT || column->type == TESSERA_COLUMN_NUMBER
             || column->type == TESSERA_COLUMN_PERCENT);
}

static gboolean
is_listed (const TesseraLayout *layout, guint field)
{
  const TesseraColumn *column = column_at (layout, field);

  return column ? layout->table->shown && g_strv_contains (layout->table->shown, column->name)
                : g_array_index (layout->columns, gint, field) != TESSERA_COLUMN_OF_NOTES;
}

/* Returns where the next row begins. */
static const gchar *
read_row (const TesseraLayout *layout, const gchar *row, GArray *fields)
{
  const gchar *end = tessera_csv_split (row, layout->dialect.separator, fields);

  return end ? tessera_csv_skip_lines (end) : "";
}

static gchar *
show_cell (const TesseraLayout *layout, const TesseraColumn *column, const gchar *cell)
{
  g_autofree gchar *valid = g_utf8_make_valid (cell, -1);

  if (is_number (column))
    g_strdelimit (valid, (gchar[]){ layout->dialect.decimal_mark, '\0' }, '.');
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
add_row (GtkListStore *store, const TesseraLayout *layout, const GArray *fields, Seen *seen)
{
  GtkTreeIter row;

  gtk_list_store_append (store, &row);
  for (guint i = 0; i < layout->columns->len; i++)
    {
      g_autofree gchar *cell = tessera_csv_get_text (fields, (gint) i);
      g_autofree gchar *text = show_cell (layout, column_at (layout, i), cell);

      note_cell (&seen[i], column_at (layout, i), cell);
      gtk_list_store_set (store, &row, i, text, -1);
    }
}

/* The newest rows are at the end. */
static const gchar *
find_last_rows (const TesseraLayout *layout, const gchar *csv)
{
  g_autoptr (GPtrArray) starts = g_ptr_array_new ();
  g_autoptr (GArray)    fields = tessera_csv_fields_new ();

  for (const gchar *row = csv; *row; row = read_row (layout, row, fields))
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

/* The file comes first, then the columns that the filter's dialog lists, and then the rest. */
static void
add_columns (GtkWidget *view, const TesseraLayout *layout, const GArray *names, const Seen *seen)
{
  for (gint rank = 0; rank < 2; rank++)
    for (guint i = 0; i < layout->columns->len; i++)
      if ((seen[i].is_shown || i == 0) && is_listed (layout, i) == (rank == 0)
          && (gint) i != tessera_layout_find (layout, TESSERA_COLUMN_OF_RECORD))
        {
          g_autofree gchar *name = tessera_csv_get_text (names, (gint) i);

          add_column (view, name, (gint) i, is_number (column_at (layout, i)));
        }
}

GtkWidget *
tessera_csv_list_new (const TesseraTable *table, const gchar *csv)
{
  g_auto (TesseraLayout) layout = { 0 };
  const gchar           *first  = tessera_layout_read (&layout, table, csv, NULL);
  g_autoptr (GArray)     fields = tessera_csv_fields_new ();
  g_autofree GType      *types  = NULL;
  g_autofree Seen       *seen   = NULL;
  const gchar           *row;
  GtkListStore          *store;
  GtkWidget             *view;

  if (! first)
    return gtk_tree_view_new ();
  types = g_new (GType, layout.columns->len);
  seen  = g_new0 (Seen, layout.columns->len);
  for (guint i = 0; i < layout.columns->len; i++)
    types[i] = G_TYPE_STRING;
  store = gtk_list_store_newv ((gint) layout.columns->len, types);
  row   = find_last_rows (&layout, first);
  if (row != first)
    gtk_list_store_insert_with_values (store, NULL, 0, 0, "…", -1);
  while (*row)
    {
      row = read_row (&layout, row, fields);
      add_row (store, &layout, fields, seen);
    }
  view = gtk_tree_view_new_with_model (GTK_TREE_MODEL (store));
  g_object_unref (store);
  read_row (&layout, tessera_skip_byte_order_mark (csv), fields);
  add_columns (view, &layout, fields, seen);
  for (guint i = 0; i < layout.columns->len; i++)
    g_free (seen[i].first);
  return view;
}

gchar *
tessera_csv_to_tabs (const TesseraTable *table, const gchar *csv)
{
  g_auto (TesseraLayout) layout = { 0 };
  g_autoptr (GArray)     fields = tessera_csv_fields_new ();
  GString               *text   = g_string_new (NULL);

  for (csv
       = tessera_layout_read (&layout, table, csv, NULL) ? tessera_skip_byte_order_mark (csv) : "";
       *csv;)
    {
      csv = read_row (&layout, csv, fields);
      for (guint i = 0; i < fields->len; i++)
        {
          g_autofree gchar *plain = tessera_csv_get_text (fields, (gint) i), *cell = NULL;
          gdouble           number, step;
          gboolean is_figure = tessera_csv_parse_number (plain, &layout.dialect, &number, &step);

          cell = tessera_csv_protect (is_figure ? g_strdelimit (plain, ",", '.') : plain, is_figure,
                                      *localeconv ()->decimal_point);
          g_string_append_printf (text, "%s%c", g_strdelimit (cell, "\t\r\n", ' '),
                                  i + 1 < fields->len ? '\t' : '\n');
        }
    }
  return g_string_free (text, FALSE);
}
