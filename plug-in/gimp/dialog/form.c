#include "gimp/dialog/form.h"

#include <string.h>

#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"
#include "job/filter.h"
#include "params/condition.h"

#define ROW_SPACING 4

static void
add_row (GtkWidget *box, const TesseraControl *control)
{
  gtk_box_pack_start (GTK_BOX (box), control->row, FALSE, FALSE, 0);
}

/* The controls in the order in which they are shown, which is not that of the arguments. */
static GList *
arrange (const TesseraForm *self)
{
  GList *order = NULL, *last = NULL;

  for (TesseraControl *control = self->controls; control->param; control++)
    if (control->param->last)
      last = g_list_append (last, control);
    else
      order = g_list_append (order, control);
  for (TesseraControl *control = self->controls; control->param; control++)
    if (control->param->follows)
      {
        order = g_list_remove (order, control);
        order = g_list_insert (
            order, control,
            g_list_index (order, tessera_form_find (self, control->param->follows)) + 1);
      }
  return g_list_concat (order, last);
}

static gboolean
starts_block (const TesseraSchema *schema, const TesseraParam *param)
{
  for (const TesseraSection *section = schema->sections; section->label; section++)
    if (g_strv_contains (section->names, param->name))
      return TRUE;
  return param->last;
}

static GtkWidget *
add_heading (GtkWidget *box, const gchar *text)
{
  GtkWidget *label = gtk_label_new (text);
  GtkWidget *heading
      = tessera_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING,
                         gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), FALSE, label, FALSE, NULL);

  tessera_label_align (label, 0);
  gimp_label_set_attributes (GTK_LABEL (label), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  gtk_box_pack_start (GTK_BOX (box), heading, FALSE, FALSE, 2);
  return heading;
}

/* Adds either the advanced rows or the others.  Those of no section come last. */
static void
add_rows (const TesseraForm *self, GList *order, gboolean advanced, GtkWidget *box)
{
  GtkWidget *heading = NULL;

  for (const TesseraSection *section = self->schema->sections; section && section->label;
       section++, heading = NULL)
    for (gint i = 0; section->names[i]; i++)
      for (GList *first = g_list_find (order, tessera_form_find (self, section->names[i])),
                 *link  = first;
           link
           && (link == first
               || ! starts_block (self->schema, ((TesseraControl *) link->data)->param));
           link = link->next)
        if (((TesseraControl *) link->data)->param->advanced == advanced)
          {
            if (! heading && ! advanced)
              heading = add_heading (box, _ (section->label));
            ((TesseraControl *) link->data)->heading = heading;
            add_row (box, link->data);
          }
  for (GList *link = order; link; link = link->next)
    if (((TesseraControl *) link->data)->param->advanced == advanced
        && ! gtk_widget_get_parent (((TesseraControl *) link->data)->row))
      add_row (box, link->data);
}

/* The expander starts open if it would hide a setting that is not at its default.  The device and
 * the style of CSV files come from the user's preferences and language, so those do not count.
 */
static void
add_expander (TesseraForm *self, GList *order)
{
  GtkWidget *expander;
  GtkWidget *box;
  gboolean   has_any = FALSE, is_open = FALSE;

  for (const TesseraParam *param = self->schema->params; param->name; param++)
    {
      has_any |= param->advanced;
      is_open |= param->advanced && param->type != TESSERA_PARAM_DEVICE
                 && ! g_str_equal (param->name, TESSERA_CSV_STYLE)
                 && ! tessera_form_is (self, param->name, param->initial)
                 && ! tessera_form_is (self, param->name, tessera_param_get_batch_initial (param))
                 && ! (param->plain && tessera_form_is (self, param->name, param->plain));
    }
  if (! has_any)
    return;
  expander = gtk_expander_new_with_mnemonic (_ ("_Advanced"));
  box      = gtk_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING);
  gtk_widget_set_tooltip_text (expander, _ ("Settings that seldom need to change"));
  gtk_container_add (GTK_CONTAINER (expander), box);
  gtk_box_pack_start (GTK_BOX (self->widget), expander, FALSE, FALSE, ROW_SPACING);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), is_open);
  add_rows (self, order, TRUE, box);
}

TesseraForm *
tessera_form_new (const TesseraSchema *schema, TesseraSettings *settings)
{
  TesseraForm        *self   = g_new0 (TesseraForm, 1);
  g_autoptr (GObject) labels = (GObject *) gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr (GObject) folded = (GObject *) gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr (GList)   order  = NULL;
  gint                n      = 0;

  while (schema->params[n].name)
    n++;
  self->schema   = schema;
  self->settings = settings;
  self->widget   = gtk_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING);
  self->controls = g_new0 (TesseraControl, n + 1);
  g_hook_list_init (&self->watchers, sizeof (GHook));
  for (gint i = 0; i < n; i++)
    {
      TesseraControl *control = &self->controls[i];

      *control = (TesseraControl){ &schema->params[i], settings, (GHookFunc) tessera_form_changed,
                                   self };
      control->omitted = control->param->is_correction;
      tessera_control_build (control, GTK_SIZE_GROUP (control->param->advanced ? folded : labels));
    }
  order = arrange (self);
  add_rows (self, order, FALSE, self->widget);
  add_expander (self, order);
  return self;
}

void
tessera_form_free (TesseraForm *self)
{
  g_hook_list_clear (&self->watchers);
  g_free (self->controls);
  g_free (self);
}

TesseraControl *
tessera_form_find (const TesseraForm *self, const gchar *name)
{
  return &self->controls[tessera_schema_find (self->schema, name) - self->schema->params];
}

gboolean
tessera_form_is (const TesseraForm *self, const gchar *name, const gchar *text)
{
  g_autofree gchar *value
      = tessera_settings_get (self->settings, tessera_schema_find (self->schema, name));

  return strcmp (value, text) == 0;
}

GtkWidget *
tessera_form_add_button (TesseraForm *self,
                         const gchar *name,
                         const gchar *label,
                         const gchar *tooltip,
                         GCallback    clicked,
                         gpointer     data)
{
  GtkWidget *button = tessera_mnemonic_button_new (label, tooltip, clicked, data);

  gtk_box_pack_start (GTK_BOX (tessera_form_find (self, name)->row), button, FALSE, FALSE, 0);
  return button;
}

void
tessera_form_add_row (TesseraForm *self, const gchar *name, GtkWidget *row)
{
  GtkWidget *above = tessera_form_find (self, name)->row, *box = gtk_widget_get_parent (above);
  gint       position;

  gtk_container_child_get (GTK_CONTAINER (box), above, "position", &position, NULL);
  gtk_box_pack_start (GTK_BOX (box), row, FALSE, FALSE, 0);
  gtk_box_reorder_child (GTK_BOX (box), row, position + 1);
}

void
tessera_form_replace_field (TesseraForm *self,
                            const gchar *name,
                            GtkWidget   *editor,
                            GtkWidget   *first)
{
  TesseraControl *control = tessera_form_find (self, name);

  tessera_widget_set_shown (control->field, FALSE);
  gtk_box_pack_start (GTK_BOX (control->row), editor, TRUE, TRUE, 0);
  gtk_label_set_mnemonic_widget (GTK_LABEL (control->label), first);
}

void
tessera_form_set (TesseraForm *self, const gchar *name, const gchar *text)
{
  if (! tessera_form_is (self, name, text)
      && tessera_settings_set (self->settings, name, text, NULL))
    tessera_form_changed (self);
}

void
tessera_form_watch_and_own (TesseraForm   *self,
                            GHookFunc      changed,
                            gpointer       data,
                            GDestroyNotify free_data)
{
  tessera_hooks_add (&self->watchers, (gpointer) changed, data, free_data);
}

void
tessera_form_watch (TesseraForm *self, GHookFunc changed, gpointer data)
{
  tessera_form_watch_and_own (self, changed, data, NULL);
}

static gboolean
depends_on_text (const TesseraForm *self, const TesseraParam *param)
{
  g_autoptr (GArray) terms = tessera_condition_parse (param->when, self->schema);

  for (guint i = 0; i < terms->len; i++)
    if (tessera_param_is_text (g_array_index (terms, TesseraTerm, i).param))
      return TRUE;
  return FALSE;
}

gboolean
tessera_form_offers (const TesseraForm *self, const TesseraControl *control)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_copy (self->settings);

  for (const TesseraParam *param = self->schema->params; self->in_batch && param->name; param++)
    if (param->implied)
      tessera_settings_set (settings, param->name, param->endings[0], NULL);
  return ! control->omitted && tessera_condition_holds (control->param->when, settings);
}

/* A row without effect is hidden.  If typing can change that, it is greyed
 * instead, so that the dialog does not move under the user's hands.  A form with sections is too
 * long for that, and has such rows below the field that they depend on.
 */
static void
show_whether_it_applies (const TesseraForm *self, const TesseraControl *control)
{
  gboolean applies = tessera_form_offers (self, control);

  if (! control->omitted && ! self->schema->sections && control->param->when
      && depends_on_text (self, control->param))
    gtk_widget_set_sensitive (control->row, applies);
  else
    gtk_widget_set_visible (control->row, applies);
}

static gboolean
has_visible_rows (const TesseraForm *self, const GtkWidget *heading)
{
  for (const TesseraControl *control = self->controls; control->param; control++)
    if (control->heading == heading && gtk_widget_get_visible (control->row))
      return TRUE;
  return FALSE;
}

void
tessera_form_changed (TesseraForm *self)
{
  for (TesseraControl *control = self->controls; control->param; control++)
    {
      tessera_control_show_value (control);
      show_whether_it_applies (self, control);
    }
  for (const TesseraControl *control = self->controls; control->param; control++)
    if (control->heading)
      gtk_widget_set_visible (control->heading, has_visible_rows (self, control->heading));
  g_hook_list_invoke (&self->watchers, FALSE);
}

void
tessera_form_load (TesseraForm *self, const TesseraSettings *settings)
{
  for (const TesseraParam *param = self->schema->params; param->name; param++)
    tessera_settings_take (self->settings, param, settings);
  tessera_preferences_propose_unit (self->settings);
  tessera_form_changed (self);
}

/* Pressing OK by its mnemonic leaves a number half typed. */
static void
on_response (GtkWindow *dialog)
{
  GtkWidget *focus = gtk_window_get_focus (dialog);

  if (GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));
}

void
tessera_form_present (TesseraForm *self, GtkWidget *dialog, GtkWidget *content)
{
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), content, TRUE,
                      TRUE, 0);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), NULL);
  gtk_widget_show_all (content);
  tessera_form_watch (self, (GHookFunc) tessera_mnemonics_settle, content);
  tessera_form_changed (self);
}

void
tessera_form_close (TesseraForm *self, GtkWidget *holder)
{
  /* A field loses the focus as it is destroyed, which must not count as an edit. */
  for (TesseraControl *control = self->controls; control->param; control++)
    control->showing = TRUE;
  gtk_widget_destroy (holder);
  gdk_display_flush (gdk_display_get_default ());
}
