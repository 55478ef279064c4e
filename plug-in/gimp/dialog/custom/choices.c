/* Saying what was chosen from the picture, and making that the settings. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/widgets.h"
#include "params/condition.h"
#include "params/wording.h"

typedef struct
{
  TesseraDialog *dialog;
  GtkWidget     *row, *label;
} Choices;

/* What was chosen for other settings must not be taken for these. */
void
tessera_choices_take (TesseraDialog *dialog)
{
  if (dialog->is_current)
    tessera_settings_parse_call (dialog->form->settings, tessera_job_get_choices (dialog->job),
                                 NULL);
}

static void
on_keep (TesseraDialog *dialog)
{
  tessera_choices_take (dialog);
  tessera_form_changed (dialog->form);
}

static void
on_changed (gpointer data)
{
  gtk_widget_set_sensitive (((const Choices *) data)->row, FALSE);
}

static void
on_computed (gpointer data)
{
  const Choices              *self     = data;
  g_autoptr (TesseraSettings) settings = tessera_settings_copy (self->dialog->job->settings);
  g_autoptr (GPtrArray)       given    = g_ptr_array_new ();
  g_autofree gchar           *shown = NULL, *text = NULL;

  tessera_settings_parse_given (settings, tessera_job_get_choices (self->dialog->job), given, NULL);
  if (g_ptr_array_find (given, tessera_settings_find (settings, "region"), NULL))
    tessera_settings_set (settings, "region",
                          self->dialog->job->results.region.kind == TESSERA_SHAPE_ELLIPSE
                              ? _ ("Round dish")
                              : _ ("Rectangle"),
                          NULL);
  shown = tessera_settings_show (settings, given);
  text  = g_strjoin (" ", _ ("Chosen from the picture."), shown, NULL);
  gtk_label_set_text (GTK_LABEL (self->label), text);
  gtk_widget_set_sensitive (self->row, TRUE);
  gtk_widget_set_visible (self->row, given->len > 0);
}

void
tessera_choices_build (TesseraDialog *dialog)
{
  Choices   *self = g_new (Choices, 1);
  GtkWidget *keep = tessera_button_new (
      _ ("Keep These Choices"),
      _ ("Turn the automatic choices into fixed settings, so that a preset or a command treats all pictures of a folder alike"),
      G_CALLBACK (on_keep), dialog);

  *self     = (Choices){ dialog, .label = tessera_small_note_new (TESSERA_SIDE_TEXT_WIDTH) };
  self->row = tessera_box_new (GTK_ORIENTATION_VERTICAL, 2, self->label, FALSE, keep, FALSE, NULL);
  tessera_widget_set_shown (self->row, FALSE);
  tessera_form_add_row (dialog->form, "invert", self->row);
  tessera_form_watch (dialog->form, on_changed, self);
  tessera_dialog_watch (dialog, on_computed, self, g_free);
}
