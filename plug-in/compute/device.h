/* Something that runs kernels: an OpenCL device, or the built-in path.
 *
 * Errors stick.  After the first, buffers and launches do nothing, and
 * tessera_device_check () reports it; so a filter checks once, not each call.
 * One thread at a time may use a device.
 */
#pragma once

#include "base/base.h"
#include "compute/kernel.h"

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
  gint     cell_side;   /* of the squares by which the built-in path splits objects */
  gsize    strip_bytes; /* a strip's largest buffer stays under this if it can */
  gsize    spare_bytes; /* of buffers that are kept for later passes and jobs */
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

  /* If set, each launch is waited for and its time reported, by any thread. */
  void (*timer) (const gchar *kernel, gdouble seconds, gpointer data);
  gpointer timer_data;

  /* If set, launching a kernel that has not been tried fails with TESSERA_ERROR_UNTRIED. */
  gboolean only_tried;
  gint     compiled; /* programs so far; any thread may read it, atomically */

  /* The buffers in use, the newest first, and those that await another use. */
  GQueue   buffers, spares;
  guint64  n_made;
  guint64  n_waits;      /* how often the backend has waited for all its launches */
  gboolean keeps_spares; /* it is in a pass, whose strips all need the same */

  const TesseraBackend *backend;
  gpointer              state;
  GError               *error;
} TesseraDevice;

typedef struct TesseraBuffer TesseraBuffer;

typedef struct
{
  const TesseraKernel *kernel;
  gint                 depth;
  Domain               domain;
  gconstpointer        args; /* NULL for NoArgs */
  const TesseraBuffer *buffers[N_BUFFERS];
} TesseraLaunch;

gboolean tessera_device_open (TesseraDevice *device, GError **error);
gboolean tessera_device_check (TesseraDevice *device, GError **error);
void     tessera_device_free (TesseraDevice *device);

/* The kernels that it has run are to be trusted from now on, in later processes too. */
void tessera_device_mark_tried (TesseraDevice *device);

/* Whether it has memory of its own, to which every pixel must be sent. */
static inline gboolean
tessera_device_is_card (const TesseraDevice *device)
{
  return device->kind > TESSERA_DEVICE_CPU && ! device->shares_memory;
}

/* Waits until all launches are done. */
void tessera_device_finish (TesseraDevice *device);

/* The pixels in a work item's packet. */
gint tessera_device_packet_length (const TesseraDevice *device, gint depth);

/* Starts domain.items work items.  Each plane's view begins at the domain's top left pixel. */
void tessera_device_launch (TesseraDevice *device, const TesseraLaunch *launch);

/* Makes that rectangle the launch's domain. */
void tessera_launch_cover (TesseraLaunch *launch, TesseraRect rect);
/* Gives the launch a work item for each span of its domain.  A span has at most that many rows. */
void tessera_device_cut_spans (const TesseraDevice *device, TesseraLaunch *launch, gint rows);
/* Cuts a launch into spans of the usual height, and starts it. */
void tessera_device_launch_spans (TesseraDevice *device, TesseraLaunch *launch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraDevice, tessera_device_free)
