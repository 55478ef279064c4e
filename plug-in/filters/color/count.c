/* plug-in-tessera-count: the pixels that match one colour or range. */
#include <math.h>

#include "filters/color/matching.h"
#include "filters/color/measurement.h"

typedef struct
{
  TesseraMatchSettings base;
  TesseraColor         color, color_to, highlight;
  gdouble              from[3], to[3]; /* hue, saturation and value */
  gboolean             select;
} Settings;

enum
{
  RETURN_COUNT,
  RETURN_TOTAL,
  RETURN_PERCENT,
  RETURN_AREA
};

static const TesseraChoice matches[] = {
  TESSERA_DISTANCE_CHOICES,
  [MATCH_RGB_RANGE] = { "rgb-range", N_ ("Range of RGB") },
  [MATCH_HSV_RANGE] = { "hsv-range", N_ ("Range of hue, saturation and value") },
  { NULL },
};

#define FOR_HSV "match=hsv-range"

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "color", TESSERA_PARAM_COLOR, offsetof (Settings, color), "#ff00ff",
    N_ ("Target color"), N_ ("The color to count, or the low corner of a range of RGB"),
    .when = "match=channel|distance|ciede2000|rgb-range" },
  TESSERA_COLOR_SPACE_PARAM,
  { "match", TESSERA_PARAM_CHOICE, offsetof (Settings, base.match), "channel",
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = matches },
  { "tolerance", TESSERA_PARAM_DOUBLE, offsetof (Settings, base.tolerance), "0",
    N_ ("Tol_erance"), N_ ("The greatest difference that matches: where white is 255, or in delta E"),
    0, 1000, .when = "match=channel|distance|ciede2000", .slider = 100, .decimals = 1 },
  { "color-to", TESSERA_PARAM_COLOR, offsetof (Settings, color_to), "#ffffff",
    N_ ("_Up to"), N_ ("The high corner of the range of RGB"), .when = "match=rgb-range" },
  { "hue-from", TESSERA_PARAM_DOUBLE, offsetof (Settings, from[0]), "0",
    N_ ("H_ue from"), N_ ("In degrees; a range that starts above its end runs through red"),
    0, 360, .when = FOR_HSV, .slider = 360, .decimals = 1 },
  { "hue-to", TESSERA_PARAM_DOUBLE, offsetof (Settings, to[0]), "360",
    N_ ("Hu_e to"), N_ ("In degrees; gray matches only the whole circle"), 0, 360, .when = FOR_HSV,
    .slider = 360, .decimals = 1 },
  { "saturation-from", TESSERA_PARAM_DOUBLE, offsetof (Settings, from[1]), "0",
    N_ ("Saturat_ion from"), N_ ("The least saturation, in percent"), 0, 100, .when = FOR_HSV,
    .slider = 100, .decimals = 1 },
  { "saturation-to", TESSERA_PARAM_DOUBLE, offsetof (Settings, to[1]), "100",
    N_ ("Saturatio_n to"), N_ ("The greatest saturation, in percent"), 0, 100, .when = FOR_HSV,
    .slider = 100, .decimals = 1 },
  { "value-from", TESSERA_PARAM_DOUBLE, offsetof (Settings, from[2]), "0",
    N_ ("Value from"), N_ ("The least value, in percent"), 0, 100, .when = FOR_HSV,
    .slider = 100, .decimals = 1 },
  { "value-to", TESSERA_PARAM_DOUBLE, offsetof (Settings, to[2]), "100",
    N_ ("Value to"), N_ ("The greatest value, in percent"), 0, 100, .when = FOR_HSV,
    .slider = 100, .decimals = 1 },
  TESSERA_MEASURING_PARAMS,
  { "highlight", TESSERA_PARAM_COLOR, offsetof (Settings, highlight), "#00ff00",
    N_ ("Highlight"), N_ ("The color of the counted pixels in the result") },
  { "select", TESSERA_PARAM_BOOLEAN, offsetof (Settings, select), "false",
    N_ ("Select the counte_d pixels"), N_ ("Also make the counted pixels the selection") },
  TESSERA_CSV_PARAM,
  { NULL },
};

static const TesseraParam returns[] = {
  [RETURN_COUNT]   = { "count", TESSERA_PARAM_DOUBLE, .blurb = N_ ("Pixels that match") },
  [RETURN_TOTAL]   = { "total", TESSERA_PARAM_DOUBLE, .blurb = N_ ("Pixels examined") },
  [RETURN_PERCENT] = { "percent", TESSERA_PARAM_DOUBLE,
                       .blurb = N_ ("The count as a percentage of the total, or 0 if that is 0") },
  [RETURN_AREA]    = { "area", TESSERA_PARAM_DOUBLE,
                       .blurb = N_ ("The area of the count, in square centimeters") },
  { NULL },
};
/* clang-format on */

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  gint            match    = settings->base.match;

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

  job->plan.transparent = job->plan.counts = TRUE;
  job->plan.selects                        = settings->select;
  job->plan.csv                            = settings->base.csv;
  /* The other ways take less time than moving the pixels to a GPU would. */
  job->plan.work = match == MATCH_CIEDE2000 ? tessera_match_work (job, match, 1) : 0;
  return TRUE;
}

/* The box that holds both colours, with `margin` levels around each. */
static void
set_rgb_range (const TesseraJob *job,
               MatchArgs        *args,
               const Class      *from,
               const Class      *to,
               gint64            margin)
{
  gint depth = tessera_job_depth (job);
  gint least = depth == 32 ? -FARTHEST_LEVEL : 0,
       most  = depth == 32 ? FARTHEST_LEVEL : LEVELS (depth);

  args->match = MATCH_RGB_RANGE;
  margin      = MAX (margin, MAX (from->slack, to->slack));
  /* Conversion from sRGB can turn a channel's range around. */
  for (gint c = 0; c < 3; c++)
    {
      args->low[c]  = (gint) MAX (MIN (from->levels[c], to->levels[c]) - margin, least);
      args->high[c] = (gint) MIN (MAX (from->levels[c], to->levels[c]) + margin, most);
    }
}

static void
set_hsv_range (const TesseraJob *job, MatchArgs *args)
{
  const Settings *settings = job->settings;
  gdouble         white    = tessera_white (MIN (tessera_job_depth (job), 16));

  for (gint c = 0; c < 2; c++)
    {
      args->low[c]  = (gint) round (settings->from[c] * HSV_PARTS);
      args->high[c] = (gint) round (settings->to[c] * HSV_PARTS);
    }
  args->low[2]  = (gint) ceil (settings->from[2] * white / 100 - 1e-7);
  args->high[2] = (gint) floor (settings->to[2] * white / 100 + 1e-7);
}

typedef struct
{
  TesseraMatcher *matcher;
  TesseraTotals   totals;
} Counter;

static gboolean
count_band (TesseraBand *band, gpointer data, GError **error)
{
  Counter      *self = data;
  TesseraLaunch launch
      = tessera_matcher_launch (self->matcher, band, &tessera_kernel_count_matches);

  tessera_band_tally (band, &launch, &self->totals);
  return TRUE;
}

static void
report (TesseraJob *job, gdouble count, gdouble total)
{
  const Settings   *settings = job->settings;
  gboolean          by_hue   = settings->base.match == MATCH_HSV_RANGE;
  g_autofree gchar *color    = tessera_color_to_text (&settings->color);
  g_autofree gchar *percent  = tessera_percent_to_text (count, total);
  gdouble          *numbers  = job->results.numbers;

  numbers[RETURN_COUNT]   = count;
  numbers[RETURN_TOTAL]   = total;
  numbers[RETURN_PERCENT] = tessera_percent (count, total);
  numbers[RETURN_AREA]    = tessera_area (job, count);
  job->results.title
      = g_strdup_printf (_ ("%s: %.0f of %.0f pixels, %s, %.6g cm²"), by_hue ? "HSV" : color, count,
                         total, percent, numbers[RETURN_AREA]);
  tessera_measurement_add_row (job, by_hue ? "" : color, count, total, FALSE);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings         *settings = job->settings;
  g_autoptr (GArray)      classes  = g_array_new (FALSE, FALSE, sizeof (Class));
  g_auto (TesseraMatcher) matcher  = { 0 };
  Counter                 counter  = { .matcher = &matcher };
  Class       wanted = tessera_match_class (job, &settings->color, &settings->highlight);
  Class       corner = tessera_match_class (job, &settings->color_to, &settings->highlight);
  TesseraPass pass   = tessera_job_pass (job, job->result, count_band, &counter);

  g_array_append_val (classes, wanted);
  tessera_matcher_init (&matcher, job, settings->base.match, classes);
  if (settings->base.match == MATCH_CHANNEL)
    set_rgb_range (job, &matcher.args, &wanted, &wanted, matcher.args.limit);
  else if (settings->base.match == MATCH_RGB_RANGE)
    set_rgb_range (job, &matcher.args, &wanted, &corner, 0);
  else if (settings->base.match == MATCH_HSV_RANGE)
    set_hsv_range (job, &matcher.args);

  if (job->result && job->matches && ! tessera_job_run_pass (job, &pass, 0.5, error))
    return FALSE;
  if (job->matches)
    pass = tessera_job_pass (job, job->matches, count_band, &counter);
  counter.totals = (TesseraTotals){ 0 };
  if (! tessera_job_run_pass (job, &pass, 1, error))
    return FALSE;
  report (job, (gdouble) counter.totals.sums[0], (gdouble) counter.totals.sums[1]);
  return TRUE;
}

const TesseraFilter tessera_count = {
  .name    = "count",
  .label   = N_ ("Count _Color..."),
  .title   = N_ ("Count Color"),
  .blurb   = N_ ("Count the pixels of a color, and measure their area"),
  .schema  = { params, sizeof (Settings) },
  .returns = returns,
  .columns = tessera_measurement_columns,
  .plan    = plan,
  .run     = run,
};
