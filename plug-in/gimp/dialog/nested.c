#include "gimp/dialog/nested.h"

#include "gimp/dialog/widgets.h"
#include "job/provenance.h"
#include "params/condition.h"
#include "params/wording.h"

#define WINDOW_WIDTH 440

typedef struct
{
  TesseraForm        *form;
  const TesseraParam *param;
  GtkWidget          *words, *clear;
  TesseraSettings    *edited; /* while the window is open */
} Editor;

static const gchar *
get_options (const Editor *self)
{
  return TESSERA_VALUE (gchar *, self->form->settings, self->param);
}

static TesseraSettings *
read_settings (const Editor *self)
{
  TesseraSettings *settings = tessera_settings_new (self->param->schema);

  tessera_settings_parse_call (settings, get_options (self), NULL);
  return settings;
}

static gchar *
describe (const Editor *self)
{
  g_autoptr (TesseraSettings) settings = read_settings (self);
  g_autoptr (GPtrArray)       changed  = g_ptr_array_new ();

  for (const TesseraParam *param = self->param->schema->params; param->name; param++)
    if (! tessera_settings_is_default (settings, param)
        && tessera_condition_holds (param->when, settings))
      g_ptr_array_add (changed, (gpointer) param);
  return changed->len ? tessera_settings_show (settings, changed)
                      : g_strdup (_ ("the default settings"));
}

static void
show (gpointer data)
{
  const Editor     *self = data;
  g_autofree gchar *text = *get_options (self)
                               ? describe (self)
                               : g_strdup (self->param->hint ? _ (self->param->hint) : "");

  gtk_label_set_text (GTK_LABEL (self->words), text);
  gtk_widget_set_tooltip_text (self->words, *get_options (self) ? text : NULL);
  gtk_widget_set_sensitive (self->clear, *get_options (self) != '\0');
}

/* The preview follows each change. */
static void
store (gpointer data)
{
  const Editor     *self    = data;
  g_autofree gchar *options = tessera_settings_describe (self->edited, 0);

  tessera_form_set (self->form, self->param->name, options);
}

static void
edit (Editor *self)
{
  g_autofree gchar           *before   = g_strdup (get_options (self));
  g_autofree gchar           *title    = tessera_param_plain_label (self->param);
  g_autoptr (TesseraSettings) settings = read_settings (self);
  g_autoptr (TesseraForm)     form     = tessera_form_new (self->param->schema, settings);
  GtkWidget                  *window   = gtk_dialog_new_with_buttons (
                         title, GTK_WINDOW (gtk_widget_get_toplevel (self->words)), GTK_DIALOG_MODAL, _ ("_Cancel"),
                         GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  GtkWidget *content = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0,
                                        tessera_column_new (form->widget), TRUE, NULL);

  self->edited = settings;
  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  gtk_window_set_default_size (GTK_WINDOW (window), WINDOW_WIDTH, -1);
  gtk_dialog_set_default_response (GTK_DIALOG (window), GTK_RESPONSE_OK);
  tessera_form_watch (form, store, self);
  tessera_form_present (form, window, content);
  if (gtk_dialog_run (GTK_DIALOG (window)) != GTK_RESPONSE_OK)
    tessera_form_set (self->form, self->param->name, before);
  tessera_form_close (form, window);
  self->edited = NULL;
}

static void
clear (Editor *self)
{
  tessera_form_set (self->form, self->param->name, "");
}

static void
build (TesseraForm *form, const TesseraParam *param)
{
  Editor    *self   = g_new (Editor, 1);
  GtkWidget *button = tessera_button_new (_ ("Edit..."), _ (param->blurb), G_CALLBACK (edit), self);

  *self = (Editor){ form, param, tessera_short_label_new (NULL),
                    tessera_icon_button_new (GIMP_ICON_EDIT_CLEAR, _ ("Clear")) };
  g_signal_connect_swapped (self->clear, "clicked", G_CALLBACK (clear), self);
  tessera_form_replace_field (form, param->name,
                              tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR,
                                               self->words, TRUE, button, FALSE, self->clear, FALSE,
                                               NULL),
                              button);
  tessera_form_watch_and_own (form, show, self, g_free);
}

void
tessera_nested_editors_build (TesseraForm *form)
{
  for (const TesseraParam *param = form->schema->params; param->name; param++)
    if (param->type == TESSERA_PARAM_OPTIONS)
      build (form, param);
}
