#include "gimp/dialog/panel.h"

#include <string.h>

gdouble
tessera_result_named (const TesseraFilter *filter, const TesseraResults *results, const gchar *name)
{
  return results
      ->numbers[tessera_schema_find (&(TesseraSchema){ filter->returns }, name) - filter->returns];
}

TesseraColor
tessera_dialog_round (const TesseraDialog *dialog, const TesseraColor *seen)
{
  gint         depth = tessera_encoding_depth (&dialog->encoding);
  TesseraColor color = *seen;

  for (gint c = 0; c < 3; c++)
    color.rgba[c] = (gdouble) tessera_to_sample (color.rgba[c], depth) / tessera_white (depth);
  tessera_color_snap (&color);
  return color;
}

/* The strongest edge, and the far end of a thin line, may be out of view. */
static void
adjust_sobel (TesseraDialog *dialog)
{
  dialog->preview.local = tessera_form_is (dialog->form, "normalize", "false")
                          && ! tessera_form_is (dialog->form, "output", "thin-lines");
}

static void
adjust_hog (TesseraDialog *dialog)
{
  TesseraForm *form       = dialog->form;
  gboolean     describes  = ! tessera_form_is (form, "descriptor-file", "");
  gboolean     histograms = describes || tessera_form_is (form, "output", "glyphs");

  tessera_form_enable (form, "block norm", describes);
  tessera_form_enable (form, "cell bins interpolate", histograms);
  tessera_form_enable (form, "signed",
                       histograms || tessera_form_is (form, "output", "orientation"));
}

static gchar *
summarize_hog (const TesseraFilter *filter, const TesseraResults *results)
{
  return g_strdup_printf (_ ("Dominant direction: %.1f°\nCoherence: %.3f"),
                          tessera_result_named (filter, results, "angle"),
                          tessera_result_named (filter, results, "coherence"));
}

static void
draw_seed (TesseraForm *form)
{
  TESSERA_NAMED_SETTING (gint, form->settings, "seed") = g_random_int_range (0, G_MAXINT);
  tessera_form_changed (form);
}

static void
build_walk (TesseraDialog *dialog)
{
  tessera_form_add_button (dialog->form, "seed", _ ("_New Seed"), _ ("Try another walk"),
                           G_CALLBACK (draw_seed), dialog->form);
}

static gchar *
summarize_walk (const TesseraFilter *filter, const TesseraResults *results)
{
  return g_strdup_printf (_ ("Pixels visited: %.0f"),
                          tessera_result_named (filter, results, "visited"));
}

const TesseraPanel *
tessera_panel_find (const TesseraFilter *filter)
{
  static const TesseraPanel sobel = { "sobel", .close_up = TRUE, .adjust = adjust_sobel };
  static const TesseraPanel hog
      = { "hog", .close_up = TRUE, .adjust = adjust_hog, .summarize = summarize_hog };
  static const TesseraPanel walk = { "walk", .build = build_walk, .summarize = summarize_walk };
  static const TesseraPanel *const panels[]
      = { &sobel, &hog, &tessera_count_panel, &tessera_palette_panel, &walk };

  for (gsize i = 0; i < G_N_ELEMENTS (panels); i++)
    if (strcmp (panels[i]->filter, filter->name) == 0)
      return panels[i];
  return NULL;
}
