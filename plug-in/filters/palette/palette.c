/* plug-in-tessera-palette: several colours in one pass, or the commonest. */
#include <math.h>

#include "files/region-file.h"
#include "filters/palette/classes.h"
#include "job/areas.h"
#include "match/census.h"

/* Matching one strip takes at most about this long on one core. */
#define SECONDS_A_STRIP 0.2
#define MOST_ROWS 1e6

typedef struct
{
  TesseraAreaSettings base;
  gchar              *colors, *palette;
  gint                top;
} Settings;

typedef struct
{
  GArray *colors, *counts;
  gdouble other, total, distinct;
  GArray *names;
} Returns;

static const TesseraChoice matches[] = { TESSERA_DISTANCE_CHOICES, { NULL } };

#define FOR_CLASSES "colors!= or palette!="
#define FOR_CENSUS "colors= and palette="

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "colors", TESSERA_PARAM_STRING, offsetof (Settings, colors), "",
    N_ ("Color l_ist"), N_ ("The colors to count, separated by spaces. Each is a CSS color or name=color. If the list is empty, the most common colors are counted."),
    .hint = N_ ("such as forest=#68aa63 white") },
  { "palette", TESSERA_PARAM_PALETTE, offsetof (Settings, palette), "",
    N_ ("Palette"), N_ ("The name of a GIMP palette, or a .gpl file. Its colors are counted too, after those in the list.") },
  TESSERA_COLOR_SPACE_PARAM (TESSERA_AREA_MATCH, FOR_CLASSES),
  { "match", TESSERA_PARAM_CHOICE, offsetof (Settings, base.match.match), "channel",
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = matches, .when = FOR_CLASSES },
  { "tolerance", TESSERA_PARAM_DOUBLE, offsetof (Settings, base.match.tolerance), "0",
    N_ ("Tol_erance"), N_ ("The maximum difference between a pixel and its nearest color. With -1, there is no limit."),
    -1, 1000, .when = FOR_CLASSES, .slider = 100, .decimals = 1 },
  { "top", TESSERA_PARAM_INT, offsetof (Settings, top), "16",
    N_ ("_Number of colors"), N_ ("How many colors to list when none are given"), 1, MOST_CLASSES,
    .when = FOR_CENSUS, .slider = 64 },
  TESSERA_MIN_OPACITY_PARAM (TESSERA_AREA_MATCH),
  TESSERA_PIXELS_PER_CM_PARAM (TESSERA_AREA_SCALE),
  TESSERA_CSV_PARAM,
  TESSERA_PIXEL_SIZE_PARAMS (TESSERA_AREA_SCALE, "pixels-per-cm"),
  TESSERA_WITHIN_PARAM (offsetof (TesseraAreaSettings, within), "top"),
  TESSERA_BACKDROP_PARAM (offsetof (TesseraAreaSettings, backdrop)),
  TESSERA_CSV_STYLE_PARAM,
  TESSERA_REGION_PARAMS (TESSERA_AREA_REGIONS),
  { NULL },
};

static const TesseraSection sections[] = {
  { TESSERA_SECTION_WHERE, TESSERA_LIST ("region", "within") },
  { TESSERA_SECTION_WHAT, TESSERA_LIST ("colors") },
  { TESSERA_SECTION_MEASURE, TESSERA_LIST ("pixel-size", "pixels-per-cm") },
  { TESSERA_SECTION_RESULTS, TESSERA_LIST ("csv") },
  { NULL },
};

static const TesseraParam returns[] = {
  { "colors", TESSERA_PARAM_STRINGS, offsetof (Returns, colors),
    .blurb = N_ ("Each class's color, in hex") },
  { "counts", TESSERA_PARAM_DOUBLES, offsetof (Returns, counts), .blurb = N_ ("The number of pixels in each class") },
  { "other", TESSERA_PARAM_DOUBLE, offsetof (Returns, other), .blurb = N_ ("The number of pixels that are in no class") },
  { "total", TESSERA_PARAM_DOUBLE, offsetof (Returns, total), .blurb = N_ ("Pixels examined") },
  { "distinct", TESSERA_PARAM_DOUBLE, offsetof (Returns, distinct),
    .blurb = N_ ("The number of different colors in the picture if no colors were given, and otherwise 0") },
  { "names", TESSERA_PARAM_STRINGS, offsetof (Returns, names),
    .blurb = N_ ("Each class's name, which may be empty") },
  { NULL },
};
/* clang-format on */

static const TesseraTable tables[] = {
  { TESSERA_AREA_TABLE,
    .shown = TESSERA_LIST ("region", "color", "name", "count", "area", "percent"), .bar = "count" },
  { NULL },
};

/* The record lists the colours themselves, since a palette can be edited. */
static void
plan_classes (TesseraJob *job, const TesseraClasses *classes)
{
  g_autofree gchar *list   = tessera_classes_to_list (classes);
  g_autofree gchar *quoted = g_shell_quote (list);

  for (guint k = 0; k < classes->names->len; k++)
    {
      g_autofree gchar *color = tessera_color_to_text (tessera_classes_get_color (classes, k));

      tessera_job_add_key (job, color);
    }
  tessera_job_add_key (job, TESSERA_OTHER);
  job->plan.resolved = g_strconcat ("palette= colors=", quoted, NULL);
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  TesseraClasses *classes;
  guint           n;

  if (settings->base.match.tolerance < 0 && settings->base.match.tolerance != -1)
    return tessera_refuse (error, _ ("The tolerance must be 0 or more, or -1 for unlimited."));
  job->plan.data = classes
      = tessera_classes_new (settings->colors, settings->palette, job->resources, error);
  job->plan.free_data = (GDestroyNotify) tessera_classes_free;
  if (! classes)
    return FALSE;
  n = classes->colors->len;
  if (n > 0)
    plan_classes (job, classes);
  job->plan.reading
      = (TesseraReading){ .colors = n > 0, .labels = n == 0 && ! *settings->base.within };
  job->plan.work = n ? tessera_classifier_work (&job->source, settings->base.match.match, n)
                     : tessera_classifier_work (&job->source, MATCH_CENSUS, settings->top)
                           + tessera_job_pixels (job) * 8e-9;
  return tessera_areas_plan (job, error)
         && tessera_job_plan_region_file (job, settings->base.regions.file, error);
}

/* With thousands of classes, one row is all that an item has time for. */
static void
sort_strip (TesseraStrip *strip, gpointer args)
{
  tessera_device_cut_spans (
      strip->device, &strip->launch,
      MAX (TESSERA_LONGEST_LOOP / (32 * MAX (((MatchArgs *) args)->classes, 1)), 1));
  tessera_device_launch (strip->device, &strip->launch);
}

static gboolean
has_several_regions (const TesseraJob *job)
{
  return tessera_regions_count_rows (&job->regions.all) > 1;
}

/* Returns for each region the pixels of each of the `wanted`, which holds Class, and then those of
 * none.
 */
static const guint64 *
sort_pixels (TesseraJob          *job,
             const TesseraSource *source,
             gint                 match,
             const GArray        *wanted,
             GError             **error)
{
  const TesseraRegions *regions = &job->regions.all;
  TesseraClassifier     classifier;
  RegionArgs            by_regions;
  TesseraBuffer        *counts
      = tessera_buffer_new_from (source->device, NULL, sizeof (guint64) * (wanted->len + 1));
  TesseraPass pass = { &tessera_kernel_palette_sort,
                       &classifier.args,
                       { [BUFFER_C] = counts },
                       .compute = sort_strip,
                       &classifier.args };
  gdouble     rows = (wanted->len + 1.0) * tessera_regions_count_rows (regions);

  if (rows > MOST_ROWS)
    {
      tessera_fail (error, _ ("These colors and regions make %.0f rows, and the limit is %.0f."),
                    rows, MOST_ROWS);
      return NULL;
    }
  pass.most_pixels = tessera_job_pixels (job) * SECONDS_A_STRIP * source->device->units
                     / tessera_classifier_work (source, match, wanted->len);
  tessera_classifier_init (&classifier, source, &((const Settings *) job->settings)->base.match,
                           match, wanted);
  tessera_classifier_bind (&classifier, pass.buffers);
  by_regions.match                = classifier.args;
  classifier.args.dims_unexamined = job->preview.shrink && job->plan.dims_unexamined;
  if ((job->result.pixels || ! has_several_regions (job))
      && ! tessera_source_draw (source, &job->result, &pass, 1, error))
    return NULL;
  if (! has_several_regions (job))
    return tessera_buffer_fetch (counts);
  counts      = tessera_regions_bind (regions, source->device, wanted->len + 1, &by_regions, &pass);
  pass.kernel = &tessera_kernel_palette_regions;
  return tessera_source_read (source, &pass, 1, error) ? tessera_buffer_fetch (counts) : NULL;
}

/* `counts` has those of each class, and then that of none. */
static void
add_rows (TesseraJob *job, const TesseraRuler *ruler, const gchar *region, const gdouble *counts)
{
  const Returns *found  = job->results.returns;
  GStrv          colors = (GStrv) found->colors->data, names = (GStrv) found->names->data;
  guint          n     = found->colors->len;
  gdouble        total = counts[n];
  gboolean       named = FALSE;

  for (guint k = 0; k < n; k++)
    {
      total += counts[k];
      named |= *names[k] != '\0';
    }
  for (guint k = 0; k <= n; k++)
    tessera_areas_add (job, ruler,
                       &(TesseraAreaRow){ k < n ? colors[k] : TESSERA_OTHER, counts[k], total,
                                          .name  = k < n   ? names[k]
                                                   : named ? TESSERA_OTHER
                                                           : "",
                                          .level = NAN, .region = region });
}

/* `sorted` is as from sort_pixels (), of `n_sorted` colours.  `class_of` is NULL if each is a
 * class. */
static void
report (TesseraJob         *job,
        const TesseraRuler *ruler,
        const guint64      *sorted,
        guint               n_sorted,
        const guint        *class_of)
{
  Returns *found = job->results.returns;
  guint    n     = found->colors->len;

  g_array_set_size (found->counts, n);
  for (guint region = 0; region < tessera_regions_count_rows (&job->regions.all); region++)
    {
      g_autofree gdouble *counts = g_new0 (gdouble, n + 1);

      for (guint i = 0; i <= n_sorted; i++)
        counts[i == n_sorted ? n : class_of ? class_of[i] : i] += (gdouble) *sorted++;
      add_rows (job, ruler, tessera_regions_get_name (&job->regions.all, region), counts);
      for (guint k = 0; k <= n; k++)
        {
          *(k < n ? &g_array_index (found->counts, gdouble, k) : &found->other) += counts[k];
          found->total += counts[k];
        }
    }
  job->results.title = g_strdup_printf (_ ("Palette: %.0f of %.0f pixels in %u classes"),
                                        found->total - found->other, found->total, n);
}

/* A label that no colour can stand for is given as the class's name. */
static gchar *
name_label (const TesseraJob *job, guint64 color)
{
  guint16 rgb[] = { (guint16) (color >> 32), (guint16) (color >> 16), (guint16) color };

  return job->source.encoding.numbers < TESSERA_NUMBERS_PACKED_WHOLE
             ? g_strdup ("")
             : tessera_number_to_text (tessera_label_unpack (job->source.encoding.numbers, rgb));
}

static gboolean
run_census (TesseraJob *job, const TesseraRuler *ruler, const TesseraSource *source, GError **error)
{
  const Settings     *settings = job->settings;
  Returns            *found    = job->results.returns;
  gint                depth    = tessera_source_depth (&job->source);
  gint                bits     = MIN (depth, 16);
  g_autoptr (GArray)  wanted   = g_array_new (TRUE, TRUE, sizeof (Class));
  g_autofree guint64 *counts   = g_new0 (guint64, settings->top + 1);
  const guint64      *sorted   = counts;
  guint64             distinct, total;
  g_autoptr (GArray)  entries
      = tessera_census_take (source, &settings->base.match, settings->top,
                             job->result.pixels ? 0.5 : 1, &distinct, &total, error);

  if (! entries)
    return FALSE;
  for (guint k = 0; k < entries->len; k++)
    {
      const TesseraCensusEntry *entry = &g_array_index (entries, TesseraCensusEntry, k);
      Class                     exact = { 0 };
      TesseraColor              color = { { 0, 0, 0, 1 } };
      g_autofree gchar         *name  = NULL;
      g_autofree gchar         *label = name_label (job, entry->color);

      for (gint c = 0; c < 3; c++)
        {
          gint level = (gint) (entry->color >> ((2 - c) * bits)) & tessera_white (bits);

          color.rgba[c]   = (gdouble) level / tessera_white (bits);
          exact.levels[c] = depth == 32 ? level * FINE : level;
          exact.paint[c]  = tessera_to_sample (color.rgba[c], depth);
        }
      g_array_append_val (wanted, exact);
      name = tessera_color_to_text (&color);
      tessera_strings_add (found->colors, name);
      tessera_strings_add (found->names, label);
      total -= counts[k] = entry->count;
    }
  counts[entries->len] = total;
  found->distinct      = (gdouble) distinct;
  if ((job->result.pixels || has_several_regions (job))
      && ! (sorted = sort_pixels (job, source, MATCH_CENSUS, wanted, error)))
    return FALSE;
  report (job, ruler, has_several_regions (job) ? sorted : counts, entries->len, NULL);
  return TRUE;
}

/* All the colours of a class are painted in its first. */
static gboolean
run_classes (TesseraJob          *job,
             const TesseraRuler  *ruler,
             const TesseraSource *source,
             GError             **error)
{
  const TesseraMatch   *match    = &((const Settings *) job->settings)->base.match;
  const TesseraClasses *classes  = job->plan.data;
  const guint          *class_of = (const guint *) classes->class_of->data;
  Returns              *found    = job->results.returns;
  g_autoptr (GArray)    wanted   = g_array_new (TRUE, TRUE, sizeof (Class));
  const guint64        *counts;

  g_array_set_size (wanted, classes->colors->len);
  for (guint i = 0; i < wanted->len; i++)
    g_array_index (wanted, Class, i) = tessera_classifier_class (
        &job->source, match, &g_array_index (classes->colors, TesseraColor, i),
        tessera_classes_get_color (classes, class_of[i]));
  counts = sort_pixels (job, source, match->match, wanted, error);
  if (! counts)
    return FALSE;

  for (guint k = 0; k < classes->names->len; k++)
    {
      tessera_strings_add (found->colors, job->plan.keys->pdata[k]);
      tessera_strings_add (found->names, classes->names->pdata[k]);
    }
  report (job, ruler, counts, wanted->len, class_of);
  return TRUE;
}

static gboolean
run (TesseraJob *job, GError **error)
{
  g_auto (TesseraMatcher) within = { 0 };
  TesseraRuler            ruler;
  TesseraSource           source;

  if (! tessera_areas_begin (job, NULL, &ruler, &within, error))
    return FALSE;
  source = tessera_matcher_narrow (&within);
  return (job->plan.keys ? run_classes : run_census) (job, &ruler, &source, error);
}

static gchar *
summarize (const TesseraReturns *returned)
{
  const Returns *found = returned;

  if (found->distinct > 0)
    return g_strdup_printf (_ ("Pixels examined: %.0f; different colors: %.0f"), found->total,
                            found->distinct);
  return g_strdup_printf (_ ("Pixels examined: %.0f"), found->total);
}

const TesseraFilter tessera_palette = {
  .name  = "palette",
  .label = N_ ("Count _Palette..."),
  .title = N_ ("Count Palette"),
  .blurb
  = N_ ("Measure the areas of several colors or classes at once, or list the commonest colors"),
  .group      = TESSERA_GROUP_MEASURE,
  .schema     = { params, sizeof (Settings), sections },
  .plan       = plan,
  .run        = run,
  .returns    = { returns, sizeof (Returns) },
  .tables     = tables,
  .summarize  = summarize,
  .own_colors = "color-space=image or " FOR_CENSUS,
  .trial      = TESSERA_TRIAL_WITHOUT_REGIONS,
};
