/* Planes that a walk's steps are drawn into. */
#include "filters/walk/strokes.h"

#include <math.h>

/* Pixels that one launch looks at, for each compute unit.  It keeps a launch short. */
#define MOST_PIXELS 1e7

/* An opaque stroke would be infinitely much ink.  This leaves less than a level of 16 bits. */
#define MOST_HALVINGS 18

void
tessera_strokes_init_ink (TesseraStrokes   *self,
                          const TesseraJob *job,
                          const TesseraPen *pen,
                          gint              width,
                          gint              height,
                          gboolean          counts_visits)
{
  gdouble    opacity = tessera_walk_get_settings (job)->opacity / 100;
  gdouble    zoom    = sqrt ((gdouble) width * height / tessera_job_pixels (job));
  TesseraPen zoomed  = *pen;
  guint32    weights[FULL_COVER + 1];

  for (gint cover = 0; cover <= FULL_COVER; cover++)
    weights[cover]
        = counts_visits
              ? (guint32) cover
              : (guint32) round (INK_UNIT
                                 * MIN (-log2 (1 - opacity * cover / FULL_COVER), MOST_HALVINGS));
  zoomed.length *= zoom, zoomed.width *= zoom;
  *self = (TesseraStrokes){
    .args    = { .builds_up = TRUE,
                 .width     = width,
                 .height    = height,
                 .wraps     = pen->trail.edge == EDGE_WRAP,
                 .zoom_x    = (gfloat) ldexp ((gdouble) width / job->source.area.width, -PLACE_BITS),
                 .zoom_y    = (gfloat) ldexp ((gdouble) height / job->source.area.height, -PLACE_BITS),
                 .radius    = (gfloat) (zoomed.width / 2) },
    .ink     = tessera_plane_new_cleared (job->source.device, width, height),
    .weights = tessera_buffer_new_from (job->source.device, weights, sizeof weights),
    .pixels  = tessera_pen_count_pixels (&zoomed),
  };
}

void
tessera_strokes_init (TesseraStrokes *self, const TesseraJob *job, const TesseraPen *pen)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  gboolean                   counts   = settings->style == TESSERA_STYLE_DENSITY;
  StrokeArgs                *args     = &self->args;

  tessera_buffer_free (self->ink);
  tessera_buffer_free (self->top);
  tessera_buffer_free (self->under);
  tessera_strokes_init_ink (self, job, pen, job->source.area.width, job->source.area.height,
                            counts);
  /* The rims of opaque strokes must not add up, or those of a dense walk would turn hard. */
  args->builds_up = counts || settings->opacity < 100 || pen->width < 1;
  args->key       = settings->style == TESSERA_STYLE_TIME      ? KEY_TIME
                    : settings->style == TESSERA_STYLE_WALKER  ? KEY_WALKER
                    : settings->style == TESSERA_STYLE_CARRIED ? KEY_NUMBER
                                                               : KEY_NONE;
  args->per_key
      = (gfloat) ((LAST_KEY - 1.0)
                  / (gdouble) (args->key == KEY_TIME ? MAX (pen->steps, 1) : settings->walkers));
  if (args->key == KEY_NONE)
    return;
  self->top   = tessera_plane_new_cleared (job->source.device, args->width, args->height);
  self->under = tessera_plane_new_cleared (job->source.device, args->width, args->height);
}

/* A walker's start goes with its first step. */
static gint
entry_of (const TrailArgs *chunk, gint step)
{
  return step / chunk->steps * (chunk->steps + 1) + step % chunk->steps + (step % chunk->steps > 0);
}

void
tessera_strokes_draw (TesseraStrokes *self, const TesseraChunk *chunk, gint first, gint end)
{
  TesseraDevice *device = self->weights->device;
  StrokeArgs    *args   = &self->args;
  gint           last   = chunk->args.steps ? entry_of (&chunk->args, end) : chunk->args.walkers;
  gint           most   = (gint) MAX (MOST_PIXELS * device->units / self->pixels, 1);
  TesseraLaunch  launch = { &tessera_kernel_stroke_draw, .args = args,
                            .buffers = { [BUFFER_STEPS]   = chunk->steps,
                                         [BUFFER_INK]     = self->ink,
                                         [BUFFER_WEIGHTS] = self->weights,
                                         [BUFFER_TOP]     = self->top,
                                         [BUFFER_UNDER]   = self->under } };

  args->first_step   = chunk->args.first_step;
  args->first_walker = chunk->args.first_walker;
  args->row          = chunk->args.steps + 1;
  args->each         = device->tuning.gpu_shape ? 1 : CLAMP (most / 256, 1, 64);
  for (args->first = chunk->args.steps ? entry_of (&chunk->args, first) : 0; args->first < last;
       args->first = args->end)
    {
      args->end           = args->first + MIN (most, last - args->first);
      launch.domain.items = TESSERA_DIVIDE_UP (args->end - args->first, args->each);
      tessera_device_launch (device, &launch);
    }
}
