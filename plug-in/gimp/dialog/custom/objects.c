/* Count Objects: the histogram of sizes, and the way back from a corrected selection. */
#include "filters/objects/objects.h"

#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/preferences.h"
#include "gimp/parasites.h"
#include "gimp/state.h"

#define SIZES_WIDTH 200
/* An image has this, until it is closed, if its selection was made of its objects.  It holds that
 * selection's checksum if all the layer was examined, and is otherwise empty.
 */
#define SELECTED_PARASITE "tessera-objects-selected"
/* It says whether the image had no selection when its objects were last counted. */
#define WHOLE_PARASITE "tessera-objects-whole"
/* The match that was last used for something else than a selection. */
#define PREFERENCE_MATCH "objects-match"
/* Whether match=all was last the user's own choice, and not only a correction by hand. */
#define PREFERENCE_CHOSE_ALL "objects-chose-all"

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
  tessera_intensities_computed (dialog, job);
  tessera_histogram_view_set (dialog->sizes, &job->results.sizes,
                              job->results.least_size > 0 ? (gdouble) job->results.least_size
                                                          : -INFINITY,
                              limits->max_size > 0 ? (gdouble) limits->max_size : INFINITY);
}

static void
make_part (TesseraDialog *dialog)
{
  tessera_matching_move_to (dialog, "part");
}

static gboolean
has_objects_selected (TesseraHandle image)
{
  g_autofree gchar *selected = tessera_image_get_text (image, SELECTED_PARASITE);

  return selected && ! gimp_selection_is_empty (image);
}

/* A threshold within the objects themselves would count their bright halves.  But a correction by
 * hand belongs to its picture: all the pixels of another would be one object.
 */
static void
choose_match (TesseraSettings *settings, TesseraHandle image)
{
  g_autofree gchar *before    = tessera_preferences_get (PREFERENCE_MATCH);
  g_autofree gchar *chose_all = tessera_preferences_get (PREFERENCE_CHOSE_ALL);
  TesseraMatch     *match     = &((TesseraObjectSettings *) settings)->match;

  if (has_objects_selected (image))
    match->match = MATCH_ALL;
  else if (match->match == MATCH_ALL
           && (gimp_selection_is_empty (image) || g_strcmp0 (chose_all, "true") != 0))
    tessera_settings_set (settings, "match",
                          before ? before : tessera_matches[MATCH_THRESHOLD].name, NULL);
}

static void
note_if_whole (TesseraHandle image)
{
  tessera_image_set_text (image, WHOLE_PARASITE, 0,
                          gimp_selection_is_empty (image) ? "true" : "false");
}

/* A selection does not keep touching objects apart.  So if it is unchanged, it is dropped, and the
 * match that made it is run again.
 */
static void
repeat (TesseraSettings *settings, TesseraHandle image)
{
  g_autofree gchar *made = tessera_image_get_text (image, SELECTED_PARASITE);
  g_autofree gchar *now  = made && *made ? tessera_selection_get_checksum (image) : NULL;

  if (now && g_str_equal (made, now) && ((TesseraObjectSettings *) settings)->select)
    gimp_selection_none (image);
  choose_match (settings, image);
  note_if_whole (image);
}

static void
build (TesseraDialog *dialog)
{
  choose_match (dialog->form->settings, dialog->image);
  tessera_matching_build (dialog);
  tessera_intensities_build (dialog);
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
  gint match = tessera_dialog_get_match (dialog)->match;

  if (match != MATCH_ALL)
    tessera_preferences_set (PREFERENCE_MATCH, tessera_matches_and_labels[match].name, NULL);
  tessera_preferences_set (
      PREFERENCE_CHOSE_ALL,
      match == MATCH_ALL && ! has_objects_selected (dialog->image) ? "true" : "false", NULL);
  note_if_whole (dialog->image);
}

static void
applied (const TesseraSettings *given, TesseraHandle image)
{
  const TesseraObjectSettings *settings = given;
  g_autofree gchar            *whole    = tessera_image_get_text (image, WHOLE_PARASITE);
  g_autofree gchar            *checksum = settings->select && g_strcmp0 (whole, "true") == 0
                                              ? tessera_selection_get_checksum (image)
                                              : g_strdup ("");

  if (settings->select)
    tessera_image_set_text (image, SELECTED_PARASITE, 0, checksum);
  else if (settings->match.match != MATCH_ALL)
    gimp_image_detach_parasite (image, SELECTED_PARASITE);
}

const TesseraCustom tessera_objects_custom = {
  .filter = "objects",
  .click  = N_ (
       "Click or drag on the preview to sample the objects. Right-click an object to see its row. What is faint orange is rejected."),
  .build    = build,
  .picked   = tessera_matching_picked,
  .computed = computed,
  .accepted = accepted,
  .repeat   = repeat,
  .applied  = applied,
};
