/* plug-in-tessera-count: the pixels that match one colour or range. */
#include <math.h>

#include "files/region-file.h"
#include "job/areas.h"
#include "match/kinds.h"

typedef struct
{
  TesseraAreaSettings base;
  TesseraColor        highlight;
  gboolean            select;
} Settings;

typedef struct
{
  gdouble count, total, percent, area, level;
  gchar  *unit, *chosen;
} Returns;

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  TESSERA_MATCH_PARAMS (TESSERA_AREA_MATCH, "channel"),
  TESSERA_PIXELS_PER_CM_PARAM (TESSERA_AREA_SCALE),
  { "highlight", TESSERA_PARAM_COLOR, offsetof (Settings, highlight), "#00ff00",
    N_ ("Highlight"), N_ ("The color of the counted pixels in the result"),
    .effect = TESSERA_EFFECT_DRAWING, .advanced = TRUE },
  { "select", TESSERA_PARAM_BOOLEAN, offsetof (Settings, select), "false",
    N_ ("Select the counte_d pixels"), N_ ("Also make the counted pixels the selection"),
    .image_only = TRUE, .effect = TESSERA_EFFECT_PLACE },
  TESSERA_CSV_PARAM,
  TESSERA_PIXEL_SIZE_PARAMS (TESSERA_AREA_SCALE, "pixels-per-cm"),
  TESSERA_LEVEL_PARAMS (TESSERA_AREA_MATCH, TESSERA_FOR_LEVELS),
  TESSERA_WITHIN_PARAM (offsetof (TesseraAreaSettings, within), "invert"),
  TESSERA_BACKDROP_PARAM (offsetof (TesseraAreaSettings, backdrop), .follows = "highlight"),
  TESSERA_CSV_STYLE_PARAM,
  TESSERA_TEXTURE_PARAM (TESSERA_AREA_MATCH),
  TESSERA_REGION_PARAMS (TESSERA_AREA_REGIONS),
  { NULL },
};

static const TesseraSection sections[] = {
  { TESSERA_SECTION_WHERE, TESSERA_LIST ("region", "within") },
  { TESSERA_SECTION_WHAT, TESSERA_LIST ("color") },
  { TESSERA_SECTION_MEASURE, TESSERA_LIST ("pixel-size", "pixels-per-cm") },
  { TESSERA_SECTION_RESULTS, TESSERA_LIST ("csv", "highlight") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "count", TESSERA_PARAM_DOUBLE, offsetof (Returns, count), .blurb = N_ ("Pixels that match") },
  { "total", TESSERA_PARAM_DOUBLE, offsetof (Returns, total), .blurb = N_ ("Pixels examined") },
  { "percent", TESSERA_PARAM_DOUBLE, offsetof (Returns, percent),
    .blurb = N_ ("The matching pixels as a percentage of the examined pixels, or 0 if none were examined") },
  { "area", TESSERA_PARAM_DOUBLE, offsetof (Returns, area),
    .blurb = N_ ("The area of the matching pixels, in square units") },
  { "level", TESSERA_PARAM_DOUBLE, offsetof (Returns, level),
    .blurb = N_ ("The threshold that was chosen, or 0 if the match is not a threshold") },
  { "unit", TESSERA_PARAM_STRING, offsetof (Returns, unit),
    .blurb = N_ ("The unit of the area. It is the unit that was asked for, or px if there is no scale.") },
  TESSERA_CHOSEN_RETURN (offsetof (Returns, chosen)),
  { NULL },
};
/* clang-format on */

static const TesseraTable tables[] = {
  { TESSERA_AREA_TABLE, .shown = TESSERA_LIST ("region", "count", "area", "percent"),
    .is_shown_for_regions = TRUE },
  { NULL },
};

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings     *settings = job->settings;
  const TesseraMatch *match    = &settings->base.match;
  g_autofree gchar   *color    = tessera_color_to_text (&match->color);

  job->plan.footprint = (TesseraFootprint){ .local = TRUE, .cell = 1 };
  job->plan.selects   = settings->select;
  tessera_job_add_key (job, tessera_match_get_kind (match)->has_color ? color : "");
  return tessera_areas_plan (job, error)
         && tessera_job_plan_region_file (job, settings->base.regions.file, error)
         && tessera_job_plan_match (job, match, error);
}

/* `counts` is NULL unless there are several regions.  `all` gets their sum. */
static void
add_rows (TesseraJob *job, const TesseraRuler *ruler, const guint64 *counts, TesseraAreaRow *all)
{
  const TesseraRegions *regions = &job->regions.all;

  all->count = counts ? 0 : all->count;
  all->total = counts ? 0 : all->total;
  for (gsize i = 0; counts && i < tessera_regions_count_rows (regions); i++)
    {
      TesseraAreaRow row = *all;

      row.count  = (gdouble) counts[2 * i];
      row.total  = row.count + (gdouble) counts[2 * i + 1];
      row.region = tessera_regions_get_name (regions, i);
      tessera_areas_add (job, ruler, &row);
      all->count += row.count;
      all->total += row.total;
    }
  all->region = tessera_regions_get_name (regions, 0);
  if (counts)
    tessera_areas_complete (ruler, all);
  else
    tessera_areas_add (job, ruler, all);
}

static void
report (TesseraJob           *job,
        const TesseraRuler   *ruler,
        TesseraMatcher       *found,
        const TesseraMatcher *within,
        const guint64        *counts)
{
  g_autofree gchar *own   = tessera_matcher_describe (found),
                   *outer = tessera_matcher_describe (within);
  g_autofree gchar *name  = g_strchug (g_strconcat (own, *outer ? " within " : "", outer, NULL));
  const TesseraMatchKind *kind = tessera_match_get_kind (found->settings);
  TesseraAreaRow    row     = { job->plan.keys->pdata[0], found->count, found->total, .name = name,
                                .level = found->level };
  g_autofree gchar *percent = NULL;
  g_autofree gchar *area    = NULL;
  const gchar      *what    = *row.color                                          ? row.color
                              : *name && (kind->describe || kind->ignores_pixels) ? name
                                                                                  : _ (kind->title);

  tessera_matcher_append_choices (found, job->results.chosen);
  add_rows (job, ruler, counts, &row);
  percent                           = tessera_percent_show (row.percent);
  area                              = tessera_area_show (row.area, row.unit);
  *(Returns *) job->results.returns = (Returns){ row.count,
                                                 row.total,
                                                 row.percent,
                                                 row.area,
                                                 isnan (row.level) ? 0 : row.level,
                                                 g_strdup (row.unit),
                                                 g_strdup (tessera_job_get_choices (job)) };
  job->results.title = g_strdup_printf (_ ("%s: %.0f of %.0f pixels, %s, %s"), what, row.count,
                                        row.total, percent, area);
  tessera_job_show_levels (job, found);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings         *settings = job->settings;
  g_auto (TesseraMatcher) within = { 0 }, matcher = { 0 };
  gboolean                dims = job->preview.shrink && job->plan.dims_unexamined;
  TesseraRuler            ruler;
  TesseraSource           source;
  const guint64          *counts = NULL;
  gboolean                has_several;

  if (! tessera_areas_begin (job, &settings->base.match, &ruler, &within, error))
    return FALSE;
  source      = tessera_matcher_narrow (&within);
  has_several = tessera_regions_count_rows (&job->regions.all) > 1;
  if (! tessera_job_match (job, &matcher, &source, &settings->base.match, &settings->highlight,
                           error)
      || ((job->result.pixels || ! (job->matches || has_several))
          && ! tessera_matcher_run (&matcher, &job->result, dims, job->matches ? 0.5 : 1, error))
      || (job->matches
          && ! tessera_matcher_run (&matcher, &(TesseraSink){ job->matches }, FALSE, 1, error))
      || (has_several
          && ! (counts = tessera_matcher_count_regions (&matcher, &job->regions.all,
                                                        job->source.selection, error))))
    return FALSE;
  report (job, &ruler, &matcher, &within, counts);
  return TRUE;
}

static gchar *
summarize (const TesseraReturns *returned)
{
  const Returns    *found   = returned;
  g_autofree gchar *percent = tessera_percent_show (found->percent);
  g_autofree gchar *area    = tessera_area_show (found->area, found->unit ? found->unit : "cm");

  return g_strdup_printf (_ ("%.0f of %.0f pixels\n%s, %s"), found->count, found->total, percent,
                          area);
}

static const TesseraPreset presets[] = {
  { "green-canopy", N_ ("Green canopy"), "match=level-range measure=excess-green level-from=20" },
  { "leaf-on-white", N_ ("Leaf on white"), "match=threshold measure=blue side=below" },
  { "lesions", N_ ("Lesions, as a share of a leaf on white or blue"),
    "match=hsv-range hue-from=320 hue-to=60 within='match=threshold measure=blue side=below'" },
  { "dab", N_ ("DAB, as a share of tissue"),
    "match=level-range measure=dab level-from=0.3 within='color=white tolerance=35 invert=true'" },
  { "scratch", N_ ("The gap of a scratch assay"),
    "match=threshold measure=texture side=below smooth=auto" },
  { NULL },
};

static const TesseraLive live = {
  .name       = "tessera:color-match",
  .type_name  = "TesseraColorMatch",
  .title      = N_ ("Live Color Match"),
  .blurb      = N_ ("Show the pixels of a color, as a filter that can be changed later"),
  .categories = "color",
  .properties = TESSERA_LIST ("color",
                              "color-space",
                              "match",
                              "tolerance",
                              "color-to",
                              "hue-from",
                              "hue-to",
                              "saturation-from",
                              "saturation-to",
                              "value-from",
                              "value-to",
                              "min-opacity",
                              "highlight",
                              "backdrop"),
  .without    = TESSERA_LEVEL_MATCHES,
};

const TesseraFilter tessera_count = {
  .name       = "count",
  .label      = N_ ("Count _Color (Area)..."),
  .title      = N_ ("Count Color"),
  .blurb      = N_ ("Measure the area and the percentage of a color, a stain or a threshold"),
  .group      = TESSERA_GROUP_MEASURE,
  .schema     = { params, sizeof (Settings), sections },
  .plan       = plan,
  .run        = run,
  .returns    = { returns, sizeof (Returns) },
  .tables     = tables,
  .summarize  = summarize,
  .example    = "--color '#ff00ff' --tolerance 4 --csv areas.csv scans/",
  .own_colors = "color-space=image",
  .presets    = presets,
  .live       = &live,
  .trial      = TESSERA_TRIAL_WITHOUT_REGIONS,
  /* This uses a work-group's reduction. */
  .self_test = "color=#404040 tolerance=40",
};
