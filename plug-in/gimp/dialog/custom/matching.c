/* What the dialogs of filters that match pixels have in common. */
#include "gimp/dialog/custom/custom.h"

#include <math.h>

#include "gimp/dialog/histogram.h"
#include "gimp/dialog/widgets.h"
#include "job/provenance.h"
#include "match/kinds.h"

#define PARAMETER "tessera-parameter"

typedef struct
{
  TesseraDialog *dialog;
  GtkWidget     *widget;
} Addition;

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
  const Addition *self = data;

  gtk_widget_set_visible (
      self->widget, tessera_match_get_kind (tessera_dialog_get_match (self->dialog))->has_levels);
}

static void
show_levels (gpointer data)
{
  const Addition       *self    = data;
  const TesseraResults *results = &self->dialog->job->results;

  tessera_histogram_view_set (self->widget, &results->histogram, results->from, results->to);
}

void
tessera_matching_build (TesseraDialog *dialog)
{
  Addition *self = g_new (Addition, 1);

  *self = (Addition){ dialog,
                      tessera_histogram_view_new (
                          _ ("A histogram of the examined pixels. Drag a handle to set the range."),
                          on_dragged, dialog) };
  tessera_form_add_row (dialog->form, "measure", self->widget);
  tessera_form_watch (dialog->form, show_histogram_if_needed, self);
  tessera_dialog_watch (dialog, show_levels, self, g_free);
  tessera_choices_build (dialog);
}

static const gchar *
get_parameter (const Addition *self)
{
  return g_object_get_data (G_OBJECT (self->widget), PARAMETER);
}

static void
move_match (const Addition *self)
{
  const TesseraDialog        *dialog = self->dialog;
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
  tessera_settings_set (dialog->form->settings, get_parameter (self),
                        *options ? options : "match=channel", NULL);
  tessera_form_changed (dialog->form);
}

/* The match that is there already must not be dropped unnoticed. */
static void
offer_while_empty (gpointer data)
{
  const Addition *self = data;

  gtk_widget_set_sensitive (self->widget,
                            tessera_form_is (self->dialog->form, get_parameter (self), ""));
}

void
tessera_matching_offer_move (TesseraDialog *dialog, const gchar *name, const gchar *tooltip)
{
  Addition *self = g_new (Addition, 1);

  *self = (Addition){ dialog, tessera_button_new (_ ("Use the Current Match"), tooltip,
                                                  G_CALLBACK (move_match), self) };
  g_object_set_data (G_OBJECT (self->widget), PARAMETER, (gpointer) name);
  tessera_form_add_row (dialog->form, name, self->widget);
  tessera_form_watch_and_own (dialog->form, offer_while_empty, self, g_free);
}
