#include "gimp/dialog/task.h"

#include "gimp/version.h"

/* GIMP sends about this many pixels in a hundredth of a second. */
#define STRIP_PIXELS (1 << 19)

typedef struct
{
  const TesseraSurface *surface;
  TesseraRect           rect;
  guint8               *pixels;
  gsize                 stride;
  GAsyncQueue          *answers;
} Request;

gint
tessera_strip_rows (gint width)
{
  return MAX (STRIP_PIXELS / width, 1);
}

static gboolean
answer (gpointer data)
{
  Request                *request = data;
  g_autoptr (GAsyncQueue) answers = g_async_queue_ref (request->answers);

  request->surface->read (request->surface, &request->rect, request->pixels, request->stride);
  g_async_queue_push (answers, request);
  return G_SOURCE_REMOVE;
}

static void
read_relayed (const TesseraSurface *surface, const TesseraRect *rect, guint8 *pixels, gsize stride)
{
  const TesseraRelay     *relay   = surface->data;
  g_autoptr (GAsyncQueue) answers = g_async_queue_new ();
  gint                    rows    = tessera_strip_rows (rect->width);

  for (gint y = 0; y < rect->height && ! g_atomic_int_get (&relay->task->cancelled); y += rows)
    {
      Request request = { relay->real,
                          { rect->x, rect->y + y, rect->width, MIN (rows, rect->height - y) },
                          pixels + y * stride,
                          stride,
                          answers };

      g_idle_add (answer, &request);
      g_async_queue_pop (answers);
    }
}

static const TesseraSurface *
relay_of (TesseraTask *self, TesseraRelay *relay, const TesseraSurface *real)
{
  if (! real)
    return NULL;
  *relay = (TesseraRelay){ { real->bounds, real->format, read_relayed, NULL, relay }, real, self };
  return &relay->surface;
}

static gboolean
hear_progress (gdouble fraction, gpointer data)
{
  TesseraTask *self = data;

  g_atomic_int_set (&self->permille, (gint) (fraction * 1000));
  return ! g_atomic_int_get (&self->cancelled);
}

TesseraTask *
tessera_task_new (const TesseraFilter *filter, const TesseraSettings *settings)
{
  TesseraTask *self = g_new0 (TesseraTask, 1);

  self->settings = tessera_settings_copy (settings);
  self->job      = (TesseraJob){ .filter    = filter,
                                 .settings  = self->settings,
                                 .resources = &tessera_gimp_resources,
                                 .progress  = { hear_progress, self } };
  return self;
}

static gboolean
finish (gpointer data)
{
  TesseraTask *self = data;

  g_thread_join (self->thread);
  self->done (self->data);
  return G_SOURCE_REMOVE;
}

static gpointer
work (gpointer data)
{
  TesseraTask *self = data;

  if (tessera_runner_run (self->runner, &self->job, &self->error))
    self->picture = tessera_downsampler_finish (&self->downsampler, &self->job.encoding,
                                                self->job.plan.counts);
  g_idle_add (finish, self);
  return NULL;
}

void
tessera_task_start (TesseraTask       *self,
                    TesseraRunner     *runner,
                    const TesseraView *view,
                    GHookFunc          done,
                    gpointer           data)
{
  TesseraJob *job = &self->job;

  job->plan.csv = NULL;
  for (const TesseraParam *param = job->filter->schema.params; param->name; param++)
    if (param->type == TESSERA_PARAM_FILE)
      tessera_settings_set (self->settings, param->name, "", NULL, NULL);

  job->source        = relay_of (self, &self->source, job->source);
  job->selection     = relay_of (self, &self->selection, job->selection);
  job->mask_as_alpha = job->selection != NULL;
  job->result        = &self->downsampler.surface;
  tessera_downsampler_init (&self->downsampler, &job->area,
                            (TesseraFormat){ tessera_job_depth (job),
                                             job->plan.transparent || job->mask_as_alpha ? 4 : 3 },
                            view);
  self->runner = runner;
  self->done   = done;
  self->data   = data;
  self->thread = g_thread_new ("tessera-preview", work, self);
}

void
tessera_task_cancel (TesseraTask *self)
{
  g_atomic_int_set (&self->cancelled, TRUE);
}

void
tessera_task_free (TesseraTask *self)
{
  tessera_job_clear (&self->job);
  tessera_settings_free (self->settings);
  tessera_downsampler_clear (&self->downsampler);
  tessera_thumbnail_clear (&self->picture);
  g_clear_error (&self->error);
  g_free (self);
}
