#include "filters/color/match.h"

#include <math.h>

#include "filters/color/matcher.h"

const TesseraChoice tessera_color_spaces[] = {
  { "image", N_ ("The image's own values") },
  { "srgb", N_ ("sRGB, converted like paint") },
  { NULL },
};

const TesseraChoice tessera_matches[] = {
  TESSERA_DISTANCE_CHOICES,
  [MATCH_RGB_RANGE] = { "rgb-range", N_ ("Range of RGB") },
  [MATCH_HSV_RANGE] = { "hsv-range", N_ ("Range of hue, saturation and value") },
  { NULL },
};

static const TesseraParam params[] = { TESSERA_MATCH_PARAMS (0), { NULL } };

const TesseraSchema tessera_match_schema = { params, sizeof (TesseraMatch) };

gboolean
tessera_match_check (const TesseraMatch *settings, GError **error)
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
  return TRUE;
}

gdouble
tessera_match_work (const TesseraJob *job, const TesseraMatch *settings)
{
  /* The other ways take less time than moving the pixels to a GPU would. */
  return settings->match == MATCH_CIEDE2000 ? tessera_matcher_work (job, settings->match, 1) : 0;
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
set_hsv_range (const TesseraJob *job, const TesseraMatch *settings, MatchArgs *args)
{
  gdouble white = tessera_white (MIN (tessera_job_depth (job), 16));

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

gboolean
tessera_match_run (TesseraJob *job, TesseraMatchPass *request, gdouble share, GError **error)
{
  const TesseraMatch     *settings = request->settings;
  g_autoptr (GArray)      classes  = g_array_new (FALSE, FALSE, sizeof (Class));
  g_auto (TesseraMatcher) matcher  = { 0 };
  Counter                 counter  = { .matcher = &matcher };
  Class       wanted = tessera_matcher_class (job, settings, &settings->color, &request->paint);
  Class       corner = tessera_matcher_class (job, settings, &settings->color_to, &request->paint);
  TesseraPass pass   = tessera_job_pass (job, request->result, count_band, &counter);

  g_array_append_val (classes, wanted);
  tessera_matcher_init (&matcher, job, settings, settings->match, classes);
  if (settings->match == MATCH_CHANNEL)
    set_rgb_range (job, &matcher.args, &wanted, &wanted, matcher.args.limit);
  else if (settings->match == MATCH_RGB_RANGE)
    set_rgb_range (job, &matcher.args, &wanted, &corner, 0);
  else if (settings->match == MATCH_HSV_RANGE)
    set_hsv_range (job, settings, &matcher.args);

  if (request->within)
    pass.surfaces[BUFFER_MASK] = request->within;
  if (! tessera_job_run_pass (job, &pass, share, error))
    return FALSE;
  request->count = (gdouble) counter.totals.sums[0];
  request->total = (gdouble) counter.totals.sums[1];
  return TRUE;
}
