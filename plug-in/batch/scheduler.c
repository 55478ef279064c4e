#include "batch/scheduler.h"

#include "files/csv.h"
#include "files/header.h"
#include "files/png-file.h"
#include "files/png-profile.h"

/* No further file is started that would bring those under way above this. */
#define MOST_PIXELS_UNDER_WAY 200e6
#define MICROSECONDS_A_WAIT 100000

typedef struct
{
  const TesseraBatchInput *input;
  gchar                   *picture_path; /* NULL if not to be written */
  gboolean                *wants_rows;   /* for each table */
  gboolean                 kept;
  gboolean                 png;
  gdouble                  pixels;

  gboolean       busy; /* a thread has the fields below */
  gboolean       computed;
  TesseraRaster  picture;
  TesseraRequest request;
  gchar         *remark;
  GError        *error;
} Task;

typedef struct
{
  TesseraBatch *batch;
  TesseraTally *tally;
  GThreadPool  *pool;
  GAsyncQueue  *returned;
  GQueue        under_way;
  Task         *waiting; /* looked over, but there is no room for it yet */
  guint         started, computed, finished;
  gdouble       pixels;
} Scheduler;

static void
free_task (gpointer data)
{
  Task *task = data;

  tessera_raster_clear (&task->picture);
  tessera_request_clear (&task->request);
  g_clear_error (&task->error);
  g_free (task->picture_path);
  g_free (task->wants_rows);
  g_free (task->remark);
  g_free (task);
}

static void
work_on_thread (gpointer data, gpointer scheduler)
{
  const Scheduler *self = scheduler;
  Task            *task = data;

  if (task->computed)
    {
      tessera_png_write (task->picture_path, &task->picture, &task->error);
      tessera_raster_clear (&task->picture);
    }
  else
    tessera_png_read (task->input->path, &self->batch->loader->png, &task->picture, &task->error);
  g_async_queue_push (self->returned, task);
}

static void
hand_to_thread (Scheduler *self, Task *task)
{
  task->busy = TRUE;
  g_thread_pool_push (self->pool, task, NULL);
}

/* Forgets the path if the file there is to be kept, and says so. */
static gboolean
keep_file (const TesseraBatch *batch, gchar **path)
{
  if (! *path || batch->overwrite || ! g_file_test (*path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_clear_pointer (path, g_free);
  return TRUE;
}

/* Having no rows is a result too, if another table has recorded it. */
static gboolean
has_rows (const TesseraBatch *batch, guint table, const TesseraBatchInput *input)
{
  gboolean has = tessera_resume_index_has (batch->indexes->pdata[table], input);

  for (guint i = 0; i < batch->indexes->len && ! has; i++)
    has = batch->indexes->pdata[i]
          && tessera_resume_index_counts_none (batch->indexes->pdata[i], input,
                                               &batch->steps.filter->tables[table]);
  return has;
}

/* Each of a file's results is kept or made on its own, so a run that was cut
 * off between two of them is completed.
 */
static Task *
look_over (const TesseraBatch *batch, const TesseraBatchInput *input)
{
  Task         *task       = g_new0 (Task, 1);
  GPtrArray    *side_paths = tessera_outputs_side_files (&batch->outputs, input);
  gboolean      has_some, lacks_some;
  TesseraHeader header;

  task->input              = input;
  task->picture_path       = tessera_outputs_picture (&batch->outputs, input);
  task->request.side_paths = side_paths;
  task->wants_rows         = g_new0 (gboolean, batch->indexes->len);
  has_some                 = keep_file (batch, &task->picture_path);
  lacks_some               = batch->prints || task->picture_path;
  for (guint i = 0; i < side_paths->len; i++)
    {
      has_some |= keep_file (batch, (gchar **) &side_paths->pdata[i]);
      lacks_some |= side_paths->pdata[i] != NULL;
    }
  for (guint i = 0; i < batch->indexes->len; i++)
    if (batch->indexes->pdata[i])
      {
        task->wants_rows[i] = batch->overwrite || ! has_rows (batch, i, input);
        *(task->wants_rows[i] ? &lacks_some : &has_some) = TRUE;
      }
  task->kept = has_some && ! lacks_some;

  if (! task->kept && tessera_header_read (&header, input->path, &task->error))
    {
      task->png    = header.png;
      task->pixels = (gdouble) (header.width * header.height);
    }
  return task;
}

static gboolean
start_next (Scheduler *self)
{
  const TesseraBatch *batch = self->batch;
  Task               *task;

  if (self->started == batch->inputs->len || self->under_way.length > 2 * g_get_num_processors ())
    return FALSE;
  if (! self->waiting)
    self->waiting = look_over (batch, batch->inputs->pdata[self->started]);
  if (self->under_way.length > 0 && self->pixels + self->waiting->pixels > MOST_PIXELS_UNDER_WAY)
    return FALSE;

  task = g_steal_pointer (&self->waiting);
  self->pixels += task->pixels;
  self->started++;
  g_queue_push_tail (&self->under_way, task);
  if (task->png)
    hand_to_thread (self, task);
  return TRUE;
}

static gboolean
make_folders (Task *task)
{
  const GPtrArray *paths   = task->request.side_paths;
  gboolean         success = tessera_make_folder_for (task->picture_path, &task->error);

  for (guint i = 0; success && i < paths->len; i++)
    success = tessera_make_folder_for (paths->pdata[i], &task->error);
  return success;
}

static gboolean
compute (Scheduler *self, Task *task)
{
  TesseraBatch *batch = self->batch;

  task->request.draw    = task->picture_path != NULL;
  task->request.to_come = batch->inputs->len - self->computed;
  if (task->picture.plane)
    task->picture.encoding = tessera_png_get_encoding (&task->picture);
  return (task->picture.plane
          || batch->loader->load (task->input->absolute, batch->steps.trial.plan.as_stored,
                                  &task->picture, &task->remark, &task->error))
         && make_folders (task)
         && tessera_steps_apply (&batch->steps, &task->picture, &task->request, &task->error);
}

static gboolean
compute_next (Scheduler *self)
{
  Task *task = g_queue_peek_nth (&self->under_way, self->computed - self->finished);

  if (! task || task->busy)
    return FALSE;
  /* Results can be larger than their sources, so they count against the limit too. */
  if (self->computed > self->finished && self->pixels > MOST_PIXELS_UNDER_WAY)
    return FALSE;
  task->computed = TRUE;
  if (! task->kept && ! task->error && compute (self, task) && task->picture_path)
    {
      const TesseraRect *size = &task->picture.plane->surface.bounds;

      self->pixels -= task->pixels;
      task->pixels = (gdouble) size->width * size->height;
      self->pixels += task->pixels;
      hand_to_thread (self, task);
    }
  self->computed++;
  return TRUE;
}

static void
tell_about (const TesseraListener *listener, const gchar *name, const gchar *what)
{
  g_autofree gchar *valid   = g_utf8_make_valid (what, -1);
  g_autofree gchar *message = g_strdup_printf ("%s: %s", name, valid);

  listener->tell (message, listener->data);
}

static gboolean
report (Scheduler *self, const Task *task, GError **error)
{
  const TesseraBatch    *batch    = self->batch;
  const TesseraListener *listener = batch->listener;
  g_autofree gchar      *name     = tessera_path_to_text (task->input->path);
  g_autofree gchar      *notice   = tessera_runner_take_notice (batch->steps.runner);
  const GPtrArray       *notices  = task->request.notices;
  const GPtrArray       *tables   = task->request.results.tables;
  g_autoptr (GString)    rows     = g_string_new (NULL);

  if (notice)
    listener->tell (notice, listener->data);
  if (task->remark)
    tell_about (listener, name, task->remark);
  for (guint i = 0; notices && i < notices->len; i++)
    if (! tessera_job_has_notice (&batch->steps.trial, notices->pdata[i]))
      tell_about (listener, name, notices->pdata[i]);
  if (task->error)
    {
      tell_about (listener, name, task->error->message);
      self->tally->failed++;
      return TRUE;
    }

  if (batch->prints)
    {
      tessera_csv_add_rows (rows, tables->pdata[0], name, batch->layer, "\n");
      listener->print (rows->str, listener->data);
    }
  for (guint i = 0; i < batch->indexes->len; i++)
    if (task->wants_rows[i]
        && ! tessera_resume_index_put (batch->indexes->pdata[i], task->input, tables->pdata[i],
                                       error))
      return FALSE;
  *(task->kept ? &self->tally->kept : &self->tally->done) += 1;
  return TRUE;
}

static gboolean
finish_next (Scheduler *self, GError **error)
{
  Task    *task    = g_queue_pop_head (&self->under_way);
  gboolean success = report (self, task, error);

  self->pixels -= task->pixels;
  self->finished++;
  free_task (task);
  return success;
}

static gboolean
go_on (gdouble fraction, gpointer data)
{
  const Scheduler       *self     = data;
  const TesseraListener *listener = self->batch->listener;

  return listener->progress (self->finished, self->batch->inputs->len, listener->data);
}

static gboolean
move (Scheduler *self, GError **error)
{
  const Task *first = g_queue_peek_head (&self->under_way);
  Task       *back;

  if (first && first->computed && ! first->busy)
    return finish_next (self, error);
  back = g_async_queue_try_pop (self->returned);
  if (! back && ! start_next (self) && ! compute_next (self))
    back = g_async_queue_timeout_pop (self->returned, MICROSECONDS_A_WAIT);
  if (back)
    back->busy = FALSE;
  return TRUE;
}

gboolean
tessera_scheduler_run (TesseraBatch *batch, TesseraTally *tally, GError **error)
{
  Scheduler self    = { batch, tally, .returned = g_async_queue_new () };
  gboolean  success = TRUE;

  /* The pool has threads of its own, since malloc would hold on to the memory of
   * pictures for every shared thread that had once worked here.
   */
  self.pool = g_thread_pool_new (work_on_thread, &self, (gint) g_get_num_processors (), TRUE, NULL);
  batch->steps.progress = (TesseraProgress){ go_on, &self };
  while (success && self.finished < batch->inputs->len)
    success = tessera_progress_report (&batch->steps.progress, 0, error) && move (&self, error);
  batch->steps.progress = (TesseraProgress){ 0 };

  g_thread_pool_free (self.pool, TRUE, TRUE);
  g_async_queue_unref (self.returned);
  g_queue_clear_full (&self.under_way, free_task);
  g_clear_pointer (&self.waiting, free_task);
  return success;
}
