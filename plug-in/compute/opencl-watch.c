/* The OpenCL backend as the engine sees it: each of its calls is made under a watchdog. */
#include "compute/history.h"
#include "compute/opencl.h"

/* Seconds that a call may take.  Some drivers compile when a kernel is first launched, and finish
 * that in a later call.
 */
#define USUAL_LIMIT 15
#define COMPILING_LIMIT 60
#define LIMIT_FOR_EACH_LAUNCH 0.5

typedef struct
{
  enum
  {
    OPEN,
    CLOSE,
    LAUNCH,
    FINISH,
    ALLOCATE,
    RELEASE,
    TRANSFER
  } what;
  TesseraDevice       *device;
  TesseraBuffer       *buffer;
  const TesseraLaunch *launch;
  gsize                size;
  gboolean             flag;
  gdouble              seconds;
} Call;

static void
make_call (gpointer data)
{
  const TesseraBackend *direct = &tessera_opencl_direct_backend;
  Call                 *call   = data;

  switch (call->what)
    {
    case OPEN:
      direct->open (call->device);
      break;
    case CLOSE:
      direct->close (call->device);
      break;
    case LAUNCH:
      call->seconds = direct->launch (call->device, call->launch);
      break;
    case FINISH:
      direct->finish (call->device);
      break;
    case ALLOCATE:
      direct->allocate (call->buffer, call->flag);
      break;
    case RELEASE:
      direct->release (call->buffer);
      break;
    case TRANSFER:
      direct->transfer (call->buffer, call->size, call->flag);
      break;
    }
}

static gchar *
describe_end (TesseraCallEnd end, const gchar *name)
{
  if (end == TESSERA_CALL_SKIPPED)
    return g_strdup (_ ("OpenCL is not used, since a driver has just crashed or hung."));
  return g_strdup_printf (end == TESSERA_CALL_HUNG ? _ ("The driver of %s stopped answering.")
                                                   : _ ("The driver of %s crashed."),
                          name);
}

static gdouble
watch (Call call)
{
  TesseraDevice       *device = call.device;
  TesseraOpenCLDevice *self   = device->state;
  g_autofree gchar    *what   = NULL;
  TesseraCallEnd       end;

  if (device->is_lost && device->error)
    return 0;
  if (! device->watchdog)
    device->watchdog = tessera_watchdog_new ();
  self->launches += call.what == LAUNCH;
  end = tessera_watchdog_call (
      device->watchdog, make_call, &call,
      (device->only_tried || call.what == OPEN ? USUAL_LIMIT : COMPILING_LIMIT)
          + LIMIT_FOR_EACH_LAUNCH * self->launches);
  if (call.what == FINISH || call.what == TRANSFER)
    self->launches = 0;
  if (end == TESSERA_CALL_RETURNED)
    return call.seconds;

  what            = describe_end (end, device->name);
  device->is_lost = TRUE;
  if (end != TESSERA_CALL_SKIPPED)
    tessera_history_set_fault (device, what);
  g_clear_error (&device->error);
  tessera_fail (&device->error, TESSERA_ERROR_DEVICE, "%s", what);
  return 0;
}

static void
watched_open (TesseraDevice *device)
{
  watch ((Call){ OPEN, device });
}

static void
watched_close (TesseraDevice *device)
{
  if (((TesseraOpenCLDevice *) device->state)->context)
    watch ((Call){ CLOSE, device });
  tessera_watchdog_free (device->watchdog);
  g_free (device->state);
}

static gdouble
watched_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  return watch ((Call){ LAUNCH, device, .launch = launch });
}

static void
watched_finish (TesseraDevice *device)
{
  watch ((Call){ FINISH, device });
}

static void
watched_allocate (TesseraBuffer *buffer, gboolean pin)
{
  watch ((Call){ ALLOCATE, buffer->device, buffer, .flag = pin });
}

static void
watched_release (TesseraBuffer *buffer)
{
  watch ((Call){ RELEASE, buffer->device, buffer });
}

static void
watched_transfer (TesseraBuffer *buffer, gsize size, gboolean upload)
{
  watch ((Call){ TRANSFER, buffer->device, buffer, .size = size, .flag = upload });
}

const TesseraBackend tessera_opencl_backend = {
  .open     = watched_open,
  .close    = watched_close,
  .launch   = watched_launch,
  .finish   = watched_finish,
  .allocate = watched_allocate,
  .release  = watched_release,
  .transfer = watched_transfer,
  .vouch    = tessera_opencl_vouch,
};
