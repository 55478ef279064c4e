/* The devices that live filters run on.  Any thread may call these. */
#include "gegl/render.h"

#include <string.h>

#include "compute/choose.h"
#include "runner/runner.h"

/* A runner serves one thread at a time.  Rather than wait for one, a thread
 * makes another: reading a layer group's pixels can run a second live filter
 * inside the first.  The built-in ones are kept apart, so that an OpenCL
 * device stays open between jobs.
 */
G_LOCK_DEFINE_STATIC (state);
static GQueue idle_builtin, idle_opencl;
static GData *refusals; /* by request; they are never removed */

static const gchar *
request_of (const TesseraSettings *settings)
{
  return tessera_resolve_request (((const TesseraCommon *) settings)->device);
}

const gchar *
tessera_runners_get_refusal (const TesseraSettings *settings)
{
  return g_datalist_get_data (&refusals, request_of (settings));
}

static void
refuse (const TesseraSettings *settings, const GError *reason)
{
  G_LOCK (state);
  if (! tessera_runners_get_refusal (settings))
    {
      gchar *text
          = g_strdup_printf (_ ("%s Tessera used the built-in path instead."), reason->message);

      g_datalist_set_data (&refusals, request_of (settings), text);
      g_message ("%s", text);
    }
  G_UNLOCK (state);
}

static gboolean
run_on (GQueue *idle, TesseraJob *job, GError **error)
{
  g_autofree gchar *notice = NULL;
  TesseraRunner    *runner;
  gboolean          success;

  G_LOCK (state);
  runner = idle->length ? g_queue_pop_head (idle) : tessera_runner_new ();
  G_UNLOCK (state);

  success = tessera_runner_run (runner, job, error);
  if (success)
    g_debug ("%s: device=%s ran on %s", job->filter->name, request_of (job->settings),
             job->source.device->name);
  notice = tessera_runner_take_notice (runner);
  if (notice)
    g_message ("%s", notice);

  G_LOCK (state);
  g_queue_push_head (idle, runner);
  G_UNLOCK (state);
  return success;
}

gboolean
tessera_runners_run (TesseraJob      *job,
                     TesseraSettings *settings,
                     gboolean         opencl_allowed,
                     GError         **error)
{
  const gchar *request = request_of (settings);

  if (strcmp (request, "builtin") != 0 && (opencl_allowed || strcmp (request, "auto") != 0)
      && ! tessera_runners_get_refusal (settings))
    {
      g_autoptr (GError) problem = NULL;

      /* A live filter renders many rectangles, so a device pays although each is small. */
      job->plan.work = G_MAXDOUBLE;
      if (run_on (&idle_opencl, job, &problem))
        return TRUE;
      refuse (settings, problem);
    }
  tessera_settings_set (settings, "device", "builtin", NULL);
  return run_on (&idle_builtin, job, error);
}
