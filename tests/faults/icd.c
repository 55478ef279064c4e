/* An OpenCL driver that passes calls on to a real one, and fails on demand.
 *
 * FAULT_DRIVER is the real driver's library, and FAULT says what goes wrong.
 * The ICD loader calls through a table that every object points to, so the
 * real driver's table is changed in place.  Its device is shown as a GPU.
 * If it has two, the first is a "Faulty GPU" that is integrated, and has more
 * units; the second is a "Sound GPU", which has no fault.
 */
#include <CL/cl_icd.h>
#include <gmodule.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static cl_icd_dispatch real;
static gint            launches;
static cl_device_id    second;

/* From cl_khr_pci_bus_info. */
#define DEVICE_PCI_BUS_INFO 0x410F

static gboolean
fault_is (const gchar *name)
{
  return g_strcmp0 (g_getenv ("FAULT"), name) == 0;
}

/* From this launch on, counting from 0. */
static gboolean
has_begun (const gchar *name)
{
  const gchar *after = g_getenv ("FAULT_AFTER");

  return fault_is (name) && launches >= (after ? g_ascii_strtoll (after, NULL, 10) : 0);
}

static gpointer
crash (gpointer unused)
{
  abort ();
}

/* The faults "crash-STAGE", "thread-STAGE", "exit-STAGE", "hang-STAGE" and "slow-STAGE". */
static void
misbehave (const gchar *stage)
{
  const gchar *fault = g_getenv ("FAULT");

  if (! g_str_has_suffix (fault, stage) || ! has_begun (fault))
    return;
  if (g_str_has_prefix (fault, "crash-"))
    *(volatile gint *) mmap (NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 0;
  if (g_str_has_prefix (fault, "thread-"))
    g_thread_join (g_thread_new (NULL, crash, NULL));
  if (g_str_has_prefix (fault, "exit-"))
    exit (1);
  if (g_str_has_prefix (fault, "slow-"))
    g_usleep (G_USEC_PER_SEC / 2);
  while (g_str_has_prefix (fault, "hang-"))
    g_usleep (G_USEC_PER_SEC);
}

static cl_int CL_API_CALL
get_device_ids (cl_platform_id platform,
                cl_device_type type,
                cl_uint        room,
                cl_device_id  *ids,
                cl_uint       *n)
{
  cl_int status;

  /* The loader asks too, but only for their number. */
  if (ids)
    misbehave ("listing");
  if (fault_is ("no-device"))
    return CL_DEVICE_NOT_FOUND;
  status = real.clGetDeviceIDs (platform, type, room, ids, n);
  if (status == CL_SUCCESS && ids && n && *n > 1)
    second = ids[1];
  return status;
}

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_device_info what, size_t room, void *value, size_t *size)
{
  cl_int status = real.clGetDeviceInfo (device, what, room, value, size);

  if (! value)
    return status;
  if (what == CL_DEVICE_TYPE)
    *(cl_device_type *) value = fault_is ("fpga") ? CL_DEVICE_TYPE_ACCELERATOR : CL_DEVICE_TYPE_GPU;
  if (what == CL_DEVICE_NAME)
    g_strlcpy (value, device == second ? "Sound GPU" : "Faulty GPU", room);
  if (what == CL_DEVICE_HOST_UNIFIED_MEMORY)
    *(cl_bool *) value
        = fault_is ("integrated") || (second && (device == second) == fault_is ("first-fails"));
  if (what == CL_DEVICE_MAX_COMPUTE_UNITS && second && device != second)
    *(cl_uint *) value = 96;
  if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE && fault_is ("tiny-groups"))
    *(size_t *) value = 3;
  if (what == CL_DEVICE_OPENCL_C_VERSION && fault_is ("old"))
    g_strlcpy (value, "OpenCL C 1.1", room);
  if (what == CL_DEVICE_PROFILE && (fault_is ("embedded") || fault_is ("no-int64")))
    g_strlcpy (value, "EMBEDDED_PROFILE", room);
  if (what == CL_DEVICE_SINGLE_FP_CONFIG)
    *(cl_device_fp_config *) value
        = CL_FP_INF_NAN | (fault_is ("truncates") ? CL_FP_ROUND_TO_ZERO : CL_FP_ROUND_TO_NEAREST);
  if (what == CL_DEVICE_EXTENSIONS)
    g_strlcpy (value,
               fault_is ("embedded") ? "cles_khr_int64"
               : fault_is ("twins")  ? "cl_khr_pci_bus_info"
                                     : "",
               room);
  if (what != DEVICE_PCI_BUS_INFO)
    return status;
  memset (value, 0, room);
  return CL_SUCCESS;
}

static cl_int CL_API_CALL
get_kernel_group_info (cl_kernel                 kernel,
                       cl_device_id              device,
                       cl_kernel_work_group_info what,
                       size_t                    room,
                       void                     *value,
                       size_t                   *size)
{
  cl_int status = real.clGetKernelWorkGroupInfo (kernel, device, what, room, value, size);

  if (what == CL_KERNEL_WORK_GROUP_SIZE && fault_is ("tiny-kernel-groups"))
    *(size_t *) value = 3;
  return status;
}

/* "miscompile-KERNEL" puts one that does nothing in that kernel's place. */
static cl_int CL_API_CALL
build_program (cl_program          program,
               cl_uint             n,
               const cl_device_id *devices,
               const char         *options,
               void (CL_CALLBACK *done) (cl_program, void *),
               void *data)
{
  g_auto (GStrv)      fault   = g_strsplit (g_getenv ("FAULT"), "miscompile-", 2);
  g_autoptr (GString) changed = g_string_new (options);

  misbehave ("compiling");
  if (fault_is ("build") || (fault_is ("first-fails") && *devices != second))
    return CL_BUILD_PROGRAM_FAILURE;
  if (fault[1])
    {
      g_autofree gchar *entry = g_strdup_printf ("-DENTRY=%s ", fault[1]);

      g_string_replace (changed, entry, "-DENTRY=(void) ", 1);
    }
  return real.clBuildProgram (program, n, devices, changed->str, done, data);
}

static cl_program CL_API_CALL
create_with_source (cl_context    context,
                    cl_uint       n,
                    const char  **texts,
                    const size_t *lengths,
                    cl_int       *status)
{
  if (! fault_is ("no-compiling"))
    return real.clCreateProgramWithSource (context, n, texts, lengths, status);
  *status = CL_INVALID_OPERATION;
  return NULL;
}

static cl_mem CL_API_CALL
create_buffer (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
  if (! has_begun ("allocate") && ! (fault_is ("integrated") && ! (flags & CL_MEM_USE_HOST_PTR)))
    return real.clCreateBuffer (context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return NULL;
}

static cl_int CL_API_CALL
launch (cl_command_queue queue,
        cl_kernel        kernel,
        cl_uint          axes,
        const size_t    *offset,
        const size_t    *items,
        const size_t    *group,
        cl_uint          n,
        const cl_event  *waits,
        cl_event        *event)
{
  if (has_begun ("allocate-at-launch"))
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (g_str_has_prefix (g_getenv ("FAULT"), "tiny-") && *group > 3)
    return CL_INVALID_WORK_GROUP_SIZE;
  misbehave ("running");
  launches++;
  return real.clEnqueueNDRangeKernel (queue, kernel, axes, offset, items, group, n, waits, event);
}

static cl_int CL_API_CALL
read_buffer (cl_command_queue queue,
             cl_mem           buffer,
             cl_bool          block,
             size_t           offset,
             size_t           size,
             void            *host,
             cl_uint          n,
             const cl_event  *waits,
             cl_event        *event)
{
  cl_int status
      = real.clEnqueueReadBuffer (queue, buffer, block, offset, size, host, n, waits, event);

  if (fault_is ("wrong-values"))
    ((guchar *) host)[0] ^= 1;
  if (has_begun ("lost"))
    {
      memset (host, 0, size);
      return CL_OUT_OF_RESOURCES;
    }
  return status;
}

static void
take_over (cl_icd_dispatch *table)
{
  gsize skipped = GPOINTER_TO_SIZE (table) % getpagesize ();

  real = *table;
  mprotect ((gchar *) table - skipped, skipped + sizeof *table, PROT_READ | PROT_WRITE);
  /* These two mark a driver of ICD 2.0, for which the loader keeps its own table. */
  table->clGetPlatformIDs          = NULL;
  table->clUnloadCompiler          = NULL;
  table->clGetDeviceIDs            = get_device_ids;
  table->clGetDeviceInfo           = get_device_info;
  table->clGetKernelWorkGroupInfo  = get_kernel_group_info;
  table->clBuildProgram            = build_program;
  table->clCreateProgramWithSource = create_with_source;
  table->clCreateBuffer            = create_buffer;
  table->clEnqueueNDRangeKernel    = launch;
  table->clEnqueueReadBuffer       = read_buffer;
}

G_MODULE_EXPORT void *CL_API_CALL
clGetExtensionFunctionAddress (const char *name)
{
  static void *(CL_API_CALL * find) (const char *);

  if (! find)
    {
      GModule       *driver = g_module_open (g_getenv ("FAULT_DRIVER"), G_MODULE_BIND_LOCAL);
      cl_platform_id platform;
      cl_int (CL_API_CALL * list_platforms) (cl_uint, cl_platform_id *, cl_uint *);

      if (! driver
          || ! g_module_symbol (driver, "clGetExtensionFunctionAddress", (gpointer *) &find))
        g_error ("%s", g_module_error ());
      list_platforms = find ("clIcdGetPlatformIDsKHR");
      list_platforms (1, &platform, NULL);
      take_over (*(cl_icd_dispatch **) platform);
    }
  if (g_str_has_prefix (name, "clIcd") && strcmp (name, "clIcdGetPlatformIDsKHR") != 0)
    return NULL;
  return strcmp (name, "clGetPlatformInfo") == 0 ? (void *) real.clGetPlatformInfo : find (name);
}
