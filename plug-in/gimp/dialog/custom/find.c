/* Find Similar: a slider for the least score, and the histogram of the scores. */
#include "filters/find/find.h"

#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/widgets.h"

typedef struct
{
  TesseraDialog *dialog;
  GtkWidget     *slider, *histogram;
} Scores;

static void
set_least_score (gdouble from, gdouble to, gpointer data)
{
  TesseraDialog       *dialog   = data;
  TesseraFindSettings *settings = dialog->form->settings;
  TesseraScoreRange    scores   = tessera_find_get_scores (settings);
  gdouble              least    = round (fmax (from, scores.lowest) * 100) / 100;

  if (least == scores.least)
    return;
  settings->min_score = least;
  tessera_form_changed (dialog->form);
}

static void
on_slid (GtkRange *slider, TesseraDialog *dialog)
{
  set_least_score (gtk_range_get_value (slider), INFINITY, dialog);
}

static void
show_score (gpointer data)
{
  const Scores     *self   = data;
  TesseraScoreRange scores = tessera_find_get_scores (self->dialog->form->settings);

  g_signal_handlers_block_by_func (self->slider, on_slid, self->dialog);
  gtk_range_set_range (GTK_RANGE (self->slider), scores.lowest, scores.highest);
  gtk_range_set_value (GTK_RANGE (self->slider), scores.least);
  g_signal_handlers_unblock_by_func (self->slider, on_slid, self->dialog);
}

static void
show_histogram (gpointer data)
{
  const Scores         *self    = data;
  const TesseraResults *results = &self->dialog->job->results;

  tessera_histogram_view_set (self->histogram, &results->histogram, results->from, results->to);
}

static void
build (TesseraDialog *dialog)
{
  Scores *self = g_new (Scores, 1);

  *self = (Scores){
    dialog,
    gtk_scale_new (GTK_ORIENTATION_HORIZONTAL,
                   GTK_ADJUSTMENT (gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0))),
    tessera_histogram_view_new (
        _ ("The number of hits with each score. Drag the left handle into a gap between good and bad hits."),
        set_least_score, dialog)
  };
  g_object_set (self->slider, "digits", 2, "value-pos", GTK_POS_RIGHT, "tooltip-text",
                _ ("Move the slider to the left for more hits, and to the right for fewer"), NULL);
  tessera_widget_ignore_wheel (self->slider);
  g_signal_connect (self->slider, "value-changed", G_CALLBACK (on_slid), dialog);
  tessera_form_add_row (dialog->form, "min-score", self->histogram);
  tessera_form_add_row (dialog->form, "min-score", self->slider);
  tessera_form_watch (dialog->form, show_score, self);
  tessera_dialog_watch (dialog, show_histogram, self, g_free);
}

const TesseraCustom tessera_find_custom = { "find", tessera_regions_build, build };
