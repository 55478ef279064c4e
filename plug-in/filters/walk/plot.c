/* Walks that mark whole pixels of the lattice. */
#include "filters/walk/walk.h"

#include <math.h>

#include "job/frames.h"
#include "ops/stencil.h"

typedef struct
{
  WalkArgs       walk;
  TesseraBitmap *marks;
  guint64        most_visits; /* of the whole walk, which every frame is coloured by */
} Plot;

static gdouble
count_moves (const TesseraWalkSettings *settings)
{
  return settings->steps * settings->walkers * settings->step_length;
}

static WalkArgs
describe_walk (const TesseraWalkSettings *settings, const TrailArgs *trail)
{
  WalkArgs walk = {
    .eight        = settings->directions,
    .edge         = settings->edge,
    .long_steps   = settings->step_length > 1,
    .seed         = settings->seed,
    .step_length  = settings->step_length,
    .random_start = trail->random_start,
    .start_x      = trail->start_x,
    .start_y      = trail->start_y,
    .width        = trail->width,
    .height       = trail->height,
  };

  if (settings->style == TESSERA_STYLE_TIME)
    walk.mark = MARK_TIME;
  else if (settings->style == TESSERA_STYLE_WALKER)
    walk.mark = MARK_WALKER;
  else if (settings->style == TESSERA_STYLE_DENSITY)
    walk.mark
        = count_moves (settings) + settings->walkers > G_MAXUINT32 ? MARK_MANY_VISITS : MARK_VISITS;
  while (ldexp (settings->steps * settings->step_length, -walk.time_shift) >= G_MAXUINT32)
    walk.time_shift++;
  return walk;
}

static gboolean
paint (TesseraJob *job, gpointer data, GError **error)
{
  const Plot                *self     = data;
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  g_autoptr (TesseraBuffer) ramp = tessera_walk_has_ramp (settings) ? tessera_ramp_new (job) : NULL;
  gdouble last = floor (ldexp (settings->steps * settings->step_length, -self->walk.time_shift));
  StencilArgs args = { .fill = FILL_RAMP, .transparent = settings->transparent, .least = 1 };

  tessera_job_color_to_samples (job, &settings->ink, args.ink);
  tessera_job_color_to_samples (job, settings->transparent ? &settings->ink : &settings->paper,
                                args.paper);
  args.ink[3] = (gfloat) tessera_white (tessera_source_depth (&job->source));

  if (! ramp)
    args.fill = settings->style == TESSERA_STYLE_IMAGE ? FILL_SOURCE : FILL_INK;
  else if (settings->style == TESSERA_STYLE_DENSITY)
    {
      args.fill       = FILL_LOG_RAMP;
      args.ramp_scale = (gfloat) (1 / log2 ((gdouble) MAX (self->most_visits, 1) + 1));
    }
  else if (settings->style == TESSERA_STYLE_TIME && last > 0)
    {
      args.ramp_scale = (gfloat) (1 / last);
      args.ramp_start = -args.ramp_scale;
    }
  else
    args.ramp_scale
        = settings->style == TESSERA_STYLE_WALKER ? 1.0f / (gfloat) settings->walkers : 1;
  return tessera_stencil_paint (&job->source, &job->result, &self->marks->surface, args, ramp,
                                error);
}

/* Gives the plot new marks, with that many steps of each walker. */
static gboolean
mark (Plot *self, TesseraJob *job, gint64 steps, gdouble share, Place *end, GError **error)
{
  TesseraFormat format
      = { self->walk.mark == MARK_SET ? 8 : 32, self->walk.mark == MARK_MANY_VISITS ? 2 : 1 };

  tessera_bitmap_free (self->marks);
  self->marks = tessera_bitmap_new_for (job->source.device, &job->source.area, format, 1, error);
  return self->marks
         && tessera_walkers_run (&job->source, &self->walk, steps,
                                 tessera_walk_get_settings (job)->walkers, self->marks, share, end,
                                 error);
}

static gboolean
draw_all (Plot *self, TesseraJob *job, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  gint                       frames   = tessera_job_count_frames (job);
  gdouble share = count_moves (settings) / (count_moves (settings) + 10 * tessera_job_pixels (job));
  TesseraWalkReturns *returns = job->results.returns;
  TesseraTotals       totals  = { 0 };
  Place               end;

  if (! mark (self, job, (gint64) settings->steps, share / frames, &end, error)
      || ! tessera_stencil_measure (&job->source, self->marks, &totals,
                                    job->result.pixels ? 0.1 / frames : 1, error))
    return FALSE;
  *returns = (TesseraWalkReturns){ (gdouble) end.x, (gdouble) end.y, (gdouble) totals.sums[0],
                                   returns->travel };
  self->most_visits = totals.most;
  if (job->result.pixels
      && ! tessera_job_draw_frame (job, frames - 1, 1.0 / frames, paint, self, error))
    return FALSE;

  /* Fewer steps are the start of the same walk. */
  for (gint frame = 0; frame < frames - 1; frame++)
    if (! mark (self, job, (gint64) settings->steps * (frame + 1) / frames,
                share / (frames - frame), &end, error)
        || ! tessera_job_draw_frame (job, frame, (1 - share) / (frames - frame), paint, self,
                                     error))
      return FALSE;
  return TRUE;
}

gboolean
tessera_walk_plot (TesseraJob *job, const TesseraPen *pen, GError **error)
{
  Plot     self    = { describe_walk (tessera_walk_get_settings (job), &pen->trail) };
  gboolean success = draw_all (&self, job, error);

  tessera_bitmap_free (self.marks);
  return success;
}
