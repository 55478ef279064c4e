/* Lists a walk's steps, a chunk at a time, so that memory does not grow with them. */
#include "filters/walk/strokes.h"

#include <math.h>

/* The most entries in a chunk's list. */
#define MOST_ENTRIES (1 << 18)
/* Steps that one work item takes, one after the other. */
#define SEGMENT_STEPS 256
#define MOST_STEPS_LOOKING_AHEAD 2048
/* A chunk has few enough strokes to be drawn in a moment, so that Cancel is prompt. */
#define MOST_PIXELS 2e8

typedef struct
{
  TesseraTrail   *trail;
  TesseraJob     *job;
  TesseraGuide    guide;
  TesseraChunk    chunk;
  TesseraBuffer  *walkers, *sums, *units;
  TesseraProgress progress;
  gint            entries; /* the most in a chunk */
} Lister;

static TesseraBuffer *
make_units (TesseraDevice *device)
{
  gint units[N_UNITS][2];

  for (gint i = 0; i < N_UNITS; i++)
    {
      units[i][0] = (gint) round (ldexp (cos (2 * G_PI * i / N_UNITS), UNIT_BITS));
      units[i][1] = (gint) round (ldexp (sin (2 * G_PI * i / N_UNITS), UNIT_BITS));
    }
  return tessera_buffer_new_from (device, units, sizeof units);
}

static void
scan_chunk (Lister *self, TesseraLaunch *launch)
{
  TrailArgs *args = &self->chunk.args;

  args->segment_steps          = SEGMENT_STEPS;
  args->segments               = TESSERA_DIVIDE_UP (args->steps, SEGMENT_STEPS);
  launch->args                 = args;
  launch->buffers[BUFFER_SUMS] = self->sums;
  for (args->phase = PHASE_HEADINGS; args->phase <= PHASE_STEPS; args->phase++)
    {
      launch->kernel       = &tessera_kernel_trail_follow;
      launch->domain.items = args->walkers * args->segments;
      tessera_device_launch (self->job->source.device, launch);
      launch->kernel       = &tessera_kernel_trail_scan;
      launch->domain.items = args->phase < PHASE_STEPS ? args->walkers : 0;
      tessera_device_launch (self->job->source.device, launch);
    }
}

static void
walk_chunk (Lister *self, TesseraLaunch *launch)
{
  const TesseraConfines *confines = self->trail->confines;
  const TesseraGuide    *guide    = &self->guide;
  GuideArgs             *args     = &self->guide.args;

  args->trail          = self->chunk.args;
  args->guide          = tessera_walk_get_settings (self->job)->guide;
  args->confined       = confines->inside != NULL;
  launch->kernel       = &tessera_kernel_guide_walk;
  launch->args         = args;
  launch->domain.items = args->trail.walkers;

  launch->buffers[BUFFER_NEED]           = guide->need;
  launch->buffers[BUFFER_NEED_SAMPLER]   = guide->sampler;
  launch->buffers[BUFFER_FLOW]           = guide->flow;
  launch->buffers[BUFFER_INSIDE]         = confines->room;
  launch->buffers[BUFFER_INSIDE_SAMPLER] = confines->sampler;
  tessera_device_launch (self->job->source.device, launch);
  if (guide->need)
    tessera_strokes_draw (&self->guide.drawn, &self->chunk, 0,
                          args->trail.walkers * args->trail.steps);
}

static gboolean
list_chunk (Lister *self, GError **error)
{
  TesseraTrail    *trail  = self->trail;
  const TrailArgs *args   = &self->chunk.args;
  TesseraLaunch    launch = { .buffers = { [BUFFER_STEPS]   = self->chunk.steps,
                                           [BUFFER_WALKERS] = self->walkers,
                                           [BUFFER_UNITS]   = self->units } };
  gdouble all = (gdouble) trail->pen->steps * tessera_walk_get_settings (self->job)->walkers;

  /* Only one chunk is under way at a time, so that Cancel is prompt. */
  tessera_device_finish (self->job->source.device);
  (trail->pen->looks_ahead ? walk_chunk : scan_chunk) (self, &launch);
  trail->steps += (gint64) args->walkers * args->steps;
  if (! trail->take (&self->chunk, trail->data, error))
    return FALSE;
  if (args->first_walker == 0)
    {
      const Walker *first = tessera_buffer_download (self->walkers, sizeof *first);

      trail->end_x = ldexp ((gdouble) first->x, -FINE_BITS);
      trail->end_y = ldexp ((gdouble) first->y, -FINE_BITS);
    }
  return tessera_device_check (self->job->source.device, error)
         && tessera_progress_report (&self->progress, (gdouble) trail->steps / MAX (all, 1), error);
}

/* Takes `n` walkers from one step to another.  A chunk has many of them rather than many steps. */
static gboolean
list_round (Lister *self, gint first, gint n, gint64 from, gint64 to, GError **error)
{
  TrailArgs *args    = &self->chunk.args;
  gint       walkers = CLAMP (self->entries / ((gint) MIN (to - from, 64) + 1), 1, n);
  gint       steps   = MIN (self->entries / walkers - 1,
                    self->trail->pen->looks_ahead ? MOST_STEPS_LOOKING_AHEAD : G_MAXINT);

  for (args->first_state = 0; args->first_state < n; args->first_state += walkers)
    for (args->first_step = from; args->first_step < MAX (to, 1);
         args->first_step += MAX (steps, 1))
      {
        args->first_walker = first + args->first_state;
        args->walkers      = MIN (walkers, n - args->first_state);
        args->steps        = (gint) MIN (steps, to - args->first_step);
        if (! list_chunk (self, error))
          return FALSE;
      }
  return TRUE;
}

static gint64
find_end_of_round (const Lister *self, gint64 from)
{
  gint64 steps = self->trail->pen->steps, parts = self->trail->parts, part = 1;

  if (self->guide.wanted)
    return MIN (from + self->guide.steps, steps);
  while (part < parts && steps * part / parts <= from)
    part++;
  return steps * part / parts;
}

static void
allocate (Lister *self, gint together)
{
  TesseraDevice    *device = self->job->source.device;
  const TesseraPen *pen    = self->trail->pen;
  gdouble           most   = MIN (MOST_PIXELS / tessera_pen_count_pixels (pen),
                                  (gdouble) together * (gdouble) (pen->steps + 1));

  self->entries    = (gint) CLAMP (most, 2, MOST_ENTRIES);
  self->chunk.args = pen->trail;
  self->chunk.steps
      = tessera_buffer_new (device, sizeof (Step) * self->entries, TESSERA_BUFFER_SHARED);
  self->walkers = tessera_buffer_new_from (device, NULL, sizeof (Walker) * together);
  self->sums    = tessera_buffer_new (
         device, sizeof (Walker) * (MIN (together, self->entries) + self->entries / SEGMENT_STEPS),
         TESSERA_BUFFER_SCRATCH);
  self->units = make_units (device);
}

gboolean
tessera_trail_run (TesseraTrail *trail, TesseraJob *job, gdouble share, GError **error)
{
  const TesseraWalkSettings *settings = tessera_walk_get_settings (job);
  Lister                     self     = { trail, job };
  gboolean                   guided   = settings->guide != GUIDE_NONE;
  gint                       together;

  trail->steps = 0;
  if (guided && ! tessera_guide_init (&self.guide, job, trail->pen, trail->confines, error))
    return FALSE;
  together      = guided ? self.guide.walkers
                         : MIN (settings->walkers,
                           trail->parts > 1 ? TESSERA_MOST_WALKERS_AT_ONCE : MOST_ENTRIES / 8);
  self.progress = *tessera_progress_begin (&job->progress, share);
  allocate (&self, together);

  for (gint first = 0; first < settings->walkers; first += together)
    for (gint64 from = 0, to; from < MAX (trail->pen->steps, 1); from = MAX (to, 1))
      {
        to = find_end_of_round (&self, from);
        if (guided && ! tessera_guide_begin_round (&self.guide))
          return tessera_device_check (job->source.device, error);
        if (! list_round (&self, first, MIN (together, settings->walkers - first), from, to, error))
          return FALSE;
      }
  return TRUE;
}
