#include "filters/walk/shade.h"

#include <math.h>

#include "filters/walk/ramp.h"

typedef struct
{
  const TesseraShader *shader;
  ShadeArgs            args;
  TesseraBuffer       *colors;
  TesseraTotals       *totals;
} Pass;

static gboolean
shade_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Pass                 *self    = data;
  const TesseraStrokes *strokes = self->shader->strokes;
  TesseraBuffer        *shape = self->args.confined ? self->shader->confines->inside->buffer : NULL;
  TesseraLaunch        *launch = &strip->launch;

  launch->kernel = self->totals ? &tessera_kernel_stroke_measure : &tessera_kernel_stroke_paint;
  launch->args   = &self->args;
  launch->buffers[BUFFER_INK] = strokes->ink->buffer;
  if (self->totals)
    {
      launch->buffers[BUFFER_A] = shape;
      tessera_strip_tally (strip, launch, self->totals);
      return TRUE;
    }
  launch->buffers[BUFFER_SHAPE]  = shape;
  launch->buffers[BUFFER_COLORS] = self->colors;
  launch->buffers[BUFFER_TOP]    = strokes->top ? strokes->top->buffer : NULL;
  launch->buffers[BUFFER_UNDER]  = strokes->under ? strokes->under->buffer : NULL;
  tessera_device_launch_spans (strip->device, launch);
  return TRUE;
}

static gboolean
run (Pass *self, TesseraJob *job, gdouble share, GError **error)
{
  TesseraPass pass = tessera_job_pass (job, self->totals ? NULL : job->result, shade_strip, self);

  self->args.confined = self->shader->confines->inside != NULL;
  self->args.left     = job->area.x;
  self->args.top      = job->area.y;
  self->args.width    = job->area.width;
  if (self->args.shade != SHADE_SOURCE)
    pass.surfaces[BUFFER_IN] = NULL;
  if (! pass.mask_as_alpha && ! self->totals)
    pass.surfaces[BUFFER_MASK] = NULL;
  return tessera_job_run_pass (job, &pass, share, error);
}

gboolean
tessera_shader_measure (const TesseraShader *self,
                        TesseraJob          *job,
                        TesseraTotals       *totals,
                        gdouble              share,
                        GError             **error)
{
  return run (&(Pass){ self, .totals = totals }, job, share, error);
}

gboolean
tessera_shader_paint (TesseraJob *job, gpointer shader, GError **error)
{
  static const gint shades[] = {
    [TESSERA_STYLE_SOLID] = SHADE_INK,      [TESSERA_STYLE_TIME] = SHADE_KEYS,
    [TESSERA_STYLE_DENSITY] = SHADE_VISITS, [TESSERA_STYLE_WALKER] = SHADE_KEYS,
    [TESSERA_STYLE_IMAGE] = SHADE_SOURCE,   [TESSERA_STYLE_CARRIED] = SHADE_WALKERS,
  };
  const TesseraShader       *self     = shader;
  const TesseraWalkSettings *settings = job->settings;
  g_autoptr (TesseraBuffer) ramp = tessera_walk_has_ramp (settings) ? tessera_ramp_new (job) : NULL;
  Pass                      pass = { self,
                                     { shades[settings->style], self->strokes->args.builds_up, settings->transparent,
                                       .opacity = (gfloat) (settings->opacity / 100),
                                       .ramp_scale
                                       = (gfloat) (1 / log2 (1 + MAX ((gdouble) self->most_ink / VISIT_UNIT, 1))) },
                ramp ? ramp : self->carried };

  tessera_job_color_to_samples (job, &settings->ink, pass.args.ink);
  tessera_job_color_to_samples (job, &settings->paper, pass.args.paper);
  return run (&pass, job, 1, error);
}
