#include "ops/stencil.h"

#include "ops/backdrop.h"

typedef struct
{
  StencilArgs    args;
  TesseraBuffer *ramp;
  TesseraTotals *totals;
} Stencil;

static gboolean
stencil_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Stencil      *self   = data;
  TesseraLaunch launch = strip->launch;

  launch.kernel = self->totals ? &tessera_kernel_stencil_measure : &tessera_kernel_stencil_paint;
  launch.args   = &self->args;
  launch.buffers[BUFFER_A] = self->ramp;
  if (self->totals)
    tessera_strip_tally (strip, &launch, self->totals);
  else
    tessera_device_launch_spans (strip->device, &launch);
  return TRUE;
}

static gboolean
run (TesseraJob *job, const TesseraBitmap *plane, Stencil *self, gdouble share, GError **error)
{
  TesseraPass pass = tessera_job_pass (job, self->totals ? NULL : job->result, stencil_strip, self);

  self->args.mark_bytes       = (gint) tessera_format_bytes (plane->surface.format);
  pass.surfaces[BUFFER_PLANE] = &plane->surface;
  if (self->args.fill != FILL_SOURCE)
    pass.surfaces[BUFFER_IN] = NULL;
  if (! pass.mask_as_alpha && ! self->totals)
    pass.surfaces[BUFFER_MASK] = NULL;
  return tessera_job_run_pass (job, &pass, share, error);
}

gboolean
tessera_stencil_paint (TesseraJob          *job,
                       const TesseraBitmap *plane,
                       const StencilArgs   *args,
                       TesseraBuffer       *ramp,
                       GError             **error)
{
  return run (job, plane, &(Stencil){ .args = *args, .ramp = ramp }, 1, error);
}

gboolean
tessera_stencil_paint_colors (TesseraJob          *job,
                              const TesseraBitmap *plane,
                              const TesseraColor  *colors,
                              gint                 n,
                              GError             **error)
{
  g_autoptr (TesseraBuffer) buffer  = tessera_buffer_new (job->device, sizeof (gfloat) * 4 * n);
  gfloat                   *samples = (gfloat *) buffer->host;
  StencilArgs               args    = { FILL_COLORS, .transparent = job->plan.transparent
                                                                    || job->plan.backdrop != BACKDROP_NONE };

  for (gint i = 0; i < n; i++, samples += 4)
    {
      for (gint c = 0; c < 4; c++)
        samples[c] = tessera_to_sample (colors[i].rgba[c], tessera_job_depth (job));
      /* A preview is in colour even where the result will be grey. */
      if (! job->encoding.gray || job->result->format.channels < 3)
        tessera_job_color_to_samples (job, &colors[i], samples);
    }
  tessera_buffer_upload (buffer, buffer->size);
  return tessera_stencil_paint (job, plane, &args, buffer, error);
}

gboolean
tessera_stencil_measure (TesseraJob          *job,
                         const TesseraBitmap *plane,
                         TesseraTotals       *totals,
                         gdouble              share,
                         GError             **error)
{
  return run (job, plane, &(Stencil){ .totals = totals }, share, error);
}
