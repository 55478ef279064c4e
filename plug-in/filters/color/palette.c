/* plug-in-tessera-palette: several colours in one pass, or the commonest. */
#include "filters/color/census.h"
#include "filters/color/matcher.h"
#include "filters/color/measurement.h"

/* Matching one band takes at most about this long on one core. */
#define SECONDS_A_BAND 0.2

typedef struct
{
  TesseraMeasuring base;
  gchar           *colors, *palette;
  gint             top;
} Settings;

typedef struct
{
  GArray *colors, *counts;
  gdouble other, total, distinct;
} Returns;

static const TesseraChoice matches[] = { TESSERA_DISTANCE_CHOICES, { NULL } };

#define FOR_CLASSES "colors!= or palette!="
#define FOR_CENSUS "colors= and palette="

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "colors", TESSERA_PARAM_STRING, offsetof (Settings, colors), "",
    N_ ("Color l_ist"), N_ ("CSS colors, separated by spaces; with none, the commonest are counted") },
  { "palette", TESSERA_PARAM_PALETTE, offsetof (Settings, palette), "",
    N_ ("Palette"), N_ ("The name of a GIMP palette, whose colors follow those") },
  TESSERA_COLOR_SPACE_PARAM (TESSERA_MEASURING_MATCH, FOR_CLASSES),
  { "match", TESSERA_PARAM_CHOICE, offsetof (Settings, base.match.match), "channel",
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = matches, .when = FOR_CLASSES },
  { "tolerance", TESSERA_PARAM_DOUBLE, offsetof (Settings, base.match.tolerance), "0",
    N_ ("Tol_erance"), N_ ("The greatest difference from the nearest color; -1 is unlimited"),
    -1, 1000, .when = FOR_CLASSES, .slider = 100, .decimals = 1 },
  { "top", TESSERA_PARAM_INT, offsetof (Settings, top), "16",
    N_ ("Commo_nest"), N_ ("How many colors to list when none are given"), 1, MOST_CLASSES,
    .when = FOR_CENSUS, .slider = 64 },
  TESSERA_MIN_OPACITY_PARAM (TESSERA_MEASURING_MATCH),
  TESSERA_PIXELS_PER_CM_PARAM (TESSERA_MEASURING_SCALE),
  TESSERA_CSV_PARAM,
  TESSERA_PIXEL_SIZE_PARAMS (TESSERA_MEASURING_SCALE),
  { NULL },
};

static const TesseraParam returns[] = {
  { "colors", TESSERA_PARAM_STRINGS, offsetof (Returns, colors),
    .blurb = N_ ("Each class's color, in hex") },
  { "counts", TESSERA_PARAM_DOUBLES, offsetof (Returns, counts), .blurb = N_ ("Pixels in each class") },
  { "other", TESSERA_PARAM_DOUBLE, offsetof (Returns, other), .blurb = N_ ("Pixels in no class") },
  { "total", TESSERA_PARAM_DOUBLE, offsetof (Returns, total), .blurb = N_ ("Pixels examined") },
  { "distinct", TESSERA_PARAM_DOUBLE, offsetof (Returns, distinct),
    .blurb = N_ ("How many different colors a census found; otherwise 0") },
  { NULL },
};
/* clang-format on */

static const TesseraTable tables[] = {
  { TESSERA_MEASUREMENT_TABLE, .shown = TESSERA_LIST ("color", "count", "area", "unit", "percent"),
    .bar = "count" },
  { NULL },
};

static gboolean
parse_colors (const gchar *text, GArray *colors, GError **error)
{
  /* Separators inside brackets belong to a colour: rgb(1, 2, 3). */
  g_auto (GStrv) words = g_regex_split_simple ("[\\s,]+(?![^(]*\\))", text, 0, 0);

  for (gint i = 0; words[i]; i++)
    {
      TesseraColor color;

      if (! *words[i])
        continue;
      if (! tessera_color_parse (words[i], &color))
        return tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("'%s' is not an opaque CSS color."),
                             words[i]);
      g_array_append_val (colors, color);
    }
  return TRUE;
}

/* The record lists the colours themselves, since a palette of GIMP's can be edited. */
static void
plan_classes (TesseraJob *job, const GArray *colors)
{
  GString *options = g_string_new ("palette= colors='");

  for (guint k = 0; k < colors->len; k++)
    {
      g_autofree gchar *name = tessera_color_to_text (&g_array_index (colors, TesseraColor, k));

      tessera_job_add_key (job, name);
      g_string_append_printf (options, "%s%c", name, k + 1 < colors->len ? ' ' : '\'');
    }
  tessera_job_add_key (job, TESSERA_OTHER);
  job->plan.resolved = g_string_free (options, FALSE);
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  GArray         *colors   = g_array_new (FALSE, FALSE, sizeof (TesseraColor));

  job->plan.data      = colors;
  job->plan.free_data = (GDestroyNotify) g_array_unref;
  if (settings->base.match.tolerance < 0 && settings->base.match.tolerance != -1)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("The tolerance must be 0 or more, or -1 for unlimited."));
  if (! parse_colors (settings->colors, colors, error))
    return FALSE;
  if (*settings->palette
      && ! (job->resources && job->resources->append_palette (settings->palette, colors)))
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("There is no palette named '%s'."),
                         settings->palette);
  if (*settings->palette && colors->len == 0)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("The palette '%s' has no colors."),
                         settings->palette);
  if (colors->len > MOST_CLASSES)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("There are %u colors, and at most %d can be counted at once."),
                         colors->len, MOST_CLASSES);

  if (colors->len > 0)
    plan_classes (job, colors);
  job->plan.work = colors->len ? tessera_matcher_work (job, settings->base.match.match, colors->len)
                               : tessera_matcher_work (job, MATCH_CENSUS, settings->top)
                                     + tessera_job_pixels (job) * 8e-9;
  return tessera_measurement_plan (job, error);
}

typedef struct
{
  TesseraMatcher *matcher;
  TesseraBuffer  *counts;
} Sorter;

static gboolean
sort_band (TesseraBand *band, gpointer data, GError **error)
{
  Sorter       *self   = data;
  TesseraLaunch launch = tessera_matcher_launch (self->matcher, band, &tessera_kernel_palette_sort);

  launch.buffers[BUFFER_C] = self->counts;
  tessera_device_launch_spans (band->device, &launch);
  return TRUE;
}

/* Finds the returned `counts` and `other`. */
static gboolean
sort_pixels (TesseraJob *job, gint match, const GArray *classes, GError **error)
{
  const Settings           *settings = job->settings;
  Returns                  *found    = job->results.returns;
  g_auto (TesseraMatcher)   matcher  = { 0 };
  g_autoptr (TesseraBuffer) counts
      = tessera_buffer_new (job->device, sizeof (guint64) * (classes->len + 1));
  Sorter      sorter = { &matcher, counts };
  TesseraPass pass   = tessera_job_pass (job, job->result, sort_band, &sorter);

  pass.most_pixels = tessera_job_pixels (job) * SECONDS_A_BAND * job->device->units
                     / tessera_matcher_work (job, match, classes->len);
  tessera_matcher_init (&matcher, job, &settings->base.match, match, classes);
  tessera_buffer_upload (counts, counts->size);
  if (! tessera_job_run_pass (job, &pass, 1, error))
    return FALSE;

  tessera_buffer_download (counts, counts->size);
  g_array_set_size (found->counts, classes->len);
  for (guint k = 0; k < classes->len; k++)
    g_array_index (found->counts, gdouble, k) = (gdouble) ((guint64 *) counts->host)[k];
  found->other = (gdouble) ((guint64 *) counts->host)[classes->len];
  return tessera_device_check (job->device, error);
}

static void
report (TesseraJob *job)
{
  Returns       *found  = job->results.returns;
  const gdouble *counts = (const gdouble *) found->counts->data;
  guint          n      = found->colors->len;
  TesseraRuler   ruler  = tessera_measurement_get_ruler (job);

  found->total = found->other;
  for (guint k = 0; k < n; k++)
    found->total += counts[k];
  for (guint k = 0; k < n; k++)
    tessera_measurement_add (job, &ruler,
                             &(TesseraMeasurement){ g_array_index (found->colors, gchar *, k),
                                                    counts[k], found->total });
  tessera_measurement_add (job, &ruler,
                           &(TesseraMeasurement){ TESSERA_OTHER, found->other, found->total });
  job->results.title = g_strdup_printf (_ ("Palette: %.0f of %.0f pixels in %u classes"),
                                        found->total - found->other, found->total, n);
}

static gboolean
run_census (TesseraJob *job, GArray *classes, GError **error)
{
  const Settings    *settings = job->settings;
  Returns           *found    = job->results.returns;
  gint               depth    = tessera_job_depth (job);
  gint               bits     = MIN (depth, 16);
  guint64            distinct, total;
  g_autoptr (GArray) entries = tessera_census_take (
      job, &settings->base.match, settings->top, job->result ? 0.5 : 1, &distinct, &total, error);

  if (! entries)
    return FALSE;
  for (guint k = 0; k < entries->len; k++)
    {
      const TesseraCensusEntry *entry = &g_array_index (entries, TesseraCensusEntry, k);
      Class                     exact = { 0 };
      TesseraColor              color = { { 0, 0, 0, 1 } };
      gdouble                   count = (gdouble) entry->count;
      g_autofree gchar         *name  = NULL;

      for (gint c = 0; c < 3; c++)
        {
          gint level = (gint) (entry->color >> ((2 - c) * bits)) & tessera_white (bits);

          color.rgba[c]   = (gdouble) level / tessera_white (bits);
          exact.levels[c] = depth == 32 ? level * FINE : level;
          exact.paint[c]  = tessera_to_sample (color.rgba[c], depth);
        }
      g_array_append_val (classes, exact);
      name = tessera_color_to_text (&color);
      tessera_strings_add (found->colors, name);
      g_array_append_val (found->counts, count);
      total -= entry->count;
    }
  found->other    = (gdouble) total;
  found->distinct = (gdouble) distinct;
  return ! job->result || sort_pixels (job, MATCH_CENSUS, classes, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const TesseraMatch *match   = &((const Settings *) job->settings)->base.match;
  const GArray       *colors  = job->plan.data;
  Returns            *found   = job->results.returns;
  g_autoptr (GArray)  classes = g_array_new (FALSE, TRUE, sizeof (Class));

  g_array_set_size (classes, colors->len);
  for (guint k = 0; k < colors->len; k++)
    {
      const TesseraColor *color = &g_array_index (colors, TesseraColor, k);

      g_array_index (classes, Class, k) = tessera_matcher_class (job, match, color, color);
      tessera_strings_add (found->colors, job->plan.keys->pdata[k]);
    }
  if (colors->len ? ! sort_pixels (job, match->match, classes, error)
                  : ! run_census (job, classes, error))
    return FALSE;
  report (job);
  return TRUE;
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
  .name       = "palette",
  .label      = N_ ("Count _Palette..."),
  .title      = N_ ("Count Palette"),
  .blurb      = N_ ("Count several colors at once, or list the commonest"),
  .schema     = { params, sizeof (Settings) },
  .plan       = plan,
  .run        = run,
  .returns    = { returns, sizeof (Returns) },
  .tables     = tables,
  .summarize  = summarize,
  .own_colors = "color-space=image or " FOR_CENSUS,
};
