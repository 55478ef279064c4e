/* What a range of levels and a threshold have in common. */
#include "match/kinds.h"

gboolean
tessera_levels_check (const TesseraMatch *settings, GError **error)
{
  return settings->flatten != 1
         || tessera_refuse (
             error,
             _ ("The option 'flatten' is the side of a square that is wider than the objects, so it cannot be 1."));
}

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
rate_flattening (const TesseraLevelCounts *counts)
{
  return (mean_of (&counts->all) - mean_of (&counts->border))
         * (counts->measure.dark_objects ? -1 : 1);
}

/* An uneven picture's own histogram does not tell whether its objects are light or dark. */
gboolean
tessera_levels_count (TesseraLevelCounts   *counts,
                      const TesseraMatcher *matcher,
                      TesseraMeasure        measure,
                      gboolean              with_border,
                      GError              **error)
{
  g_auto (TesseraLevelCounts) dark = { 0 };
  gboolean tries_both = matcher->settings->side == TESSERA_SIDE_AUTO && measure.flatten > 0;

  measure.dark_objects = matcher->settings->side == TESSERA_SIDE_BELOW;
  if (! tessera_level_counts_take (counts, &matcher->source, measure, with_border || tries_both,
                                   error))
    return FALSE;
  measure.dark_objects = TRUE;
  if (tries_both && ! tessera_level_counts_take (&dark, &matcher->source, measure, TRUE, error))
    return FALSE;
  if (tries_both && rate_flattening (&dark) > rate_flattening (counts))
    {
      tessera_level_counts_clear (counts);
      *counts = dark;
      dark    = (TesseraLevelCounts){ 0 };
    }
  return TRUE;
}
