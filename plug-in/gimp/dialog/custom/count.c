/* Count Color: its histogram, and taking the match from the preview or the foreground. */
#include <math.h>

#include "filters/color/measurement.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/custom/sampling.h"
#include "gimp/dialog/histogram.h"
#include "gimp/dialog/preferences.h"
#include "job/condition.h"
#include "job/provenance.h"

/* The foreground and the colour when OK was last pressed. */
#define PREFERENCE_COUNTED "counted"

static TesseraMatch *
match_of (const TesseraDialog *dialog)
{
  return &((TesseraMeasuring *) dialog->form->settings)->match;
}

/* sRGB may have no name for a pixel's colour, so its own values are taken. */
static void
picked (TesseraDialog *dialog, const GArray *samples)
{
  tessera_settings_set (dialog->form->settings, "color-space", "image", NULL);
  tessera_match_fit (match_of (dialog), samples, &dialog->encoding);
  tessera_form_changed (dialog->form);
}

/* Moving a threshold's handle makes a range of it. */
static void
on_dragged (gdouble from, gdouble to, gpointer data)
{
  TesseraDialog *dialog = data;
  TesseraMatch  *match  = match_of (dialog);

  match->match      = MATCH_LEVEL_RANGE;
  match->level_from = fmax (from, -TESSERA_OPEN_END);
  match->level_to   = fmin (to, TESSERA_OPEN_END);
  tessera_form_changed (dialog->form);
}

static void
show_histogram_if_needed (gpointer data)
{
  const TesseraDialog *dialog = data;

  gtk_widget_set_visible (dialog->own, tessera_match_has_levels (match_of (dialog)));
}

static void
computed (TesseraDialog *dialog, const TesseraJob *job)
{
  tessera_histogram_view_set (dialog->own, &job->results.histogram, job->results.from,
                              job->results.to);
}

/* What is matched now becomes what is examined, and the match starts anew. */
static void
count_within (TesseraDialog *dialog)
{
  g_autoptr (TesseraSettings) outer   = tessera_settings_new (&tessera_match_schema);
  g_autoptr (TesseraSettings) reduced = NULL;
  g_autofree gchar           *options = NULL;
  TesseraMatch                fresh   = *(TesseraMatch *) outer;

  *(TesseraMatch *) outer = *match_of (dialog);
  reduced                 = tessera_settings_reduce (outer, 0);
  options                 = tessera_settings_to_options (reduced);
  fresh.min_opacity       = match_of (dialog)->min_opacity;
  *match_of (dialog)      = fresh;
  tessera_settings_set (dialog->form->settings, "within", *options ? options : "match=channel",
                        NULL);
  tessera_form_changed (dialog->form);
}

/* The colour that matches what the foreground paints. */
static TesseraColor
foreground (const TesseraDialog *dialog)
{
  TesseraColor color = tessera_get_foreground ();

  if (tessera_form_is (dialog->form, "color-space", "srgb"))
    return color;
  color = tessera_encoding_convert (&dialog->encoding, &color);
  return tessera_dialog_round (dialog, &color);
}

static void
take_foreground (TesseraDialog *dialog)
{
  TesseraColor       color   = foreground (dialog);
  g_autoptr (GArray) samples = g_array_append_val (g_array_new (FALSE, FALSE, sizeof color), color);

  tessera_match_fit (match_of (dialog), samples, &dialog->encoding);
  tessera_form_changed (dialog->form);
}

static gchar *
describe_colors (const TesseraDialog *dialog)
{
  TesseraColor      paint   = tessera_get_foreground ();
  g_autofree gchar *painted = tessera_color_to_text (&paint);
  g_autofree gchar *counted = tessera_color_to_text (
      &TESSERA_NAMED_VALUE (TesseraColor, dialog->form->settings, "color"));

  return g_strjoin (" ", painted, counted, NULL);
}

/* The last colour stays for as long as the foreground does, so that Re-show
 * and a series of scans keep a colour that was picked.  A range always stays.
 */
static void
build (TesseraDialog *dialog)
{
  TesseraForm      *form = dialog->form;
  g_autofree gchar *then = tessera_preferences_get (PREFERENCE_COUNTED);
  g_autofree gchar *now  = describe_colors (dialog);

  if (g_strcmp0 (then, now) != 0
      && tessera_condition_holds (tessera_schema_find (form->schema, "tolerance")->when,
                                  form->settings))
    TESSERA_NAMED_VALUE (TesseraColor, form->settings, "color") = foreground (dialog);
  tessera_form_add_button (form, "color", _ ("_Foreground"), _ ("Count the foreground color"),
                           G_CALLBACK (take_foreground), dialog);
  tessera_form_add_button (
      form, "within", _ ("These"),
      _ ("Examine only the pixels that match now, and start a new match among them"),
      G_CALLBACK (count_within), dialog);
  dialog->own = tessera_histogram_view_new (on_dragged, dialog);
  tessera_form_add_row (form, "measure", dialog->own);
  tessera_form_watch (form, show_histogram_if_needed, dialog);
}

static void
accepted (TesseraDialog *dialog)
{
  g_autofree gchar *now = describe_colors (dialog);

  tessera_preferences_set (PREFERENCE_COUNTED, now, NULL);
}

const TesseraCustom tessera_count_custom = {
  .filter = "count",
  .click  = N_ (
       "Click or drag on the preview to sample what to count; Shift adds. What is veiled in gray is not examined."),
  .build    = build,
  .picked   = picked,
  .computed = computed,
  .accepted = accepted,
};
