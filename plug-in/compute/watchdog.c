#define _GNU_SOURCE /* for gettid () and on_exit () */

#include "compute/watchdog.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* Time is counted in waits of this length, so that a process that was suspended is not taken for
 * hung.
 */
#define TICK_SECONDS 0.05
#define SIGNAL_STACK_SIZE (1 << 17)
#define BACKGROUND_NICENESS 10

/* Our threads for drivers have this timer slack, a nanosecond above the usual one.  The threads
 * that a driver starts inherit it, and so can be told from all others.  Names and signal masks are
 * inherited too, but drivers change those.
 */
#define MARK 50001

struct TesseraWatchdog
{
  GThread  *thread;
  pthread_t handle;
  pid_t     id;
  GMutex    lock;
  GCond     changed;
  GHookFunc func; /* that is to be called, or is being called */
  gpointer  data;
  gboolean  ends, is_lost;
};

static const gint       fatal[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT };
static struct sigaction before[G_N_ELEMENTS (fatal)];
static gint             stopped, given_up;
G_LOCK_DEFINE_STATIC (all);
static GSList *all;
/* Not every sandbox lets a thread set its slack. */
static _Thread_local gboolean calls_driver;

static void
on_fatal_signal (gint number)
{
  if (calls_driver || prctl (PR_GET_TIMERSLACK) == MARK)
    for (g_atomic_int_inc (&stopped);;)
      pause ();
  for (gsize i = 0; i < G_N_ELEMENTS (fatal); i++)
    if (fatal[i] == number)
      sigaction (number, &before[i], NULL);
  (void) raise (number);
}

static void
catch_signal (gint number, struct sigaction *old)
{
  sigaction (number, &(struct sigaction){ .sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK },
             old);
}

static gpointer
catch_fatal_signals (gpointer unused)
{
  for (gsize i = 0; i < G_N_ELEMENTS (fatal); i++)
    catch_signal (fatal[i], &before[i]);
  return NULL;
}

static void
end_at_once (gint status, gpointer unused)
{
  (void) fflush (NULL);
  _exit (status);
}

/* A driver's destructors would wait for its threads, or pull its memory from under them. */
static void
skip_destructors (void)
{
  on_exit (end_at_once, NULL);
}

static gpointer
serve (gpointer data)
{
  TesseraWatchdog *self = data;
  /* A compiler that recurses without end leaves no room on the thread's own stack. */
  g_autofree gpointer stack = g_malloc (SIGNAL_STACK_SIZE);
  stack_t             usual;

  calls_driver = TRUE;
  prctl (PR_SET_TIMERSLACK, (gulong) MARK);
  sigaltstack (&(stack_t){ .ss_sp = stack, .ss_size = SIGNAL_STACK_SIZE }, &usual);

  g_mutex_lock (&self->lock);
  self->handle = pthread_self ();
  self->id     = gettid ();
  g_cond_broadcast (&self->changed);
  while (! self->ends)
    if (self->func)
      {
        g_mutex_unlock (&self->lock);
        self->func (self->data);
        g_mutex_lock (&self->lock);
        self->func = NULL;
        g_cond_broadcast (&self->changed);
      }
    else
      g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);
  sigaltstack (&usual, NULL);
  return NULL;
}

TesseraWatchdog *
tessera_watchdog_new (void)
{
  static GOnce     once = G_ONCE_INIT;
  TesseraWatchdog *self = g_new0 (TesseraWatchdog, 1);

  g_once (&once, catch_fatal_signals, NULL);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_mutex_lock (&self->lock);
  self->thread = g_thread_new ("tessera-driver", serve, self);
  while (! self->id)
    g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);
  G_LOCK (all);
  all = g_slist_prepend (all, self);
  G_UNLOCK (all);
  return self;
}

void
tessera_watchdog_free (TesseraWatchdog *self)
{
  if (! self || self->is_lost)
    return;
  G_LOCK (all);
  all = g_slist_remove (all, self);
  G_UNLOCK (all);
  g_mutex_lock (&self->lock);
  self->ends = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* The thread must not come back later, into memory that has another use by then.  One that is stuck
 * in the system handles the signal before it runs again.
 */
static TesseraCallEnd
give_up (TesseraWatchdog *self)
{
  gint crashed = g_atomic_int_get (&stopped);

  self->is_lost = TRUE;
  g_atomic_int_set (&given_up, TRUE);
  skip_destructors ();
  pthread_kill (self->handle, SIGBUS);
  g_usleep ((gulong) (TICK_SECONDS * G_USEC_PER_SEC));
  return crashed ? TESSERA_CALL_CRASHED : TESSERA_CALL_HUNG;
}

TesseraCallEnd
tessera_watchdog_call (TesseraWatchdog *self, GHookFunc func, gpointer data, gdouble seconds)
{
  const gchar *given = g_getenv ("TESSERA_DRIVER_TIMEOUT");
  gdouble      limit = given ? g_ascii_strtod (given, NULL) : 0;
  gint64       ticks = (gint64) (MIN (limit > 0 ? limit : seconds, G_MAXINT) / TICK_SECONDS) + 1;
  gboolean     returned;

  if (g_atomic_int_get (&given_up))
    return TESSERA_CALL_SKIPPED;
  g_mutex_lock (&self->lock);
  self->func = func;
  self->data = data;
  g_cond_broadcast (&self->changed);
  while (self->func && ticks > 0 && ! g_atomic_int_get (&stopped))
    {
      /* LLVM puts its own handler in, which passes the other signals on, and not this one. */
      catch_signal (SIGABRT, NULL);
      ticks -= ! g_cond_wait_until (&self->changed, &self->lock,
                                    g_get_monotonic_time ()
                                        + (gint64) (TICK_SECONDS * G_USEC_PER_SEC));
    }
  returned = ! self->func && ! g_atomic_int_get (&stopped);
  g_mutex_unlock (&self->lock);
  return returned ? TESSERA_CALL_RETURNED : give_up (self);
}

void
tessera_watchdogs_leave_running (void)
{
  G_LOCK (all);
  for (const GSList *each = all; each; each = each->next)
    setpriority (PRIO_PROCESS, ((const TesseraWatchdog *) each->data)->id, BACKGROUND_NICENESS);
  G_UNLOCK (all);
  skip_destructors ();
}
