/* Walks that are drawn as strokes. */
#include "filters/walk/walk.h"

#include <math.h>

#include "filters/walk/strokes.h"
#include "job/frames.h"
#include "ops/resize.h"
#include "ops/tone.h"

typedef struct
{
  TesseraJob     *job;
  TesseraTrail    trail;
  TesseraConfines confines;
  TesseraStrokes  strokes;
  TesseraShader   shader;
  TesseraTrace    trace;
  TesseraPlane   *channels[3]; /* that the walkers take their colours from */
  gint            frame;       /* the next to be painted */
  gint64          all_steps;
} Artist;

static void
clear_artist (Artist *self)
{
  g_free (self->trace.steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Artist, clear_artist)

/* A walker carries the mean colour of a patch about half as wide as its stroke. */
static gboolean
read_colors (Artist *self, GError **error)
{
  TesseraJob *job  = self->job;
  gdouble     cell = MAX (self->trail.pen->width / 2, 1);

  for (gint c = 0; c < 3; c++)
    {
      g_autoptr (TesseraPlane) channel
          = tessera_tone_read (&job->source, TONE_RED + c, 0.05, error);

      if (! channel)
        return FALSE;
      self->channels[c] = tessera_plane_resize (channel, (gint) ceil (channel->width / cell),
                                                (gint) ceil (channel->height / cell),
                                                TESSERA_RESIZE_LINEAR, TESSERA_PLANE_BYTES);
    }
  self->shader.carried = tessera_buffer_new_from (
      job->source.device, NULL,
      sizeof (guint32) * ((const TesseraWalkSettings *) job->settings)->walkers);
  return TRUE;
}

static void
pick_colors (Artist *self, const TesseraChunk *chunk)
{
  TesseraPlane **rgb = self->channels;
  StrokeArgs     args
      = { .first_walker = chunk->args.first_walker,
          .row          = chunk->args.steps + 1,
          .zoom_x       = (gfloat) ldexp ((gdouble) rgb[0]->width / chunk->args.width, -PLACE_BITS),
          .zoom_y = (gfloat) ldexp ((gdouble) rgb[0]->height / chunk->args.height, -PLACE_BITS) };
  TesseraLaunch launch = { &tessera_kernel_stroke_pick,
                           .domain = { .source_width  = rgb[0]->width,
                                       .source_height = rgb[0]->height,
                                       .items         = chunk->args.walkers },
                           &args,
                           .buffers = { [BUFFER_IN]     = rgb[0],
                                        [BUFFER_B]      = rgb[1],
                                        [BUFFER_C]      = rgb[2],
                                        [BUFFER_STEPS]  = chunk->steps,
                                        [BUFFER_COLORS] = self->shader.carried } };

  tessera_device_launch (self->job->source.device, &launch);
}

static gboolean
take_whole (const TesseraChunk *chunk, gpointer data, GError **error)
{
  Artist *self = data;

  if (self->shader.carried && chunk->args.first_step == 0)
    pick_colors (self, chunk);
  if (self->strokes.ink)
    tessera_strokes_draw (&self->strokes, chunk, 0, chunk->args.walkers * chunk->args.steps);
  tessera_trace_take (&self->trace, chunk);
  return TRUE;
}

/* How many steps the next frame shows.  Unguided walkers all grow at once, and guided
 * ones grow round by round.
 */
static gint64
count_steps_shown (const Artist *self)
{
  const TesseraWalkSettings *settings = self->job->settings;

  if (settings->guide != GUIDE_NONE)
    return self->all_steps * (self->frame + 1) / settings->frames;
  return self->trail.pen->steps * (self->frame + 1) / settings->frames * settings->walkers;
}

static gboolean
take_frames (const TesseraChunk *chunk, gpointer data, GError **error)
{
  Artist *self  = data;
  gint    drawn = 0, all = chunk->args.walkers * chunk->args.steps;

  for (; self->frame < self->trail.parts - 1 && count_steps_shown (self) <= chunk->before + all;
       self->frame++)
    {
      gint end = (gint) (count_steps_shown (self) - chunk->before);

      tessera_strokes_draw (&self->strokes, chunk, drawn, end);
      drawn = end;
      if (! tessera_job_draw_frame (self->job, self->frame, 0, tessera_shader_paint, &self->shader,
                                    error))
        return FALSE;
    }
  tessera_strokes_draw (&self->strokes, chunk, drawn, all);
  return TRUE;
}

/* The walk is made again, now that its length and its colours are known. */
static gboolean
draw_frames (Artist *self, gint frames, GError **error)
{
  self->all_steps   = self->trail.steps;
  self->trail.parts = frames;
  self->trail.take  = take_frames;
  tessera_strokes_init (&self->strokes, self->job, self->trail.pen);
  return tessera_trail_run (&self->trail, self->job, 1, error);
}

static void
init_artist (Artist *self, TesseraJob *job, const TesseraPen *pen)
{
  *self = (Artist){ job,
                    { pen, &self->confines, 1, take_whole, self },
                    .shader = { &self->strokes, &self->confines } };
  tessera_trace_init (&self->trace, job, pen);
}

gboolean
tessera_walk_draw (TesseraJob *job, const TesseraPen *pen, GError **error)
{
  const TesseraWalkSettings *settings = job->settings;
  gint                       frames   = tessera_job_count_frames (job);
  g_auto (Artist)            self     = { 0 };
  TesseraTotals              totals   = { 0 };
  TesseraBuffer             *carried;

  init_artist (&self, job, pen);
  tessera_strokes_init (&self.strokes, job, pen);
  if (! tessera_confines_read (&self.confines, job, pen, error)
      || (settings->style == TESSERA_STYLE_CARRIED && ! read_colors (&self, error))
      || ! tessera_trail_run (&self.trail, job, frames > 1 ? 0.2 : 0.8, error)
      || ! tessera_shader_measure (&self.shader, &job->source, &totals, 0.1, error))
    return FALSE;
  *(TesseraWalkReturns *) job->results.returns
      = (TesseraWalkReturns){ self.trail.end_x, self.trail.end_y, (gdouble) totals.sums[0] };
  self.shader.most_ink = totals.most;
  carried              = self.shader.carried;
  return tessera_trace_finish (&self.trace, job, pen,
                               carried ? tessera_buffer_fetch (carried) : NULL, error)
         && (! job->result.pixels
             || tessera_job_draw_frame (job, frames - 1, 1.0 / frames, tessera_shader_paint,
                                        &self.shader, error))
         && (frames == 1 || draw_frames (&self, frames, error));
}

gboolean
tessera_walk_trace (TesseraJob *job, const TesseraPen *pen, GError **error)
{
  g_auto (Artist) self = { 0 };

  init_artist (&self, job, pen);
  return ! self.trace.steps
         || (tessera_trail_run (&self.trail, job, 0.5, error)
             && tessera_trace_finish (&self.trace, job, pen, NULL, error));
}
