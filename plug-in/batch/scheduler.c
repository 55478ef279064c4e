/* Moves a batch's pages through reading, computing and writing.
 *
 * Files are decoded ahead and encoded behind on a pool of threads.  The device,
 * GIMP and the tables are used by the caller's thread alone, in order.
 */
#include "batch/state.h"

#include "base/threads.h"
#include "batch/report.h"

/* No further page is started that would bring those under way above this. */
#define MOST_PIXELS_UNDER_WAY 200e6
#define MICROSECONDS_A_WAIT 100000

typedef struct
{
  TesseraBatch *batch;
  TesseraReport report;
  gint          threads;
  GThreadPool  *pool; /* NULL if the caller's thread is to be the only one */
  GAsyncQueue  *returned;
  guint         looked_over; /* files */
  GQueue        waiting;     /* tasks for which there is no room yet */
  GQueue        under_way;
  guint         computed; /* how many of those under way have been computed */
  gdouble       pixels;
} Scheduler;

static void
work (gpointer data, gpointer scheduler)
{
  const Scheduler *self = scheduler;
  TesseraPageTask *task = data;

  tessera_threads_claim ();
  if (task->computed)
    tessera_page_task_write (task, self->batch);
  else
    tessera_page_task_read (task);
  tessera_threads_release ();
  g_async_queue_push (self->returned, task);
}

static void
hand_to_thread (Scheduler *self, TesseraPageTask *task)
{
  task->busy = TRUE;
  if (self->pool)
    g_thread_pool_push (self->pool, task, NULL);
  else
    work (task, self);
}

static void
set_pixels (Scheduler *self, TesseraPageTask *task, gdouble pixels)
{
  self->pixels += pixels - task->pixels;
  task->pixels = pixels;
}

static gboolean
start_next (Scheduler *self)
{
  TesseraBatch    *batch = self->batch;
  TesseraPageTask *task;
  gdouble          pixels;

  if (self->under_way.length > (self->pool ? 2 * (guint) self->threads : 0))
    return FALSE;
  if (self->waiting.length == 0 && self->looked_over < batch->inputs->len)
    tessera_page_tasks_look_over (batch, batch->inputs->pdata[self->looked_over++], &self->waiting);
  task = g_queue_peek_head (&self->waiting);
  if (! task)
    return FALSE;
  pixels = tessera_page_task_is_open (task)
               ? (gdouble) (task->picture.page.width * task->picture.page.height)
                     * (1 + batch->chain.prototype.plan.n_partners)
               : 0;
  if (self->under_way.length > 0 && self->pixels + pixels > MOST_PIXELS_UNDER_WAY)
    return FALSE;

  g_queue_push_tail (&self->under_way, g_queue_pop_head (&self->waiting));
  set_pixels (self, task, pixels);
  if (tessera_page_task_is_open (task))
    hand_to_thread (self, task);
  return TRUE;
}

static gboolean
compute_next (Scheduler *self)
{
  TesseraPageTask *task    = g_queue_peek_nth (&self->under_way, self->computed);
  guint            to_come = self->batch->inputs->len - self->looked_over + self->waiting.length
                  + self->under_way.length - self->computed;

  if (! task || task->busy)
    return FALSE;
  /* Results can be larger than their sources, so they count against the limit too. */
  if (self->computed > 0 && self->pixels > MOST_PIXELS_UNDER_WAY)
    return FALSE;
  task->computed = TRUE;
  self->computed++;
  if (tessera_page_task_is_open (task))
    tessera_page_task_compute (task, self->batch, to_come);
  if (tessera_page_task_is_open (task)
      && tessera_need_is_open (tessera_needs_get_picture (&task->needs)))
    {
      const TesseraRect *size = &task->picture.raster.plane->surface.bounds;

      set_pixels (self, task, (gdouble) size->width * size->height);
      hand_to_thread (self, task);
    }
  return TRUE;
}

static gboolean
finish_next (Scheduler *self, GError **error)
{
  TesseraPageTask *task    = g_queue_pop_head (&self->under_way);
  gboolean         success = tessera_report_task (&self->report, task, error);

  set_pixels (self, task, 0);
  self->computed--;
  tessera_page_task_free (task);
  return success;
}

static guint
count_finished (const Scheduler *self)
{
  const TesseraBatchCounts *counts = self->report.counts;

  return counts->done + counts->failed + counts->kept;
}

static gboolean
go_on (gdouble fraction, gpointer data)
{
  const Scheduler       *self     = data;
  const TesseraListener *listener = self->batch->listener;

  return listener->progress (count_finished (self), self->batch->inputs->len, listener->data);
}

static gboolean
move (Scheduler *self, GError **error)
{
  const TesseraPageTask *first = g_queue_peek_head (&self->under_way);
  TesseraPageTask       *back;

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
tessera_scheduler_run (TesseraBatch *batch, TesseraBatchCounts *counts, GError **error)
{
  Scheduler self = {
    batch, { batch, counts }, tessera_threads_get_limit (), .returned = g_async_queue_new ()
  };
  gboolean success = TRUE;

  /* The pool has threads of its own, since malloc would hold on to the memory of
   * pictures for every shared thread that had once worked here.
   */
  if (self.threads > 1 && (batch->inputs->len > 1 || tessera_pages_are_numbered (&batch->pages)))
    self.pool = g_thread_pool_new (work, &self, self.threads, TRUE, NULL);
  batch->chain.progress = (TesseraProgress){ go_on, &self };
  while (success && count_finished (&self) < batch->inputs->len)
    success = tessera_progress_report (&batch->chain.progress, 0, error) && move (&self, error);
  batch->chain.progress = (TesseraProgress){ 0 };

  if (self.pool)
    g_thread_pool_free (self.pool, TRUE, TRUE);
  g_async_queue_unref (self.returned);
  g_queue_clear_full (&self.under_way, tessera_page_task_free);
  g_queue_clear_full (&self.waiting, tessera_page_task_free);
  tessera_report_clear (&self.report);
  return success;
}
