/* Saying what was chosen from the picture, and making that the settings. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/widgets.h"
#include "params/condition.h"

#define TEXT_WIDTH 400

void
tessera_choices_take (TesseraDialog *dialog)
{
  if (dialog->chosen)
    tessera_settings_parse_call (dialog->form->settings, dialog->chosen, NULL);
}

static void
on_keep (TesseraDialog *dialog)
{
  tessera_choices_take (dialog);
  tessera_form_changed (dialog->form);
}

/* What was chosen for other settings must not be taken for these. */
static void
forget (gpointer data)
{
  TesseraDialog *dialog = data;

  g_clear_pointer (&dialog->chosen, g_free);
  gtk_widget_set_sensitive (dialog->choices, FALSE);
}

void
tessera_choices_build (TesseraDialog *dialog)
{
  GtkWidget *keep = gtk_button_new_with_label (_ ("Keep These Choices"));

  gtk_widget_set_tooltip_text (
      keep,
      _ ("Make them the settings, so that a preset or a command treats all pictures of a folder alike"));
  g_signal_connect_swapped (keep, "clicked", G_CALLBACK (on_keep), dialog);
  dialog->choices_label = tessera_note_new (TEXT_WIDTH);
  dialog->choices       = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR,
                                           dialog->choices_label, TRUE, keep, FALSE, NULL);
  gtk_widget_show_all (dialog->choices);
  gtk_widget_set_no_show_all (dialog->choices, TRUE);
  gtk_widget_hide (dialog->choices);
  gtk_box_pack_start (GTK_BOX (dialog->under_preview), dialog->choices, FALSE, FALSE, 0);
  gtk_box_reorder_child (GTK_BOX (dialog->under_preview), dialog->choices, 1);
  tessera_form_watch (dialog->form, forget, dialog);
}

/* In the words of its control. */
static gchar *
describe (const TesseraSettings *settings, const TesseraParam *param)
{
  g_autofree gchar *label = tessera_param_plain_label (param),
                   *value = tessera_settings_get (settings, param);
  const gchar *shown      = value;

  if (param->type == TESSERA_PARAM_CHOICE)
    shown = _ (param->choices[TESSERA_VALUE (gint, settings, param)].label);
  else if (param->type == TESSERA_PARAM_BOOLEAN)
    shown = TESSERA_VALUE (gboolean, settings, param) ? _ ("yes") : _ ("no");
  else if (param->type == TESSERA_PARAM_STRING)
    shown = g_str_equal (value, "dish") ? _ ("Round dish") : _ ("Rectangle");
  /* Translators: a control's label, and its value. */
  return g_strdup_printf (_ ("%s: %s"), label, shown);
}

void
tessera_choices_computed (TesseraDialog *dialog, const TesseraJob *job)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_copy (job->settings);
  g_autoptr (GPtrArray)       given    = g_ptr_array_new ();
  g_autoptr (GString)         text     = g_string_new (_ ("Chosen from the picture."));

  g_free (dialog->chosen);
  dialog->chosen = g_strdup (tessera_job_get_choices (job));
  tessera_settings_parse_given (settings, dialog->chosen, given, NULL);
  for (guint i = 0; i < given->len; i++)
    {
      g_autofree gchar *own = describe (settings, given->pdata[i]);

      g_string_append_printf (text, "%s%s", i ? "; " : " ", own);
    }
  gtk_label_set_text (GTK_LABEL (dialog->choices_label), text->str);
  gtk_widget_set_sensitive (dialog->choices, TRUE);
  gtk_widget_set_visible (dialog->choices, given->len > 0);
}
