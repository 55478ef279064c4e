#include "gimp/dialog/table-view.h"

#include "files/tables/csv-rows.h"
#include "gimp/dialog/save-table.h"
#include "gimp/dialog/widgets.h"

#define WIDTH 900
#define FIRST_HEIGHT 300
#define LATER_HEIGHT 80

static void
copy (const TesseraTableView *self)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < self->n; i++)
    {
      g_autofree gchar *text = tessera_csv_to_tabs (&self->filter->tables[i], self->texts[i]);

      g_string_append_printf (all, "%s%s", i ? "\n" : "", text);
    }
  tessera_copy_text (self->widget, all->str);
}

static gchar *
get_text (guint table, gpointer data)
{
  return g_strdup (((const TesseraTableView *) data)->texts[table]);
}

static void
save (TesseraTableView *self)
{
  g_autofree gchar *saved
      = tessera_save_table (self->widget, self->filter, self->n, self->image, get_text, self);

  gtk_label_set_text (GTK_LABEL (self->saved), saved ? saved : "");
}

static void
add_list (TesseraTableView *self, guint index)
{
  TesseraRows *rows = tessera_csv_to_rows (&self->filter->tables[index], self->texts[index],
                                           TESSERA_MOST_ROWS_LISTED);
  GtkWidget   *list;

  if (! rows)
    return;
  list = tessera_list_new (NULL, NULL);
  g_object_set_data_full (G_OBJECT (list), "rows", rows, (GDestroyNotify) tessera_rows_free);
  tessera_list_fill (list, rows, NULL);
  gtk_box_pack_start (GTK_BOX (self->widget),
                      tessera_scroller_new (list, WIDTH, index ? LATER_HEIGHT : FIRST_HEIGHT),
                      index == 0, TRUE, 0);
  self->list = index ? self->list : list;
  self->rows = index ? self->rows : rows;
}

void
tessera_table_view_init (TesseraTableView *self)
{
  self->widget  = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  self->buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  for (guint i = 0; i < self->n; i++)
    add_list (self, i);
  gtk_box_pack_end (GTK_BOX (self->widget), self->buttons, FALSE, FALSE, 0);
  if (! self->list)
    return;
  self->saved = tessera_short_label_new (NULL);
  tessera_table_buttons_add (self->buttons, FALSE, G_CALLBACK (save), G_CALLBACK (copy), self);
  gtk_box_pack_end (GTK_BOX (self->buttons), self->saved, TRUE, TRUE, 0);
}
