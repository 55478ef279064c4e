/* Find Similar: a slider for the least score, and the histogram of the scores. */
#include "filters/find/find.h"

#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"

#define SCORES_WIDTH 200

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
  TesseraDialog    *dialog = data;
  TesseraScoreRange scores = tessera_find_get_scores (dialog->form->settings);

  g_signal_handlers_block_by_func (dialog->slider, on_slid, dialog);
  gtk_range_set_range (GTK_RANGE (dialog->slider), scores.lowest, scores.highest);
  gtk_range_set_value (GTK_RANGE (dialog->slider), scores.least);
  g_signal_handlers_unblock_by_func (dialog->slider, on_slid, dialog);
}

static void
build (TesseraDialog *dialog)
{
  dialog->slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL,
                                  GTK_ADJUSTMENT (gtk_adjustment_new (0, 0, 1, 0.01, 0.1, 0)));
  g_object_set (dialog->slider, "digits", 2, "value-pos", GTK_POS_RIGHT, "tooltip-text",
                _ ("Move it to the left for more hits, and to the right for fewer"), NULL);
  g_signal_connect (dialog->slider, "value-changed", G_CALLBACK (on_slid), dialog);
  tessera_form_add_row (dialog->form, "min-score", dialog->slider);
  tessera_form_watch (dialog->form, show_score, dialog);
  show_score (dialog);

  dialog->levels = tessera_histogram_view_new (
      _ ("How many hits have each score; drag the left handle into a gap"), set_least_score,
      dialog);
  gtk_widget_set_size_request (dialog->levels, SCORES_WIDTH, -1);
  gtk_box_pack_start (GTK_BOX (dialog->beside_lists), dialog->levels, FALSE, FALSE, 0);
  tessera_regions_build (dialog);
}

static void
computed (TesseraDialog *dialog, const TesseraJob *job)
{
  tessera_histogram_view_set (dialog->levels, &job->results.histogram, job->results.from,
                              job->results.to);
  tessera_regions_computed (dialog, job);
}

const TesseraCustom tessera_find_custom
    = { .filter = "find", .build = build, .computed = computed };
