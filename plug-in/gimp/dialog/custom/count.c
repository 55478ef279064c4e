/* Count Color: taking the match from the foreground, and counting within a match. */
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/preferences.h"
#include "params/condition.h"

/* The foreground and the colour when OK was last pressed. */
#define PREFERENCE_COUNTED "counted"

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

  tessera_match_fit (tessera_dialog_get_match (dialog), samples, &dialog->encoding);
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
  TesseraForm      *form   = dialog->form;
  TesseraTool       picker = tessera_picker_new (dialog, tessera_matching_picked);
  g_autofree gchar *then   = tessera_preferences_get (PREFERENCE_COUNTED);
  g_autofree gchar *now    = describe_colors (dialog);

  if (g_strcmp0 (then, now) != 0
      && tessera_condition_holds (tessera_schema_find (form->schema, "tolerance")->when,
                                  form->settings))
    TESSERA_NAMED_VALUE (TesseraColor, form->settings, "color") = foreground (dialog);
  tessera_form_add_button (form, "color", _ ("_Foreground"), _ ("Count the foreground color"),
                           G_CALLBACK (take_foreground), dialog);
  tessera_matching_offer_move (
      dialog, "within",
      _ ("Examine only the pixels that match now, and start a new match among them"));
  tessera_matching_build (dialog);
  tessera_pointer_set_tool (&dialog->preview.pointer, &picker);
  tessera_dialog_set_hint (
      dialog,
      _ ("Click or drag on the preview to sample what to count. Hold Shift to add to the sample. Parts in blue-gray are not examined."));
}

static void
accepted (TesseraDialog *dialog)
{
  g_autofree gchar *now = describe_colors (dialog);

  tessera_preferences_set (PREFERENCE_COUNTED, now, NULL);
}

const TesseraCustom tessera_count_custom = {
  .filter        = "count",
  .build_editors = tessera_regions_build,
  .build         = build,
  .accepted      = accepted,
};
