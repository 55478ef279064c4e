/* Count Palette: adding colours from the preview. */
#include "gimp/dialog/custom/custom.h"

static void
picked (TesseraDialog *dialog, const GArray *samples)
{
  TesseraColor mean = tessera_colors_average (samples), seen = tessera_dialog_round (dialog, &mean);
  TesseraForm *form = dialog->form;
  /* The colours that are there already must keep their meaning. */
  TesseraColor      color = tessera_form_is (form, "color-space", "srgb")
                                ? tessera_encoding_to_srgb (&dialog->encoding, &seen)
                                : seen;
  g_autofree gchar *name  = tessera_color_to_text (&color);
  const gchar      *old   = TESSERA_NAMED_VALUE (gchar *, form->settings, "colors");
  g_auto (GStrv)    names = g_strsplit (old, " ", -1);
  g_autofree gchar *all   = g_strjoin (" ", old, name, NULL);

  if (g_strv_contains ((const gchar *const *) names, name))
    return;
  tessera_settings_set (form->settings, "colors", g_strstrip (all), NULL);
  tessera_form_changed (form);
}

static void
build (TesseraDialog *dialog)
{
  TesseraTool picker = tessera_picker_new (dialog, picked);

  tessera_pointer_set_tool (&dialog->preview.pointer, &picker);
  tessera_dialog_set_hint (
      dialog,
      _ ("Click the preview to add a color to the list, or drag to add the mean of a stroke."));
}

const TesseraCustom tessera_palette_custom = { "palette", tessera_regions_build, build };
