/* Count Objects: the conditions on the table's columns, as rows of controls and as handles on a
 * column's histogram.
 */
#include <math.h>
#include <string.h>

#include "filters/objects/objects.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/widgets.h"

#define VALUE_CHARACTERS 7
#define ROW "tessera-row"

typedef struct
{
  TesseraForm   *form;
  TesseraDialog *dialog;
  const gchar   *name; /* of the parameter */
  GtkWidget     *rows, *adder, *plot, *caption, *histogram;
  gchar         *shown;   /* the text that the rows stand for */
  gchar         *offered; /* the settings that the columns were listed for */
  GArray        *columns; /* TesseraColumn */
  const gchar   *plotted; /* the column that the user last turned to, interned; or NULL */
} Editor;

typedef struct
{
  const gchar *column; /* interned */
  GtkWidget   *sign, *value;
} Row;

static const TesseraChoice signs[] = {
  { ">=", "≥" }, { "<=", "≤" }, { ">", ">" }, { "<", "<" }, { "=", "=" }, { "!=", "≠" }, { NULL },
};

static const TesseraChoice truths[] = { { "true", N_ ("yes") }, { "false", N_ ("no") }, { NULL } };

static const gchar *
get_text (const Editor *self)
{
  return TESSERA_NAMED_VALUE (gchar *, self->form->settings, self->name);
}

static gboolean
tells_positives (const Editor *self)
{
  return g_str_equal (self->name, "positive");
}

/* NULL if the table has no such column. */
static const TesseraColumn *
find_column (const Editor *self, const gchar *name)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_ascii_strcasecmp (g_array_index (self->columns, TesseraColumn, i).name, name) == 0)
      return &g_array_index (self->columns, TesseraColumn, i);
  return NULL;
}

/* Without a picture, the unit that suits its scale is not known, and the default stands for it. */
static const gchar *
get_unit (const Editor *self)
{
  const TesseraParam *param = tessera_settings_find (self->form->settings, TESSERA_UNIT);
  gint                unit  = TESSERA_VALUE (gint, self->form->settings, param);

  if (self->dialog && self->dialog->job)
    return self->dialog->job->results.ruler.unit;
  return tessera_unit_is_auto (unit) ? param->initial : tessera_units[unit].name;
}

/* A limit in the unit must mean the same on the next picture, so it fixes that unit. */
static void
set_text (const Editor *self, const gchar *text)
{
  g_autoptr (GPtrArray) tests = tessera_row_tests_split (text);

  for (guint i = 0; i < tests->len; i++)
    {
      const TesseraColumn *column = find_column (self, *(GStrv) tests->pdata[i]);

      if (column && tessera_column_is_in_unit (column)
          && tessera_form_is (self->form, TESSERA_UNIT, "auto"))
        tessera_settings_set (self->form->settings, TESSERA_UNIT, get_unit (self), NULL);
    }
  tessera_form_set (self->form, self->name, text);
}

/* A row that has no value yet is no condition. */
static void
store (Editor *self)
{
  g_autoptr (GList)   widgets = gtk_container_get_children (GTK_CONTAINER (self->rows));
  g_autoptr (GString) text    = g_string_new (NULL);

  for (GList *link = widgets; link; link = link->next)
    {
      const Row        *row   = g_object_get_data (link->data, ROW);
      g_autofree gchar *value = GTK_IS_ENTRY (row->value)
                                    ? tessera_entry_get_plain_text (row->value)
                                    : g_strdup (tessera_menu_get (row->value));

      if (*value)
        tessera_row_tests_append (text, row->column, tessera_menu_get (row->sign),
                                  g_strdelimit (value, "\"", '\''));
    }
  g_free (self->shown);
  self->shown = g_strdup (text->str);
  set_text (self, text->str);
}

static void
on_remove (GtkWidget *button, Editor *self)
{
  gtk_widget_destroy (gtk_widget_get_parent (button));
  self->plotted = NULL;
  store (self);
}

static GtkWidget *
value_new (Editor *self, const TesseraColumn *column, const gchar *value)
{
  GtkWidget *menu;

  if (! column || ! column->is_truth)
    return tessera_short_entry_new (value, VALUE_CHARACTERS, G_CALLBACK (store), self);
  menu = tessera_menu_new_of_choices (truths);
  tessera_menu_set (menu, value);
  g_signal_connect_swapped (menu, "changed", G_CALLBACK (store), self);
  return menu;
}

static const Row *
add_row (Editor *self, const gchar *name, const gchar *sign, const gchar *value)
{
  const TesseraColumn *column = find_column (self, name);
  g_autofree gchar    *title
      = column ? tessera_column_show (column, get_unit (self)) : g_strdup (name);
  GtkWidget *remove = tessera_icon_button_new (GIMP_ICON_LIST_REMOVE, _ ("Remove this condition")),
            *box;
  Row *row = g_new (Row, 1);

  *row = (Row){ g_intern_string (name), tessera_menu_new_of_choices (signs),
                value_new (self, column, value) };
  tessera_menu_set (row->sign, g_str_equal (sign, "==") ? "=" : sign);
  g_signal_connect_swapped (row->sign, "changed", G_CALLBACK (store), self);
  g_signal_connect (remove, "clicked", G_CALLBACK (on_remove), self);
  box = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, 2, tessera_short_label_new (title), TRUE,
                         row->sign, FALSE, row->value, FALSE, remove, FALSE, NULL);
  gtk_widget_set_tooltip_text (box, title);
  g_object_set_data_full (G_OBJECT (box), ROW, row, g_free);
  gtk_box_pack_start (GTK_BOX (self->rows), box, FALSE, FALSE, 0);
  gtk_widget_show_all (box);
  return row;
}

static gboolean
can_be_tested (const Editor *self, const TesseraColumn *column)
{
  return column->label && ! column->is_unit && ! g_str_equal (column->name, "edited")
         && ! (tells_positives (self) && g_str_equal (column->name, "positive"))
         && (*((const TesseraObjectSettings *) self->form->settings)->part
             || ! g_str_has_prefix (column->name, "part_"));
}

/* The columns are those of a plan with only the settings that decide them.  Those that were asked
 * for are the likeliest to be tested, and come first.
 */
static void
list_columns (Editor *self, const TesseraSettings *deciding)
{
  g_auto (TesseraJob) job
      = { tessera_filter_find ("objects", NULL), deciding, .source.area = { 0, 0, 1, 1 } };
  const TesseraTable *table = tessera_job_plan (&job, NULL) ? job.plan.tables : job.filter->tables;

  g_array_set_size (self->columns, 0);
  for (gint is_shown = TRUE; is_shown >= FALSE; is_shown--)
    for (gint i = 0; is_shown ? table->shown[i] != NULL : table->columns[i].name != NULL; i++)
      {
        const TesseraColumn *column
            = &table->columns[is_shown ? tessera_table_find_column (table, table->shown[i])
                                       : (guint) i];

        if (! (is_shown && i < 2) && ! find_column (self, column->name))
          g_array_append_vals (self->columns, column, 1);
      }
  tessera_menu_empty (self->adder);
  tessera_menu_add (self->adder, "", _ ("Add a condition..."));
  for (guint i = 0; i < self->columns->len; i++)
    {
      const TesseraColumn *column = &g_array_index (self->columns, TesseraColumn, i);
      g_autofree gchar    *title  = tessera_column_show (column, get_unit (self));

      if (can_be_tested (self, column))
        tessera_menu_add (self->adder, column->name, title);
    }
  tessera_menu_set (self->adder, "");
}

/* Returns whether they have changed. */
static gboolean
update_columns (Editor *self)
{
  g_autoptr (TesseraSettings)  deciding = tessera_settings_new (self->form->schema);
  const TesseraObjectSettings *own      = self->form->settings;
  g_autofree gchar            *options = NULL, *key = NULL;

  for (const gchar *const *name = TESSERA_LIST ("intensity", "skeleton", "grow", "match"); *name;
       name++)
    tessera_settings_take (deciding, tessera_settings_find (deciding, *name), own);
  tessera_settings_set (deciding, "positive",
                        *own->positive && ! tells_positives (self) ? "count>0" : "", NULL);
  options = tessera_settings_to_options (deciding);
  key     = g_strjoin (" ", options, get_unit (self), *own->part ? "part" : "", NULL);
  if (g_strcmp0 (key, self->offered) == 0)
    return FALSE;
  g_free (self->offered);
  self->offered = g_steal_pointer (&key);
  list_columns (self, deciding);
  return TRUE;
}

static void
show (gpointer data)
{
  Editor               *self  = data;
  g_autoptr (GPtrArray) tests = tessera_row_tests_split (get_text (self));
  GtkWidget            *top   = gtk_widget_get_toplevel (self->rows);
  GtkWidget *focus = GTK_IS_WINDOW (top) ? gtk_window_get_focus (GTK_WINDOW (top)) : NULL;

  /* New headings are no reason to take a field from under the user's hands. */
  if ((! update_columns (self) || (focus && gtk_widget_is_ancestor (focus, self->rows)))
      && g_strcmp0 (self->shown, get_text (self)) == 0)
    return;
  g_free (self->shown);
  self->shown = g_strdup (get_text (self));
  tessera_box_empty (self->rows);
  for (guint i = 0; i < tests->len; i++)
    add_row (self, ((GStrv) tests->pdata[i])[0], ((GStrv) tests->pdata[i])[1],
             ((GStrv) tests->pdata[i])[2]);
}

/* It is the column that the user last turned to, or else the first that is tested.  For positives,
 * the first intensity's mean is offered unasked.  -1 if there is none.
 */
static gint
choose_plotted (const Editor *self, const TesseraTable *table, const GArray *tests)
{
  gint chosen = -1;

  for (gint i = 0; table->columns[i].name && tells_positives (self); i++)
    chosen = table->columns[i].offset == offsetof (TesseraObject, intensities) ? i : chosen;
  for (guint i = tests->len; i-- > 0;)
    if (tessera_column_holds_numbers (
            &table->columns[g_array_index (tests, TesseraRowTest, i).column]))
      chosen = (gint) g_array_index (tests, TesseraRowTest, i).column;
  for (gint i = 0; table->columns[i].name; i++)
    chosen = g_strcmp0 (table->columns[i].name, self->plotted) == 0
                     && tessera_column_holds_numbers (&table->columns[i])
                 ? i
                 : chosen;
  return chosen;
}

static void
plot (Editor *self)
{
  const TesseraResults *results = &self->dialog->job->results;
  const TesseraRows    *rows
      = results->unkept && ! tells_positives (self) ? results->unkept : results->tables->pdata[0];
  g_autoptr (GArray)        tests  = tessera_row_tests_parse (get_text (self), rows->table, NULL);
  gint                      column = tests ? choose_plotted (self, rows->table, tests) : -1;
  g_auto (TesseraHistogram) histogram = { 0 };
  g_autofree gchar         *title = NULL, *caption = NULL;
  gdouble                   from, to;

  gtk_widget_set_visible (self->plot, column >= 0);
  if (column < 0)
    return;
  title     = tessera_column_show (&rows->table->columns[column], results->ruler.unit);
  caption   = g_strdup_printf (_ ("Drag a handle to set a limit. %s:"), title);
  histogram = tessera_rows_take_histogram (rows, column);
  gtk_label_set_text (GTK_LABEL (self->caption), caption);
  g_object_set_data (G_OBJECT (self->histogram), ROW, (gpointer) rows->table->columns[column].name);
  tessera_row_tests_get_range (tests, column, &from, &to);
  tessera_histogram_view_set (self->histogram, &histogram, from, to);
}

static void
on_computed (gpointer self)
{
  show (self);
  plot (self);
}

static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  Editor           *self = data;
  g_autofree gchar *text = NULL;

  self->plotted = g_object_get_data (G_OBJECT (self->histogram), ROW);
  text          = tessera_row_tests_set_range (get_text (self), self->plotted, from, to);
  set_text (self, text);
}

/* The form scrolls to the focus, so the field must have its place first. */
static gboolean
take_focus (gpointer widget)
{
  if (gtk_widget_get_mapped (widget))
    gtk_widget_grab_focus (widget);
  return G_SOURCE_REMOVE;
}

static void
on_placed (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (widget, on_placed, NULL);
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, take_focus, g_object_ref (widget), g_object_unref);
}

static void
on_added (Editor *self)
{
  const TesseraColumn *column
      = *tessera_menu_get (self->adder) ? find_column (self, tessera_menu_get (self->adder)) : NULL;
  const Row *row;

  if (! column)
    return;
  self->plotted = column->name;
  tessera_menu_set (self->adder, "");
  row = add_row (self, column->name, tessera_column_holds_numbers (column) ? ">=" : "=",
                 column->is_truth ? "true" : "");
  g_signal_connect_after (row->value, "size-allocate", G_CALLBACK (on_placed), NULL);
  store (self);
  if (self->dialog && self->dialog->job)
    plot (self);
}

static void
free_editor (gpointer data)
{
  Editor *self = data;

  g_free (self->shown);
  g_free (self->offered);
  g_array_unref (self->columns);
  g_free (self);
}

static void
build (TesseraForm *form, TesseraDialog *dialog, const gchar *name, const gchar *tooltip)
{
  Editor *self = g_new (Editor, 1);

  *self
      = (Editor){ form,
                  dialog,
                  name,
                  gtk_box_new (GTK_ORIENTATION_VERTICAL, 2),
                  tessera_menu_make_narrow (tessera_menu_new_of_choices (&(TesseraChoice){ NULL })),
                  .columns = g_array_new (FALSE, FALSE, sizeof (TesseraColumn)) };
  g_signal_connect_swapped (self->adder, "changed", G_CALLBACK (on_added), self);
  tessera_form_replace_field (form, name, self->adder, self->adder);
  tessera_form_add_row (form, name, self->rows);
  tessera_form_watch_and_own (form, show, self, free_editor);
  if (! dialog)
    return;
  self->caption   = tessera_short_label_new (NULL);
  self->histogram = tessera_histogram_view_new (tooltip, on_dragged, self);
  self->plot = tessera_box_new (GTK_ORIENTATION_VERTICAL, 2, self->caption, FALSE, self->histogram,
                                FALSE, NULL);
  tessera_widget_set_shown (self->plot, FALSE);
  tessera_form_add_row (form, name, self->plot);
  tessera_dialog_watch (dialog, on_computed, self, NULL);
}

void
tessera_conditions_build (TesseraForm *form, TesseraDialog *dialog)
{
  build (form, dialog, "keep",
         _ ("The number of objects with each value. Objects between the handles are kept."));
  build (form, dialog, "positive",
         _ ("The number of objects with each value. Objects between the handles are positive."));
}
