/* The walk goes to the device in batches, each sized from the time that the
 * last one took.  Steps are never stored, so memory does not grow with them.
 */
#include "filters/walk/walk.h"

/* Short enough to keep a desktop moving and Cancel prompt. */
#define SECONDS_A_BATCH 0.02

/* Moves in a batch, for each compute unit.  The most also bounds the one slow
 * batch that comes when a walker returns to the canvas after a long absence.
 */
#define FIRST_MOVES (1 << 14)
#define MOST_MOVES (1 << 22)

#define MOST_SEGMENTS (1 << 20)
/* A batch's displacements are summed in 32 bits. */
#define MOST_STEPS (1 << 30)

typedef struct
{
  TesseraDevice *device;
  WalkArgs       args;
  TesseraLaunch  launch;
  GPtrArray     *parts; /* of the marks, each a TesseraBuffer */
  gsize          part_pixels, mark_bytes;
  gint           most_segments;
} Walkers;

static void
send_marks (Walkers *self, TesseraBitmap *marks)
{
  gsize size = marks->stride * marks->surface.bounds.height;
  gsize part = MAX (self->device->max_buffer / 128, 1) * 128;

  self->mark_bytes  = tessera_format_bytes (marks->surface.format);
  self->part_pixels = part / self->mark_bytes;
  for (gsize start = 0; start < size; start += part)
    g_ptr_array_add (self->parts, tessera_buffer_new_part (marks, start, MIN (part, size - start)));
}

/* Takes as many whole walkers as make about `moves`, or else a stretch of one.
 * Returns the number of walkers.
 */
static gint
cut_batch (Walkers *self, gint64 steps, gint walkers_left, gdouble moves)
{
  WalkArgs *args     = &self->args;
  gint64    wanted   = (gint64) MIN (moves / args->step_length, MOST_STEPS) / args->segment_steps;
  gint64    segments = CLAMP (wanted, 1, self->most_segments);
  gint64    needed   = MAX (TESSERA_DIVIDE_UP (steps - args->first_step, args->segment_steps), 1);
  gint      walkers = args->first_step == 0 ? (gint) CLAMP (segments / needed, 1, walkers_left) : 1;

  args->segments     = (gint) MIN (segments, needed);
  args->all_segments = walkers * args->segments;
  args->end_step = MIN (args->first_step + (gint64) args->segments * args->segment_steps, steps);
  return walkers;
}

static void
launch (Walkers *self, const TesseraKernel *kernel, gint items)
{
  self->launch.kernel       = kernel;
  self->launch.domain.items = items;
  tessera_device_launch (self->device, &self->launch);
}

static const WalkNotes *
run_batch (Walkers *self)
{
  launch (self, &tessera_kernel_walk_sum, self->args.all_segments + 1);
  launch (self, &tessera_kernel_walk_scan, self->device->tuning.group);
  for (guint i = 0; i < self->parts->len; i++)
    {
      TesseraBuffer *part = self->parts->pdata[i];

      self->launch.buffers[BUFFER_PLANE] = part;
      self->args.first_pixel             = (gint64) (i * self->part_pixels);
      self->args.pixels                  = (guint32) (part->size / self->mark_bytes);
      launch (self, &tessera_kernel_walk_draw, self->args.all_segments);
    }
  return tessera_buffer_download (self->launch.buffers[BUFFER_C], sizeof (WalkNotes));
}

static gboolean
run_batches (Walkers               *self,
             gint64                 steps,
             gint                   walkers,
             const TesseraProgress *progress,
             Place                 *end,
             GError               **error)
{
  WalkArgs *args  = &self->args;
  gdouble   least = (gdouble) FIRST_MOVES * self->device->units;
  gdouble   moves = least;

  while ((gint) args->first_walker < walkers)
    {
      gint64           start = g_get_monotonic_time ();
      gint             taken = cut_batch (self, steps, walkers - (gint) args->first_walker, moves);
      const WalkNotes *notes = run_batch (self);
      gdouble          seconds = (gdouble) (g_get_monotonic_time () - start + 1) / G_USEC_PER_SEC;

      moves = CLAMP (moves * MIN (SECONDS_A_BATCH / seconds, 4), least,
                     (gdouble) MOST_MOVES * self->device->units);
      args->before.x += notes->moved.x;
      args->before.y += notes->moved.y;
      args->first_step = args->end_step;
      if (args->first_walker == 0)
        *end = (Place){ notes->start.x + args->before.x, notes->start.y + args->before.y };
      if (args->end_step == steps)
        {
          args->first_walker += taken;
          args->first_step = 0;
          args->before     = (Place){ 0, 0 };
        }
      if (! tessera_device_check (self->device, error)
          || ! tessera_progress_report (
              progress,
              (args->first_walker + (gdouble) args->first_step / (gdouble) MAX (steps, 1))
                  / walkers,
              error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_walkers_run (const TesseraSource *source,
                     const WalkArgs      *walk,
                     gint64               steps,
                     gint                 walkers,
                     TesseraBitmap       *marks,
                     gdouble              share,
                     Place               *end,
                     GError             **error)
{
  TesseraDevice        *device = source->device;
  g_autoptr (GPtrArray) parts
      = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_buffer_free);
  Walkers self  = { .device = device, .args = *walk, .parts = parts };
  gint64  block = BLOCK_STEPS (walk->eight);
  /* A GPU wants many short segments, and a CPU few long ones. */
  gint64 length = MIN ((device->tuning.gpu_shape ? 512 : 4096) / walk->step_length, steps);

  self.args.segment_steps = (gint) TESSERA_ROUND_UP (MAX (length, 1), block);
  self.most_segments
      = (gint) MIN (MAX (device->max_buffer / sizeof (guint64), 2) - 1, MOST_SEGMENTS);
  self.most_segments
      = (gint) MIN (self.most_segments, walkers * (steps / self.args.segment_steps + 1));

  gsize                     sums     = sizeof (guint64) * (self.most_segments + 1);
  g_autoptr (TesseraBuffer) in_group = tessera_buffer_new (device, sums, TESSERA_BUFFER_SCRATCH);
  g_autoptr (TesseraBuffer) of_group = tessera_buffer_new (device, sums, TESSERA_BUFFER_SCRATCH);
  g_autoptr (TesseraBuffer) notes    = tessera_buffer_new_from (device, NULL, sizeof (WalkNotes));

  self.launch
      = (TesseraLaunch){ .args = &self.args,
                         .buffers
                         = { [BUFFER_A] = in_group, [BUFFER_B] = of_group, [BUFFER_C] = notes } };
  send_marks (&self, marks);
  if (! run_batches (&self, steps, walkers, tessera_progress_begin (source->progress, share), end,
                     error))
    return FALSE;
  for (guint i = 0; i < parts->len; i++)
    tessera_buffer_fetch (parts->pdata[i]);
  return tessera_device_check (device, error);
}
