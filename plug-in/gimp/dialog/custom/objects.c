/* Count Objects: what its dialog has, and the way back from a selection that was corrected by hand.
 */
#include "filters/objects/objects.h"

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/preferences.h"
#include "gimp/parasites.h"
#include "job/edits.h"

/* An image has this, until it is closed, if its selection was made of its objects. */
#define SELECTED_PARASITE "tessera-objects-selected"
/* The match that was last used for something else than a selection. */
#define PREFERENCE_MATCH "objects-match"
/* Whether match=all was last the user's own choice, and not only a correction by hand. */
#define PREFERENCE_CHOSE_ALL "objects-chose-all"

static gboolean
has_objects_selected (TesseraHandle image)
{
  g_autofree gchar *selected = tessera_image_get_text (image, SELECTED_PARASITE);

  return selected && ! gimp_selection_is_empty (image);
}

/* If the selection was made from the objects, match=all counts it as it is.  A threshold would find
 * only the bright half of each object.  On another picture match=all would make all pixels one
 * object, so the earlier match is restored there.
 */
static void
begin (const TesseraCall *call)
{
  g_autofree gchar            *before    = tessera_preferences_get (PREFERENCE_MATCH);
  g_autofree gchar            *chose_all = tessera_preferences_get (PREFERENCE_CHOSE_ALL);
  TesseraMatch                *match     = &((TesseraObjectSettings *) call->settings)->match;
  const TesseraObjectSettings *stored    = call->earlier->settings;
  gboolean                     was_all   = stored && stored->match.match == MATCH_ALL;

  if (tessera_made_selection_is_unchanged (&call->earlier->made, call->image)
          ? was_all
          : has_objects_selected (call->image))
    match->match = MATCH_ALL;
  else if (match->match == MATCH_ALL
           && (gimp_selection_is_empty (call->image)
               || ! (was_all || g_strcmp0 (chose_all, "true") == 0)))
    tessera_settings_set (call->settings, "match",
                          before ? before : tessera_matches[MATCH_THRESHOLD].name, NULL);
  /* Corrections belong to the match that they were made with. */
  if (stored && was_all != (match->match == MATCH_ALL))
    tessera_settings_set (call->settings, TESSERA_EDITS, "", NULL);
}

static void
build_editors (TesseraForm *form, TesseraDialog *dialog)
{
  tessera_regions_build (form, dialog);
  tessera_intensities_build (form, dialog);
  tessera_conditions_build (form, dialog);
}

static void
build (TesseraDialog *dialog)
{
  tessera_matching_build (dialog);
  tessera_matching_offer_move (
      dialog, "part",
      _ ("Use the pixels that match now as the part, and start a new match for the objects"));
  tessera_sizes_build (dialog);
  tessera_sketch_build (dialog);
  tessera_corrections_build (dialog);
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
}

static void
applied (const TesseraSettings *given, TesseraHandle image)
{
  const TesseraObjectSettings *settings = given;

  if (settings->select)
    tessera_image_set_text (image, SELECTED_PARASITE, 0, "true");
  else if (settings->match.match != MATCH_ALL)
    gimp_image_detach_parasite (image, SELECTED_PARASITE);
}

const TesseraCustom tessera_objects_custom
    = { "objects", build_editors, build, accepted, begin, applied };
