/* Count Objects: the histogram of sizes, and the way back from a corrected selection. */
#include "filters/objects/objects.h"

#include <math.h>

#include "gimp/dialog/custom/matching.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/preferences.h"
#include "gimp/parasites.h"

#define SIZES_WIDTH 200
/* An image has this, until it is closed, if its selection was made of its objects. */
#define SELECTED_PARASITE "tessera-objects-selected"
/* The match that was last used for something else than a selection. */
#define PREFERENCE_MATCH "objects-match"

static TesseraObjectSettings *
settings_of (const TesseraDialog *dialog)
{
  return dialog->form->settings;
}

static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  TesseraDialog *dialog = data;
  TesseraLimits *limits = &settings_of (dialog)->limits;

  limits->min_size = (gint) CLAMP (from, 0, G_MAXINT);
  limits->max_size = isfinite (to) ? (gint) CLAMP (to, 1, G_MAXINT) : 0;
  tessera_form_changed (dialog->form);
}

static void
computed (TesseraDialog *dialog, const TesseraJob *job)
{
  const TesseraLimits *limits = &((const TesseraObjectSettings *) job->settings)->limits;

  tessera_matching_computed (dialog, job);
  tessera_histogram_view_set (dialog->sizes, &job->results.sizes,
                              limits->min_size > 0 ? (gdouble) limits->min_size : -INFINITY,
                              limits->max_size > 0 ? (gdouble) limits->max_size : INFINITY);
}

static void
make_part (TesseraDialog *dialog)
{
  tessera_matching_move_to (dialog, "part");
}

/* A threshold within the objects themselves would count their bright halves.  And
 * all pixels of a picture without a selection are one object.
 */
static void
choose_match (TesseraDialog *dialog)
{
  g_autofree gchar *selected
      = tessera_parasite_take (gimp_image_get_parasite (dialog->image, SELECTED_PARASITE), NULL);
  g_autofree gchar *before = tessera_preferences_get (PREFERENCE_MATCH);
  TesseraMatch     *match  = tessera_dialog_get_match (dialog);

  if (! gimp_selection_is_empty (dialog->image))
    match->match = selected ? MATCH_ALL : match->match;
  else if (match->match == MATCH_ALL && before)
    tessera_settings_set (dialog->form->settings, "match", before, NULL);
}

static void
build (TesseraDialog *dialog)
{
  choose_match (dialog);
  tessera_matching_build (dialog);
  tessera_form_add_button (
      dialog->form, "part", _ ("These"),
      _ ("Make the pixels that match now the part, and start a new match for the objects"),
      G_CALLBACK (make_part), dialog);
  dialog->sizes = tessera_histogram_view_new (
      _ ("The sizes of all that matches, in pixels; drag a handle to set a limit"), on_dragged,
      dialog);
  gtk_widget_set_size_request (dialog->sizes, SIZES_WIDTH, -1);
  gtk_box_pack_start (GTK_BOX (dialog->beside_lists), dialog->sizes, FALSE, FALSE, 0);
}

static void
accepted (TesseraDialog *dialog)
{
  gint          match    = tessera_dialog_get_match (dialog)->match;
  GimpParasite *parasite = gimp_parasite_new (SELECTED_PARASITE, 0, 1, "");

  if (match != MATCH_ALL)
    tessera_preferences_set (PREFERENCE_MATCH, tessera_matches[match].name, NULL);
  if (settings_of (dialog)->select)
    gimp_image_attach_parasite (dialog->image, parasite);
  else if (match != MATCH_ALL)
    gimp_image_detach_parasite (dialog->image, SELECTED_PARASITE);
  gimp_parasite_free (parasite);
}

const TesseraCustom tessera_objects_custom = {
  .filter = "objects",
  .click
  = N_ ("Click or drag on the preview to sample the objects. What is faint orange is rejected."),
  .build    = build,
  .picked   = tessera_matching_picked,
  .computed = computed,
  .accepted = accepted,
};
