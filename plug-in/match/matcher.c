#include "match/matcher.h"

#include <math.h>

#include "match/kinds.h"

gboolean
tessera_matcher_prepare (TesseraMatcher *self, const TesseraColor *paint, GError **error)
{
  const TesseraMatch     *settings = self->settings;
  g_autoptr (GArray)      classes  = g_array_new (TRUE, FALSE, sizeof (Class));
  const TesseraMatchKind *kind     = settings ? tessera_match_get_kind (settings) : NULL;

  self->level = NAN;
  if (! kind)
    return TRUE;
  g_array_append_vals (
      classes,
      (Class[]){ tessera_classifier_class (&self->source, settings, &settings->color,
                                           paint ? paint : &settings->color) },
      1);
  tessera_classifier_init (&self->classifier, &self->source, settings,
                           kind->has_levels ? MATCH_LEVEL_RANGE : settings->match, classes);
  self->classifier.args.invert = settings->invert;
  if (kind->has_levels)
    self->measure = tessera_measure_new (&self->source, settings->measure, settings->smooth,
                                         settings->flatten);
  self->measure.least_alpha  = self->classifier.args.least_alpha;
  self->measure.dark_objects = settings->side == TESSERA_SIDE_BELOW;
  return ! kind->prepare || kind->prepare (self, error);
}

void
tessera_matcher_clear (TesseraMatcher *self)
{
  tessera_histogram_clear (&self->histogram);
}

gchar *
tessera_matcher_describe (const TesseraMatcher *self)
{
  const TesseraMatchKind *kind = self->settings ? tessera_match_get_kind (self->settings) : NULL;

  return kind && kind->describe ? kind->describe (self) : g_strdup ("");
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

/* `args` is filled in, and must last as long as the pass. */
static TesseraPass
make_pass (const TesseraMatcher *self, MatchArgs *args, TesseraTotals *totals)
{
  TesseraPass pass;

  *args = self->classifier.args;
  pass = tessera_measure_pass (&self->measure, &tessera_kernel_count_matches, args, &args->measure);
  pass.totals = totals;
  tessera_classifier_bind (&self->classifier, pass.buffers);
  return pass;
}

static void
mask_strip (TesseraStrip *strip, gpointer data)
{
  const TesseraMatcher *self = data;
  TesseraStrip          own  = *strip;
  MatchArgs             args;
  TesseraPass           pass = make_pass (self, &args, &(TesseraTotals){ 0 });
  TesseraPlane         *mask = tessera_plane_new_padded (strip->device, strip->window,
                                                         (TesseraFormat){ strip->launch.depth, 1 },
                                                         TESSERA_BUFFER_SCRATCH);

  if (self->source.within.apply)
    self->source.within.apply (&own, self->source.within.data);
  own.totals                            = pass.totals;
  own.launch.kernel                     = pass.kernel;
  own.launch.args                       = &args;
  own.launch.domain.layout.out_channels = 1;
  own.launch.domain.layout.mask         = MIN (own.launch.domain.layout.mask, MASK_SELECTS);
  own.launch.buffers[BUFFER_OUT]        = mask;
  tessera_classifier_bind (&self->classifier, own.launch.buffers);
  tessera_launch_cover (&own.launch, strip->window);
  pass.compute (&own, pass.data);

  strip->launch.buffers[BUFFER_MASK] = mask;
  strip->launch.domain.layout.mask   = MASK_SELECTS;
}

TesseraSource
tessera_matcher_narrow (const TesseraMatcher *self)
{
  TesseraSource narrowed = self->source;
  gint          halo = tessera_measure_halo (self->measure.gaussian.sigma, self->measure.flatten);

  if (self->settings)
    narrowed.within
        = (TesseraMask){ mask_strip, (gpointer) self, MAX (halo, narrowed.within.halo) };
  return narrowed;
}

gboolean
tessera_matcher_run (TesseraMatcher    *self,
                     const TesseraSink *sink,
                     gboolean           dims_unexamined,
                     gdouble            share,
                     GError           **error)
{
  TesseraTotals totals = { 0 };
  MatchArgs     args;
  TesseraPass   pass = make_pass (self, &args, &totals);

  if (self->is_counted && ! sink->pixels)
    return TRUE;
  args.dims_unexamined = dims_unexamined;
  if (! tessera_source_draw (&self->source, sink, &pass, share, error))
    return FALSE;
  self->count = (gdouble) totals.sums[0];
  self->total = (gdouble) totals.sums[1];
  return TRUE;
}
