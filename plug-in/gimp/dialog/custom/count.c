/* Count Color: taking the colour from the preview or the foreground. */
#include <math.h>

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/preferences.h"
#include "job/condition.h"

/* How far a range reaches around a colour that is picked. */
#define RGB_REACH (16 / 255.0)
#define HUE_REACH 15
#define PERCENT_REACH 25

/* The foreground and the colour when OK was last pressed. */
#define PREFERENCE_COUNTED "counted"

static void
surround_rgb (TesseraSettings *settings, const TesseraColor *color)
{
  TesseraColor *from = &TESSERA_NAMED_VALUE (TesseraColor, settings, "color");
  TesseraColor *to   = &TESSERA_NAMED_VALUE (TesseraColor, settings, "color-to");

  for (gint c = 0; c < 3; c++)
    {
      from->rgba[c] = CLAMP (color->rgba[c] - RGB_REACH, 0, 1);
      to->rgba[c]   = CLAMP (color->rgba[c] + RGB_REACH, 0, 1);
    }
}

static void
surround_percent (TesseraSettings *settings, const gchar *from, const gchar *to, gdouble fraction)
{
  TESSERA_NAMED_VALUE (gdouble, settings, from) = MAX (round (fraction * 100) - PERCENT_REACH, 0);
  TESSERA_NAMED_VALUE (gdouble, settings, to)   = MIN (round (fraction * 100) + PERCENT_REACH, 100);
}

static void
surround_hsv (TesseraSettings *settings, const TesseraColor *color)
{
  gdouble hue, saturation, value;

  gtk_rgb_to_hsv (CLAMP (color->rgba[0], 0, 1), CLAMP (color->rgba[1], 0, 1),
                  CLAMP (color->rgba[2], 0, 1), &hue, &saturation, &value);
  hue = round (hue * 360);
  /* Grey matches only the whole circle. */
  TESSERA_NAMED_VALUE (gdouble, settings, "hue-from")
      = saturation > 0 ? fmod (hue + 360 - HUE_REACH, 360) : 0;
  TESSERA_NAMED_VALUE (gdouble, settings, "hue-to")
      = saturation > 0 ? fmod (hue + HUE_REACH, 360) : 360;
  surround_percent (settings, "saturation-from", "saturation-to", saturation);
  surround_percent (settings, "value-from", "value-to", value);
}

static void
set_color (TesseraForm *form, const TesseraColor *color)
{
  if (tessera_form_is (form, "match", "rgb-range"))
    surround_rgb (form->settings, color);
  else if (tessera_form_is (form, "match", "hsv-range"))
    surround_hsv (form->settings, color);
  else
    TESSERA_NAMED_VALUE (TesseraColor, form->settings, "color") = *color;
}

/* sRGB may have no name for a pixel's colour, so its own values are taken. */
static void
picked (TesseraDialog *dialog, const TesseraColor *seen)
{
  tessera_settings_set (dialog->form->settings, "color-space", "image", NULL);
  set_color (dialog->form, seen);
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
  TesseraColor color = foreground (dialog);

  set_color (dialog->form, &color);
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
}

static void
accepted (TesseraDialog *dialog)
{
  g_autofree gchar *now = describe_colors (dialog);

  tessera_preferences_set (PREFERENCE_COUNTED, now, NULL);
}

const TesseraCustom tessera_count_custom = {
  .filter   = "count",
  .click    = N_ ("Click the preview to pick the color to count."),
  .build    = build,
  .picked   = picked,
  .accepted = accepted,
};
