#include "compute/opencl-server.h"

#include <gmodule.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/system.h"
#include "compute/buffer.h"
#include "compute/opencl-client.h"

#define MOST_IDS 32
#define LONGEST_INFO 16384
/* Only buffers of a strip's size are used often enough to repay the pinning. */
#define LEAST_PINNED (1 << 18)
#define MOST_PINNED (1 << 25)

/* OpenCL 1.2 is opened at run time, so that Tessera starts without it. */
/* clang-format off */
#define FUNCTIONS(F)                                                                               \
  F (BuildProgram) F (CreateBuffer) F (CreateCommandQueue) F (CreateContext) F (CreateKernel)      \
  F (CreateProgramWithBinary) F (CreateProgramWithSource) F (EnqueueNDRangeKernel)                 \
  F (EnqueueMapBuffer) F (EnqueueUnmapMemObject)                                                   \
  F (EnqueueReadBuffer) F (EnqueueWriteBuffer) F (Finish) F (GetDeviceIDs) F (GetDeviceInfo)       \
  F (GetEventProfilingInfo) F (GetKernelWorkGroupInfo) F (GetPlatformIDs) F (GetProgramBuildInfo)  \
  F (GetProgramInfo) F (ReleaseEvent) F (ReleaseMemObject) F (SetKernelArg)
#define MEMBER(name) __typeof__ (cl##name) *(name);
#define LOAD(name) && g_module_symbol (module, "cl" #name, (gpointer *) &cl.name)
/* clang-format on */

static struct
{
  FUNCTIONS (MEMBER)
} cl;

typedef struct
{
  cl_platform_id   platform;
  cl_device_id     id;
  cl_context       context;
  cl_command_queue queue;
} Device;

typedef struct
{
  cl_mem   memory;
  cl_mem   pin; /* keeps `host` mapped, or is NULL */
  guint8  *host;
  gsize    mapped; /* bytes of shared memory */
  gpointer allocation;
} Buffer;

/* Contexts and kernels are never released, since the process ends with its parent's use of them. */
static Device      devices[MOST_IDS];
static TesseraCall answer;
static GByteArray *answer_bytes;

static gboolean
note (const gchar *function, cl_int status)
{
  if (answer.status == CL_SUCCESS)
    {
      answer.status = status;
      g_strlcpy (answer.function, function, sizeof answer.function);
    }
  return answer.status == CL_SUCCESS;
}

#define CALL(name, ...) (answer.status == CL_SUCCESS && note ("cl" #name, cl.name (__VA_ARGS__)))
#define CREATE(made, name, ...) ((made) = cl.name (__VA_ARGS__, &status), note ("cl" #name, status))

static void
list (void)
{
  GModule *module
      = g_module_open (TESSERA_OPENCL_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  cl_platform_id platforms[MOST_IDS];
  cl_device_id   ids[MOST_IDS];
  cl_uint        n_platforms = 0, n;

  if (! (module FUNCTIONS (LOAD)))
    g_byte_array_append (answer_bytes, (const guint8 *) g_module_error (),
                         strlen (g_module_error ()));
  else if (cl.GetPlatformIDs (MOST_IDS, platforms, &n_platforms) != CL_SUCCESS || n_platforms == 0)
    answer.status = CL_INVALID_PLATFORM;
  for (cl_uint p = 0; answer.status == CL_SUCCESS && p < MIN (n_platforms, MOST_IDS); p++)
    if (cl.GetDeviceIDs (platforms[p], CL_DEVICE_TYPE_ALL, MOST_IDS, ids, &n) == CL_SUCCESS)
      for (cl_uint d = 0; d < n && answer.handle < MOST_IDS; d++)
        devices[answer.handle++] = (Device){ platforms[p], ids[d] };
}

static guint8 *
make_room (gsize size)
{
  return memset (g_byte_array_set_size (answer_bytes, size)->data, 0, size);
}

static void
open_device (Device *device)
{
  cl_context_properties properties[]
      = { CL_CONTEXT_PLATFORM, (cl_context_properties) device->platform, 0 };
  cl_int status;

  if (! device->queue
      && CREATE (device->context, CreateContext, properties, 1, &device->id, NULL, NULL))
    CREATE (device->queue, CreateCommandQueue, device->context, device->id,
            CL_QUEUE_PROFILING_ENABLE);
}

static void
build (const Device *device, gboolean is_binary, const gchar *options, gsize size)
{
  const gchar *text  = options + strlen (options) + 1;
  size_t       group = 0;
  cl_program   program;
  cl_kernel    kernel;
  cl_int       status;

  size -= text - options;
  if (is_binary)
    program = cl.CreateProgramWithBinary (device->context, 1, &device->id, &size,
                                          (const guchar **) &text, NULL, NULL);
  else
    CREATE (program, CreateProgramWithSource, device->context, 1, &text, &size);
  if (! program)
    return;
  if (cl.BuildProgram (program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS)
    {
      cl.GetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
      cl.GetProgramBuildInfo (program, device->id, CL_PROGRAM_BUILD_LOG, size, make_room (size + 1),
                              NULL);
      return;
    }
  if (! is_binary
      && cl.GetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)
             == CL_SUCCESS
      && size > 0
      && cl.GetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof (guint8 *),
                            (guint8 *[]){ make_room (size) }, NULL)
             != CL_SUCCESS)
    g_byte_array_set_size (answer_bytes, 0);
  if (CREATE (kernel, CreateKernel, program, "tessera")
      && CALL (GetKernelWorkGroupInfo, kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof group,
               &group, NULL))
    answer.handle = (guintptr) kernel;
  answer.numbers[0] = group;
}

/* A driver locks the pages of a buffer that is mapped, and then moves them three times as fast.
 * Transfers work without that too, so a failure is no error.
 */
static void
pin (const Device *device, Buffer *self)
{
  self->pin = cl.CreateBuffer (device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                               self->mapped, self->host, NULL);
  if (self->pin
      && ! cl.EnqueueMapBuffer (device->queue, self->pin, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                self->mapped, 0, NULL, NULL, NULL))
    cl.ReleaseMemObject (g_steal_pointer (&self->pin));
}

/* A device that shares the host's memory uses it in place, so that transfers copy nothing. */
static void
allocate (const Device     *device,
          TesseraBufferKind kind,
          gsize             size,
          guint64           start,
          const Buffer     *whole,
          gboolean          in_place)
{
  Buffer *self = g_new0 (Buffer, 1);
  cl_int  status;

  answer.handle = (guintptr) self;
  if (kind == TESSERA_BUFFER_PART)
    self->host = whole->host + start;
  else if (kind != TESSERA_BUFFER_SCRATCH)
    self->host = tessera_shared_memory_map (tessera_shared_memory_of_parent (), start,
                                            self->mapped = size);
  else if (in_place)
    self->host = tessera_try_allocate (size, &self->allocation);
  if (! self->host && (in_place || self->mapped))
    note ("mmap", CL_OUT_OF_HOST_MEMORY);
  else if (kind != TESSERA_BUFFER_HOST)
    CREATE (self->memory, CreateBuffer, device->context,
            CL_MEM_READ_WRITE | (in_place ? CL_MEM_USE_HOST_PTR : 0),
            self->mapped ? TESSERA_ROUND_UP (size, CACHE_LINE) : size,
            in_place ? self->host : NULL);
  if (self->memory && ! in_place && self->mapped >= LEAST_PINNED && self->mapped <= MOST_PINNED)
    pin (device, self);
}

static void
release (const Device *device, Buffer *self)
{
  if (self->pin)
    cl.EnqueueUnmapMemObject (device->queue, self->pin, self->host, 0, NULL, NULL);
  /* A kernel may still be using the host's memory, which is about to go. */
  note ("clFinish", cl.Finish (device->queue));
  if (self->memory)
    cl.ReleaseMemObject (self->memory);
  if (self->pin)
    cl.ReleaseMemObject (self->pin);
  if (self->mapped && self->host)
    tessera_shared_memory_unmap (self->host, self->mapped, FALSE);
  g_free (self->allocation);
  g_free (self);
}

static void
launch (const Device *device, const TesseraCall *call, const Domain *domain)
{
  cl_kernel kernel = (cl_kernel) call->handle;
  size_t    group = call->numbers[N_BUFFERS], items = TESSERA_ROUND_UP (domain->items, group);
  cl_event  event = NULL;
  cl_ulong  start, end;

  (void) CALL (SetKernelArg, kernel, 0, sizeof *domain, domain);
  (void) CALL (SetKernelArg, kernel, 1, call->size - sizeof *domain, domain + 1);
  for (gint i = 0; i < N_BUFFERS; i++)
    (void) CALL (SetKernelArg, kernel, 2 + i, sizeof (cl_mem),
                 call->numbers[i] ? &((Buffer *) call->numbers[i])->memory : &(cl_mem){ NULL });
  if (CALL (EnqueueNDRangeKernel, device->queue, kernel, 1, NULL, &items, &group, 0, NULL,
            call->kind == TESSERA_CALL_TIME ? &event : NULL)
      && event && CALL (Finish, device->queue)
      && CALL (GetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL)
      && CALL (GetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL)
      && CALL (ReleaseEvent, event))
    answer.numbers[0] = end - start;
}

static void
obey (const TesseraCall *call, gconstpointer bytes)
{
  Device    *device  = &devices[call->device];
  Buffer    *buffer  = (Buffer *) call->handle;
  const u64 *numbers = call->numbers;

  if (call->kind == TESSERA_CALL_LIST)
    list ();
  else if (call->kind == TESSERA_CALL_QUERY)
    cl.GetDeviceInfo (device->id, numbers[0], LONGEST_INFO - 1, make_room (LONGEST_INFO), NULL);
  else if (call->kind == TESSERA_CALL_OPEN)
    open_device (device);
  else if (call->kind == TESSERA_CALL_BUILD)
    build (device, numbers[0], bytes, call->size);
  else if (call->kind == TESSERA_CALL_ALLOCATE)
    allocate (device, numbers[0], numbers[1], numbers[2], buffer, numbers[3]);
  else if (call->kind == TESSERA_CALL_RELEASE)
    release (device, buffer);
  else if (call->kind == TESSERA_CALL_DOWNLOAD)
    (void) CALL (EnqueueReadBuffer, device->queue, buffer->memory, CL_TRUE, 0, numbers[0],
                 buffer->host, 0, NULL, NULL);
  else if (call->kind == TESSERA_CALL_UPLOAD)
    (void) CALL (EnqueueWriteBuffer, device->queue, buffer->memory, CL_FALSE, 0, numbers[0],
                 buffer->host, 0, NULL, NULL);
  else if (call->kind == TESSERA_CALL_FINISH)
    note ("clFinish", cl.Finish (device->queue));
  else
    launch (device, call, bytes);
}

void
tessera_opencl_serve_if_asked (char **argv)
{
  TesseraLink link = { 0 };
  TesseraCall call;

  if (! argv[0] || g_strcmp0 (argv[1], TESSERA_SERVE_OPENCL) != 0
      || ! tessera_link_open_to_parent (&link))
    {
      g_autofree gchar *program = tessera_get_own_program (argv[0]);

      tessera_opencl_set_server (program);
      return;
    }
  tessera_link_end_with_parent (&link);
  answer_bytes = g_byte_array_new ();
  while (tessera_link_read (&link, &call, sizeof call))
    {
      g_autofree gpointer bytes = g_malloc (call.size);

      if (! tessera_link_read (&link, bytes, call.size))
        break;
      obey (&call, bytes);
      if (call.kind >= TESSERA_CALL_UPLOAD)
        continue;
      answer.size = answer_bytes->len;
      g_byte_array_prepend (answer_bytes, (const guint8 *) &answer, sizeof answer);
      tessera_link_write (&link, answer_bytes->data, answer_bytes->len);
      answer = (TesseraCall){ 0 };
      g_byte_array_set_size (answer_bytes, 0);
    }
  _Exit (0);
}
