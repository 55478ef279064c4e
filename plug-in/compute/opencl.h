/* OpenCL devices. */
#pragma once

#include "compute/backend.h"
#include "compute/opencl-loader.h"

/* The state of an OpenCL TesseraDevice. */
typedef struct
{
  const TesseraOpenCL *cl;
  cl_platform_id       platform;
  cl_device_id         id;
  cl_context           context;
  cl_command_queue     queue;
  GHashTable          *programs; /* TesseraProgram, by build options */
  gint                 launches; /* that may still be running */
} TesseraOpenCLDevice;

typedef struct
{
  const TesseraKernel *of;
  cl_program           program;
  cl_kernel            kernel;
  gboolean             is_tried;
} TesseraProgram;

/* The first calls the second under a watchdog. */
extern const TesseraBackend tessera_opencl_backend, tessera_opencl_direct_backend;

/* Appends every device to `devices`.  It is an error if there is none. */
gboolean tessera_opencl_list (GPtrArray *devices, GError **error);

/* Keeps the first failure as the device's error. */
gboolean tessera_opencl_succeeded (TesseraDevice *device, const gchar *call, cl_int status);

/* The launch's program, from memory, the disk or the compiler; or NULL. */
TesseraProgram *tessera_opencl_get_program (TesseraDevice *device, const TesseraLaunch *launch);
void            tessera_opencl_vouch (TesseraDevice *device);
void            tessera_opencl_drop_programs (TesseraDevice *device);
