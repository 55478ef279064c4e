/* What lies behind a TesseraDevice.  A backend reports to device->error. */
#pragma once

#include "compute/buffer.h"

struct TesseraBackend
{
  /* If the device has a timer, returns how long the kernel ran. */
  gdouble (*launch) (TesseraDevice *device, const TesseraLaunch *launch);
  /* Gives the buffer zeroed memory on the host if it needs that, even when the device has failed.
   */
  void (*allocate) (TesseraBuffer *buffer);

  /* The rest are NULL for the built-in path. */
  void (*release) (TesseraBuffer *buffer);
  void (*transfer) (const TesseraBuffer *buffer, gsize size, gboolean upload);
  void (*open) (TesseraDevice *device);
  void (*close) (TesseraDevice *device);
  void (*finish) (TesseraDevice *device);
  void (*mark_tried) (TesseraDevice *device);
};

/* Kernels index buffers with ints. */
#define TESSERA_LARGEST_BUFFER ((gsize) 1 << 30)

/* Fills in the tuning from the device's kind and limits. */
void tessera_device_tune (TesseraDevice *device);
