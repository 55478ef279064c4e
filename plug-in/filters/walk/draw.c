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
  TesseraPlane   *channels[3];            /* that the walkers take their colours from */
  gint            frame;                  /* the next to be painted */
  gint64          all_steps, steps_drawn; /* without those that guided walkers have left out */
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
      job->source.device, NULL, sizeof (guint32) * tessera_walk_get_settings (job)->walkers);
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

/* Each becomes that of the nearest pen, on the device too. */
static const guint32 *
fetch_colors (const Artist *self)
{
  const GArray *pens   = tessera_walk_get_pens (self->job);
  guint32      *colors = tessera_buffer_fetch (self->shader.carried);

  for (gint i = 0; pens->len > 0 && i < tessera_walk_get_settings (self->job)->walkers; i++)
    {
      TesseraColor color = tessera_carried_to_color (colors[i]),
                   pen   = tessera_pens_find_nearest (pens, &color);

      colors[i] = 0;
      for (gint c = 0; c < 3; c++)
        colors[i] |= (guint32) tessera_to_sample (pen.rgba[c], 8) << 8 * c;
    }
  if (pens->len > 0)
    tessera_buffer_upload (self->shader.carried, self->shader.carried->size);
  return colors;
}

/* A guided walker may stop, and its further steps then draw nothing.  NULL if all of them draw. */
static const Step *
fetch_steps_for_frames (const Artist *self, const TesseraChunk *chunk)
{
  return tessera_walk_get_settings (self->job)->guide == GUIDE_NONE
                 || tessera_job_count_frames (self->job) == 1
             ? NULL
             : tessera_buffer_download (chunk->steps, sizeof (Step) * (chunk->args.steps + 1)
                                                          * chunk->args.walkers);
}

/* `step` counts walker after walker, and each walker's list begins with its start. */
static gboolean
is_taken (const Step *steps, const TesseraChunk *chunk, gint step)
{
  return ! steps || steps[step + step / chunk->args.steps + 1].dx != NO_STEP;
}

static gboolean
take_whole (const TesseraChunk *chunk, gpointer data, GError **error)
{
  Artist     *self  = data;
  const Step *steps = fetch_steps_for_frames (self, chunk);

  for (gint i = 0; steps && i < chunk->args.walkers * chunk->args.steps; i++)
    self->all_steps += is_taken (steps, chunk, i);
  if (self->shader.carried && chunk->args.first_step == 0)
    pick_colors (self, chunk);
  if (self->strokes.ink)
    tessera_strokes_draw (&self->strokes, chunk, 0, chunk->args.walkers * chunk->args.steps);
  tessera_trace_take (&self->trace, chunk);
  return TRUE;
}

/* The share of the steps that gives a share of the darkness.  Later strokes fall more and more on
 * earlier ones, and so cover as strokes at random would.
 */
static gdouble
share_for_darkness (const Artist *self, gdouble darkness)
{
  const TesseraPen *pen     = self->trail.pen;
  gdouble           visited = ((const TesseraWalkReturns *) self->job->results.returns)->visited;
  gdouble           layers  = (gdouble) self->all_steps * pen->length * pen->width
                   * tessera_walk_get_settings (self->job)->opacity / 100 / MAX (visited, 1);

  return layers > 0 ? -log1p (darkness * expm1 (-layers)) / layers : darkness;
}

/* How many steps the next frame shows.  Unguided walkers all grow at once, and guided
 * ones grow round by round, by equal shares of their darkness.
 */
static gint64
count_steps_shown (const Artist *self)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (self->job);

  if (settings->guide != GUIDE_NONE)
    return (gint64) ((gdouble) self->all_steps
                     * share_for_darkness (self, (self->frame + 1.0) / settings->frames));
  return self->trail.pen->steps * (self->frame + 1) / settings->frames * settings->walkers;
}

static gboolean
take_frames (const TesseraChunk *chunk, gpointer data, GError **error)
{
  Artist     *self  = data;
  const Step *steps = fetch_steps_for_frames (self, chunk);
  gint        drawn = 0, end = 0, all = chunk->args.walkers * chunk->args.steps;

  for (; self->frame < self->trail.parts - 1; self->frame++)
    {
      gint64 wanted = count_steps_shown (self);

      for (; end < all && self->steps_drawn < wanted; end++)
        self->steps_drawn += is_taken (steps, chunk, end);
      if (self->steps_drawn < wanted)
        break;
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

/* Draws all the strokes into their planes, and fills in the job's returns. */
static gboolean
draw_whole (Artist *self, gdouble share, GError **error)
{
  TesseraJob         *job     = self->job;
  TesseraTotals       totals  = { 0 };
  TesseraWalkReturns *returns = job->results.returns;

  /* The lines for a plotter are not kept, since their order depends on their colours. */
  if (! self->trace.steps && tessera_shader_recall (&self->shader, job))
    return TRUE;
  if (! tessera_trail_run (&self->trail, job, share, error)
      || ! tessera_shader_measure (&self->shader, &job->source, &totals, 0.1, error))
    return FALSE;
  *returns = (TesseraWalkReturns){ self->trail.end_x, self->trail.end_y, (gdouble) totals.sums[0],
                                   returns->travel };
  self->shader.most_ink = totals.most;
  if (! self->trace.steps)
    tessera_shader_remember (&self->shader, job);
  return TRUE;
}

gboolean
tessera_walk_draw (TesseraJob *job, const TesseraPen *pen, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  gint                       frames   = tessera_job_count_frames (job);
  g_auto (Artist)            self     = { 0 };

  init_artist (&self, job, pen);
  tessera_strokes_init (&self.strokes, job, pen);
  return tessera_confines_read (&self.confines, job, pen, error)
         && (settings->style != TESSERA_STYLE_CARRIED || read_colors (&self, error))
         && draw_whole (&self, frames > 1 ? 0.2 : 0.8, error)
         && tessera_trace_finish (&self.trace, job, pen,
                                  self.shader.carried ? fetch_colors (&self) : NULL, error)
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
