/* plug-in-tessera-palette: several colours in one pass, or the commonest. */
#include "filters/color/census.h"
#include "filters/color/matching.h"
#include "filters/color/measurement.h"

/* Matching one band takes at most about this long on one core. */
#define SECONDS_A_BAND 0.2

typedef struct
{
  TesseraMatchSettings base;
  gchar               *colors, *palette;
  gint                 top;
} Settings;

enum
{
  RETURN_COLORS,
  RETURN_COUNTS,
  RETURN_OTHER,
  RETURN_TOTAL,
  RETURN_DISTINCT
};

static const TesseraChoice matches[] = { TESSERA_DISTANCE_CHOICES, { NULL } };

/* clang-format off */
static const TesseraParam params[] = {
  TESSERA_COMMON_PARAMS ("new-layer"),
  { "colors", TESSERA_PARAM_STRING, offsetof (Settings, colors), "",
    N_ ("Color l_ist"), N_ ("CSS colors, separated by spaces; with none, the commonest are counted") },
  { "palette", TESSERA_PARAM_STRING, offsetof (Settings, palette), "",
    N_ ("Palette"), N_ ("The name of a GIMP palette, whose colors follow those") },
  TESSERA_COLOR_SPACE_PARAM,
  { "match", TESSERA_PARAM_CHOICE, offsetof (Settings, base.match), "channel",
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = matches },
  { "tolerance", TESSERA_PARAM_DOUBLE, offsetof (Settings, base.tolerance), "0",
    N_ ("Tol_erance"), N_ ("The greatest difference from the nearest color; -1 is unlimited"),
    -1, 1000, .slider = 100, .decimals = 1 },
  { "top", TESSERA_PARAM_INT, offsetof (Settings, top), "16",
    N_ ("Commo_nest"), N_ ("How many colors to list when none are given"), 1, MOST_CLASSES,
    .slider = 64 },
  TESSERA_MEASURING_PARAMS,
  TESSERA_CSV_PARAM,
  { NULL },
};

static const TesseraParam returns[] = {
  [RETURN_COLORS]   = { "colors", TESSERA_PARAM_STRINGS, .blurb = N_ ("Each class's color, in hex") },
  [RETURN_COUNTS]   = { "counts", TESSERA_PARAM_DOUBLES, .blurb = N_ ("Pixels in each class") },
  [RETURN_OTHER]    = { "other", TESSERA_PARAM_DOUBLE, .blurb = N_ ("Pixels in no class") },
  [RETURN_TOTAL]    = { "total", TESSERA_PARAM_DOUBLE, .blurb = N_ ("Pixels examined") },
  [RETURN_DISTINCT] = { "distinct", TESSERA_PARAM_DOUBLE,
                        .blurb = N_ ("How many different colors a census found; otherwise 0") },
  { NULL },
};
/* clang-format on */

static gboolean
parse_colors (const gchar *text, const TesseraResources *resources, GArray *colors, GError **error)
{
  /* Separators inside brackets belong to a colour: rgb(1, 2, 3). */
  g_auto (GStrv) words = g_regex_split_simple ("[\\s,]+(?![^(]*\\))", text, 0, 0);

  for (gint i = 0; words[i]; i++)
    {
      TesseraColor color;

      if (! *words[i])
        continue;
      if (! tessera_color_parse (words[i], resources, &color))
        return tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("'%s' is not an opaque CSS color."),
                             words[i]);
      g_array_append_val (colors, color);
    }
  return TRUE;
}

static gboolean
plan (TesseraJob *job, GError **error)
{
  const Settings *settings = job->settings;
  GArray         *colors   = g_array_new (FALSE, FALSE, sizeof (TesseraColor));

  job->plan.colors = colors;
  if (settings->base.tolerance < 0 && settings->base.tolerance != -1)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("The tolerance must be 0 or more, or -1 for unlimited."));
  if (! parse_colors (settings->colors, job->resources, colors, error))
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

  job->plan.transparent = job->plan.counts = TRUE;
  job->plan.csv                            = settings->base.csv;
  job->plan.work = colors->len ? tessera_match_work (job, settings->base.match, colors->len)
                               : tessera_match_work (job, MATCH_CENSUS, settings->top)
                                     + tessera_job_pixels (job) * 8e-9;
  return TRUE;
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

/* Fills job->results.doubles with a count for each class, and then "other". */
static gboolean
sort_pixels (TesseraJob *job, gint match, const GArray *classes, GError **error)
{
  g_auto (TesseraMatcher)   matcher = { 0 };
  g_autoptr (TesseraBuffer) counts
      = tessera_buffer_new (job->device, sizeof (guint64) * (classes->len + 1));
  Sorter      sorter = { &matcher, counts };
  TesseraPass pass   = tessera_job_pass (job, job->result, sort_band, &sorter);

  pass.most_pixels = tessera_job_pixels (job) * SECONDS_A_BAND * job->device->units
                     / tessera_match_work (job, match, classes->len);
  tessera_matcher_init (&matcher, job, match, classes);
  tessera_buffer_upload (counts, counts->size);
  if (! tessera_job_run_pass (job, &pass, 1, error))
    return FALSE;

  tessera_buffer_download (counts, counts->size);
  for (guint k = 0; k <= classes->len; k++)
    {
      gdouble count = (gdouble) ((guint64 *) counts->host)[k];

      g_array_append_val (job->results.doubles, count);
    }
  return tessera_device_check (job->device, error);
}

/* Turns a count for each name, and then "other", into the job's results. */
static void
report (TesseraJob *job, GPtrArray *names, gboolean census)
{
  GArray  *counts  = job->results.doubles;
  gdouble *numbers = job->results.numbers;

  numbers[RETURN_OTHER] = g_array_index (counts, gdouble, names->len);
  for (guint k = 0; k <= names->len; k++)
    numbers[RETURN_TOTAL] += g_array_index (counts, gdouble, k);
  for (guint k = 0; k <= names->len; k++)
    tessera_measurement_add_row (job, k < names->len ? names->pdata[k] : "other",
                                 g_array_index (counts, gdouble, k), numbers[RETURN_TOTAL], census);

  g_array_set_size (counts, names->len);
  job->results.title = g_strdup_printf (_ ("Palette: %.0f of %.0f pixels in %u classes"),
                                        numbers[RETURN_TOTAL] - numbers[RETURN_OTHER],
                                        numbers[RETURN_TOTAL], names->len);
  g_ptr_array_add (names, NULL);
  job->results.strings = g_strdupv ((GStrv) names->pdata);
}

static gboolean
run_census (TesseraJob *job, GArray *classes, GPtrArray *names, GError **error)
{
  const Settings    *settings = job->settings;
  gint               depth    = tessera_job_depth (job);
  gint               bits     = MIN (depth, 16);
  guint64            distinct, total;
  g_autoptr (GArray) entries
      = tessera_census_take (job, settings->top, job->result ? 0.5 : 1, &distinct, &total, error);
  gdouble other;

  if (! entries)
    return FALSE;
  for (guint k = 0; k < entries->len; k++)
    {
      const TesseraCensusEntry *entry = &g_array_index (entries, TesseraCensusEntry, k);
      Class                     found = { 0 };
      TesseraColor              color = { { 0, 0, 0, 1 } };
      gdouble                   count = (gdouble) entry->count;

      for (gint c = 0; c < 3; c++)
        {
          gint level = (gint) (entry->color >> ((2 - c) * bits)) & tessera_white (bits);

          color.rgba[c]   = (gdouble) level / tessera_white (bits);
          found.levels[c] = depth == 32 ? level * FINE : level;
          found.paint[c]  = tessera_to_sample (color.rgba[c], depth);
        }
      g_array_append_val (classes, found);
      g_ptr_array_add (names, tessera_color_to_text (&color));
      g_array_append_val (job->results.doubles, count);
      total -= entry->count;
    }
  other = (gdouble) total;
  g_array_append_val (job->results.doubles, other);
  job->results.numbers[RETURN_DISTINCT] = (gdouble) distinct;
  if (! job->result)
    return TRUE;
  g_array_set_size (job->results.doubles, 0);
  return sort_pixels (job, MATCH_CENSUS, classes, error);
}

static gboolean
run (TesseraJob *job, GError **error)
{
  const Settings       *settings = job->settings;
  const GArray         *colors   = job->plan.colors;
  g_autoptr (GArray)    classes  = g_array_new (FALSE, TRUE, sizeof (Class));
  g_autoptr (GPtrArray) names    = g_ptr_array_new_with_free_func (g_free);

  job->results.doubles = g_array_new (FALSE, FALSE, sizeof (gdouble));
  g_array_set_size (classes, colors->len);
  for (guint k = 0; k < colors->len; k++)
    {
      const TesseraColor *color = &g_array_index (colors, TesseraColor, k);

      g_array_index (classes, Class, k) = tessera_match_class (job, color, color);
      g_ptr_array_add (names, tessera_color_to_text (color));
    }
  if (colors->len ? ! sort_pixels (job, settings->base.match, classes, error)
                  : ! run_census (job, classes, names, error))
    return FALSE;
  report (job, names, colors->len == 0);
  return TRUE;
}

const TesseraFilter tessera_palette = {
  .name    = "palette",
  .label   = N_ ("Count _Palette..."),
  .title   = N_ ("Count Palette"),
  .blurb   = N_ ("Count several colors at once, or list the commonest"),
  .schema  = { params, sizeof (Settings) },
  .returns = returns,
  .columns = tessera_measurement_columns,
  .plan    = plan,
  .run     = run,
};
