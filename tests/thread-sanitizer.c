/* Tells ThreadSanitizer how GLib's locks, counts of owners, queues and pools order our
 * threads.  GLib is not built for it, so it would take every hand-over for a race.
 *
 * The linker sends our calls of these functions here; see meson.build.
 */
#include <glib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define WRAP(type, name, parameters) \
  type __real_##name parameters;     \
  type __wrap_##name parameters

WRAP (void, g_mutex_lock, (GMutex * mutex))
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

WRAP (void, g_mutex_unlock, (GMutex * mutex))
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

WRAP (void, g_rec_mutex_lock, (GRecMutex * mutex))
{
  __real_g_rec_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

WRAP (void, g_rec_mutex_unlock, (GRecMutex * mutex))
{
  __tsan_release (mutex);
  __real_g_rec_mutex_unlock (mutex);
}

WRAP (gboolean, g_cond_wait_until, (GCond * cond, GMutex *mutex, gint64 end))
{
  gboolean signalled;

  __tsan_release (mutex);
  signalled = __real_g_cond_wait_until (cond, mutex, end);
  __tsan_acquire (mutex);
  return signalled;
}

static _Thread_local GDestroyNotify clear_box;

static void
clear_after_all_owners (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

WRAP (void, g_atomic_rc_box_release_full, (gpointer box, GDestroyNotify clear))
{
  clear_box = clear;
  __tsan_release (box);
  __real_g_atomic_rc_box_release_full (box, clear_after_all_owners);
}

/* Only the item is ordered, so that a race on another item in the queue still shows. */
static gpointer
received (gpointer item)
{
  if (item)
    __tsan_acquire (item);
  return item;
}

WRAP (void, g_async_queue_push, (GAsyncQueue * queue, gpointer item))
{
  __tsan_release (item);
  __real_g_async_queue_push (queue, item);
}

WRAP (void, g_async_queue_push_front, (GAsyncQueue * queue, gpointer item))
{
  __tsan_release (item);
  __real_g_async_queue_push_front (queue, item);
}

WRAP (gpointer, g_async_queue_pop, (GAsyncQueue * queue))
{
  return received (__real_g_async_queue_pop (queue));
}

WRAP (gpointer, g_async_queue_try_pop, (GAsyncQueue * queue))
{
  return received (__real_g_async_queue_try_pop (queue));
}

WRAP (gpointer, g_async_queue_timeout_pop, (GAsyncQueue * queue, guint64 timeout))
{
  return received (__real_g_async_queue_timeout_pop (queue, timeout));
}

typedef struct
{
  GFunc    func;
  gpointer data;
} Worker;

static void
work (gpointer item, gpointer data)
{
  Worker *worker = data;

  received (item);
  worker->func (item, worker->data);
  __tsan_release (worker);
}

WRAP (GThreadPool *,
      g_thread_pool_new,
      (GFunc func, gpointer data, gint threads, gboolean exclusive, GError **error))
{
  return __real_g_thread_pool_new (work, g_memdup2 (&(Worker){ func, data }, sizeof (Worker)),
                                   threads, exclusive, error);
}

WRAP (gboolean, g_thread_pool_push, (GThreadPool * pool, gpointer item, GError **error))
{
  __tsan_release (item);
  return __real_g_thread_pool_push (pool, item, error);
}

/* Every pool of ours is waited for as it is freed. */
WRAP (void, g_thread_pool_free, (GThreadPool * pool, gboolean immediate, gboolean wait))
{
  Worker *worker = pool->user_data;

  __real_g_thread_pool_free (pool, immediate, wait);
  g_free (received (worker));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
