/* What lies behind a TesseraDevice.  A backend reports to device->error. */
#pragma once

#include "compute/device.h"

struct TesseraBackend
{
  void (*open) (TesseraDevice *device);
  void (*close) (TesseraDevice *device);
  /* If the device has a timer, returns how long the kernel ran. */
  gdouble (*launch) (TesseraDevice *device, const TesseraLaunch *launch);
  /* The rest may be NULL, where kernels run on the host's own memory. */
  void (*finish) (TesseraDevice *device);
  /* Sets buffer->memory.  With `pin`, it also provides buffer->host. */
  void (*allocate) (TesseraBuffer *buffer, gboolean pin);
  void (*release) (TesseraBuffer *buffer);
  void (*transfer) (TesseraBuffer *buffer, gsize size, gboolean upload);
  void (*vouch) (TesseraDevice *device);
};

/* Kernels index buffers with ints. */
#define TESSERA_LARGEST_BUFFER ((gsize) 1 << 30)

/* Fills in the tuning from the device's kind and limits. */
void tessera_device_tune (TesseraDevice *device);
