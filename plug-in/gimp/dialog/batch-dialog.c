#include "gimp/dialog/batch-dialog.h"

#include <string.h>

#include "files/migrations.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/nested.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/presets.h"
#include "gimp/dialog/widgets.h"
#include "job/scale.h"

#define COLUMN_WIDTH 400

typedef struct
{
  TesseraBatchSettings *batch;
  TesseraForm          *files;
  GtkWidget            *right, *note, *copy_note;

  /* The filter's controls, which stand for the batch's options and its preset. */
  TesseraSettings *settings;
  TesseraForm     *form;
  TesseraPresetBar presets;
  GtkWidget       *controls;
  gchar           *shown;        /* what `describe_choice` gave when they were last in step */
  gchar           *scaled_input; /* the pictures that the scale of the last values was given for */
} Dialog;

static gchar *
describe_choice (const TesseraBatchSettings *batch)
{
  return g_strdup_printf ("%d\n%s\n%s", batch->filter, batch->preset, batch->options);
}

static void
note_choice (Dialog *self)
{
  g_free (self->shown);
  self->shown = describe_choice (self->batch);
}

/* Hidden controls are left out, or the run would warn that they have no effect.  Of the others even
 * the defaults are named, so that the last values keep their meaning in a later release.
 */
static void
on_control_changed (gpointer data)
{
  Dialog                     *self    = data;
  g_autoptr (TesseraSettings) kept    = tessera_settings_copy (self->settings);
  g_autoptr (GString)         options = g_string_new (NULL);

  tessera_pin_stored_options (kept);
  for (const TesseraControl *control = self->form->controls; control->param; control++)
    if (tessera_form_offers (self->form, control))
      {
        g_autofree gchar *value = tessera_settings_get (kept, control->param);

        tessera_options_append (options, control->param, value);
      }
  tessera_settings_set (self->batch, "options", options->str, NULL);
  tessera_settings_set (self->batch, "preset", "", NULL);
  note_choice (self);
  tessera_form_changed (self->files);
}

/* The last run's scale does not pass to other pictures. */
static void
on_input_changed (gpointer data)
{
  Dialog *self = data;

  if (! self->form || ! self->scaled_input || strcmp (self->scaled_input, self->batch->input) == 0)
    return;
  g_clear_pointer (&self->scaled_input, g_free);
  for (const TesseraParam *param = self->form->schema->params; param->name; param++)
    if (param->is_scale)
      tessera_settings_set (self->settings, param->name, param->initial, NULL);
  tessera_form_changed (self->form);
}

static void
drop_controls (Dialog *self)
{
  if (! self->form)
    return;
  tessera_form_close (self->form, self->controls);
  g_clear_pointer (&self->form, tessera_form_free);
  g_clear_pointer (&self->settings, tessera_settings_free);
}

/* Stored options that no longer work are replaced by the defaults, and the reason is shown. */
static void
build_controls (Dialog *self, const TesseraFilter *filter, GError **error)
{
  self->settings = tessera_batch_get_filter_settings (self->batch, error);
  if (! self->settings)
    self->settings = tessera_batch_defaults_of (filter);
  if (! *self->batch->options && ! *self->batch->preset)
    tessera_preferences_propose_unit (self->settings);
  tessera_preferences_propose_device (self->settings);
  self->form           = tessera_form_new (&filter->schema, self->settings);
  self->form->in_batch = TRUE;
  for (TesseraControl *control = self->form->controls; control->param; control++)
    control->omitted |= ! tessera_batch_takes (filter, control->param);
  tessera_nested_editors_build (self->form);
  if (tessera_custom_find (filter)->build_editors)
    tessera_custom_find (filter)->build_editors (self->form, NULL);
  self->presets  = (TesseraPresetBar){ filter, .batch = self->batch, self->copy_note };
  self->controls = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR,
                                    tessera_preset_bar_build (self->form, &self->presets), FALSE,
                                    self->form->widget, FALSE, NULL);
  gtk_box_pack_start (GTK_BOX (self->right), self->controls, FALSE, FALSE, 0);
  gtk_widget_show_all (self->controls);
  tessera_form_watch (self->form, on_control_changed, self);
}

/* The filter has been chosen, or GIMP has reset or loaded the batch's settings. */
static void
on_files_changed (gpointer data)
{
  Dialog              *self   = data;
  g_autofree gchar    *choice = describe_choice (self->batch);
  const TesseraFilter *filter = tessera_batch_get_filter (self->batch, NULL);
  g_autoptr (GError)   error  = NULL;

  if (g_strcmp0 (choice, self->shown) == 0)
    return;
  drop_controls (self);
  note_choice (self);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (gtk_widget_get_toplevel (self->right)),
                                     GTK_RESPONSE_OK, filter != NULL);
  if (filter)
    build_controls (self, filter, &error);
  gtk_label_set_text (GTK_LABEL (self->note),
                      error    ? error->message
                      : filter ? _ (filter->blurb)
                               : _ ("Choose a filter, and its settings appear here."));
  if (filter)
    tessera_form_changed (self->form);
}

/* One filter's options mean nothing to another. */
static void
on_filter_chosen (gpointer data)
{
  Dialog *self = data;

  tessera_settings_set (self->batch, "options", "", NULL);
  tessera_settings_set (self->batch, "preset", "", NULL);
  tessera_form_changed (self->files);
}

/* A folder is far more often measured than filtered. */
static void
list_measuring_first (const TesseraControl *control)
{
  tessera_menu_empty (control->field);
  tessera_menu_add (control->field, control->param->choices->name,
                    _ (control->param->choices->label));
  for (gint rank = 0; rank < 3; rank++)
    for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
      if (rank
          == (g_strcmp0 ((*filter)->group, TESSERA_GROUP_MEASURE) != 0
                  ? 2
                  : ! tessera_filter_lists_things (*filter)))
        tessera_menu_add (control->field, (*filter)->name, _ ((*filter)->title));
}

static GtkWidget *
lay_out (Dialog *self)
{
  GtkWidget *left;

  self->note  = tessera_note_new (COLUMN_WIDTH);
  self->right = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR, self->note, FALSE, NULL);
  gimp_label_set_attributes (GTK_LABEL (self->note), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
  gtk_widget_set_size_request (self->files->widget, COLUMN_WIDTH, -1);
  gtk_widget_set_size_request (self->right, COLUMN_WIDTH, -1);
  self->copy_note = tessera_note_new (COLUMN_WIDTH);
  left = tessera_box_new (GTK_ORIENTATION_VERTICAL, 0, tessera_column_new (self->files->widget),
                          TRUE, self->copy_note, FALSE, NULL);
  return tessera_box_new (GTK_ORIENTATION_HORIZONTAL, 2 * TESSERA_APART, left, TRUE,
                          tessera_column_new (self->right), TRUE, NULL);
}

gboolean
tessera_batch_dialog_run (const TesseraCall *call)
{
  TesseraBatchSettings       *settings = call->settings;
  g_autoptr (TesseraForm)     files    = NULL;
  g_autoptr (TesseraSettings) last     = tessera_batch_get_filter_settings (settings, NULL);
  Dialog                      self     = { settings };
  TesseraControl             *filter;
  GtkWidget                  *content, *window;
  gboolean                    accepted;

  tessera_dialogs_start ();
  tessera_preferences_propose_csv_style (settings);
  if (last && tessera_settings_get_scale (last).origin != TESSERA_SCALE_NONE)
    self.scaled_input = g_strdup (settings->input);
  self.files = files = tessera_form_new (tessera_batch_schema (), settings);
  tessera_form_find (files, "options")->omitted = TRUE;
  tessera_form_find (files, "preset")->omitted  = TRUE;
  filter                                        = tessera_form_find (files, "filter");
  filter->changed                               = on_filter_chosen;
  filter->data                                  = &self;
  list_measuring_first (filter);
  content = lay_out (&self);
  window  = tessera_window_new (call, files, _ (TESSERA_BATCH_TITLE));
  tessera_form_watch (files, on_files_changed, &self);
  tessera_form_watch (files, on_input_changed, &self);
  accepted = tessera_window_run (window, files, content);
  drop_controls (&self);
  tessera_form_close (files, window);
  g_free (self.shown);
  g_free (self.scaled_input);
  if (accepted)
    tessera_preferences_keep_csv_style (settings);
  return accepted;
}
