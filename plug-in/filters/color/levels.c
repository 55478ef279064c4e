#include "filters/color/levels.h"

#include <math.h>

#include "filters/color/threshold.h"

static gdouble
mean_of (const TesseraHistogram *histogram)
{
  gdouble sum = 0, all = (gdouble) tessera_histogram_sum (histogram, 0, histogram->bins);

  for (gint i = 0; i < histogram->bins; i++)
    sum += (gdouble) histogram->counts[i] * i;
  return all > 0 ? sum / all * histogram->step : 0;
}

/* What flattening leaves should be objects, and so be less on the border than elsewhere. */
static gdouble
rate_flattening (const TesseraSurvey *survey, gboolean dark_objects)
{
  return (mean_of (&survey->all) - mean_of (&survey->border)) * (dark_objects ? -1 : 1);
}

/* An uneven picture's own histogram does not tell whether its objects are light or dark, so both
 * kinds of flattening are tried.
 */
static gboolean
survey_better_flattening (TesseraCriterion *self,
                          TesseraJob       *job,
                          TesseraSurvey    *survey,
                          GError          **error)
{
  g_auto (TesseraSurvey) other = { 0 };
  TesseraMeasurer        light;

  if (! tessera_survey_take (survey, self, job, TRUE, error))
    return FALSE;
  light                       = self->measurer;
  self->measurer.dark_objects = TRUE;
  if (! tessera_survey_take (&other, self, job, TRUE, error))
    return FALSE;
  if (rate_flattening (&other, TRUE) > rate_flattening (survey, FALSE))
    {
      TesseraSurvey dark = other;

      other   = *survey;
      *survey = dark;
    }
  else
    self->measurer = light;
  return TRUE;
}

/* The border tells objects from their ground only if it is mostly one of the two. */
static void
tell_if_side_is_doubtful (const TesseraCriterion *self,
                          TesseraJob             *job,
                          const TesseraHistogram *border,
                          gint                    bin)
{
  guint64 all   = tessera_histogram_sum (border, 0, border->bins),
          below = tessera_histogram_sum (border, 0, bin + 1);

  if (self->settings->side == TESSERA_SIDE_AUTO
      && 5 * (self->above ? all - below : below) > 2 * all)
    tessera_notices_add (
        &job->notices,
        _ ("What was taken for the objects has much of the border, and may be their ground. If so, choose the side yourself."));
}

static void
choose_threshold (TesseraCriterion *self, TesseraJob *job, const TesseraSurvey *survey)
{
  const TesseraMatch     *settings = self->settings;
  const TesseraHistogram *all = &survey->all, *border = &survey->border;
  MatchArgs              *args = &self->matcher.args;
  gint                    first, last, bin;
  gboolean                any = tessera_histogram_find_span (all, &first, &last);

  bin = first < last ? tessera_threshold_find (all, settings->threshold) : last;
  if (any && first == last)
    tessera_notices_add (
        &job->notices,
        _ ("The examined pixels all have one level, so there is nothing for a threshold to part."));
  if (settings->side != TESSERA_SIDE_AUTO || settings->flatten > 0)
    self->above = ! self->measurer.dark_objects;
  else
    self->above = tessera_histogram_sum (border, bin + 1, border->bins)
                  <= tessera_histogram_sum (border, 0, bin + 1);
  if (first < last)
    tell_if_side_is_doubtful (self, job, border, bin);

  /* A bin of fractions ends where the next begins. */
  self->level = any ? all->origin + (bin + ! all->whole) * all->step : NAN;
  self->from  = self->above ? self->level + all->whole : -INFINITY;
  self->to    = self->above ? INFINITY : self->level;
  args->least = self->above ? (gfloat) (bin + 1) : -INFINITY;
  args->most  = self->above ? INFINITY : nextafterf ((gfloat) (bin + 1), -INFINITY);

  self->counted = TRUE;
  self->total   = (gdouble) (tessera_histogram_sum (all, 0, all->bins) + survey->not_numbers);
  self->count   = (gdouble) (self->above ? tessera_histogram_sum (all, bin + 1, all->bins)
                                         : tessera_histogram_sum (all, 0, bin + 1));
  if (settings->invert)
    self->count = self->total - self->count;
}

static void
choose_range (TesseraCriterion *self, TesseraJob *job)
{
  const TesseraMatch *settings = self->settings;
  TesseraMeasurer    *measurer = &self->measurer;

  self->from = settings->level_from <= -TESSERA_OPEN_END ? -INFINITY : settings->level_from;
  self->to   = settings->level_to >= TESSERA_OPEN_END ? INFINITY : settings->level_to;
  self->matcher.args.least = (gfloat) self->from;
  self->matcher.args.most  = (gfloat) self->to;
  measurer->direct.origin  = 0;
  measurer->direct.scale   = 1;
  if (measurer->direct.whole && measurer->most > 0
      && self->from > measurer->most - (settings->flatten > 0 ? measurer->least : 0))
    tessera_notices_add (&job->notices, _ ("No level of this picture can be above %.0f."),
                         measurer->most);
  if (job->encoding.seen != job->encoding.stored)
    tessera_notices_add_general (
        &job->notices,
        _ ("The picture is in linear light, and levels are those of its perceptual form."));
}

gboolean
tessera_levels_choose (TesseraCriterion *self, TesseraJob *job, GError **error)
{
  const TesseraMatch *settings  = self->settings;
  gboolean            automatic = settings->match == MATCH_THRESHOLD,
           any_side             = settings->side == TESSERA_SIDE_AUTO;
  g_auto (TesseraSurvey) survey = { 0 };

  self->matcher.args.match = MATCH_LEVEL_RANGE;
  tessera_measurer_init (&self->measurer, job, settings);
  self->measurer.dark_objects = settings->side == TESSERA_SIDE_BELOW;
  if (any_side && settings->flatten > 0)
    {
      if (! survey_better_flattening (self, job, &survey, error))
        return FALSE;
    }
  else if ((automatic || job->previews)
           && ! tessera_survey_take (&survey, self, job, automatic && any_side, error))
    return FALSE;

  if (automatic)
    choose_threshold (self, job, &survey);
  else
    choose_range (self, job);
  self->histogram = survey.all;
  survey.all      = (TesseraHistogram){ 0 };
  return TRUE;
}
