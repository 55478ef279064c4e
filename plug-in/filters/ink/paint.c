#include "filters/ink/paint.h"

#include <math.h>

#include "kernels/ink/paint.h"

typedef struct
{
  PaintArgs             args;
  const TesseraPlane   *opacity;
  const TesseraDrawing *drawing;
  TesseraTotals         tint;
} Painter;

static gboolean
paint_strip (TesseraStrip *strip, gpointer data, GError **error)
{
  Painter       *self   = data;
  TesseraLaunch *launch = &strip->launch;

  launch->args              = &self->args;
  launch->buffers[BUFFER_A] = self->opacity->buffer;
  if (self->args.paint == PAINT_STROKES)
    {
      launch->buffers[BUFFER_B] = self->drawing->darkness->buffer;
      launch->buffers[BUFFER_C] = self->drawing->paper.rows->buffer;
    }
  launch->kernel
      = launch->buffers[BUFFER_OUT] ? &tessera_kernel_ink_paint : &tessera_kernel_ink_tint;
  if (launch->buffers[BUFFER_OUT])
    tessera_device_launch_spans (strip->device, launch);
  else
    tessera_strip_tally (strip, launch, &self->tint);
  return TRUE;
}

/* Yellow paper, or a warm lamp, is no part of a stroke's colour. */
static gboolean
find_tint (Painter *self, TesseraJob *job, GError **error)
{
  TesseraPass  pass = tessera_job_pass (job, NULL, paint_strip, self);
  long double *sums = self->tint.sums;
  gint         tint[3];

  pass.surfaces[BUFFER_MASK] = NULL;
  if (! tessera_job_run_pass (job, &pass, 0.3, error))
    return FALSE;
  for (gint c = 0; c < 3; c++)
    tint[c] = (gint) MAX (
        roundl (255 * (sums[c] + 1) / (MAX (sums[0], MAX (sums[1], sums[2])) + 1)), 1);
  for (gint c = 0; c < 3; c++)
    self->args.per_tint[c]
        = (gfloat) tone_of (((const TesseraInkSettings *) job->settings)->channel, tint[0], tint[1],
                            tint[2])
          / (gfloat) tint[c];
  return TRUE;
}

static void
describe_strokes (PaintArgs *args, const TesseraDrawing *drawing, gdouble weight)
{
  const LiftArgs *lift = &drawing->lift;

  args->paint   = PAINT_STROKES;
  args->cell    = drawing->paper.cell;
  args->reach   = 2 * lift->radius + (gint) ceil (MAX (weight, 0));
  args->paper   = (gint) lift->paper;
  args->stroke  = (gint) ceilf (lift->paper + 1.3f * lift->floor);
  args->per_ink = lift->pressure * lift->per_ink + (1 - lift->pressure) / lift->threshold;
}

gboolean
tessera_lines_paint (TesseraJob           *job,
                     const TesseraPlane   *opacity,
                     const TesseraDrawing *drawing,
                     GError              **error)
{
  const TesseraInkSettings *settings = job->settings;
  const TesseraRect        *area     = &job->area;
  Painter     self = { { settings->keep_color ? PAINT_DARKENED : PAINT_INK, area->x, area->y,
                         area->width, area->height },
                       opacity,
                       drawing };
  TesseraPass pass = tessera_job_pass (job, job->result, paint_strip, &self);

  tessera_job_color_to_samples (job, &settings->ink, self.args.ink);
  if (settings->keep_color && drawing->darkness)
    {
      describe_strokes (&self.args, drawing, settings->weight);
      pass.halo = self.args.reach + 1;
      if (! find_tint (&self, job, error))
        return FALSE;
    }
  if (! settings->keep_color)
    pass.surfaces[BUFFER_IN] = NULL;
  if (! pass.mask_as_alpha)
    pass.surfaces[BUFFER_MASK] = NULL;
  return tessera_job_run_pass (job, &pass, 1, error);
}
