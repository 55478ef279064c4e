#include "gimp/dialog/form.h"

#include <string.h>

#include "gimp/dialog/widgets.h"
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

/* The expander starts open if it would hide a setting that is not at its default. */
static void
add_expander (TesseraForm *self, const GList *order)
{
  GtkWidget *expander = NULL, *box = NULL;

  for (; order; order = order->next)
    {
      const TesseraControl *control = order->data;

      if (! control->param->advanced)
        continue;
      if (! expander)
        {
          expander = gtk_expander_new_with_mnemonic (_ ("_Advanced"));
          box      = gtk_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING);
          gtk_widget_set_tooltip_text (expander, _ ("Settings that seldom need to change"));
          gtk_container_add (GTK_CONTAINER (expander), box);
          gtk_box_pack_start (GTK_BOX (self->widget), expander, FALSE, FALSE, ROW_SPACING);
        }
      add_row (box, control);
      if (! tessera_form_is (self, control->param->name, control->param->initial)
          && ! tessera_form_is (self, control->param->name,
                                tessera_param_get_batch_initial (control->param))
          && control->param->type != TESSERA_PARAM_DEVICE)
        gtk_expander_set_expanded (GTK_EXPANDER (expander), TRUE);
    }
}

TesseraForm *
tessera_form_new (const TesseraSchema *schema, TesseraSettings *settings)
{
  TesseraForm        *self   = g_new0 (TesseraForm, 1);
  g_autoptr (GObject) labels = (GObject *) gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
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
      tessera_control_build (control, GTK_SIZE_GROUP (labels));
    }
  order = arrange (self);
  for (GList *link = order; link; link = link->next)
    if (! ((TesseraControl *) link->data)->param->advanced)
      add_row (self->widget, link->data);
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
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", clicked, data);
  gtk_box_pack_start (GTK_BOX (tessera_form_find (self, name)->row), button, FALSE, FALSE, 0);
  return button;
}

void
tessera_form_add_row (TesseraForm *self, const gchar *name, GtkWidget *row)
{
  gint position;

  gtk_container_child_get (GTK_CONTAINER (self->widget), tessera_form_find (self, name)->row,
                           "position", &position, NULL);
  gtk_box_pack_start (GTK_BOX (self->widget), row, FALSE, FALSE, 0);
  gtk_box_reorder_child (GTK_BOX (self->widget), row, position + 1);
}

void
tessera_form_watch (TesseraForm *self, GHookFunc changed, gpointer data)
{
  GHook *hook = g_hook_alloc (&self->watchers);

  hook->func = (gpointer) changed;
  hook->data = data;
  g_hook_append (&self->watchers, hook);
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
 * instead, so that the dialog does not move under the user's hands.
 */
static void
show_whether_it_applies (const TesseraForm *self, const TesseraControl *control)
{
  gboolean applies = tessera_form_offers (self, control);

  if (! control->omitted && control->param->when && depends_on_text (self, control->param))
    gtk_widget_set_sensitive (control->row, applies);
  else
    gtk_widget_set_visible (control->row, applies);
}

void
tessera_form_changed (TesseraForm *self)
{
  for (TesseraControl *control = self->controls; control->param; control++)
    {
      tessera_control_show_value (control);
      show_whether_it_applies (self, control);
    }
  g_hook_list_invoke (&self->watchers, FALSE);
}

void
tessera_form_load (TesseraForm *self, const TesseraSettings *settings)
{
  for (const TesseraParam *param = self->schema->params; param->name; param++)
    tessera_settings_take (self->settings, param, settings);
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
