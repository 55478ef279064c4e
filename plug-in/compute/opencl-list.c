/* Finds the OpenCL devices, and says of each whether Tessera can use it. */
#include <string.h>

#include "compute/cache.h"
#include "compute/history.h"
#include "compute/opencl.h"

#define SECONDS_TO_LIST 15

/* From cl_khr_pci_bus_info, which is newer than OpenCL 1.2. */
#define DEVICE_PCI_BUS_INFO 0x410F

/* From cl_nv_device_attribute_query. */
#define DEVICE_GENERATION 0x4000
#define GENERATION_WITH_DP2A 7

#define LEAST_LOCAL_MEMORY ((cl_ulong) 8 * (SHARE_MOST + 1))

/* What a driver does not tell is all zeros. */
static gchar *
query (const TesseraOpenCLDevice *self, cl_device_info what)
{
  gchar *bytes = tessera_opencl_call (
      self->opencl, &(TesseraCall){ TESSERA_CALL_QUERY, self->index, .numbers = { what } }, NULL,
      SECONDS_TO_LIST);

  return bytes ? bytes : g_malloc0 (4 * sizeof (cl_uint));
}

static gchar *
text_of (const TesseraOpenCLDevice *self, cl_device_info what)
{
  g_autofree gchar *text = query (self, what);

  return g_strstrip (g_utf8_make_valid (text, -1));
}

/* It may have 32 bits or 64, since Tessera runs only on little-endian processors. */
static guint64
number_of (const TesseraOpenCLDevice *self, cl_device_info what)
{
  g_autofree guint64 *number = (guint64 *) query (self, what);

  return *number;
}

static const gchar *
reason_to_pass_over (const TesseraOpenCLDevice *self, const gchar *extensions)
{
  g_autofree gchar *language = text_of (self, CL_DEVICE_OPENCL_C_VERSION);
  g_autofree gchar *profile  = text_of (self, CL_DEVICE_PROFILE);
  guint64           floats   = number_of (self, CL_DEVICE_SINGLE_FP_CONFIG);

  if (! number_of (self, CL_DEVICE_AVAILABLE))
    return _ ("Its driver says that it is not available.");
  if (! number_of (self, CL_DEVICE_COMPILER_AVAILABLE))
    return _ ("Its driver has no compiler.");
  if (strcmp (language, "OpenCL C 1.2") < 0)
    return _ ("It does not support OpenCL C 1.2.");
  /* The full profile includes 64-bit integers.  AMD's GPUs under Mesa have them too, and miss that
   * profile only by their limits on images.
   */
  if (strcmp (profile, "FULL_PROFILE") != 0 && ! strstr (extensions, "cles_khr_int64"))
    return _ ("It has no 64-bit integers.");
  if (! (floats & CL_FP_ROUND_TO_NEAREST) || ! (floats & CL_FP_INF_NAN))
    return _ (
        "Its floating-point numbers do not round to the nearest value, or have no infinities.");
  if (! number_of (self, CL_DEVICE_ENDIAN_LITTLE))
    return _ ("It is big-endian.");
  if (number_of (self, CL_DEVICE_LOCAL_MEM_SIZE) < LEAST_LOCAL_MEMORY)
    return _ ("It has too little local memory.");
  return NULL;
}

static guint64
place_of (const TesseraOpenCLDevice *self)
{
  /* Its domain, bus, device and function. */
  g_autofree cl_uint *place = (cl_uint *) query (self, DEVICE_PCI_BUS_INFO);

  return 1 + ((guint64) place[0] << 24 | place[1] << 16 | place[2] << 8 | place[3]);
}

/* What earlier runs have found out. */
static void
recall (TesseraDevice *device)
{
  g_autoptr (GBytes) group = tessera_cache_load (device, NULL, TESSERA_CACHED_GROUP);

  if (group && g_bytes_get_size (group) == sizeof (gint))
    device->max_group = MIN (device->max_group, *(const gint *) g_bytes_get_data (group, NULL));
  if (! device->unusable)
    device->unusable = tessera_history_get_fault (device);
}

static TesseraDevice *
describe (TesseraOpenCL *opencl, gint index)
{
  TesseraOpenCLDevice *self = g_memdup2 (
      &(TesseraOpenCLDevice){ g_atomic_rc_box_acquire (opencl), index,
                              g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) },
      sizeof *self);
  TesseraDevice    *device     = g_new (TesseraDevice, 1);
  g_autofree gchar *version    = text_of (self, CL_DEVICE_VERSION);
  g_autofree gchar *driver     = text_of (self, CL_DRIVER_VERSION);
  g_autofree gchar *extensions = text_of (self, CL_DEVICE_EXTENSIONS);
  guint64           type       = number_of (self, CL_DEVICE_TYPE),
          group                = number_of (self, CL_DEVICE_MAX_WORK_GROUP_SIZE),
          largest              = number_of (self, CL_DEVICE_MAX_MEM_ALLOC_SIZE);

  *device = (TesseraDevice){
    .name          = text_of (self, CL_DEVICE_NAME),
    .driver        = g_strdup_printf ("%s, %s", version, driver),
    .unusable      = g_strdup (reason_to_pass_over (self, extensions)),
    .kind          = type & CL_DEVICE_TYPE_GPU   ? TESSERA_DEVICE_GPU
                     : type & CL_DEVICE_TYPE_CPU ? TESSERA_DEVICE_CPU
                                                 : TESSERA_DEVICE_ACCELERATOR,
    .vendor        = number_of (self, CL_DEVICE_VENDOR_ID),
    .place         = strstr (extensions, "cl_khr_pci_bus_info") ? place_of (self) : 0,
    .shares_memory = number_of (self, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
    .units         = (gint) number_of (self, CL_DEVICE_MAX_COMPUTE_UNITS),
    .megahertz     = (gint) number_of (self, CL_DEVICE_MAX_CLOCK_FREQUENCY),
    .max_group     = (gint) MIN (group, G_MAXINT),
    .memory        = number_of (self, CL_DEVICE_GLOBAL_MEM_SIZE),
    .max_buffer    = MIN (largest, TESSERA_LARGEST_BUFFER),
    .backend       = &tessera_opencl_backend,
    .state         = self,
  };
  self->has_dp2a = strstr (extensions, "cl_nv_device_attribute_query")
                   && number_of (self, DEVICE_GENERATION) >= GENERATION_WITH_DP2A;
  device->units = MAX (device->units, 1);
  recall (device);
  tessera_device_tune (device);
  return device;
}

gboolean
tessera_opencl_list (TesseraOpenCL *opencl, GPtrArray *devices, GError **error)
{
  g_autofree gchar *fault = tessera_history_get_fault (NULL), *no_library = NULL;
  TesseraCall       call = { TESSERA_CALL_LIST };

  if (fault)
    return tessera_fail_with (error, TESSERA_ERROR_DEVICE, "%s", fault);
  if (! tessera_opencl_start (opencl, error))
    return FALSE;
  no_library = tessera_opencl_call (opencl, &call, NULL, SECONDS_TO_LIST);
  for (gint i = 0; no_library && i < (gint) call.handle; i++)
    g_ptr_array_add (devices, describe (opencl, i));
  if (! no_library || opencl->is_lost)
    {
      const gchar *what = opencl->child->link.timed_out
                              ? _ ("An OpenCL driver stopped answering while listing its devices.")
                              : _ ("An OpenCL driver crashed while listing its devices.");

      g_ptr_array_set_size (devices, 0);
      tessera_history_set_fault (NULL, what);
      return tessera_fail_with (error, TESSERA_ERROR_CRASHED, "%s", what);
    }
  if (*no_library)
    return tessera_fail_with (error, TESSERA_ERROR_DEVICE,
                              _ ("The OpenCL library cannot be loaded: %s."), no_library);
  return devices->len > 0
         || tessera_fail_with (error, TESSERA_ERROR_DEVICE, "%s",
                               call.status != CL_SUCCESS
                                   ? _ ("No OpenCL driver is installed.")
                                   : _ ("The OpenCL drivers found no device."));
}
