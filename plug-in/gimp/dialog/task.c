#include "gimp/dialog/task.h"

#include "gimp/output.h"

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

  for (gint y = 0; y < rect->height && ! g_cancellable_is_cancelled (relay->task->cancellable);
       y += rows)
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
  return ! g_cancellable_is_cancelled (self->cancellable);
}

TesseraTask *
tessera_task_new (const TesseraFilter *filter, const TesseraSettings *settings)
{
  TesseraTask *self = g_new0 (TesseraTask, 1);

  self->cancellable = g_cancellable_new ();
  self->settings    = tessera_settings_copy (settings);
  self->job         = (TesseraJob){ .filter    = filter,
                                    .settings  = self->settings,
                                    .resources = &tessera_gimp_resources,
                                    .progress  = { hear_progress, self } };
  return self;
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  TesseraTask *self = data;

  g_task_propagate_boolean (G_TASK (result), &self->error);
  /* The task is kept for its figures, which need neither. */
  tessera_open_partners_clear (&self->partners);
  tessera_downsampler_clear (&self->downsampler);
  self->done (self->data);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  TesseraTask *self  = data;
  GError      *error = NULL;

  if (! tessera_runner_run (self->runner, &self->job, &error)
      || ! tessera_page_partners_check (&self->partners.files, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  if (self->job.result.pixels)
    self->picture = tessera_downsampler_finish (&self->downsampler, &self->job.source.encoding,
                                                self->job.plan.marks);
  g_task_return_boolean (task, TRUE);
}

void
tessera_task_start (TesseraTask        *self,
                    TesseraRunner      *runner,
                    const TesseraInput *input,
                    const TesseraView  *view,
                    GHookFunc           done,
                    gpointer            data)
{
  TesseraJob       *job  = &self->job;
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, finish, self);
  TesseraFormat     format;

  for (const TesseraParam *param = job->filter->schema.params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE)
      tessera_settings_set (self->settings, param->name, "", NULL);

  /* The result is shown over the source, so the selection is its alpha for any target. */

  job->preview.shrink = view->shrink;
  job->result.selection_as_alpha
      = job->source.selection && ! job->plan.whole_layer && ! job->plan.dims_unexamined;
  format = tessera_output_get_format (input, job).format;
  format.channels += job->plan.previews_hue && format.channels < 3 ? 2 : 0;
  format.channels += job->result.selection_as_alpha && format.channels % 2;
  job->source.pixels    = relay_of (self, &self->source, job->source.pixels);
  job->source.selection = relay_of (self, &self->selection, job->source.selection);
  for (guint i = 0; i < self->partners.n; i++)
    self->partners.opened[i].pixels
        = relay_of (self, &self->of_partners[i], self->partners.opened[i].pixels);
  if (! job->plan.is_sketched)
    {
      job->result.pixels = &self->downsampler.surface;
      tessera_downsampler_init (&self->downsampler, &job->source.area, format, view);
    }
  self->runner = runner;
  self->done   = done;
  self->data   = data;
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, work);
}

void
tessera_task_free (TesseraTask *self)
{
  tessera_open_partners_clear (&self->partners);
  tessera_job_clear (&self->job);
  tessera_settings_free (self->settings);
  tessera_downsampler_clear (&self->downsampler);
  tessera_thumbnail_clear (&self->picture);
  g_clear_error (&self->error);
  g_object_unref (self->cancellable);
  g_free (self);
}
