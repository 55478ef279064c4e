#include "match/matcher.h"

#include <math.h>

#include "match/kinds.h"
#include "match/local.h"
#include "ops/runs.h"

/* Under a local threshold, objects lie about this far up their own height. */
#define MEAN_OF_LOCAL 0.8

/* An overview sees only a selection, so a `within` is made into one. */
static gboolean
take_overview (const TesseraMatcher *self, TesseraOverview *overview, GError **error)
{
  g_auto (TesseraLabels) within = { 0 };
  TesseraSource          source = self->source;
  TesseraSurface         mask;

  if (source.within.apply)
    {
      if (! tessera_runs_read (&source, 0.1, &within, error))
        return FALSE;
      mask             = tessera_labels_as_mask (&within, tessera_source_depth (&source));
      source.selection = &mask;
    }
  tessera_overview_take (overview, &source, self->settings->min_opacity);
  return TRUE;
}

static void
make_measure (TesseraMatcher *self, const TesseraOverview *overview)
{
  const TesseraMatch *settings   = self->settings;
  gboolean            is_texture = settings->measure == MEASURE_TEXTURE;
  MeasureArgs        *direct     = &self->measure.direct;

  self->measure = tessera_measure_new (&self->source, is_texture ? MEASURE_LUMA : settings->measure,
                                       settings->smooth, settings->flatten);
  if (tessera_measure_is_stain (settings->measure) && self->source.pixels->format.channels < 3)
    tessera_notices_add (
        self->notices, DOUBT,
        N_ ("Stains are told apart by their colors, and this picture is gray. Everything dark counts as the stain."));
  if (is_texture)
    tessera_measure_use_texture (&self->measure, settings->texture_size);
  for (gint c = 0; settings->measure == MEASURE_DIFFERENCE && c < 3; c++)
    direct->color[c] = tessera_source_depth (&self->source) == 32
                           ? overview->medians[c] / direct->factor
                           : roundf (overview->medians[c]);
}

gboolean
tessera_matcher_prepare (TesseraMatcher *self, const TesseraColor *paint, GError **error)
{
  const TesseraMatch      *settings = &self->choice.match;
  g_autoptr (GArray)       classes  = g_array_new (TRUE, FALSE, sizeof (Class));
  g_auto (TesseraOverview) own      = { 0 };
  const TesseraOverview   *overview = self->overview ? self->overview : &own;
  const TesseraMatchKind  *kind;
  TesseraSource            found;

  self->level = NAN;
  if (! self->settings)
    return TRUE;
  if (! self->overview && tessera_match_needs_overview (self->settings)
      && ! take_overview (self, &own, error))
    return FALSE;
  self->asked    = self->settings;
  self->choice   = tessera_match_choose (self->asked, &self->source, overview);
  self->settings = settings;
  kind           = tessera_match_get_kind (settings);
  g_array_append_vals (
      classes,
      (Class[]){ tessera_classifier_class (&self->source, settings, &settings->color,
                                           paint ? paint : &settings->color) },
      1);
  tessera_classifier_init (&self->classifier, &self->source, settings,
                           kind->has_levels       ? MATCH_LEVEL_RANGE
                           : kind->ignores_pixels ? MATCH_ALL
                                                  : settings->match,
                           classes);
  self->classifier.args.invert = settings->invert;
  if (kind->has_levels)
    make_measure (self, overview);
  self->measure.least_alpha  = self->classifier.args.least_alpha;
  self->measure.dark_objects = settings->side == TESSERA_SIDE_BELOW;
  if (kind->prepare && ! kind->prepare (self, error))
    return FALSE;
  found = tessera_matcher_narrow (self);
  return settings->match != MATCH_THRESHOLD || settings->threshold != TESSERA_THRESHOLD_LOCAL
         || isnan (self->level) || tessera_matcher_make_local (self, &found, error);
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

static void
append_number (GString *options, const gchar *name, gdouble number)
{
  g_autofree gchar *text = tessera_number_to_text (number);

  g_string_append_printf (options, " %s=%s", name, text);
}

void
tessera_matcher_append_choices (const TesseraMatcher *self, GString *options)
{
  const TesseraMatch *asked = self->asked, *chosen = self->settings;

  if (! asked || ! tessera_match_chooses (asked))
    return;
  if (chosen->match != asked->match)
    {
      g_string_append_printf (options, " match=%s", tessera_matches[chosen->match].name);
      return;
    }
  if (self->has_chosen_level)
    append_number (g_string_append (options, " match=level-range"),
                   self->above ? "level-from" : "level-to", self->above ? self->from : self->to);
  else if (self->has_chosen_otsu && asked->threshold == TESSERA_THRESHOLD_AUTO)
    g_string_append (options, " threshold=otsu");
  if (asked->measure == MEASURE_AUTO)
    g_string_append_printf (options, " measure=%s", tessera_measures[chosen->measure].name);
  if (asked->side == TESSERA_SIDE_AUTO && (self->radius > 0 || ! isnan (self->level))
      && (chosen->flatten > 0 || ! self->has_chosen_level))
    g_string_append (options, self->above ? " side=above" : " side=below");
  if (asked->texture_size < 0 && asked->measure == MEASURE_TEXTURE)
    append_number (options, "texture-size", chosen->texture_size);
  if (asked->smooth < 0)
    append_number (options, "smooth", chosen->smooth);
  if (asked->flatten < 0)
    append_number (options, "flatten", chosen->flatten);
}

TesseraSides
tessera_matcher_get_sides (const TesseraMatcher *self)
{
  const TesseraHistogram *all     = &self->histogram;
  TesseraGroups           groups  = tessera_histogram_part (all, self->bin);
  gint                    matched = self->above != self->settings->invert;

  if (self->radius > 0)
    return (TesseraSides){ self->settings->invert * MEAN_OF_LOCAL,
                           ! self->settings->invert * MEAN_OF_LOCAL, groups.separation };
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
  TesseraPass           pass = make_pass (self, &args, &(TesseraTotals){ .is_unread = TRUE });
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
  gint          halo     = tessera_measure_get_halo (&self->measure);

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

const guint64 *
tessera_matcher_count_regions (const TesseraMatcher *self,
                               const TesseraRegions *regions,
                               const TesseraSurface *selection,
                               GError              **error)
{
  TesseraSource  source = self->source;
  RegionArgs     args;
  TesseraPass    pass   = make_pass (self, &args.match, NULL);
  TesseraBuffer *counts = tessera_regions_bind (regions, source.device, 2, &args, &pass);

  source.selection = selection;
  pass.kernel      = &tessera_kernel_count_regions;
  return tessera_source_read (&source, &pass, 1, error) ? tessera_buffer_fetch (counts) : NULL;
}
