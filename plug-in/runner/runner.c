#include "runner/runner.h"

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "compute/choose.h"
#include "runner/timings.h"
#include "runner/trial.h"

/* Parts of the built-in path's time that "auto" risks: on starting a driver and its compiler, and
 * then on a GPU that turns out to be weak.
 */
#define PATIENCE 0.25
#define WATCH 0.08
/* Over less time than this, a GPU's progress says little. */
#define SHORTEST_WATCH 0.05
/* What a device keeps of one picture's buffers for the next. */
#define SPARE_BYTES_A_PIXEL 14
#define MOST_SPARE_BYTES 4e8

struct TesseraRunner
{
  gchar         *request;
  gboolean       builtin_only; /* "auto", for work too small to start OpenCL for */
  gboolean       is_fixed;     /* to the built-in path */
  guint          jobs;         /* like the next one, that are to come */
  TesseraOpenCL *opencl;
  GAsyncQueue   *opening; /* gets a runner that has opened the devices */
  gdouble        waited;  /* seconds, for that */
  gboolean       gave_up; /* "auto" has stopped waiting for it */
  /* The first is open, and the rest are in reserve.  For "auto", the last is the built-in path. */
  GPtrArray    *devices;
  TesseraTrial *left; /* it has the GPU, and "auto" did not wait for it */
  GError       *error;
  GString      *notice;
  gchar        *used; /* the name of the last device that ran */
};

TesseraRunner *
tessera_runner_new (void)
{
  TesseraRunner *self = g_new0 (TesseraRunner, 1);

  self->notice = g_string_new (NULL);
  self->jobs   = 1;
  return self;
}

TesseraRunner *
tessera_runner_new_builtin (void)
{
  TesseraRunner *self = tessera_runner_new ();

  self->is_fixed = TRUE;
  return self;
}

/* Whether the devices are open, or have failed to open, within that time. */
static gboolean
wait_until_open (TesseraRunner *self, gdouble seconds)
{
  g_autoptr (TesseraRunner) opened = NULL;

  if (! self->opening)
    return TRUE;
  opened = g_async_queue_timeout_pop (self->opening,
                                      (guint64) (fmin (seconds, G_MAXINT) * G_USEC_PER_SEC));
  if (! opened)
    return FALSE;
  g_clear_pointer (&self->opening, g_async_queue_unref);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  self->devices = g_steal_pointer (&opened->devices);
  self->error   = g_steal_pointer (&opened->error);
  self->gave_up = FALSE;
  g_string_append (self->notice, opened->notice->str);
  return TRUE;
}

static void
drop_devices (TesseraRunner *self)
{
  wait_until_open (self, self->gave_up ? 0 : INFINITY);
  self->waited  = 0;
  self->gave_up = FALSE;
  g_clear_pointer (&self->opening, g_async_queue_unref);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_pointer (&self->left, tessera_trial_unref);
  g_clear_pointer (&self->opencl, tessera_opencl_unref);
  g_clear_pointer (&self->request, g_free);
  g_clear_error (&self->error);
}

void
tessera_runner_free (TesseraRunner *self)
{
  if (! self)
    return;
  drop_devices (self);
  g_string_free (self->notice, TRUE);
  g_free (self->used);
  g_free (self);
}

static gboolean
is_auto (const TesseraRunner *self)
{
  return strcmp (self->request, "auto") == 0;
}

static gboolean
failed_with (const TesseraRunner *self, TesseraError code)
{
  return g_error_matches (self->error, TESSERA_ERROR, code);
}

static gdouble
seconds_since (gint64 start)
{
  return (gdouble) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

/* Moves on from a device that has failed, if the request leaves a choice. */
static gboolean
pass_over (TesseraRunner *self)
{
  if (! failed_with (self, TESSERA_ERROR_DEVICE) || self->devices->len == 1)
    return FALSE;
  g_string_append_printf (self->notice, "%s ", self->error->message);
  g_clear_error (&self->error);
  g_ptr_array_remove_index (self->devices, 0);
  return TRUE;
}

static void
open_first (TesseraRunner *self)
{
  while (! tessera_device_open (self->devices->pdata[0], &self->error) && pass_over (self))
    continue;
}

static void
open_devices (TesseraRunner *self, const gchar *request)
{
  self->devices = tessera_choose_devices (self->opencl, request, self->notice, &self->error);
  if (self->devices)
    open_first (self);
}

/* The thread has its own runner, since the one that started it may be freed first. */
static gpointer
open_in_background (gpointer data)
{
  TesseraRunner          *own   = data;
  g_autoptr (GAsyncQueue) queue = g_steal_pointer (&own->opening);
  gint64                  start = g_get_monotonic_time ();

  open_devices (own, own->request);
  if (own->devices && is_auto (own) && own->devices->len > 1)
    tessera_timings_note_start (seconds_since (start));
  g_async_queue_push (queue, own);
  return NULL;
}

static void
start_opening (TesseraRunner *self)
{
  TesseraRunner *own = tessera_runner_new ();

  self->opening = g_async_queue_new_full ((GDestroyNotify) tessera_runner_free);
  own->opening  = g_async_queue_ref (self->opening);
  own->request  = g_strdup (self->request);
  self->opencl  = tessera_opencl_new ();
  own->opencl   = g_atomic_rc_box_acquire (self->opencl);
  g_thread_unref (g_thread_new ("tessera-device", open_in_background, own));
}

/* `filter` is NULL if no job is known yet. */
static void
prepare (TesseraRunner *self, const gchar *request, const TesseraFilter *filter, gdouble work)
{
  gboolean builtin_only;

  if (self->left && tessera_trial_wait (self->left, 0))
    drop_devices (self);
  request = self->is_fixed ? "builtin" : tessera_resolve_request (request);
  if (g_strcmp0 (request, self->request) == 0 && ! self->builtin_only)
    return;
  builtin_only = strcmp (request, "builtin") == 0
                 || (strcmp (request, "auto") == 0
                     && ! (filter && tessera_timings_favors_gpu (filter, work, self->jobs, FALSE)));
  if (g_strcmp0 (request, self->request) == 0 && builtin_only)
    return;

  drop_devices (self);
  self->request      = g_strdup (request);
  self->builtin_only = builtin_only;
  if (builtin_only)
    open_devices (self, "builtin");
  else
    start_opening (self);
}

void
tessera_runner_prepare (TesseraRunner *self, const TesseraJob *job, guint jobs)
{
  self->jobs = MAX (jobs, 1);
  prepare (self, ((const TesseraCommon *) job->settings)->device, job->filter, job->plan.work);
}

gboolean
tessera_runner_is_builtin (const TesseraRunner *self)
{
  return self->builtin_only && ! self->error;
}

gboolean
tessera_runner_may_use_opencl (TesseraRunner *self)
{
  wait_until_open (self, 0);
  /* A driver's failure is told only after a job, so there must be one. */
  return ! self->builtin_only
         && (self->opening || self->left || ! self->devices || self->notice->len
             || ((const TesseraDevice *) self->devices->pdata[0])->kind != TESSERA_DEVICE_BUILTIN);
}

/* The device is kept for the next job, unless the error was the device's own. */
static gboolean
hand_over_error (TesseraRunner *self, GError **error)
{
  g_propagate_error (error, g_error_copy (self->error));
  if (failed_with (self, TESSERA_ERROR_DEVICE) || ! self->devices)
    drop_devices (self);
  g_clear_error (&self->error);
  return FALSE;
}

gboolean
tessera_runner_open (TesseraRunner *self, const gchar *request, GError **error)
{
  prepare (self, request, NULL, 0);
  wait_until_open (self, INFINITY);
  return ! self->error || hand_over_error (self, error);
}

typedef struct
{
  TesseraProgress heard;
  gint64          start;
  gdouble         rival;     /* seconds that the built-in path would take, or infinity */
  gdouble         projected; /* seconds for this device, once it has turned out to be slower */
} Watch;

/* Stops a GPU that will need longer for the rest than the built-in path for the whole. */
static gboolean
watch_progress (gdouble fraction, gpointer data)
{
  Watch  *self    = data;
  gdouble seconds = seconds_since (self->start);

  if (fraction > 0 && seconds > fmax (WATCH * self->rival, SHORTEST_WATCH)
      && seconds * (1 - fraction) > self->rival * fraction)
    self->projected = seconds / fraction;
  return self->projected == 0
         && (! self->heard.func || self->heard.func (fraction, self->heard.data));
}

/* Never shown, since "auto" then takes the built-in path. */
static gboolean
fail_slow (TesseraRunner *self)
{
  g_clear_error (&self->error);
  return tessera_fail_with (&self->error, TESSERA_ERROR_SLOW, _ ("The device is too slow."));
}

static gboolean
run_on (TesseraRunner *self, TesseraJob *job, TesseraDevice *device, gdouble rival)
{
  Watch    watch = { { job->progress.func, job->progress.data }, g_get_monotonic_time (), rival };
  gboolean learns
      = is_auto (self) && job->plan.work < G_MAXDOUBLE
        && (self->devices->len > 1 || tessera_timings_is_heavy (job->plan.work * self->jobs));
  gboolean on_gpu = device->kind != TESSERA_DEVICE_BUILTIN, success;
  /* Among the other pictures of a batch, a job's time says nothing of the whole processor. */
  gboolean had_all_threads = tessera_threads_count_available () == tessera_threads_get_limit ();

  /* Memory that the next picture of a batch can use again need not be zeroed by the system. */
  if (self->is_fixed || self->jobs > 1)
    device->tuning.spare_bytes
        = MAX (device->tuning.spare_bytes,
               (gsize) MIN (SPARE_BYTES_A_PIXEL * tessera_job_pixels (job), MOST_SPARE_BYTES));
  job->source.device = device;
  job->progress      = (TesseraProgress){ watch_progress, &watch };
  success            = tessera_device_open (device, &self->error)
            && tessera_progress_report (&job->progress, 0, &self->error)
            && tessera_job_run (job, &self->error);
  job->progress = watch.heard;
  if (learns
      && (watch.projected > 0 || (success && (on_gpu ? device->only_tried : had_all_threads))))
    tessera_timings_note_job (job->filter, job->plan.work, on_gpu,
                              success ? seconds_since (watch.start) : watch.projected);
  return watch.projected > 0 ? fail_slow (self) : success;
}

/* Gives the first device a trial.  It is left running if it takes longer than `patience`. */
static gboolean
try_first (TesseraRunner *self, TesseraJob *job, gdouble patience)
{
  TesseraDevice           *device = self->devices->pdata[0];
  g_autoptr (TesseraTrial) trial  = tessera_trial_start (job, device);
  g_autofree gchar        *name   = g_strdup (device->name);

  if (! tessera_trial_wait (trial, patience))
    {
      g_ptr_array_steal_index (self->devices, 0);
      g_ptr_array_remove_range (self->devices, 0, self->devices->len - 1);
      if (! tessera_trial_leave (trial))
        {
          tessera_timings_note_compiling (
              job->filter, tessera_timings_expect (job->filter, job->plan.work) * self->jobs);
          g_string_append_printf (
              self->notice,
              _ ("%s is slow to compile this filter's kernels. Run the filter once with device=gpu, and the compiled kernels are kept."),
              name);
          g_string_append_c (self->notice, ' ');
        }
      self->left = g_steal_pointer (&trial);
      tessera_opencl_lower_priority (self->opencl);
      return fail_slow (self);
    }
  return tessera_trial_finish (trial, &self->error);
}

/* Runs the job on the first device, which gets a trial if the job needs a kernel that has had none.
 */
static gboolean
run_on_first (TesseraRunner *self, TesseraJob *job)
{
  TesseraDevice *device = self->devices->pdata[0];
  gdouble        rival  = INFINITY;
  gboolean       tried  = FALSE;

  if (is_auto (self) && self->devices->len > 1 && job->plan.work < G_MAXDOUBLE)
    {
      if (! tessera_timings_favors_gpu (job->filter, job->plan.work, self->jobs, TRUE))
        return fail_slow (self);
      rival = tessera_timings_expect (job->filter, job->plan.work);
    }
  device->only_tried = TRUE;
  while (! run_on (self, job, device, device->only_tried ? rival : INFINITY))
    {
      if (! failed_with (self, TESSERA_ERROR_UNTRIED))
        return FALSE;
      g_clear_error (&self->error);
      g_clear_error (&device->error);
      if (! tried
          && ! try_first (self, job, fmax (PATIENCE * rival * self->jobs - self->waited, 0)))
        return FALSE;
      /* A large picture can need a kernel that a tile does not. */
      device->only_tried = ! tried;
      tried              = TRUE;
    }
  tessera_device_mark_tried (device);
  return TRUE;
}

/* If "auto" does not wait for them all, it has the built-in path meanwhile. */
static void
wait_for_devices (TesseraRunner *self, const TesseraJob *job)
{
  gint64  start    = g_get_monotonic_time ();
  gdouble patience = self->gave_up ? 0 : INFINITY;

  if (self->opening && is_auto (self) && ! self->gave_up)
    patience = fmax (PATIENCE * tessera_timings_expect (job->filter, job->plan.work) * self->jobs,
                     tessera_timings_allow_start ());
  if (wait_until_open (self, patience))
    self->waited = seconds_since (start);
  else if (! self->gave_up)
    {
      self->gave_up = TRUE;
      tessera_opencl_lower_priority (self->opencl);
      tessera_timings_note_start (2 * patience);
      open_devices (self, "builtin");
    }
}

gboolean
tessera_runner_run (TesseraRunner *self, TesseraJob *job, GError **error)
{
  gboolean success = FALSE;

  tessera_runner_prepare (self, job, self->jobs);
  wait_for_devices (self, job);
  while (! self->error && ! success)
    {
      success = run_on_first (self, job);
      if (failed_with (self, TESSERA_ERROR_SLOW))
        {
          g_clear_error (&self->error);
          success = run_on (self, job, self->devices->pdata[self->devices->len - 1], INFINITY);
        }
      else if (pass_over (self))
        open_first (self);
    }
  if (success)
    {
      g_free (self->used);
      self->used = g_strdup (job->source.device->name);
      return TRUE;
    }
  job->source.device = NULL;
  return hand_over_error (self, error);
}

gchar *
tessera_runner_take_notice (TesseraRunner *self)
{
  gchar *notice = NULL;

  /* A driver that has started meanwhile is not worth a message. */
  if (self->gave_up && self->opening && g_async_queue_length (self->opening) == 0)
    g_string_append_printf (self->notice, "%s ", _ ("OpenCL is slow to start."));
  if (self->notice->len && self->used)
    notice = g_strdup_printf (_ ("%sTessera used '%s' instead."), self->notice->str, self->used);
  g_string_truncate (self->notice, 0);
  return notice;
}
