#include "base/threads.h"

#include "base/system.h"

static gint                   wanted, claimed;
static _Thread_local gboolean has_claimed;

/* Every launch of a kernel asks for this, and a call to the system can take longer than a launch.
 */
gint
tessera_threads_get_limit (void)
{
  static gsize processors;
  gint         limit = g_atomic_int_get (&wanted);

  if (g_once_init_enter (&processors))
    g_once_init_leave (&processors, tessera_count_processors ());
  return limit > 0 ? MIN (limit, (gint) processors) : (gint) processors;
}

void
tessera_threads_set_limit (gint limit)
{
  g_atomic_int_set (&wanted, limit);
}

void
tessera_threads_claim (void)
{
  g_atomic_int_inc (&claimed);
  has_claimed = TRUE;
}

void
tessera_threads_release (void)
{
  g_atomic_int_add (&claimed, -1);
  has_claimed = FALSE;
}

gint
tessera_threads_count_available (void)
{
  gint limit = tessera_threads_get_limit (), taken = g_atomic_int_get (&claimed);

  return MAX (has_claimed ? (limit + taken / 2) / taken : limit - taken, 1);
}

typedef struct
{
  gint             n, each;
  TesseraShareFunc work;
  gpointer         data;
  GAsyncQueue     *finished;
  gint             next;
} Shares;

static void
take_shares (gpointer data, gpointer unused)
{
  Shares                 *self     = data;
  g_autoptr (GAsyncQueue) finished = g_async_queue_ref (self->finished);
  gint                    first;

  while ((first = g_atomic_int_add (&self->next, self->each)) < self->n)
    self->work (first, MIN (first + self->each, self->n), self->data);
  g_async_queue_push (finished, self);
}

static void
share_among (gint threads, gint n, TesseraShareFunc work, gpointer data)
{
  G_LOCK_DEFINE_STATIC (pool);
  static GThreadPool     *pool;
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  /* With several shares each, the threads end together although one of them is held up. */
  Shares shares = { n, MAX (n / (8 * threads), 1), work, data, finished };

  G_LOCK (pool);
  if (! pool)
    pool = g_thread_pool_new (take_shares, NULL, -1, FALSE, NULL);
  G_UNLOCK (pool);
  for (gint i = 1; i < threads; i++)
    g_thread_pool_push (pool, &shares, NULL);
  take_shares (&shares, NULL);
  for (gint i = 0; i < threads; i++)
    g_async_queue_pop (finished);
}

void
tessera_threads_share (gint n, gint threads, TesseraShareFunc work, gpointer data)
{
  if (MIN (threads, n) > 1)
    share_among (MIN (threads, n), n, work, data);
  else if (n > 0)
    work (0, n, data);
}
