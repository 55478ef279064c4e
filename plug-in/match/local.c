#include "match/local.h"

#include <math.h>

#include "ops/own-heights.h"
#include "ops/runs.h"

#define PART_OF_HEIGHT 0.4f
/* An object's top is at least this part of the mean object's height, and so many deviations of the
 * ground's noise.
 */
#define PART_OF_MEAN 0.35
#define DEVIATIONS 5

static gboolean
find_radius (const TesseraSource *found, gdouble *radius, GError **error)
{
  g_autoptr (TesseraPlane) bits   = tessera_bits_read (found, 0.2, error);
  g_auto (TesseraLabels)   pieces = { 0 };

  if (! bits || ! tessera_bits_fill_holes (bits, error)
      || ! tessera_bits_join (bits, TRUE, &pieces, error))
    return FALSE;
  tessera_labels_number (&pieces);
  *radius = fmax (tessera_labels_find_radius (&pieces), 1);
  return TRUE;
}

gboolean
tessera_matcher_make_local (TesseraMatcher *self, const TesseraSource *found, GError **error)
{
  const TesseraHistogram *all   = &self->histogram;
  gint                    first = self->above ? 0 : self->bin + 1;
  TesseraHistogram        ground
      = { all->counts + first, self->above ? self->bin + 1 : all->bins - first };
  gint    median = tessera_histogram_find_share (&ground, 0, 0.5);
  gdouble height
      = fabs (tessera_histogram_part (all, self->bin).means[self->above] - first - median);
  gdouble             noise = fmax (tessera_histogram_find_deviation (&ground, median), 0.5);
  MatchArgs          *args  = &self->classifier.args;
  const TesseraPlane *heights;

  args->invert = FALSE;
  if (! find_radius (found, &self->radius, error))
    return FALSE;
  heights = tessera_measure_keep (&self->measure, &self->source,
                                  all->origin + (first + median) * all->step,
                                  (self->above ? 1 : -1) / all->step, error);
  if (! heights)
    return FALSE;
  /* Objects that stood out only among others, in much noise, must not all be lost. */
  tessera_heights_relate (heights, self->radius,
                          fmax (PART_OF_MEAN * height, fmin (DEVIATIONS * noise, height * 0.75)));
  self->measure.kept          = heights;
  self->measure.direct.origin = 0;
  self->measure.direct.scale  = 1;
  args->invert                = self->settings->invert;
  args->least                 = nextafterf (PART_OF_HEIGHT, 1);
  args->most                  = INFINITY;
  self->level                 = NAN;
  self->is_counted            = FALSE;
  return TRUE;
}
