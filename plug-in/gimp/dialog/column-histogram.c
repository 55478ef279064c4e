#include "gimp/dialog/column-histogram.h"

#include <math.h>

#include "gimp/dialog/histogram.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"
#include "job/row-tests.h"
#include "job/shown-cells.h"

#define KEY "tessera-column-histogram"

typedef struct
{
  GtkWidget         *menu, *view;
  const TesseraRows *rows;   /* NULL while the menu is being filled */
  const gchar       *chosen; /* by the user, and interned; or NULL */
} Panel;

static void
show (const Panel *self)
{
  const gchar              *name      = tessera_menu_get (self->menu);
  g_auto (TesseraHistogram) histogram = { 0 };

  if (*name)
    histogram = tessera_rows_take_histogram (self->rows,
                                             tessera_table_find_column (self->rows->table, name));
  tessera_histogram_view_set (self->view, &histogram, -INFINITY, INFINITY);
}

static void
on_chosen (Panel *self)
{
  if (! self->rows || ! *tessera_menu_get (self->menu))
    return;
  self->chosen = g_intern_string (tessera_menu_get (self->menu));
  show (self);
}

GtkWidget *
tessera_column_histogram_new (void)
{
  Panel     *self  = g_new (Panel, 1);
  GtkWidget *label = gtk_label_new_with_mnemonic (_ ("Histogram of")), *widget;

  *self
      = (Panel){ tessera_menu_make_narrow (tessera_menu_new_of_choices (&(TesseraChoice){ NULL })),
                 tessera_histogram_view_new (_ ("How many rows have each value"), NULL, NULL) };
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), self->menu);
  g_signal_connect_swapped (self->menu, "changed", G_CALLBACK (on_chosen), self);
  widget = tessera_box_new (GTK_ORIENTATION_VERTICAL, 2,
                            tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR, label, FALSE,
                                             self->menu, TRUE, NULL),
                            FALSE, self->view, FALSE, NULL);
  g_object_set_data_full (G_OBJECT (widget), KEY, self, g_free);
  return widget;
}

static gboolean
has_figures (const TesseraRows *rows, guint column)
{
  return rows->table->columns[column].label
         && tessera_column_holds_numbers (&rows->table->columns[column])
         && ! tessera_rows_lack (rows, column);
}

void
tessera_column_histogram_fill (GtkWidget *widget, const TesseraRows *rows)
{
  Panel              *self  = g_object_get_data (G_OBJECT (widget), KEY);
  const TesseraTable *table = rows->table;
  const gchar        *unit = tessera_rows_get_unit (rows), *wanted = NULL;

  self->rows = NULL;
  tessera_menu_empty (self->menu);
  /* The first shown column only numbers the rows. */
  for (const gchar *const *name = table->shown + 1; *name && ! wanted; name++)
    wanted = has_figures (rows, tessera_table_find_column (table, *name)) ? *name : NULL;
  for (guint i = 0; table->columns[i].name; i++)
    if (has_figures (rows, i) && ! g_str_equal (table->columns[i].name, table->shown[0]))
      {
        g_autofree gchar *title = tessera_column_show (&table->columns[i], unit);

        tessera_menu_add (self->menu, table->columns[i].name, title);
        wanted = g_strcmp0 (table->columns[i].name, self->chosen) == 0 ? self->chosen : wanted;
      }
  if (wanted)
    tessera_menu_set (self->menu, wanted);
  self->rows = rows;
  show (self);
}
