#include "gimp/dialog/list.h"

#include <math.h>

#include "job/condition.h"

/* More would keep the dialog from answering while they are filled in. */
#define MOST_ROWS 5000
#define LONGEST_BAR 36
/* Bars are pictures in a colour of ours, since some themes draw a progress cell as its trough. */
#define BAR_COLOR 0x4a90d9ff

/* For each shown column, the model has a swatch and a text.  The bar comes last. */
#define SWATCH_AT(shown) (2 * (shown))
#define TEXT_AT(shown) (2 * (shown) + 1)

static gint
count_shown (const TesseraTable *table)
{
  return (gint) g_strv_length ((GStrv) table->shown);
}

static void
add_cell (GtkWidget *list, const gchar *title, GtkCellRenderer *cell, const gchar *shows, gint at)
{
  gtk_tree_view_insert_column_with_attributes (GTK_TREE_VIEW (list), -1, title, cell, shows, at,
                                               NULL);
}

GtkWidget *
tessera_list_new (const TesseraTable *table)
{
  GtkWidget *list = gtk_tree_view_new ();

  for (gint i = 0; table->shown[i]; i++)
    {
      const TesseraColumn *column
          = &table->columns[tessera_table_find_column (table, table->shown[i])];
      GtkCellRenderer *cell = gtk_cell_renderer_text_new ();

      if (column->type == TESSERA_COLUMN_COLOR)
        add_cell (list, "", gtk_cell_renderer_pixbuf_new (), "pixbuf", SWATCH_AT (i));
      else if (column->type != TESSERA_COLUMN_TEXT)
        g_object_set (cell, "xalign", 1.0, "xpad", TESSERA_NEAR, NULL);
      add_cell (list, column->label ? _ (column->label) : column->name, cell, "text", TEXT_AT (i));
    }
  add_cell (list, "", g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF, "xalign", 0.0, NULL), "pixbuf",
            SWATCH_AT (count_shown (table)));
  return list;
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

void
tessera_list_fill (GtkWidget *list, const TesseraRows *rows, const TesseraJob *job)
{
  const gchar  *own_colors = job->filter->own_colors;
  gboolean      own        = own_colors && tessera_condition_holds (own_colors, job->settings);
  guint         n          = MIN (rows->rows->len, MOST_ROWS);
  GtkListStore *store      = store_new (rows->table);
  gdouble       largest    = 0;

  for (guint row = 0; row < n; row++)
    largest = fmax (largest, bar_value (rows, row));
  for (guint row = 0; row < n; row++)
    add_row (store, rows, row, own ? &job->encoding : NULL, largest);
  if (n < rows->rows->len)
    {
      g_autofree gchar *rest = g_strdup_printf (_ ("and %u more"), rows->rows->len - n);

      gtk_list_store_insert_with_values (store, NULL, G_MAXINT, TEXT_AT (0), rest, -1);
    }
  gtk_tree_view_set_model (GTK_TREE_VIEW (list), GTK_TREE_MODEL (store));
  g_object_unref (store);
}
