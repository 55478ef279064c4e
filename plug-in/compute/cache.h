/* What is worth keeping about a device from one run to the next.
 *
 * An entry belongs to one device, driver and kernel source.  It is only ever
 * a saving: one that cannot be written, or is damaged, is simply not there.
 */
#pragma once

#include "compute/device.h"

/* kernels/entry.cl with all that it includes. */
extern const char tessera_kernel_source[];

/* The path of a file in the cache's folder, which this creates. */
gchar *tessera_cache_path (const gchar *name);

GBytes *tessera_cache_load (const TesseraDevice *device, const gchar *key);
void
tessera_cache_save (const TesseraDevice *device, const gchar *key, gconstpointer data, gsize size);
