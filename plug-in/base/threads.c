#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "base/threads.h"

#include <sched.h>

static gint wanted, claimed;

/* Before 2.80, GLib counts the processors that Slurm or taskset have withheld too. */
static gint
count_processors (void)
{
#ifdef CPU_COUNT
  cpu_set_t allowed;

  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    return CPU_COUNT (&allowed);
#endif
  return (gint) g_get_num_processors ();
}

gint
tessera_threads_get_limit (void)
{
  gint processors = count_processors (), limit = g_atomic_int_get (&wanted);

  return limit > 0 ? MIN (limit, processors) : processors;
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
}

void
tessera_threads_release (void)
{
  g_atomic_int_add (&claimed, -1);
}

gint
tessera_threads_count_claimed (void)
{
  return g_atomic_int_get (&claimed);
}

typedef struct
{
  guint            n, each;
  TesseraShareFunc work;
  gpointer         data;
  gint             next;
} Shares;

static gpointer
take_shares (gpointer data)
{
  Shares *self = data;
  guint   first;

  while ((first = g_atomic_int_add (&self->next, (gint) self->each)) < self->n)
    self->work (first, MIN (first + self->each, self->n), self->data);
  return NULL;
}

void
tessera_threads_share (guint n, guint least, TesseraShareFunc work, gpointer data)
{
  guint                threads = CLAMP (n / least, 1, (guint) tessera_threads_get_limit ());
  Shares               shares  = { n, MAX (n / (8 * threads), least), work, data };
  g_autofree GThread **helpers = g_new (GThread *, threads);

  for (guint i = 1; i < threads; i++)
    helpers[i] = g_thread_new ("tessera-share", take_shares, &shares);
  take_shares (&shares);
  for (guint i = 1; i < threads; i++)
    g_thread_join (helpers[i]);
}
