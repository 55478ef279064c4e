/* Makes a picture of the planes that strokes were drawn into. */
#include "filters/walk/strokes.h"

#include <math.h>

/* `args` is given the members that say where the strokes lie. */
static TesseraPass
pass_of (const TesseraShader *self,
         const TesseraRect   *area,
         const TesseraKernel *kernel,
         ShadeArgs           *args)
{
  args->confined = self->confines->inside != NULL;
  args->left     = area->x;
  args->top      = area->y;
  args->width    = area->width;
  return (TesseraPass){
    kernel, args, { [BUFFER_INK] = self->strokes->ink }, .skips_pixels = args->shade != SHADE_SOURCE
  };
}

gboolean
tessera_shader_measure (const TesseraShader *self,
                        const TesseraSource *source,
                        TesseraTotals       *totals,
                        gdouble              share,
                        GError             **error)
{
  TesseraPass pass
      = pass_of (self, &source->area, &tessera_kernel_stroke_measure, &(ShadeArgs){ 0 });

  pass.buffers[BUFFER_A] = self->confines->inside;
  pass.totals            = totals;
  return tessera_source_read (source, &pass, share, error);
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
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  g_autoptr (TesseraBuffer) ramp = tessera_walk_has_ramp (settings) ? tessera_ramp_new (job) : NULL;
  ShadeArgs                 args
      = { shades[settings->style], self->strokes->args.builds_up, settings->transparent,
          .opacity    = (gfloat) (settings->opacity / 100),
          .ramp_scale = (gfloat) (1 / log2 (1 + MAX ((gdouble) self->most_ink / VISIT_UNIT, 1))) };
  TesseraPass pass = pass_of (self, &job->source.area, &tessera_kernel_stroke_paint, &args);

  pass.buffers[BUFFER_SHAPE]  = self->confines->inside;
  pass.buffers[BUFFER_COLORS] = ramp ? ramp : self->carried;
  pass.buffers[BUFFER_TOP]    = self->strokes->top;
  pass.buffers[BUFFER_UNDER]  = self->strokes->under;
  pass.skips_selection        = TRUE;
  tessera_job_color_to_samples (job, &settings->ink, args.ink);
  tessera_job_color_to_samples (job, &settings->paper, args.paper);
  return tessera_source_draw (&job->source, &job->result, &pass, 1, error);
}
