/* Paints line art from the opacity of its lines. */
#include "filters/ink/ink.h"

#include <math.h>

#include "kernels/ink/paint.h"

/* Yellow paper, or a warm lamp, is no part of a stroke's colour. */
static gboolean
find_tint (const TesseraSource *source,
           TesseraPass          pass,
           gint                 channel,
           PaintArgs           *args,
           GError             **error)
{
  TesseraTotals      totals = { 0 };
  const TesseraWide *sums   = totals.sums;
  TesseraWide        most;
  gint               tint[3];

  pass.kernel = &tessera_kernel_ink_tint;
  pass.totals = &totals;
  if (! tessera_source_read (source, &pass, 0.3, error))
    return FALSE;
  most = MAX (sums[0], MAX (sums[1], sums[2])) + 1;
  for (gint c = 0; c < 3; c++)
    tint[c] = (gint) MAX ((255 * (sums[c] + 1) * 2 + most) / (2 * most), 1);
  for (gint c = 0; c < 3; c++)
    args->per_tint[c] = (gfloat) tone_of (channel, tint[0], tint[1], tint[2]) / (gfloat) tint[c];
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
  args->stroke  = (gint) ceilf (lift->paper + lift->floor);
  args->per_ink = lift->pressure * lift->per_ink + (1 - lift->pressure) / lift->threshold;
}

gboolean
tessera_lines_paint (const TesseraJob     *job,
                     const TesseraSink    *sink,
                     const TesseraPlane   *opacity,
                     const TesseraDrawing *drawing,
                     GError              **error)
{
  const TesseraInkSettings *settings = job->settings;
  const TesseraRect        *area     = &job->source.area;
  TesseraColor              ink      = tessera_lines_get_ink (job);
  PaintArgs   args = { settings->keep_color ? PAINT_DARKENED : PAINT_INK, area->x, area->y,
                     area->width, area->height };
  TesseraPass pass = { &tessera_kernel_ink_paint,
                       &args,
                       { [BUFFER_A] = opacity },
                       .skips_pixels    = ! settings->keep_color,
                       .skips_selection = TRUE };

  tessera_job_color_to_samples (job, &ink, args.ink);
  if (settings->keep_color && drawing->darkness)
    {
      describe_strokes (&args, drawing, settings->weight);
      pass.buffers[BUFFER_B] = drawing->darkness;
      pass.buffers[BUFFER_C] = drawing->paper.rows;
      pass.halo              = args.reach + 1;
      if (! find_tint (&job->source, pass, settings->lifting.channel, &args, error))
        return FALSE;
    }
  return tessera_source_draw (&job->source, sink, &pass, sink == &job->result ? 1 : 0.2, error);
}
