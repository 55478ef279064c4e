/* Finds the OpenCL devices, and says of each whether Tessera can use it. */
#include <string.h>

#include "compute/cache.h"
#include "compute/history.h"
#include "compute/opencl.h"

#define MOST_IDS 32
#define SECONDS_TO_LIST 15

/* From cl_khr_pci_bus_info, which is newer than OpenCL 1.2. */
#define DEVICE_PCI_BUS_INFO 0x410F

#define LEAST_LOCAL_MEMORY ((cl_ulong) 8 * (SHARE_MOST + 1))

static gchar *
text_of (const TesseraOpenCLDevice *self, cl_device_info what)
{
  gchar text[16384] = "";

  self->cl->GetDeviceInfo (self->id, what, sizeof text - 1, text, NULL);
  return g_strstrip (g_utf8_make_valid (text, -1));
}

#define QUERY(self, what, variable) \
  (self)->cl->GetDeviceInfo ((self)->id, what, sizeof (variable), &(variable), NULL)

static const gchar *
reason_to_pass_over (const TesseraOpenCLDevice *self)
{
  g_autofree gchar   *language   = text_of (self, CL_DEVICE_OPENCL_C_VERSION);
  g_autofree gchar   *profile    = text_of (self, CL_DEVICE_PROFILE);
  g_autofree gchar   *extensions = text_of (self, CL_DEVICE_EXTENSIONS);
  cl_device_fp_config floats     = 0;
  cl_bool             available = FALSE, compiler = FALSE, little_endian = FALSE;
  cl_ulong            local_memory = 0;

  QUERY (self, CL_DEVICE_AVAILABLE, available);
  QUERY (self, CL_DEVICE_COMPILER_AVAILABLE, compiler);
  QUERY (self, CL_DEVICE_ENDIAN_LITTLE, little_endian);
  QUERY (self, CL_DEVICE_SINGLE_FP_CONFIG, floats);
  QUERY (self, CL_DEVICE_LOCAL_MEM_SIZE, local_memory);

  if (! available)
    return _ ("Its driver says that it is not available.");
  if (! compiler)
    return _ ("Its driver has no compiler.");
  if (strcmp (language, "OpenCL C 1.2") < 0)
    return _ ("It does not support OpenCL C 1.2.");
  /* The full profile includes 64-bit integers.  AMD's GPUs under Mesa have them too, and miss that
   * profile only by their limits on images.
   */
  if (strcmp (profile, "FULL_PROFILE") != 0 && ! strstr (extensions, "cles_khr_int64"))
    return _ ("It has no 64-bit integers.");
  if (! (floats & CL_FP_ROUND_TO_NEAREST) || ! (floats & CL_FP_INF_NAN))
    return _ ("Its floats do not round to nearest, or have no infinities.");
  if (! little_endian)
    return _ ("It is big-endian.");
  if (local_memory < LEAST_LOCAL_MEMORY)
    return _ ("It has too little local memory.");
  return NULL;
}

static guint64
place_of (const TesseraOpenCLDevice *self)
{
  g_autofree gchar *extensions = text_of (self, CL_DEVICE_EXTENSIONS);
  cl_uint           place[4]; /* domain, bus, device, function */

  if (! strstr (extensions, "cl_khr_pci_bus_info")
      || QUERY (self, DEVICE_PCI_BUS_INFO, place) != CL_SUCCESS)
    return 0;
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
describe (const TesseraOpenCL *cl, cl_platform_id platform, cl_device_id id)
{
  TesseraDevice       *device = g_new0 (TesseraDevice, 1);
  TesseraOpenCLDevice *self   = g_new0 (TesseraOpenCLDevice, 1);
  cl_device_type       type   = 0;
  cl_uint              units = 1, vendor = 0, megahertz = 0;
  cl_bool              unified = FALSE;
  size_t               group   = 1;
  cl_ulong             memory = 0, largest = 0;
  g_autofree gchar    *version = NULL;
  g_autofree gchar    *driver  = NULL;

  *self = (TesseraOpenCLDevice){ .cl = cl, .platform = platform, .id = id };
  QUERY (self, CL_DEVICE_TYPE, type);
  QUERY (self, CL_DEVICE_MAX_COMPUTE_UNITS, units);
  QUERY (self, CL_DEVICE_MAX_CLOCK_FREQUENCY, megahertz);
  QUERY (self, CL_DEVICE_VENDOR_ID, vendor);
  QUERY (self, CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
  QUERY (self, CL_DEVICE_MAX_WORK_GROUP_SIZE, group);
  QUERY (self, CL_DEVICE_GLOBAL_MEM_SIZE, memory);
  QUERY (self, CL_DEVICE_MAX_MEM_ALLOC_SIZE, largest);
  version = text_of (self, CL_DEVICE_VERSION);
  driver  = text_of (self, CL_DRIVER_VERSION);

  device->backend       = &tessera_opencl_backend;
  device->state         = self;
  device->name          = text_of (self, CL_DEVICE_NAME);
  device->driver        = g_strdup_printf ("%s, %s", version, driver);
  device->unusable      = g_strdup (reason_to_pass_over (self));
  device->kind          = type & CL_DEVICE_TYPE_GPU   ? TESSERA_DEVICE_GPU
                          : type & CL_DEVICE_TYPE_CPU ? TESSERA_DEVICE_CPU
                                                      : TESSERA_DEVICE_ACCELERATOR;
  device->units         = (gint) units;
  device->max_group     = (gint) MIN (group, G_MAXINT);
  device->memory        = memory;
  device->max_buffer    = MIN (largest, TESSERA_LARGEST_BUFFER);
  device->megahertz     = (gint) megahertz;
  device->vendor        = vendor;
  device->place         = place_of (self);
  device->shares_memory = unified != CL_FALSE;
  recall (device);
  tessera_device_tune (device);
  return device;
}

static gboolean
list_devices (GPtrArray *devices, GError **error)
{
  const TesseraOpenCL *cl = tessera_opencl_load (error);
  cl_platform_id       platforms[MOST_IDS];
  cl_uint              n_platforms = 0;

  if (! cl)
    return FALSE;
  if (cl->GetPlatformIDs (MOST_IDS, platforms, &n_platforms) != CL_SUCCESS || n_platforms == 0)
    return tessera_fail (error, TESSERA_ERROR_DEVICE, _ ("No OpenCL driver is installed."));

  for (cl_uint p = 0; p < MIN (n_platforms, MOST_IDS); p++)
    {
      cl_device_id ids[MOST_IDS];
      cl_uint      n = 0;

      if (cl->GetDeviceIDs (platforms[p], CL_DEVICE_TYPE_ALL, MOST_IDS, ids, &n) == CL_SUCCESS)
        for (cl_uint d = 0; d < MIN (n, MOST_IDS); d++)
          g_ptr_array_add (devices, describe (cl, platforms[p], ids[d]));
    }
  return devices->len > 0
         || tessera_fail (error, TESSERA_ERROR_DEVICE, _ ("The OpenCL drivers found no device."));
}

typedef struct
{
  GPtrArray *devices;
  GError    *error;
} Listing;

static void
make_listing (gpointer data)
{
  Listing *listing = data;

  list_devices (listing->devices, &listing->error);
}

gboolean
tessera_opencl_list (GPtrArray *devices, GError **error)
{
  g_autofree gchar           *fault    = tessera_history_get_fault (NULL);
  g_autoptr (TesseraWatchdog) watchdog = NULL;
  Listing                     listing;
  TesseraCallEnd              end;

  if (fault)
    return tessera_fail (error, TESSERA_ERROR_DEVICE, "%s", fault);
  watchdog = tessera_watchdog_new ();
  listing  = (Listing){ g_ptr_array_new () };
  end      = tessera_watchdog_call (watchdog, make_listing, &listing, SECONDS_TO_LIST);
  if (end == TESSERA_CALL_RETURNED)
    {
      g_ptr_array_extend_and_steal (devices, listing.devices);
      if (listing.error)
        g_propagate_error (error, listing.error);
      return ! listing.error;
    }

  if (end == TESSERA_CALL_SKIPPED)
    {
      g_ptr_array_unref (listing.devices);
      return tessera_fail (error, TESSERA_ERROR_DEVICE,
                           _ ("OpenCL is not used, since a driver has just crashed or hung."));
    }
  fault = g_strdup (end == TESSERA_CALL_HUNG
                        ? _ ("An OpenCL driver stopped answering while listing its devices.")
                        : _ ("An OpenCL driver crashed while listing its devices."));
  tessera_history_set_fault (NULL, fault);
  return tessera_fail (error, TESSERA_ERROR_CRASHED, "%s", fault);
}
