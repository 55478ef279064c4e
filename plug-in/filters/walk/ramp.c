/* The gradient that colours a walk. */
#include "filters/walk/walk.h"

#include "kernels/stencil/stencil.h"

gboolean
tessera_walk_has_ramp (const TesseraWalkSettings *settings)
{
  return settings->style >= TESSERA_STYLE_TIME && settings->style <= TESSERA_STYLE_WALKER;
}

gboolean
tessera_ramp_plan (TesseraJob *job, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  TesseraWalkPlan           *plan     = job->plan.data;

  if (! *settings->gradient || ! tessera_walk_has_ramp (settings))
    return TRUE;
  plan->ramp = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (TesseraColor)), RAMP_SIZE);
  return (job->resources
          && job->resources->sample_gradient (settings->gradient, &settings->ink, &settings->paper,
                                              plan->ramp))
         || tessera_refuse (error, _ ("There is no gradient named '%s'."), settings->gradient);
}

static void
lay_over (TesseraColor *color, const TesseraColor *paper)
{
  for (gint c = 0; c < 3; c++)
    color->rgba[c] = paper->rgba[c] + (color->rgba[c] - paper->rgba[c]) * color->rgba[3];
}

/* Without a gradient, the ink fades in.  A walker has one colour, and so can take a pen's. */
static TesseraColor
sample_at (const TesseraJob *job, gint index)
{
  const TesseraWalkPlan *plan  = job->plan.data;
  TesseraColor           color = plan->settings.ink;

  color.rgba[3] = (gdouble) index / (RAMP_SIZE - 1);
  if (plan->ramp)
    color = g_array_index (plan->ramp, TesseraColor, index);
  if (plan->pens->len == 0 || plan->settings.style != TESSERA_STYLE_WALKER)
    return color;
  lay_over (&color, &plan->settings.paper);
  return tessera_pens_find_nearest (plan->pens, &color);
}

TesseraBuffer *
tessera_ramp_new (const TesseraJob *job)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  gint                       depth    = tessera_source_depth (&job->source);
  TesseraColor   paper = tessera_sink_convert_color (&job->result, &job->source, &settings->paper);
  TesseraBuffer *ramp  = tessera_buffer_new (job->source.device, (gsize) RAMP_SIZE * 4 * depth / 8,
                                             TESSERA_BUFFER_SHARED);

  for (gint i = 0; i < RAMP_SIZE; i++)
    {
      TesseraColor given = sample_at (job, i),
                   color = tessera_sink_convert_color (&job->result, &job->source, &given);

      color.rgba[3] = given.rgba[3];
      if (! settings->transparent)
        lay_over (&color, &paper);
      for (gint c = 0; c < 4; c++)
        tessera_set_sample (ramp->host, depth, i * 4 + c, tessera_to_sample (color.rgba[c], depth));
    }
  tessera_buffer_upload (ramp, ramp->size);
  return ramp;
}

TesseraColor
tessera_ramp_get_color (const TesseraJob *job, gdouble place)
{
  TesseraColor color = sample_at (job, (gint) (place * (RAMP_SIZE - 1) + 0.5));

  lay_over (&color, &tessera_walk_get_settings (job)->paper);
  return color;
}

gboolean
tessera_ramp_has_hue (const TesseraJob *job)
{
  for (gint i = 0; i < RAMP_SIZE; i++)
    {
      TesseraColor color = sample_at (job, i);

      if (tessera_color_has_hue (&color))
        return TRUE;
    }
  return FALSE;
}
