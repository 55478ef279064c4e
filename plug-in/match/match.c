#include "match/match.h"

#include "match/classifier.h"
#include "ops/measure.h"
#include "ops/threshold.h"

const TesseraChoice tessera_color_spaces[] = {
  { "image", N_ ("The image's own values") },
  { "srgb", N_ ("sRGB, converted like paint") },
  { NULL },
};

const TesseraChoice tessera_matches[] = {
  TESSERA_DISTANCE_CHOICES,
  [MATCH_RGB_RANGE]   = { "rgb-range", N_ ("Range of RGB") },
  [MATCH_HSV_RANGE]   = { "hsv-range", N_ ("Range of hue, saturation and value") },
  [MATCH_LEVEL_RANGE] = { "level-range", N_ ("Range of levels") },
  [MATCH_THRESHOLD]   = { "threshold", N_ ("Automatic threshold") },
  [MATCH_ALL]         = { "all", N_ ("All examined pixels") },
  { NULL },
};

const TesseraChoice tessera_measures[] = {
  [MEASURE_LUMA]         = { "luma", N_ ("Brightness (luma)") },
  [MEASURE_RED]          = { "red", N_ ("Red") },
  [MEASURE_GREEN]        = { "green", N_ ("Green") },
  [MEASURE_BLUE]         = { "blue", N_ ("Blue") },
  [MEASURE_CHROMA]       = { "chroma", N_ ("Colorfulness (chroma)") },
  [MEASURE_EXCESS_GREEN] = { "excess-green", N_ ("Excess green (plants)") },
  [MEASURE_DAB]          = { "dab", N_ ("DAB stain") },
  [MEASURE_HEMATOXYLIN]  = { "hematoxylin", N_ ("Hematoxylin stain") },
  { NULL },
};

const TesseraChoice tessera_thresholds[] = {
  [TESSERA_THRESHOLD_OTSU]     = { "otsu", N_ ("Otsu (two even groups)") },
  [TESSERA_THRESHOLD_TRIANGLE] = { "triangle", N_ ("Triangle (a peak and a tail)") },
  [TESSERA_THRESHOLD_YEN]      = { "yen", N_ ("Yen (small objects)") },
  [TESSERA_THRESHOLD_AUTO]     = { "auto", N_ ("Automatic (none in an empty picture)") },
  { NULL },
};

const TesseraChoice tessera_sides[] = {
  [TESSERA_SIDE_AUTO]  = { "auto", N_ ("Automatic") },
  [TESSERA_SIDE_ABOVE] = { "above", N_ ("Above") },
  [TESSERA_SIDE_BELOW] = { "below", N_ ("Below") },
  { NULL },
};

static const TesseraParam params[] = { TESSERA_MATCH_PARAMS (0, "channel"),
                                       TESSERA_LEVEL_PARAMS (0, TESSERA_FOR_LEVELS),
                                       { NULL } };

const TesseraSchema tessera_match_schema = { params, sizeof (TesseraMatch) };

static gboolean
check (const TesseraMatch *settings, GError **error)
{
  gint match = settings->match;

  for (gint c = 0; c < 3; c++)
    if (match == MATCH_RGB_RANGE && settings->color.rgba[c] > settings->color_to.rgba[c])
      {
        g_autofree gchar *from = tessera_color_to_text (&settings->color);
        g_autofree gchar *to   = tessera_color_to_text (&settings->color_to);

        return tessera_fail (
            error, TESSERA_ERROR_ARGUMENT,
            _ ("The range is reversed: color (%s) is above color-to (%s) in channel %c."), from, to,
            "RGB"[c]);
      }
  if (match == MATCH_HSV_RANGE && settings->from[1] > settings->to[1])
    return tessera_fail_reversed ("saturation-from", "saturation-to", error);
  if (match == MATCH_HSV_RANGE && settings->from[2] > settings->to[2])
    return tessera_fail_reversed ("value-from", "value-to", error);
  if (match == MATCH_LEVEL_RANGE && settings->level_from > settings->level_to)
    return tessera_fail_reversed ("level-from", "level-to", error);
  if (tessera_match_has_levels (settings) && settings->flatten == 1)
    return tessera_fail (
        error, TESSERA_ERROR_ARGUMENT,
        _ ("flatten is the side of a square that is wider than the objects, so it cannot be 1."));
  return TRUE;
}

gboolean
tessera_match_has_levels (const TesseraMatch *settings)
{
  return settings->match == MATCH_LEVEL_RANGE || settings->match == MATCH_THRESHOLD;
}

gint
tessera_match_reach (const TesseraMatch *settings)
{
  return tessera_match_has_levels (settings) ? tessera_measure_reach (settings) : 0;
}

gboolean
tessera_match_plan (TesseraJob *job, const TesseraMatch *settings, GError **error)
{
  gboolean levels = settings && tessera_match_has_levels (settings);

  if (! settings)
    return TRUE;
  job->plan.reading.levels |= levels;
  job->plan.reading.colors
      |= levels ? settings->measure != MEASURE_LUMA : settings->match != MATCH_ALL;
  /* The other ways take less time than moving the pixels to a GPU would. */
  if (settings->match == MATCH_CIEDE2000)
    job->plan.work += tessera_classifier_work (job, settings->match, 1);
  if (levels)
    job->plan.work
        += tessera_job_pixels (job) * (2e-9 * settings->smooth + (settings->flatten ? 40e-9 : 0));
  if (settings->match == MATCH_THRESHOLD || (levels && settings->flatten))
    {
      job->plan.footprint.local = FALSE;
      job->plan.rereads         = TRUE;
    }
  job->plan.footprint.halo = MAX (job->plan.footprint.halo, tessera_match_reach (settings));
  return check (settings, error);
}
