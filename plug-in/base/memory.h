/* Memory for pixels: a process's own, and that which it shares with a child. */
#pragma once

#include "base/base.h"

/* The machine's physical memory, in bytes. */
guint64 tessera_get_memory (void);

/* Zeroed memory, or NULL if there is not enough.  It is aligned as an OpenCL driver for the
 * processor needs it to be.  `allocation` is what to g_free ().
 */
guint8 *tessera_try_allocate (gsize size, gpointer *allocation);

/* Shared memory is a file without a name.  Returns its descriptor, or -1. */
gint tessera_shared_memory_new (void);
/* Maps a part of it, which is zeroed when it is first used.  Returns NULL if that fails. */
guint8 *tessera_shared_memory_map (gint file, guint64 start, gsize size);
/* With `discard`, the system gets the memory back, although the file stays. */
void tessera_shared_memory_unmap (guint8 *memory, gsize size, gboolean discard);

/* A part must start at a multiple of this, which is the largest page that any system has. */
#define TESSERA_LARGEST_PAGE 65536
