/* Buffers and launches on an OpenCL device. */
#include "compute/opencl.h"

#include "base/memory.h"

static TesseraOpenCL *
opencl_of (const TesseraDevice *device)
{
  return ((TesseraOpenCLDevice *) device->state)->opencl;
}

/* Returns the answer. */
static TesseraCall
ask (TesseraDevice *device, TesseraCall call, gconstpointer bytes)
{
  g_free (tessera_opencl_ask (device, &call, bytes));
  return opencl_of (device)->is_lost ? (TesseraCall){ 0 } : call;
}

static void
opencl_open (TesseraDevice *device)
{
  ask (device, (TesseraCall){ TESSERA_CALL_OPEN }, NULL);
}

static void
opencl_close (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;

  g_hash_table_unref (self->programs);
  tessera_opencl_unref (self->opencl);
  g_free (self);
}

static void
opencl_finish (TesseraDevice *device)
{
  if (opencl_of (device)->unanswered > 0)
    ask (device, (TesseraCall){ TESSERA_CALL_FINISH }, NULL);
  device->n_waits++;
}

static gboolean
has_shared_memory (const TesseraBuffer *buffer)
{
  return buffer->kind == TESSERA_BUFFER_SHARED || buffer->kind == TESSERA_BUFFER_HOST;
}

static void
opencl_allocate (TesseraBuffer *buffer)
{
  TesseraDevice *device = buffer->device;
  TesseraOpenCL *opencl = opencl_of (device);
  guint64        start
      = buffer->whole ? (guint64) (buffer->host - buffer->whole->host) : opencl->memory_end;
  /* An integrated GPU can use only whole pages in place, which a part may not have. */
  gboolean in_place
      = device->kind == TESSERA_DEVICE_CPU || (device->shares_memory && has_shared_memory (buffer));

  if (has_shared_memory (buffer))
    {
      buffer->host = tessera_shared_memory_map (opencl->memory, start, buffer->capacity);
      opencl->memory_end += TESSERA_ROUND_UP (buffer->capacity, TESSERA_LARGEST_PAGE);
    }
  if (! device->error && (buffer->host || buffer->kind == TESSERA_BUFFER_SCRATCH))
    buffer->handle
        = ask (device,
               (TesseraCall){ TESSERA_CALL_ALLOCATE,
                              .handle  = buffer->whole ? buffer->whole->handle : 0,
                              .numbers = { buffer->kind, buffer->capacity, start, in_place } },
               NULL)
              .handle;
}

static void
opencl_release (TesseraBuffer *buffer)
{
  if (buffer->handle)
    ask (buffer->device, (TesseraCall){ TESSERA_CALL_RELEASE, .handle = buffer->handle }, NULL);
  if (buffer->host && has_shared_memory (buffer))
    tessera_shared_memory_unmap (buffer->host, buffer->capacity, TRUE);
}

static void
opencl_transfer (const TesseraBuffer *buffer, gsize size, gboolean upload)
{
  ask (buffer->device,
       (TesseraCall){ upload ? TESSERA_CALL_UPLOAD : TESSERA_CALL_DOWNLOAD,
                      .handle = buffer->handle, .numbers = { size } },
       NULL);
  buffer->device->n_waits += ! upload;
}

static gdouble
opencl_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  TesseraCall            call  = { device->timer ? TESSERA_CALL_TIME : TESSERA_CALL_LAUNCH,
                       .handle = tessera_opencl_get_kernel (device, launch),
                       .numbers[N_BUFFERS]= device->tuning.group };

  g_byte_array_append (bytes, (const guint8 *) &launch->domain, sizeof launch->domain);
  call.size = g_byte_array_append (bytes, launch->args, launch->kernel->args_size)->len;
  for (gint i = 0; i < N_BUFFERS; i++)
    call.numbers[i] = launch->buffers[i] ? launch->buffers[i]->handle : 0;
  return call.handle ? (gdouble) ask (device, call, bytes->data).numbers[0] * 1e-9 : 0;
}

const TesseraBackend tessera_opencl_backend
    = { opencl_launch, opencl_allocate, opencl_release, opencl_transfer,
        opencl_open,   opencl_close,    opencl_finish,  tessera_opencl_mark_tried };
