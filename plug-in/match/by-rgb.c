/* match=channel and match=rgb-range: the colours in a box. */
#include "match/kinds.h"

/* The box that holds both colours, with `margin` levels around each. */
static gboolean
set_box (TesseraMatcher *self, const TesseraColor *corner, gint64 margin)
{
  const TesseraMatch *settings = self->settings;
  MatchArgs          *args     = &self->classifier.args;
  gint                depth    = tessera_source_depth (&self->source);
  gint                least    = depth == 32 ? -FARTHEST_LEVEL : 0,
       most                    = depth == 32 ? FARTHEST_LEVEL : LEVELS (depth);
  Class from = tessera_classifier_class (&self->source, settings, &settings->color, corner);
  Class to   = tessera_classifier_class (&self->source, settings, corner, corner);

  args->match = MATCH_RGB_RANGE;
  margin      = MAX (margin, MAX (from.slack, to.slack));
  /* Conversion from sRGB can turn a channel's range around. */
  for (gint c = 0; c < 3; c++)
    {
      args->low[c]  = (gint) MAX (MIN (from.levels[c], to.levels[c]) - margin, least);
      args->high[c] = (gint) MIN (MAX (from.levels[c], to.levels[c]) + margin, most);
    }
  return TRUE;
}

static gboolean
prepare_channel (TesseraMatcher *self, GError **error)
{
  return set_box (self, &self->settings->color, self->classifier.args.limit);
}

static gboolean
prepare_range (TesseraMatcher *self, GError **error)
{
  return set_box (self, &self->settings->color_to, 0);
}

static gboolean
check_range (const TesseraMatch *settings, GError **error)
{
  g_autofree gchar *from = tessera_color_to_text (&settings->color);
  g_autofree gchar *to   = tessera_color_to_text (&settings->color_to);

  for (gint c = 0; c < 3; c++)
    if (settings->color.rgba[c] > settings->color_to.rgba[c])
      return tessera_refuse (
          error, _ ("The range is reversed: color (%s) is above color-to (%s) in channel %c."),
          from, to, "RGB"[c]);
  return TRUE;
}

const TesseraMatchKind tessera_channel_match = { .has_color = TRUE, .prepare = prepare_channel };
const TesseraMatchKind tessera_rgb_range_match
    = { .has_color = TRUE, .check = check_range, prepare_range };
