/* Moves a batch's pages through reading, computing and writing.
 *
 * A pool of threads decodes files, computes them on the built-in path, and encodes the results.
 * OpenCL, GIMP and the tables are used by the caller's thread alone, which also checks and reports
 * the pages in their order.
 */
#include "batch/state.h"

#include "base/memory.h"
#include "base/threads.h"
#include "batch/dispatch.h"
#include "batch/report.h"

/* No further page is started unless the machine has so many bytes for each pixel under way.  The
 * hungriest filters need about a quarter of that.
 */
#define BYTES_FOR_A_PIXEL 100.0
#define MICROSECONDS_A_WAIT 100000

typedef struct
{
  TesseraBatch   *batch;
  TesseraReport   report;
  TesseraDispatch dispatch;
  gint            threads;
  GThreadPool    *pool;     /* NULL if the caller's thread is to be the only one */
  GAsyncQueue    *branches; /* of the chain, for the pool's threads to borrow */
  GAsyncQueue    *returned;
  gint            is_stopped;
  guint           looked_over; /* files */
  GQueue          waiting;     /* tasks for which there is no room yet */
  GQueue          under_way;
  guint           checked; /* how many of those under way have been checked */
  gdouble         pixels, most_pixels;
} Scheduler;

static void
compute (Scheduler *self, TesseraPageTask *task, TesseraChain *chain, guint to_come)
{
  gint64 start = g_get_monotonic_time ();

  tessera_page_task_compute (task, self->batch, chain, to_come);
  tessera_dispatch_note (&self->dispatch, chain == &self->batch->chain ? chain->runner : NULL,
                         task->pixels,
                         (gdouble) (g_get_monotonic_time () - start) / G_USEC_PER_SEC);
}

static void
read_and_compute (Scheduler *self, TesseraPageTask *task)
{
  TesseraChain *branch;

  tessera_page_task_read (task);
  if (! tessera_page_task_is_open (task)
      || ! tessera_dispatch_take (&self->dispatch, task->pixels,
                                  self->pool && tessera_page_task_stands_alone (task, self->batch)))
    return;
  branch = g_async_queue_pop (self->branches);
  compute (self, task, branch, 1);
  g_async_queue_push_front (self->branches, branch);
}

static void
work (gpointer data, gpointer scheduler)
{
  Scheduler       *self = scheduler;
  TesseraPageTask *task = data;

  tessera_threads_claim ();
  if (task->is_checked)
    tessera_page_task_write (task, self->batch);
  else
    read_and_compute (self, task);
  tessera_threads_release ();
  g_async_queue_push (self->returned, task);
}

/* A result is written before another file is read, which frees its memory and shows it sooner. */
static void
hand_to_thread (Scheduler *self, TesseraPageTask *task)
{
  task->busy = TRUE;
  if (! self->pool)
    work (task, self);
  else if (g_thread_pool_push (self->pool, task, NULL) && task->is_checked)
    g_thread_pool_move_to_front (self->pool, task);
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
  if (self->under_way.length > 0 && self->pixels + pixels > self->most_pixels)
    return FALSE;

  g_queue_push_tail (&self->under_way, g_queue_pop_head (&self->waiting));
  set_pixels (self, task, pixels);
  if (tessera_page_task_is_open (task))
    hand_to_thread (self, task);
  return TRUE;
}

/* Results can be larger than their sources, so they count against the limit too. */
static void
count_result (Scheduler *self, TesseraPageTask *task)
{
  const TesseraBitmap *result = task->picture.raster.plane;

  set_pixels (self, task,
              result ? (gdouble) result->surface.bounds.width * result->surface.bounds.height : 0);
}

/* Nothing else of a busy task may be read, since its thread writes to it. */
static gboolean
waits_for_runner (const TesseraPageTask *task)
{
  return ! task->busy && tessera_page_task_is_open (task) && ! task->is_computed;
}

static gboolean
pool_computes (const Scheduler *self)
{
  for (const GList *each = self->under_way.head; each; each = each->next)
    {
      const TesseraPageTask *task = each->data;

      if (task->busy && ! task->is_checked)
        return TRUE;
    }
  return FALSE;
}

/* The earliest page that waits for the batch's own runner comes first. */
static gboolean
compute_next (Scheduler *self)
{
  guint to_come = self->batch->inputs->len - self->looked_over + self->waiting.length
                  + self->under_way.length - self->checked;
  const GList *each = g_queue_peek_nth_link (&self->under_way, self->checked);

  while (each && ! waits_for_runner (each->data))
    each = each->next;
  if (! each || (each != self->under_way.head && self->pixels > self->most_pixels))
    return FALSE;
  /* It would take the room that is kept for the profiles of the pool's pages. */
  if (pool_computes (self) && ! tessera_page_task_reserve_room (each->data, self->batch))
    return FALSE;
  compute (self, each->data, &self->batch->chain, to_come);
  count_result (self, each->data);
  return TRUE;
}

static gboolean
check_next (Scheduler *self)
{
  TesseraPageTask *task = g_queue_peek_nth (&self->under_way, self->checked);

  if (! task || task->busy || waits_for_runner (task))
    return FALSE;
  task->is_checked = TRUE;
  self->checked++;
  if (tessera_page_task_is_open (task))
    tessera_page_task_check (task, self->batch);
  if (tessera_page_task_is_open (task)
      && tessera_need_is_open (tessera_needs_get_picture (&task->needs)))
    hand_to_thread (self, task);
  return TRUE;
}

static gboolean
finish_next (Scheduler *self, GError **error)
{
  TesseraPageTask *task    = g_queue_pop_head (&self->under_way);
  gboolean         success = tessera_report_task (&self->report, task, error);

  set_pixels (self, task, 0);
  self->checked--;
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

/* The listener is only for the caller's thread. */
static gboolean
go_on_in_pool (gdouble fraction, gpointer data)
{
  return ! g_atomic_int_get (&((Scheduler *) data)->is_stopped);
}

static gboolean
move (Scheduler *self, GError **error)
{
  const TesseraPageTask *first = g_queue_peek_head (&self->under_way);
  TesseraPageTask       *back;

  if (first && first->is_checked && ! first->busy)
    return finish_next (self, error);
  back = g_async_queue_try_pop (self->returned);
  if (! back && ! check_next (self) && ! start_next (self) && ! compute_next (self))
    back = g_async_queue_timeout_pop (self->returned, MICROSECONDS_A_WAIT);
  if (back)
    back->busy = FALSE;
  if (back && back->is_computed)
    count_result (self, back);
  return TRUE;
}

/* The pool has threads of its own, since malloc would hold on to the memory of pictures for every
 * shared thread that had once worked here.
 */
static void
start_pool (Scheduler *self)
{
  self->branches = g_async_queue_new ();
  for (gint i = 0; i < self->threads; i++)
    g_async_queue_push (
        self->branches,
        tessera_chain_branch (&self->batch->chain, (TesseraProgress){ go_on_in_pool, self }));
  self->pool = g_thread_pool_new (work, self, self->threads, TRUE, NULL);
}

static void
stop_pool (Scheduler *self)
{
  g_atomic_int_set (&self->is_stopped, TRUE);
  g_thread_pool_free (self->pool, TRUE, TRUE);
  for (gint i = 0; i < self->threads; i++)
    tessera_chain_join (&self->batch->chain, g_async_queue_pop (self->branches));
  g_async_queue_unref (self->branches);
}

gboolean
tessera_scheduler_run (TesseraBatch *batch, TesseraBatchCounts *counts, GError **error)
{
  Scheduler self    = { batch,
                        { batch, counts },
                        .threads     = tessera_threads_get_limit (),
                        .returned    = g_async_queue_new (),
                        .most_pixels = (gdouble) tessera_get_memory () / BYTES_FOR_A_PIXEL };
  gboolean  success = TRUE;

  tessera_dispatch_init (&self.dispatch, &batch->chain, batch->inputs->len);
  if (self.threads > 1 && (batch->inputs->len > 1 || tessera_pages_are_numbered (&batch->pages)))
    start_pool (&self);
  batch->chain.progress = (TesseraProgress){ go_on, &self };
  while (success && count_finished (&self) < batch->inputs->len)
    success = tessera_progress_report (&batch->chain.progress, 0, error) && move (&self, error);
  batch->chain.progress = (TesseraProgress){ 0 };

  if (self.pool)
    stop_pool (&self);
  tessera_dispatch_clear (&self.dispatch);
  g_async_queue_unref (self.returned);
  g_queue_clear_full (&self.under_way, tessera_page_task_free);
  g_queue_clear_full (&self.waiting, tessera_page_task_free);
  tessera_report_clear (&self.report);
  return success;
}
