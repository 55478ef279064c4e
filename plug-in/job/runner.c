#include "job/runner.h"

#include <string.h>

#include "compute/choose.h"
#include "job/self-test.h"

struct TesseraRunner
{
  gchar     *request;
  gboolean   builtin_only; /* "auto", for work too small to start OpenCL for */
  GThread   *opening;
  GPtrArray *devices; /* the first is open, and the rest are in reserve */
  GError    *error;
  GString   *notice;
};

TesseraRunner *
tessera_runner_new (void)
{
  TesseraRunner *self = g_new0 (TesseraRunner, 1);

  self->notice = g_string_new (NULL);
  return self;
}

static void
wait_until_open (TesseraRunner *self)
{
  if (self->opening)
    g_thread_join (g_steal_pointer (&self->opening));
}

static void
drop_devices (TesseraRunner *self)
{
  wait_until_open (self);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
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
  g_free (self);
}

static gboolean
is_auto (const TesseraRunner *self)
{
  return strcmp (self->request, "auto") == 0;
}

/* Moves on from a device that has failed, if the request leaves a choice. */
static gboolean
pass_over (TesseraRunner *self, GError **problem)
{
  if (! g_error_matches (*problem, TESSERA_ERROR, TESSERA_ERROR_DEVICE) || ! is_auto (self)
      || self->devices->len == 1)
    return FALSE;
  g_string_append_printf (self->notice, "%s ", (*problem)->message);
  g_clear_error (problem);
  g_ptr_array_remove_index (self->devices, 0);
  return TRUE;
}

static void
open_first (TesseraRunner *self)
{
  while (! tessera_self_test (self->devices->pdata[0], FALSE, &self->error)
         && pass_over (self, &self->error))
    continue;
}

static gpointer
open_devices (gpointer data)
{
  TesseraRunner *self = data;

  self->devices = tessera_choose_devices (self->builtin_only ? "builtin" : self->request,
                                          self->notice, &self->error);
  if (self->devices)
    open_first (self);
  return NULL;
}

void
tessera_runner_prepare (TesseraRunner *self, const gchar *request, gdouble work)
{
  gboolean builtin_only;

  request      = tessera_resolve_request (request);
  builtin_only = strcmp (request, "builtin") == 0
                 || (strcmp (request, "auto") == 0 && ! tessera_worth_starting_opencl (work));
  /* Once OpenCL has started, it costs a small job nothing. */
  if (g_strcmp0 (request, self->request) == 0 && (builtin_only || ! self->builtin_only))
    return;

  drop_devices (self);
  self->request      = g_strdup (request);
  self->builtin_only = builtin_only;
  if (builtin_only)
    open_devices (self);
  else
    self->opening = g_thread_new ("tessera-device", open_devices, self);
}

/* The device is kept for the next job, unless the error was the device's own. */
static gboolean
hand_over_error (TesseraRunner *self, GError **error)
{
  g_propagate_error (error, g_error_copy (self->error));
  if (g_error_matches (self->error, TESSERA_ERROR, TESSERA_ERROR_DEVICE) || ! self->devices)
    drop_devices (self);
  g_clear_error (&self->error);
  return FALSE;
}

gboolean
tessera_runner_open (TesseraRunner *self, const gchar *request, GError **error)
{
  tessera_runner_prepare (self, request, 0);
  wait_until_open (self);
  return ! self->error || hand_over_error (self, error);
}

gboolean
tessera_runner_run (TesseraRunner *self, TesseraJob *job, GError **error)
{
  const TesseraCommon *common = job->settings;

  tessera_runner_prepare (self, common->device, job->plan.work);
  wait_until_open (self);
  while (! self->error)
    {
      job->device         = self->devices->pdata[0];
      job->progress.start = job->progress.share = 0;
      if (tessera_progress_report (&job->progress, 0, &self->error)
          && tessera_job_run (job, &self->error))
        return TRUE;
      if (pass_over (self, &self->error))
        open_first (self);
    }

  job->device = NULL;
  return hand_over_error (self, error);
}

gchar *
tessera_runner_take_notice (TesseraRunner *self)
{
  gchar *notice = NULL;

  wait_until_open (self);
  if (self->notice->len && self->devices && is_auto (self))
    notice = g_strdup_printf (_ ("%sTessera used '%s' instead."), self->notice->str,
                              ((TesseraDevice *) self->devices->pdata[0])->name);
  g_string_truncate (self->notice, 0);
  return notice;
}
