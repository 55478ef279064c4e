#include "match/matcher.h"

#include <math.h>

#include "match/levels.h"

#define MASK_SCRATCH 4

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

static void
init_colors (TesseraMatcher *self, const TesseraJob *job, const TesseraColor *paint)
{
  const TesseraMatch *settings = self->settings;
  MatchArgs          *args     = &self->matcher.args;
  g_autoptr (GArray)  classes  = g_array_new (FALSE, FALSE, sizeof (Class));
  Class               wanted   = tessera_classifier_class (job, settings, &settings->color, paint);
  Class               corner = tessera_classifier_class (job, settings, &settings->color_to, paint);

  g_array_append_val (classes, wanted);
  tessera_classifier_init (&self->matcher, job, settings, settings->match, classes);
  args->invert = settings->invert;
  if (settings->match == MATCH_CHANNEL)
    set_rgb_range (job, args, &wanted, &wanted, args->limit);
  else if (settings->match == MATCH_RGB_RANGE)
    set_rgb_range (job, args, &wanted, &corner, 0);
  else if (settings->match == MATCH_HSV_RANGE)
    set_hsv_range (job, settings, args);
}

TesseraMatcher *
tessera_matcher_new (TesseraJob         *job,
                     const TesseraMatch *settings,
                     const TesseraMatch *within,
                     const TesseraColor *paint,
                     GError            **error)
{
  g_autoptr (TesseraMatcher) self = g_new0 (TesseraMatcher, 1);

  self->settings = settings;
  self->level    = NAN;
  if (within && ! (self->within = tessera_matcher_new (job, within, NULL, paint, error)))
    return NULL;
  init_colors (self, job, paint);
  if (tessera_match_has_levels (settings) && ! tessera_levels_choose (self, job, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tessera_matcher_free (TesseraMatcher *self)
{
  if (! self)
    return;
  tessera_matcher_free (self->within);
  tessera_classifier_clear (&self->matcher);
  tessera_measure_clear (&self->measurer);
  tessera_histogram_clear (&self->histogram);
  g_free (self);
}

static gchar *
describe_levels (const TesseraMatcher *self)
{
  const gchar      *name     = tessera_measures[self->settings->measure].name;
  g_autofree gchar *from     = tessera_number_to_text (self->from),
                   *to       = tessera_number_to_text (self->to);
  g_autofree gchar *level    = tessera_number_to_text (self->level);
  gboolean          inverted = self->settings->invert;

  if (self->settings->match == MATCH_THRESHOLD)
    return isnan (self->level)
               ? g_strdup (name)
               : g_strjoin (" ", name, self->above != inverted ? ">" : "<=", level, NULL);
  return g_strconcat (inverted ? "not " : "", isfinite (self->from) ? from : "",
                      isfinite (self->from) ? " <= " : "", name, isfinite (self->to) ? " <= " : "",
                      isfinite (self->to) ? to : "", NULL);
}

gchar *
tessera_matcher_describe (const TesseraMatcher *self)
{
  g_autofree gchar *own
      = tessera_match_has_levels (self->settings) ? describe_levels (self) : g_strdup ("");
  g_autofree gchar *outer = self->within ? tessera_matcher_describe (self->within) : g_strdup ("");

  return *outer ? g_strchug (g_strconcat (own, " within ", outer, NULL)) : g_steal_pointer (&own);
}

TesseraSides
tessera_matcher_get_sides (const TesseraMatcher *self)
{
  const TesseraHistogram *all     = &self->histogram;
  TesseraGroups           groups  = tessera_histogram_part (all, self->bin);
  gint                    matched = self->above != self->settings->invert;

  return (TesseraSides){ all->origin + groups.means[! matched] * all->step,
                         all->origin + groups.means[matched] * all->step, groups.separation };
}

void
tessera_matcher_hand_over (TesseraMatcher *self, TesseraResults *results)
{
  results->histogram = self->histogram;
  results->from      = self->from;
  results->to        = self->to;
  self->histogram    = (TesseraHistogram){ 0 };
}

void
tessera_matcher_extend (const TesseraMatcher *self, TesseraPass *pass)
{
  for (; self; self = self->within)
    {
      pass->halo          = MAX (pass->halo, tessera_match_reach (self->settings));
      pass->scratch_bytes = 2 * sizeof (gfloat); /* which leaves room for their spare rows */
    }
}

static void
count_strip (const TesseraMatcher *self,
             TesseraStrip         *strip,
             gboolean              dims_unexamined,
             TesseraTotals        *totals)
{
  MatchArgs     args = self->matcher.args;
  TesseraLaunch launch
      = tessera_classifier_launch (&self->matcher, strip, &tessera_kernel_count_matches);

  args.dims_unexamined = dims_unexamined;
  launch.args          = &args;
  if (args.match == MATCH_LEVEL_RANGE)
    args.measure = tessera_measure_apply (&self->measurer, strip, &launch);
  tessera_strip_tally (strip, &launch, totals);
}

void
tessera_matcher_examine (const TesseraMatcher *self, TesseraStrip *strip)
{
  TesseraStrip masking = *strip;
  Domain      *domain  = &masking.launch.domain;
  gint         packet  = MAX (tessera_device_packet_length (strip->device, 8), ROW_MARGIN);
  View         view    = { 0, TESSERA_ROUND_UP (domain->width, packet) * strip->launch.depth / 8 };

  if (! self)
    return;
  domain->layout.out_channels = 1;
  domain->layout.mask         = MIN (domain->layout.mask, MASK_SELECTS);
  domain->views[BUFFER_OUT]   = view;
  masking.launch.buffers[BUFFER_OUT]
      = tessera_strip_scratch (strip, MASK_SCRATCH, (gsize) view.stride * domain->height);
  count_strip (self, &masking, FALSE, &(TesseraTotals){ 0 });

  strip->launch.buffers[BUFFER_MASK]      = masking.launch.buffers[BUFFER_OUT];
  strip->launch.domain.views[BUFFER_MASK] = view;
  strip->launch.domain.layout.mask        = MASK_SELECTS;
}

typedef struct
{
  const TesseraMatcher *criterion;
  gboolean              dims_unexamined;
  TesseraTotals         totals;
} Counter;

static gboolean
run_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Counter *self = data;

  tessera_matcher_examine (self->criterion->within, strip);
  count_strip (self->criterion, strip, self->dims_unexamined, &self->totals);
  return TRUE;
}

gboolean
tessera_matcher_run (TesseraMatcher       *self,
                     TesseraJob           *job,
                     const TesseraSurface *result,
                     gdouble               share,
                     GError              **error)
{
  Counter counter  = { self, job->previews && job->plan.dims_unexamined && result == job->result };
  TesseraPass pass = tessera_job_pass (job, result, run_strip, &counter);

  if (self->counted && ! result)
    return TRUE;
  tessera_matcher_extend (self, &pass);
  if (! tessera_job_run_pass (job, &pass, share, error))
    return FALSE;
  self->count = (gdouble) counter.totals.sums[0];
  self->total = (gdouble) counter.totals.sums[1];
  return TRUE;
}
