/* What is worth keeping about a device from one run to the next.
 *
 * An entry belongs to one device and driver, and to a kernel's source unless that is NULL.  It is
 * only ever a saving: one that cannot be written, or is damaged, is simply not there.
 */
#pragma once

#include "compute/device.h"

/* The key of a gint: the largest group that all kernels so far could run in. */
#define TESSERA_CACHED_GROUP "group"

/* The path of a file in the cache's folder, which this creates. */
gchar *tessera_cache_path (const gchar *name);

GBytes *
tessera_cache_load (const TesseraDevice *device, const TesseraKernel *kernel, const gchar *key);
void tessera_cache_save (const TesseraDevice *device,
                         const TesseraKernel *kernel,
                         const gchar         *key,
                         gconstpointer        data,
                         gsize                size);
