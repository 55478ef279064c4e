#include "compute/builtin.h"

#include "base/threads.h"
#include "compute/backend.h"

typedef struct
{
  gint         set; /* an index of instruction_sets */
  GThreadPool *helpers;
  GAsyncQueue *finished;

  /* The launch under way. */
  const TesseraLaunch *launch;
  u8                  *buffers[N_BUFFERS];
  gint                 share;
  gint                 next;
} Builtin;

static void
take_items (Builtin *self)
{
  const TesseraLaunch *launch = self->launch;
  TesseraItemsFunc    *run    = launch->kernel->items[self->set][launch->depth / 16];
  gint                 first;

  while ((first = g_atomic_int_add (&self->next, self->share)) < launch->domain.items)
    run (&launch->domain, launch->args, self->buffers, first,
         MIN (first + self->share, launch->domain.items));
}

static void
help (gpointer task, gpointer unused)
{
  Builtin *self = task;

  take_items (self);
  g_async_queue_push (self->finished, self);
}

static gdouble
builtin_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  Builtin *self  = device->state;
  gint   helpers = MIN (device->units - tessera_threads_count_claimed (), launch->domain.items) - 1;
  gint64 start   = g_get_monotonic_time ();

  self->launch = launch;
  self->share  = MAX (launch->domain.items / (8 * device->units), 1);
  self->next   = 0;
  for (gint i = 0; i < N_BUFFERS; i++)
    self->buffers[i] = launch->buffers[i] ? launch->buffers[i]->host : NULL;

  for (gint i = 0; i < helpers; i++)
    g_thread_pool_push (self->helpers, self, NULL);
  take_items (self);
  for (gint i = 0; i < helpers; i++)
    g_async_queue_pop (self->finished);
  return (gdouble) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static void
builtin_open (TesseraDevice *device)
{
  Builtin *self = device->state;

  /* Even a pool that is never used starts a thread. */
  if (! self->helpers && device->units > 1)
    self->helpers = g_thread_pool_new (help, NULL, device->units, FALSE, NULL);
}

static void
builtin_close (TesseraDevice *device)
{
  Builtin *self = device->state;

  if (self->helpers)
    g_thread_pool_free (self->helpers, FALSE, TRUE);
  g_async_queue_unref (self->finished);
  g_free (self);
}

/* In the order of a kernel's `items`. */
static const gchar *const instruction_sets[] = {
#ifdef TESSERA_HAS_AVX
  "AVX-512",
  "AVX2",
#endif
  "baseline",
};

static gint
best_instruction_set (void)
{
#ifdef TESSERA_HAS_AVX
  if (! __builtin_cpu_supports ("avx2") || ! __builtin_cpu_supports ("bmi2"))
    return 2;
  /* Every processor with VBMI has the other three extensions that are used. */
  if (! __builtin_cpu_supports ("avx512vbmi"))
    return 1;
#endif
  return 0;
}

void
tessera_builtin_step_down (TesseraDevice *device, gint steps)
{
  Builtin *self = device->state;

  self->set = MIN (best_instruction_set () + steps, (gint) G_N_ELEMENTS (instruction_sets) - 1);
  g_free (device->driver);
  device->driver = g_strdup_printf ("Tessera %s, %s", TESSERA_VERSION, instruction_sets[self->set]);
}

TesseraDevice *
tessera_builtin_new (void)
{
  static const TesseraBackend backend
      = { .open = builtin_open, .close = builtin_close, .launch = builtin_launch };
  TesseraDevice *device = g_new0 (TesseraDevice, 1);
  Builtin       *self   = g_new0 (Builtin, 1);

  self->finished     = g_async_queue_new ();
  device->backend    = &backend;
  device->state      = self;
  device->name       = g_strdup ("builtin");
  device->kind       = TESSERA_DEVICE_BUILTIN;
  device->units      = tessera_threads_get_limit ();
  device->max_group  = 1;
  device->max_buffer = TESSERA_LARGEST_BUFFER;
  tessera_device_tune (device);
  tessera_builtin_step_down (device, 0);
  return device;
}
