/* match=hsv-range: ranges of hue, saturation and value. */
#include <math.h>

#include "match/kinds.h"

static gboolean
check (const TesseraMatch *settings, GError **error)
{
  if (settings->from[1] > settings->to[1])
    return tessera_fail_reversed ("saturation-from", "saturation-to", error);
  return settings->from[2] <= settings->to[2]
         || tessera_fail_reversed ("value-from", "value-to", error);
}

static gboolean
prepare (TesseraMatcher *self, GError **error)
{
  const TesseraMatch *settings = self->settings;
  MatchArgs          *args     = &self->classifier.args;
  gdouble             white    = tessera_white (MIN (tessera_source_depth (&self->source), 16));

  for (gint c = 0; c < 2; c++)
    {
      args->low[c]  = (gint) round (settings->from[c] * HSV_PARTS);
      args->high[c] = (gint) round (settings->to[c] * HSV_PARTS);
    }
  args->low[2]  = (gint) ceil (settings->from[2] * white / 100 - 1e-7);
  args->high[2] = (gint) floor (settings->to[2] * white / 100 + 1e-7);
  return TRUE;
}

const TesseraMatchKind tessera_hsv_range_match = { .title = "HSV", check, prepare };
