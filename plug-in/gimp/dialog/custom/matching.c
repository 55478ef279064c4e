/* What the dialogs of filters that match pixels have in common. */
#include "gimp/dialog/custom/custom.h"

#include <math.h>

#include "gimp/dialog/histogram.h"
#include "job/provenance.h"
#include "match/kinds.h"

TesseraMatch *
tessera_dialog_get_match (const TesseraDialog *dialog)
{
  /* A match begins with its colour. */
  return &TESSERA_NAMED_VALUE (TesseraMatch, dialog->form->settings, "color");
}

/* sRGB may have no name for a pixel's colour, so its own values are taken. */
void
tessera_matching_picked (TesseraDialog *dialog, const GArray *samples)
{
  tessera_choices_take (dialog);
  tessera_settings_set (dialog->form->settings, "color-space", "image", NULL);
  tessera_match_fit (tessera_dialog_get_match (dialog), samples, &dialog->encoding);
  tessera_form_changed (dialog->form);
}

/* Moving a threshold's handle makes a range of it, among the numbers that were chosen. */
static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  TesseraDialog *dialog = data;
  TesseraMatch  *match  = tessera_dialog_get_match (dialog);

  tessera_choices_take (dialog);
  match->match      = MATCH_LEVEL_RANGE;
  match->level_from = fmax (from, -TESSERA_OPEN_END);
  match->level_to   = fmin (to, TESSERA_OPEN_END);
  tessera_form_changed (dialog->form);
}

static void
show_histogram_if_needed (gpointer data)
{
  const TesseraDialog *dialog = data;

  gtk_widget_set_visible (dialog->levels,
                          tessera_match_get_kind (tessera_dialog_get_match (dialog))->has_levels);
}

void
tessera_matching_build (TesseraDialog *dialog)
{
  dialog->levels = tessera_histogram_view_new (
      _ ("The levels of the examined pixels; drag a handle to set the range"), on_dragged, dialog);
  tessera_form_add_row (dialog->form, "measure", dialog->levels);
  tessera_form_watch (dialog->form, show_histogram_if_needed, dialog);
  tessera_choices_build (dialog);
  tessera_regions_build (dialog);
}

void
tessera_matching_computed (TesseraDialog *dialog, const TesseraJob *job)
{
  tessera_histogram_view_set (dialog->levels, &job->results.histogram, job->results.from,
                              job->results.to);
  tessera_choices_computed (dialog, job);
  tessera_regions_computed (dialog, job);
}

void
tessera_matching_move_to (TesseraDialog *dialog, const gchar *name)
{
  g_autoptr (TesseraSettings) moved = tessera_settings_new (&tessera_match_schema), reduced = NULL;
  g_autofree gchar           *options = NULL;

  for (const TesseraParam *param = tessera_match_schema.params; param->name; param++)
    {
      const TesseraParam *own   = tessera_settings_find (dialog->form->settings, param->name);
      g_autofree gchar   *value = tessera_settings_get (dialog->form->settings, own);

      tessera_settings_set (moved, param->name, value, NULL);
      if (! g_str_equal (param->name, "min-opacity"))
        tessera_settings_set (dialog->form->settings, param->name, own->initial, NULL);
    }
  reduced = tessera_settings_reduce (moved, 0);
  options = tessera_settings_to_options (reduced);
  tessera_settings_set (dialog->form->settings, name, *options ? options : "match=channel", NULL);
  tessera_form_changed (dialog->form);
}
