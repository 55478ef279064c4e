#include "gimp/dialog/presets.h"

#include "files/presets.h"
#include "gimp/call-text.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"
#include "gimp/image-scale.h"
#include "job/provenance.h"

#define NOTE_WIDTH 320
/* The menu keeps the settings that its preset stands for. */
#define SETTINGS_KEY "tessera-preset-settings"

static void
tell (GtkWidget *note, const gchar *text)
{
  gtk_label_set_text (GTK_LABEL (note), text);
  tessera_widget_set_shown (note, *text != '\0');
}

static gchar *
describe (const TesseraSettings *settings)
{
  return tessera_settings_describe (settings, TESSERA_RECORD_DRAWING | TESSERA_RECORD_NO_SCALE
                                                  | TESSERA_RECORD_NO_EDITS);
}

static void
show_name (TesseraPresetBar *self, const gchar *name)
{
  self->choosing = TRUE;
  tessera_menu_set (self->menu, name);
  g_object_set_data_full (G_OBJECT (self->menu), SETTINGS_KEY, describe (self->form->settings),
                          g_free);
  self->choosing = FALSE;
}

static gboolean
has_settings_of (const TesseraPresetBar *self, const gchar *name)
{
  g_autoptr (TesseraSettings) preset = tessera_settings_copy (self->form->settings);
  gboolean                    loads  = tessera_preset_load (self->filter, name, preset, NULL);
  g_autofree gchar           *own = describe (self->form->settings), *presets = describe (preset);

  return loads && g_str_equal (own, presets);
}

/* The last values do not say which preset they came from.  The user's own are preferred. */
static void
recognize_preset (TesseraPresetBar *self)
{
  g_auto (GStrv) own = tessera_presets_list (self->filter);

  for (const TesseraPreset *preset = self->filter->presets; preset && preset->name; preset++)
    if (has_settings_of (self, preset->name))
      show_name (self, preset->name);
  for (GStrv name = own; *name; name++)
    if (has_settings_of (self, *name))
      show_name (self, *name);
}

/* A preset is named for as long as the settings are still its own. */
static void
on_changed (gpointer data)
{
  TesseraPresetBar *self = data;
  g_autofree gchar *now  = describe (self->form->settings);

  if (self->choosing)
    return;
  tell (self->note, "");
  tell (self->copy_note, "");
  if (g_strcmp0 (now, g_object_get_data (G_OBJECT (self->menu), SETTINGS_KEY)) != 0)
    show_name (self, "");
}

static void
on_chosen (TesseraPresetBar *self)
{
  const gchar       *name  = tessera_menu_get (self->menu);
  g_autoptr (GError) error = NULL;

  if (self->choosing || ! *name)
    return;
  tessera_preset_load (self->filter, name, self->form->settings, &error);
  tell (self->note, error ? error->message : "");
  self->choosing = TRUE;
  tessera_preferences_propose_unit (self->form->settings);
  tessera_form_changed (self->form);
  show_name (self, name);
}

static void
warn_of_replacing (GtkEntry *entry, const TesseraFilter *filter)
{
  g_autofree gchar *path   = tessera_preset_get_path (filter, gtk_entry_get_text (entry), NULL);
  GtkDialog        *dialog = GTK_DIALOG (gtk_widget_get_toplevel (GTK_WIDGET (entry)));

  gtk_dialog_set_response_sensitive (dialog, GTK_RESPONSE_OK, path != NULL);
  gtk_button_set_label (GTK_BUTTON (gtk_dialog_get_widget_for_response (dialog, GTK_RESPONSE_OK)),
                        path && g_file_test (path, G_FILE_TEST_EXISTS) ? _ ("_Replace")
                                                                       : _ ("_Save"));
}

/* NULL if the user cancels. */
static gchar *
ask_for_name (const TesseraPresetBar *self)
{
  GtkWidget *dialog = gtk_dialog_new_with_buttons (
      _ ("Save Preset"), GTK_WINDOW (gtk_widget_get_toplevel (self->menu)), GTK_DIALOG_MODAL,
      _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Save"), GTK_RESPONSE_OK, NULL);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  GtkWidget *entry
      = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars", 28, NULL);
  gchar *name = NULL;

  gtk_container_set_border_width (GTK_CONTAINER (row), TESSERA_APART);
  gtk_box_pack_start (GTK_BOX (row), gtk_label_new (_ ("Name")), FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (row), entry, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), row);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_OK);
  g_signal_connect (entry, "changed", G_CALLBACK (warn_of_replacing), (gpointer) self->filter);
  warn_of_replacing (GTK_ENTRY (entry), self->filter);
  gtk_widget_show_all (row);
  if (gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK)
    name = g_strdup (gtk_entry_get_text (GTK_ENTRY (entry)));
  gtk_widget_destroy (dialog);
  return name;
}

static void
save (TesseraPresetBar *self)
{
  g_autofree gchar  *name  = ask_for_name (self);
  g_autofree gchar  *path  = name ? tessera_preset_get_path (self->filter, name, NULL) : NULL;
  g_autofree gchar  *where = path ? g_strdup_printf (_ ("Saved as %s"), path) : NULL;
  g_autoptr (GError) error = NULL;

  if (! path)
    return;
  if (tessera_preset_save (self->filter, self->form->settings, path, &error))
    show_name (self, name);
  tell (self->note, error ? error->message : where);
}

static const gchar *
describe_copy (const TesseraPresetBar *self)
{
  TesseraScale scale = tessera_image_get_scale (self->image, TESSERA_NONE);

  if (tessera_image_differs_from_file (self->image))
    return _ (
        "Copied. The command reads the whole file as it was saved, without your selection or changes.");
  if (tessera_settings_lack_scale (self->form->settings) && scale.x != scale.y)
    return _ (
        "Copied. A command can only give a scale with square pixels, so its lengths can differ from those shown here.");
  return _ ("Copied.");
}

static void
copy_command (TesseraPresetBar *self)
{
  g_autofree gchar *text
      = self->batch ? tessera_batch_as_command (self->batch)
                    : tessera_call_as_command (self->filter, self->form->settings, self->image);

  tessera_copy_text (self->menu, text);
  tell (self->copy_note, self->batch ? _ ("Copied.") : describe_copy (self));
}

static void
copy_script (TesseraPresetBar *self)
{
  g_autofree gchar *text
      = tessera_call_as_script (self->filter, self->form->settings, self->image, self->drawable);

  tessera_copy_text (self->menu, text);
  tell (self->copy_note, _ ("Copied."));
}

GtkWidget *
tessera_preset_bar_build (TesseraForm *form, gpointer bar)
{
  TesseraPresetBar *self    = bar;
  GtkWidget        *rows    = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget        *choice  = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  GtkWidget        *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  GtkWidget        *label   = gtk_label_new (_ ("Preset"));
  GtkWidget        *keep
      = tessera_icon_button_new (GIMP_ICON_DOCUMENT_SAVE, _ ("Save these settings as a preset"));

  self->form      = form;
  self->menu      = tessera_menu_new_of_presets (self->filter);
  self->note      = tessera_note_new (NOTE_WIDTH);
  self->copy_note = self->copy_note ? self->copy_note : self->note;
  tell (self->note, "");
  tell (self->copy_note, "");
  gtk_widget_set_tooltip_text (
      choice,
      _ ("Ready-made settings for a job. Some come with Tessera, and you can save your own."));
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), self->menu);
  recognize_preset (self);
  g_signal_connect_swapped (self->menu, "changed", G_CALLBACK (on_chosen), self);
  tessera_form_watch (form, on_changed, self);

  gtk_box_pack_start (GTK_BOX (choice), label, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (choice), self->menu, TRUE, TRUE, 0);
  g_signal_connect_swapped (keep, "clicked", G_CALLBACK (save), self);
  gtk_box_pack_start (GTK_BOX (choice), keep, FALSE, FALSE, 0);
  gtk_box_pack_start (
      GTK_BOX (buttons),
      tessera_button_new (_ ("Copy as command"),
                          _ ("Copy a command that does the same to a file or a folder"),
                          G_CALLBACK (copy_command), self),
      TRUE, TRUE, 0);
  if (! self->batch)
    gtk_box_pack_start (GTK_BOX (buttons),
                        tessera_button_new (_ ("Copy as Script-Fu"),
                                            _ ("Copy a call that does the same to this image"),
                                            G_CALLBACK (copy_script), self),
                        TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (rows), choice, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (rows), self->note, FALSE, FALSE, 0);
  gtk_box_pack_end (GTK_BOX (form->widget), buttons, FALSE, FALSE, 0);
  return rows;
}
