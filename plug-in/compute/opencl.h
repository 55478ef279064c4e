/* OpenCL devices. */
#pragma once

#include "compute/backend.h"
#include "compute/opencl-client.h"

/* The state of an OpenCL TesseraDevice. */
typedef struct
{
  TesseraOpenCL *opencl;
  gint           index;
  GHashTable    *programs; /* by their build options */
  gboolean       has_dp2a; /* NVIDIA's instruction for a dot product of words and bytes */
} TesseraOpenCLDevice;

extern const TesseraBackend tessera_opencl_backend;

/* Starts `opencl`, and appends every device to `devices`.  It is an error if there is none. */
gboolean tessera_opencl_list (TesseraOpenCL *opencl, GPtrArray *devices, GError **error);

/* As tessera_opencl_call (), but any failure becomes the device's error, and gives NULL. */
gchar *tessera_opencl_ask (TesseraDevice *device, TesseraCall *call, gconstpointer bytes);

/* The handle of the launch's kernel, from memory, the disk or the compiler; or 0. */
guint64 tessera_opencl_get_kernel (TesseraDevice *device, const TesseraLaunch *launch);
void    tessera_opencl_mark_tried (TesseraDevice *device);
