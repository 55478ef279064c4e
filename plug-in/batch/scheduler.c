/* Moves a batch's pages through reading, computing and writing.
 *
 * A pool of threads decodes files, computes them on the built-in path, and encodes the results.
 * OpenCL, GIMP and the tables are used by the caller's thread alone, which also commits and reports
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
/* While the runner looks for a GPU, its answer is wanted before the first picture is decoded. */
#define MICROSECONDS_A_LOOK 2000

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
  gboolean        has_started; /* a page */
  gboolean        awaits_gpu;  /* the runner is looking for one, and has had no page yet */
  guint           looked_over; /* files */
  GQueue          waiting;     /* tasks for which there is no room yet */
  GQueue          under_way;
  gdouble         pixels, most_pixels;
} Scheduler;

static void
compute (Scheduler *self, TesseraPageTask *task, TesseraChain *chain, guint to_come)
{
  gint64 start = g_get_monotonic_time ();

  tessera_page_task_compute (task, self->batch, chain, to_come);
  tessera_dispatch_note (&self->dispatch, chain == &self->batch->chain, task->pixels,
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
  if (! task->is_computed)
    read_and_compute (self, task);
  if (task->is_computed)
    tessera_page_task_encode (task, self->batch);
  tessera_threads_release ();
  g_async_queue_push (self->returned, task);
}

/* The runner's result is encoded before another file is read, which frees its memory sooner. */
static void
hand_to_thread (Scheduler *self, TesseraPageTask *task)
{
  task->busy = TRUE;
  if (! self->pool)
    work (task, self);
  else if (g_thread_pool_push (self->pool, task, NULL) && task->is_from_runner)
    g_thread_pool_move_to_front (self->pool, task);
}

static void
set_pixels (Scheduler *self, TesseraPageTask *task, gdouble pixels)
{
  self->pixels += pixels - task->pixels;
  task->pixels = pixels;
}

static guint
count_to_come (const Scheduler *self)
{
  return self->batch->inputs->len - self->looked_over + self->waiting.length
         + self->under_way.length;
}

static void
look_at_runner (Scheduler *self)
{
  tessera_dispatch_look_at (&self->dispatch, self->batch->chain.runner);
  self->awaits_gpu = self->awaits_gpu && self->dispatch.may_use_gpu;
}

/* A GPU's driver then starts while the first page is decoded.  Without a GPU, no page has to change
 * threads.
 */
static void
prepare_runner (Scheduler *self, const TesseraPage *first)
{
  self->has_started = TRUE;
  self->awaits_gpu  = self->pool && self->dispatch.may_use_gpu && ! self->dispatch.runner_only
                     && tessera_raster_check_size (first->width, first->height, NULL)
                     && tessera_chain_prepare_device (&self->batch->chain, (gint) first->width,
                                                      (gint) first->height, count_to_come (self));
  if (self->awaits_gpu)
    look_at_runner (self);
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
  if (pixels > 0 && ! self->has_started)
    prepare_runner (self, &task->picture.page);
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

      if (task->busy && ! task->is_from_runner)
        return TRUE;
    }
  return FALSE;
}

/* The earliest page that waits for the batch's own runner comes first. */
static gboolean
compute_next (Scheduler *self)
{
  guint            to_come = count_to_come (self);
  const GList     *each    = self->under_way.head;
  TesseraPageTask *task;

  for (; each && ! waits_for_runner (each->data); each = each->next)
    to_come--;
  if (! each || (each != self->under_way.head && self->pixels > self->most_pixels))
    return FALSE;
  task = each->data;
  /* It would take the room that is kept for the profiles of the pool's pages. */
  if (pool_computes (self) && ! tessera_page_task_reserve_room (task, self->batch))
    return FALSE;
  compute (self, task, &self->batch->chain, to_come);
  self->awaits_gpu = FALSE;
  look_at_runner (self);
  task->is_from_runner = TRUE;
  if (! tessera_page_task_wants_picture (task))
    tessera_page_task_encode (task, self->batch);
  count_result (self, task);
  if (tessera_page_task_wants_picture (task))
    hand_to_thread (self, task);
  return TRUE;
}

static gboolean
finish_next (Scheduler *self, GError **error)
{
  TesseraPageTask *task = g_queue_pop_head (&self->under_way);
  gboolean         success;

  if (tessera_page_task_is_open (task))
    tessera_page_task_commit (task, self->batch);
  success = tessera_report_task (&self->report, task, error);
  set_pixels (self, task, 0);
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

  if (first && ! first->busy && ! waits_for_runner (first))
    return finish_next (self, error);
  if (self->awaits_gpu)
    look_at_runner (self);
  back = g_async_queue_try_pop (self->returned);
  if (! back && ! start_next (self) && ! compute_next (self))
    back = g_async_queue_timeout_pop (self->returned,
                                      self->awaits_gpu ? MICROSECONDS_A_LOOK : MICROSECONDS_A_WAIT);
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
