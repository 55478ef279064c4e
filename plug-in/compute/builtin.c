#include "compute/builtin.h"

#include "base/memory.h"
#include "base/threads.h"
#include "compute/backend.h"

/* One small job after another finds its buffers among these, and still in the cache. */
#define SPARE_BYTES_OF_THREAD (8 << 20)

typedef struct
{
  const TesseraLaunch *launch;
  TesseraItemsFunc    *kernel;
  u8                  *buffers[N_BUFFERS];
} Call;

static void
run_items (gint first, gint end, gpointer data)
{
  const Call *call = data;

  call->kernel (&call->launch->domain, call->launch->args, call->buffers, first, end);
}

/* The device's state is an index of `instruction_sets`. */
static gdouble
builtin_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  Call call
      = { launch, launch->kernel->items[GPOINTER_TO_INT (device->state)][launch->depth / 16] };
  gint64 start = g_get_monotonic_time ();

  for (gint i = 0; i < N_BUFFERS; i++)
    call.buffers[i] = launch->buffers[i] ? launch->buffers[i]->host : NULL;
  tessera_threads_share (launch->domain.items,
                         MIN (device->units, tessera_threads_count_available ()), run_items, &call);
  return (gdouble) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
}

static void
builtin_allocate (TesseraBuffer *buffer)
{
  if (buffer->kind != TESSERA_BUFFER_PART
      && (buffer->kind != TESSERA_BUFFER_SCRATCH || ! buffer->device->error))
    buffer->host = tessera_try_allocate (buffer->capacity, &buffer->allocation);
  if (buffer->kind == TESSERA_BUFFER_SCRATCH && ! buffer->host && ! buffer->device->error)
    tessera_fail_with (&buffer->device->error, TESSERA_ERROR_DEVICE,
                       _ ("There is not enough memory for this picture."));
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
  gint set = MIN (best_instruction_set () + steps, (gint) G_N_ELEMENTS (instruction_sets) - 1);

  device->state = GINT_TO_POINTER (set);
  g_free (device->driver);
  device->driver = g_strdup_printf ("Tessera %s, %s", TESSERA_VERSION, instruction_sets[set]);
}

TesseraDevice *
tessera_builtin_new (void)
{
  static const TesseraBackend backend = { .launch = builtin_launch, .allocate = builtin_allocate };
  TesseraDevice              *device  = g_new0 (TesseraDevice, 1);

  device->backend = &backend;

  device->name       = g_strdup ("builtin");
  device->kind       = TESSERA_DEVICE_BUILTIN;
  device->units      = tessera_threads_get_limit ();
  device->max_group  = 1;
  device->max_buffer = TESSERA_LARGEST_BUFFER;
  tessera_device_tune (device);
  tessera_builtin_step_down (device, 0);
  return device;
}

TesseraDevice *
tessera_builtin_new_for_thread (const TesseraDevice *like)
{
  TesseraDevice *device = tessera_builtin_new ();

  device->state              = like->state;
  device->units              = 1;
  device->max_buffer         = like->max_buffer;
  device->tuning             = like->tuning;
  device->tuning.spare_bytes = SPARE_BYTES_OF_THREAD;
  device->timer              = like->timer;
  device->timer_data         = like->timer_data;
  return device;
}
