/* Buffers and launches on an OpenCL device. */
#include "compute/opencl.h"

#include <string.h>

#define CACHE_LINE 64

gboolean
tessera_opencl_succeeded (TesseraDevice *device, const gchar *call, cl_int status)
{
  if (status == CL_SUCCESS || device->error)
    return ! device->error;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    return tessera_fail (&device->error, TESSERA_ERROR_DEVICE, _ ("%s ran out of memory in %s."),
                         device->name, call);
  return tessera_fail (&device->error, TESSERA_ERROR_DEVICE,
                       _ ("%s failed in %s, with OpenCL error %d."), device->name, call, status);
}

#define CALL(device, name, ...)                 \
  tessera_opencl_succeeded (device, "cl" #name, \
                            ((TesseraOpenCLDevice *) (device)->state)->cl->name (__VA_ARGS__))

static void
opencl_open (TesseraDevice *device)
{
  TesseraOpenCLDevice  *self = device->state;
  cl_context_properties properties[]
      = { CL_CONTEXT_PLATFORM, (cl_context_properties) self->platform, 0 };
  cl_int status;

  if (self->context)
    return;
  self->context = self->cl->CreateContext (properties, 1, &self->id, NULL, NULL, &status);
  if (! tessera_opencl_succeeded (device, "clCreateContext", status))
    return;
  self->queue
      = self->cl->CreateCommandQueue (self->context, self->id, CL_QUEUE_PROFILING_ENABLE, &status);
  tessera_opencl_succeeded (device, "clCreateCommandQueue", status);
}

static void
opencl_close (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;

  tessera_opencl_drop_programs (device);
  if (self->queue)
    self->cl->ReleaseCommandQueue (self->queue);
  if (self->context)
    self->cl->ReleaseContext (self->context);
}

static void
opencl_finish (TesseraDevice *device)
{
  TesseraOpenCLDevice *self = device->state;

  CALL (device, Finish, self->queue);
}

static cl_mem
create_buffer (TesseraBuffer *buffer, cl_mem_flags flags, gsize size, gpointer host)
{
  TesseraOpenCLDevice *self = buffer->device->state;
  cl_int               status;
  cl_mem               memory
      = self->cl->CreateBuffer (self->context, CL_MEM_READ_WRITE | flags, size, host, &status);

  return tessera_opencl_succeeded (buffer->device, "clCreateBuffer", status) ? memory : NULL;
}

static void
opencl_allocate (TesseraBuffer *buffer, gboolean pin)
{
  TesseraOpenCLDevice *self = buffer->device->state;
  cl_int               status;
  gpointer             mapped;

  /* A device that shares the host's memory uses it in place, so that transfers copy nothing.  A GPU
   * gets only the buffer's own, which is whole pages, and can be left to it if it hangs.
   */
  if (buffer->device->kind == TESSERA_DEVICE_CPU)
    buffer->memory = create_buffer (buffer, CL_MEM_USE_HOST_PTR, buffer->size, buffer->host);
  else if (buffer->allocation)
    buffer->memory = create_buffer (buffer, CL_MEM_USE_HOST_PTR,
                                    TESSERA_ROUND_UP (buffer->size, CACHE_LINE), buffer->host);
  else
    buffer->memory = create_buffer (buffer, 0, buffer->size, NULL);

  /* Pinning costs more than it saves on a small table. */
  if (! pin || ! buffer->memory || buffer->size < 65536)
    return;
  buffer->pinned = create_buffer (buffer, CL_MEM_ALLOC_HOST_PTR, buffer->size, NULL);
  if (! buffer->pinned)
    return;
  mapped = self->cl->EnqueueMapBuffer (self->queue, buffer->pinned, CL_TRUE,
                                       CL_MAP_READ | CL_MAP_WRITE, 0, buffer->size, 0, NULL, NULL,
                                       &status);
  if (tessera_opencl_succeeded (buffer->device, "clEnqueueMapBuffer", status))
    buffer->host = memset (mapped, 0, buffer->size);
}

static void
opencl_release (TesseraBuffer *buffer)
{
  TesseraOpenCLDevice *self = buffer->device->state;

  if (buffer->pinned && ! buffer->allocation)
    self->cl->EnqueueUnmapMemObject (self->queue, buffer->pinned, buffer->host, 0, NULL, NULL);
  if (buffer->pinned)
    self->cl->ReleaseMemObject (buffer->pinned);
  if (buffer->memory)
    {
      /* A kernel may still be using the host's memory, which is about to go. */
      self->cl->Finish (self->queue);
      self->cl->ReleaseMemObject (buffer->memory);
    }
}

static void
opencl_transfer (TesseraBuffer *buffer, gsize size, gboolean upload)
{
  TesseraOpenCLDevice *self = buffer->device->state;

  /* If a kernel hangs, no read must be left waiting to write into memory that is then reused. */
  if (! upload && ! CALL (buffer->device, Finish, self->queue))
    return;
  if (upload)
    CALL (buffer->device, EnqueueWriteBuffer, self->queue, buffer->memory, CL_TRUE, 0, size,
          buffer->host, 0, NULL, NULL);
  else
    CALL (buffer->device, EnqueueReadBuffer, self->queue, buffer->memory, CL_TRUE, 0, size,
          buffer->host, 0, NULL, NULL);
}

static gdouble
seconds_of (TesseraDevice *device, cl_event event)
{
  cl_ulong start = 0, end = 0;

  opencl_finish (device);
  CALL (device, GetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start, &start,
        NULL);
  CALL (device, GetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  CALL (device, ReleaseEvent, event);
  return (gdouble) (end - start) * 1e-9;
}

static gdouble
opencl_launch (TesseraDevice *device, const TesseraLaunch *launch)
{
  TesseraOpenCLDevice *self    = device->state;
  TesseraProgram      *program = tessera_opencl_get_program (device, launch);
  size_t               group   = device->tuning.group;
  size_t               items   = TESSERA_ROUND_UP (launch->domain.items, group);

  cl_event event = NULL;

  if (! program)
    return 0;
  CALL (device, SetKernelArg, program->kernel, 0, sizeof launch->domain, &launch->domain);
  CALL (device, SetKernelArg, program->kernel, 1, launch->kernel->args_size, launch->args);
  for (gint i = 0; i < N_BUFFERS; i++)
    {
      cl_mem memory = launch->buffers[i] ? launch->buffers[i]->memory : NULL;

      CALL (device, SetKernelArg, program->kernel, 2 + i, sizeof (cl_mem), &memory);
    }
  if (! device->error)
    CALL (device, EnqueueNDRangeKernel, self->queue, program->kernel, 1, NULL, &items, &group, 0,
          NULL, device->timer ? &event : NULL);
  return event ? seconds_of (device, event) : 0;
}

const TesseraBackend tessera_opencl_direct_backend = {
  .open     = opencl_open,
  .close    = opencl_close,
  .launch   = opencl_launch,
  .finish   = opencl_finish,
  .allocate = opencl_allocate,
  .release  = opencl_release,
  .transfer = opencl_transfer,
};
