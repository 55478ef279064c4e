/* match=level-range: a range of a measure's numbers. */
#include <math.h>

#include "match/kinds.h"

static gboolean
check (const TesseraMatch *settings, GError **error)
{
  return settings->level_from > settings->level_to
             ? tessera_fail_reversed ("level-from", "level-to", error)
             : tessera_levels_check (settings, error);
}

static gboolean
prepare (TesseraMatcher *self, GError **error)
{
  const TesseraMatch         *settings = self->settings;
  TesseraMeasure             *measure  = &self->measure;
  g_auto (TesseraLevelCounts) counts   = { *measure };

  if ((self->wants_histogram || (settings->side == TESSERA_SIDE_AUTO && settings->flatten > 0))
      && ! tessera_levels_count (&counts, self, *measure, FALSE, error))
    return FALSE;
  measure->dark_objects = counts.measure.dark_objects;
  self->histogram       = tessera_histogram_steal (&counts.all);
  self->from = settings->level_from <= -TESSERA_OPEN_END ? -INFINITY : settings->level_from;
  self->to   = settings->level_to >= TESSERA_OPEN_END ? INFINITY : settings->level_to;
  self->bin  = -1;
  self->classifier.args.least = (gfloat) self->from;
  self->classifier.args.most  = (gfloat) self->to;
  if (measure->direct.whole && measure->most > 0
      && self->from > measure->most - (settings->flatten > 0 ? measure->least : 0))
    tessera_notices_add (self->notices, DOUBT, N_ ("No level of this picture can be above %.0f."),
                         measure->most);
  if (self->source.encoding.seen != self->source.encoding.stored)
    tessera_notices_add (
        self->notices, GENERAL,
        N_ ("The picture is in linear light, and its levels are read as it looks on screen."));
  return TRUE;
}

gboolean
tessera_matcher_divide_at_range (TesseraMatcher *self, GError **error)
{
  g_auto (TesseraLevelCounts) counts = { self->measure };
  const TesseraHistogram     *all    = &self->histogram;
  gdouble                     edge;

  if (! isinf (self->from) == ! isinf (self->to))
    return TRUE;
  if (! all->counts)
    {
      if (! tessera_level_counts_take (&counts, &self->source, self->measure, FALSE, error))
        return FALSE;
      self->histogram = tessera_histogram_steal (&counts.all);
    }
  self->above = isinf (self->to);
  edge        = self->above ? self->from : self->to + all->whole;
  self->bin   = (gint) fmin (fmax (round ((edge - all->origin) / all->step), 0), all->bins) - 1;
  return TRUE;
}

static gchar *
describe (const TesseraMatcher *self)
{
  g_autofree gchar *from = tessera_number_to_text (self->from),
                   *to   = tessera_number_to_text (self->to);

  return g_strconcat (self->settings->invert ? "not " : "", isfinite (self->from) ? from : "",
                      isfinite (self->from) ? " <= " : "",
                      tessera_measures[self->settings->measure].name,
                      isfinite (self->to) ? " <= " : "", isfinite (self->to) ? to : "", NULL);
}

const TesseraMatchKind tessera_level_range_match
    = { .has_levels = TRUE, .check = check, prepare, describe };
