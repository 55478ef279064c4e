/* match=threshold: one side of a level that is chosen from the histogram. */
#include <math.h>

#include "match/kinds.h"
#include "ops/auto-threshold.h"
#include "ops/histogram.h"

/* Outliers that hang together may be the only objects.  They are set aside only if that brings so
 * many times as much to light.
 */
#define LEAST_GAIN 5
#define FEWEST_SEEN 5

/* The border tells objects from their ground only if it is mostly one of the two. */
static void
tell_if_side_is_doubtful (const TesseraMatcher *self, const TesseraHistogram *border, gint bin)
{
  guint64 all   = tessera_histogram_sum (border, 0, border->bins),
          below = tessera_histogram_sum (border, 0, bin + 1);

  if (self->settings->side == TESSERA_SIDE_AUTO
      && 5 * (self->above ? all - below : below) > 2 * all)
    tessera_notices_add (
        self->notices, DOUBT,
        N_ ("What was taken for the objects covers much of the picture's border, and may be the background. If so, say whether the objects are brighter or darker, with the option 'side'."));
}

/* Where the objects are known to be, before a level has been chosen. */
static gint
known_side (const TesseraMatcher *self, const TesseraLevelCounts *counts)
{
  if (self->settings->side == TESSERA_SIDE_AUTO && self->settings->flatten == 0)
    return TESSERA_SIDE_AUTO;
  return counts->measure.dark_objects ? TESSERA_SIDE_BELOW : TESSERA_SIDE_ABOVE;
}

static gboolean
are_objects_above (const TesseraMatcher     *self,
                   const TesseraLevelCounts *counts,
                   const TesseraDivision    *division)
{
  const TesseraHistogram *border = &counts->border;
  gint side = division->side != TESSERA_SIDE_AUTO ? division->side : known_side (self, counts);

  return side != TESSERA_SIDE_AUTO ? side == TESSERA_SIDE_ABOVE
                                   : tessera_histogram_sum (border, division->bin + 1, border->bins)
                                         <= tessera_histogram_sum (border, 0, division->bin + 1);
}

static guint64
count_objects (const TesseraMatcher     *self,
               const TesseraLevelCounts *counts,
               const TesseraDivision    *division)
{
  if (! division->is_found)
    return 0;
  return are_objects_above (self, counts, division)
             ? tessera_histogram_sum (&counts->all, division->bin + 1, counts->all.bins)
             : tessera_histogram_sum (&counts->all, 0, division->bin + 1);
}

static TesseraDivision
divide_by_textbook (const TesseraMatcher *self, const TesseraHistogram *all, gint method)
{
  gint     first, last;
  gboolean any = tessera_histogram_find_range (all, &first, &last);

  if (any && first == last)
    tessera_notices_add (
        self->notices, DOUBT,
        N_ ("The examined pixels all have one level, so a threshold has nothing to separate."));
  return (TesseraDivision){ any, first < last ? tessera_threshold_find (all, method) : last };
}

static gboolean
count (const TesseraMatcher *self,
       TesseraLevelCounts   *counts,
       TesseraMeasure        measure,
       GError              **error)
{
  return tessera_levels_count (counts, self, measure, self->settings->side == TESSERA_SIDE_AUTO,
                               error);
}

/* It may count anew. */
static gboolean
divide_automatically (TesseraMatcher     *self,
                      TesseraLevelCounts *counts,
                      TesseraDivision    *division,
                      GError            **error)
{
  TesseraOutliers outliers = { 0 };

  /* Outliers are replaced in the pixels, whose numbers are not those of a texture. */
  if ((! counts->measure.texture
       && ! tessera_outliers_find (&outliers, &self->source, counts, error))
      || (outliers.count > 0 && ! count (self, counts, outliers.measure, error))
      || ! tessera_auto_threshold_find (&self->source, counts, known_side (self, counts), division,
                                        error))
    return FALSE;
  if (outliers.count > 0 && ! outliers.are_faults
      && count_objects (self, counts, division) < LEAST_GAIN * outliers.count
      && (! count (self, counts, self->measure, error)
          || ! tessera_auto_threshold_find (&self->source, counts, known_side (self, counts),
                                            division, error)))
    return FALSE;
  /* In a smoothed crowd the numbers change everywhere, but the overview has seen the objects. */
  self->has_chosen_otsu = ! division->is_found && self->choice.rating.n_good >= FEWEST_SEEN
                          && ! self->choice.rating.is_in_tail;
  if (self->has_chosen_otsu)
    *division = divide_by_textbook (self, &counts->all, TESSERA_THRESHOLD_OTSU);
  if (counts->measure.direct.has_outliers)
    tessera_notices_add (self->notices, REMARK,
                         N_ ("Outlier pixels that the threshold ignored: %.0f."),
                         (gdouble) outliers.count);
  if (! division->is_found && tessera_histogram_sum (&counts->all, 0, counts->all.bins) > 0)
    tessera_notices_add (
        self->notices, DOUBT,
        N_ ("Nothing stands out from the background, so the threshold matches nothing. If there are faint objects, smooth the picture or give a range of levels."));
  return TRUE;
}

/* An overview knows the objects' shapes, which the histogram does not.  But it blurs small ones, so
 * its level is taken only if that moves the threshold the way that it meant to.
 */
static void
take_chosen_level (TesseraMatcher           *self,
                   const TesseraLevelCounts *counts,
                   TesseraDivision          *division)
{
  gdouble bin      = floor ((self->choice.level - counts->all.origin) / counts->all.step);
  gdouble outwards = (bin - division->bin) * (counts->measure.dark_objects ? -1 : 1);

  self->has_chosen_level = division->is_found && bin >= 0 && bin < counts->all.bins - 1
                           && (self->choice.rating.is_in_tail ? outwards > 0 : outwards < 0);
  if (self->has_chosen_level)
    division->bin = (gint) bin;
}

static void
set_threshold (TesseraMatcher           *self,
               const TesseraLevelCounts *counts,
               const TesseraDivision    *division)
{
  const TesseraHistogram *all  = &counts->all;
  MatchArgs              *args = &self->classifier.args;
  /* Without a level, what matches lies above all the bins. */
  gint bin = division->is_found ? division->bin : all->bins;

  self->bin   = bin;
  self->above = ! division->is_found || are_objects_above (self, counts, division);
  /* A bin of fractions ends where the next begins. */
  self->level = all->origin + (bin + ! all->whole) * all->step;
  self->from  = self->above ? self->level + all->whole : -INFINITY;
  self->to    = self->above ? INFINITY : self->level;
  args->least = self->above ? (gfloat) (bin + 1) : -INFINITY;
  args->most  = self->above ? INFINITY : nextafterf ((gfloat) (bin + 1), -INFINITY);
  if (! division->is_found)
    {
      self->level = NAN;
      args->most  = -INFINITY;
    }

  self->is_counted = TRUE;
  self->total      = (gdouble) (tessera_histogram_sum (all, 0, all->bins) + counts->not_numbers);
  self->count      = (gdouble) count_objects (self, counts, division);
  if (self->settings->invert)
    self->count = self->total - self->count;
}

static gboolean
prepare (TesseraMatcher *self, GError **error)
{
  g_auto (TesseraLevelCounts) counts = { 0 };
  TesseraDivision             division;

  if (! tessera_measure_smooth_once (&self->measure, &self->source, error)
      || ! count (self, &counts, self->measure, error))
    return FALSE;
  if (self->settings->threshold < TESSERA_THRESHOLD_AUTO)
    division = divide_by_textbook (self, &counts.all, self->settings->threshold);
  else if (! divide_automatically (self, &counts, &division, error))
    return FALSE;
  take_chosen_level (self, &counts, &division);
  set_threshold (self, &counts, &division);
  if (self->count > 0 && self->count < self->total)
    tell_if_side_is_doubtful (self, &counts.border, self->bin);
  self->measure   = counts.measure;
  self->histogram = tessera_histogram_steal (&counts.all);
  return TRUE;
}

static gchar *
describe (const TesseraMatcher *self)
{
  const gchar      *name  = tessera_measures[self->settings->measure].name;
  g_autofree gchar *level = tessera_number_to_text (self->level);

  return isnan (self->level)
             ? g_strdup (name)
             : g_strjoin (" ", name, self->above != self->settings->invert ? ">" : "<=", level,
                          NULL);
}

const TesseraMatchKind tessera_threshold_match
    = { .has_levels = TRUE, .is_global = TRUE, .check = tessera_levels_check, prepare, describe };
