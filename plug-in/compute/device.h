/* Something that runs kernels: an OpenCL device, or the built-in path.
 *
 * Errors stick.  After the first, buffers and launches do nothing, and
 * tessera_device_check () reports it; so a filter checks once, not each call.
 * One thread at a time may use a device.
 */
#pragma once

#include "base/base.h"
#include "compute/kernel.h"
#include "compute/watchdog.h"

typedef enum
{
  TESSERA_DEVICE_BUILTIN,
  TESSERA_DEVICE_CPU,
  TESSERA_DEVICE_ACCELERATOR,
  TESSERA_DEVICE_GPU
} TesseraDeviceKind;

/* How work is cut for a device.  No result depends on it. */
typedef struct
{
  gboolean gpu_shape; /* short unrolled packets, compiled for each format */
  gint     group;     /* a power of two */
  gint     rows;      /* that a work item takes */
  gint     strip_rows;
  gsize    strip_bytes; /* a strip's largest buffer stays under this if it can */
} TesseraTuning;

/* A GPU's work item is slow, and a desktop resets a GPU whose launch takes seconds.  So no item
 * goes through many more things than this in one launch.
 */
#define TESSERA_LONGEST_LOOP 32768

typedef struct TesseraBackend TesseraBackend;

typedef struct
{
  gchar            *name;
  gchar            *driver;
  gchar            *unusable; /* why it is passed over, or NULL */
  TesseraDeviceKind kind;
  guint             vendor;
  guint64           place;         /* on the PCI bus, from 1; 0 if it is not known */
  gboolean          shares_memory; /* with the host, as a processor and an integrated GPU do */
  gint              units, megahertz;
  gint              max_group;
  guint64           memory;
  gsize             max_buffer;
  TesseraTuning     tuning;

  /* If set, each launch is waited for and its time reported. */
  void (*timer) (const gchar *kernel, gdouble seconds, gpointer data);
  gpointer timer_data;

  /* If set, launching a kernel that nobody has vouched for fails with TESSERA_ERROR_UNTRIED. */
  gboolean only_tried;
  gint     compiled; /* programs so far; any thread may read it, atomically */

  TesseraWatchdog *watchdog;
  gboolean         is_lost; /* its driver hung or crashed, and may still use what it was given */
  const TesseraBackend *backend;
  gpointer              state;
  GError               *error;
} TesseraDevice;

typedef struct
{
  TesseraDevice *device;
  gsize          size;
  guint8        *host; /* the host's side; NULL for a scratch buffer on a GPU */
  gpointer       allocation;
  gpointer       memory, pinned; /* the backend's */
} TesseraBuffer;

typedef struct
{
  const TesseraKernel *kernel;
  gint                 depth;
  Domain               domain;
  gconstpointer        args;
  TesseraBuffer       *buffers[N_BUFFERS];
} TesseraLaunch;

gboolean tessera_device_open (TesseraDevice *device, GError **error);
gboolean tessera_device_check (TesseraDevice *device, GError **error);
void     tessera_device_free (TesseraDevice *device);

/* The kernels that it has run are to be trusted from now on, in later processes too. */
void tessera_device_vouch (TesseraDevice *device);

/* Waits until all launches are done. */
void tessera_device_finish (TesseraDevice *device);

/* Pixels in a work item's packet. */
gint tessera_device_packet_length (const TesseraDevice *device, gint depth);

/* Starts domain.items work items. */
void tessera_device_launch (TesseraDevice *device, const TesseraLaunch *launch);

/* Gives the launch a work item for each span of its domain. */
void tessera_device_cut_spans (const TesseraDevice *device, TesseraLaunch *launch);
/* Makes the spans of a launch that has been cut at most that many rows high. */
void tessera_launch_limit_rows (TesseraLaunch *launch, gint rows);
/* Cuts a launch into spans, and starts it. */
void tessera_device_launch_spans (TesseraDevice *device, TesseraLaunch *launch);

/* A buffer whose host side starts zeroed, and is quick to transfer. */
TesseraBuffer *tessera_buffer_new (TesseraDevice *device, gsize size);
/* A buffer that only kernels use. */
TesseraBuffer *tessera_buffer_new_scratch (TesseraDevice *device, gsize size);
/* A buffer that starts as a copy of `data`. */
TesseraBuffer *tessera_buffer_new_from (TesseraDevice *device, gconstpointer data, gsize size);
/* A buffer whose host side is `host`, which a CPU device uses in place. */
TesseraBuffer *tessera_buffer_wrap (TesseraDevice *device, gpointer host, gsize size);
void           tessera_buffer_free (TesseraBuffer *buffer);
/* Puts a new buffer in the place of one that is NULL or smaller, and returns what is there then. */
TesseraBuffer *tessera_buffer_reserve (TesseraBuffer **buffer,
                                       TesseraDevice  *device,
                                       gsize           size,
                                       gboolean        scratch);

/* These move the first `size` bytes, and return when that is done. */
void     tessera_buffer_upload (TesseraBuffer *buffer, gsize size);
gpointer tessera_buffer_download (TesseraBuffer *buffer, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraDevice, tessera_device_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraBuffer, tessera_buffer_free)
