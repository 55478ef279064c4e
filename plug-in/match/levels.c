#include "match/levels.h"

#include <math.h>

#include "ops/auto-threshold.h"
#include "ops/outliers.h"
#include "ops/threshold.h"

/* Outliers that hang together may be the only objects.  They are set aside only if that brings so
 * many times as much to light.
 */
#define LEAST_GAIN 5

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
rate_flattening (const TesseraLevelCounts *survey, gboolean dark_objects)
{
  return (mean_of (&survey->all) - mean_of (&survey->border)) * (dark_objects ? -1 : 1);
}

/* An uneven picture's own histogram does not tell whether its objects are light or dark, so both
 * kinds of flattening are tried.
 */
static gboolean
survey_better_flattening (TesseraMatcher     *self,
                          TesseraJob         *job,
                          TesseraLevelCounts *survey,
                          GError            **error)
{
  g_auto (TesseraLevelCounts) other = { 0 };
  TesseraMeasure              light;

  if (! tessera_level_counts_take (survey, self, job, TRUE, error))
    return FALSE;
  light                       = self->measurer;
  self->measurer.dark_objects = TRUE;
  if (! tessera_level_counts_take (&other, self, job, TRUE, error))
    return FALSE;
  if (rate_flattening (&other, TRUE) > rate_flattening (survey, FALSE))
    {
      TesseraLevelCounts dark = other;

      other   = *survey;
      *survey = dark;
    }
  else
    self->measurer = light;
  return TRUE;
}

/* The border tells objects from their ground only if it is mostly one of the two. */
static void
tell_if_side_is_doubtful (const TesseraMatcher   *self,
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
        N_ ("What was taken for the objects has much of the border, and may be their ground. If so, choose the side yourself."));
}

static gboolean
take_survey (TesseraMatcher *self, TesseraJob *job, TesseraLevelCounts *survey, GError **error)
{
  const TesseraMatch *settings  = self->settings;
  gboolean            automatic = settings->match == MATCH_THRESHOLD,
           any_side             = settings->side == TESSERA_SIDE_AUTO;

  tessera_level_counts_clear (survey);
  self->measurer.dark_objects = settings->side == TESSERA_SIDE_BELOW;
  if (any_side && settings->flatten > 0)
    return survey_better_flattening (self, job, survey, error);
  return ! (automatic || job->previews)
         || tessera_level_counts_take (survey, self, job, automatic && any_side, error);
}

/* Where the objects are known to be, before a level has been chosen. */
static gint
known_side (const TesseraMatcher *self)
{
  if (self->settings->side == TESSERA_SIDE_AUTO && self->settings->flatten == 0)
    return TESSERA_SIDE_AUTO;
  return self->measurer.dark_objects ? TESSERA_SIDE_BELOW : TESSERA_SIDE_ABOVE;
}

static gboolean
are_objects_above (const TesseraMatcher     *self,
                   const TesseraLevelCounts *survey,
                   const TesseraParting     *parting)
{
  const TesseraHistogram *border = &survey->border;
  gint side = parting->side != TESSERA_SIDE_AUTO ? parting->side : known_side (self);

  return side != TESSERA_SIDE_AUTO ? side == TESSERA_SIDE_ABOVE
                                   : tessera_histogram_sum (border, parting->bin + 1, border->bins)
                                         <= tessera_histogram_sum (border, 0, parting->bin + 1);
}

static guint64
count_objects (const TesseraMatcher     *self,
               const TesseraLevelCounts *survey,
               const TesseraParting     *parting)
{
  if (! parting->is_found)
    return 0;
  return are_objects_above (self, survey, parting)
             ? tessera_histogram_sum (&survey->all, parting->bin + 1, survey->all.bins)
             : tessera_histogram_sum (&survey->all, 0, parting->bin + 1);
}

static TesseraParting
part_by_textbook (const TesseraMatcher *self, TesseraJob *job, const TesseraHistogram *all)
{
  gint     first, last;
  gboolean any = tessera_histogram_find_range (all, &first, &last);

  if (any && first == last)
    tessera_notices_add (
        &job->notices,
        N_ ("The examined pixels all have one level, so there is nothing for a threshold to part."));
  return (TesseraParting){ any, first < last
                                    ? tessera_threshold_find (all, self->settings->threshold)
                                    : last };
}

/* It may take the survey anew. */
static gboolean
part_automatically (TesseraMatcher     *self,
                    TesseraJob         *job,
                    TesseraLevelCounts *survey,
                    TesseraParting     *parting,
                    GError            **error)
{
  TesseraOutliers outliers;

  if (! tessera_outliers_replace (&outliers, self, survey, job, error)
      || (outliers.count > 0 && ! take_survey (self, job, survey, error))
      || ! tessera_auto_threshold_find (self, survey, known_side (self), job, parting, error))
    return FALSE;
  if (outliers.count > 0 && ! outliers.are_faults
      && count_objects (self, survey, parting) < LEAST_GAIN * outliers.count)
    {
      self->measurer.direct.has_outliers = FALSE;
      if (! take_survey (self, job, survey, error)
          || ! tessera_auto_threshold_find (self, survey, known_side (self), job, parting, error))
        return FALSE;
    }
  if (self->measurer.direct.has_outliers)
    tessera_notices_add_remark (
        &job->notices, N_ ("Pixels far from all other levels, which the threshold ignored: %.0f."),
        (gdouble) outliers.count);
  if (! parting->is_found && tessera_histogram_sum (&survey->all, 0, survey->all.bins) > 0)
    tessera_notices_add (
        &job->notices,
        N_ ("Nothing stands out from the background, so the threshold matches nothing. If there are faint objects, smooth the picture or give a range of levels."));
  return TRUE;
}

static void
set_threshold (TesseraMatcher           *self,
               const TesseraLevelCounts *survey,
               const TesseraParting     *parting)
{
  const TesseraHistogram *all  = &survey->all;
  MatchArgs              *args = &self->matcher.args;
  /* Without a level, what matches lies above all the bins. */
  gint bin = parting->is_found ? parting->bin : all->bins;

  self->bin   = bin;
  self->above = ! parting->is_found || are_objects_above (self, survey, parting);
  /* A bin of fractions ends where the next begins. */
  self->level = all->origin + (bin + ! all->whole) * all->step;
  self->from  = self->above ? self->level + all->whole : -INFINITY;
  self->to    = self->above ? INFINITY : self->level;
  args->least = self->above ? (gfloat) (bin + 1) : -INFINITY;
  args->most  = self->above ? INFINITY : nextafterf ((gfloat) (bin + 1), -INFINITY);
  if (! parting->is_found)
    {
      self->level = NAN;
      args->most  = -INFINITY;
    }

  self->counted = TRUE;
  self->total   = (gdouble) (tessera_histogram_sum (all, 0, all->bins) + survey->not_numbers);
  self->count   = (gdouble) count_objects (self, survey, parting);
  if (self->settings->invert)
    self->count = self->total - self->count;
}

static gboolean
choose_threshold (TesseraMatcher *self, TesseraJob *job, TesseraLevelCounts *survey, GError **error)
{
  TesseraParting parting;

  if (self->settings->threshold != TESSERA_THRESHOLD_AUTO)
    parting = part_by_textbook (self, job, &survey->all);
  else if (! part_automatically (self, job, survey, &parting, error))
    return FALSE;
  set_threshold (self, survey, &parting);
  if (self->count > 0 && self->count < self->total)
    tell_if_side_is_doubtful (self, job, &survey->border, self->bin);
  return TRUE;
}

static void
choose_range (TesseraMatcher *self, TesseraJob *job)
{
  const TesseraMatch *settings = self->settings;
  TesseraMeasure     *measurer = &self->measurer;

  self->from = settings->level_from <= -TESSERA_OPEN_END ? -INFINITY : settings->level_from;
  self->to   = settings->level_to >= TESSERA_OPEN_END ? INFINITY : settings->level_to;
  self->matcher.args.least = (gfloat) self->from;
  self->matcher.args.most  = (gfloat) self->to;
  measurer->direct.origin  = 0;
  measurer->direct.scale   = 1;
  if (measurer->direct.whole && measurer->most > 0
      && self->from > measurer->most - (settings->flatten > 0 ? measurer->least : 0))
    tessera_notices_add (&job->notices, N_ ("No level of this picture can be above %.0f."),
                         measurer->most);
  if (job->encoding.seen != job->encoding.stored)
    tessera_notices_add_general (
        &job->notices,
        N_ ("The picture is in linear light, and levels are those of its perceptual form."));
}

gboolean
tessera_levels_choose (TesseraMatcher *self, TesseraJob *job, GError **error)
{
  g_auto (TesseraLevelCounts) survey = { 0 };

  self->matcher.args.match = MATCH_LEVEL_RANGE;
  tessera_measure_init (&self->measurer, job, self->settings);
  if (! take_survey (self, job, &survey, error))
    return FALSE;
  if (self->settings->match != MATCH_THRESHOLD)
    choose_range (self, job);
  else if (! choose_threshold (self, job, &survey, error))
    return FALSE;
  self->histogram = survey.all;
  survey.all      = (TesseraHistogram){ 0 };
  return TRUE;
}
