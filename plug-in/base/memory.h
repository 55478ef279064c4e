/* Memory for pixels: a process's own, and that which it shares with a child. */
#pragma once

#include "base/base.h"

/* The machine's physical memory, in bytes. */
guint64 tessera_get_memory (void);

/* Zeroed memory, or NULL if there is not enough.  It is aligned as an OpenCL driver for the
 * processor needs it to be.  `allocation` is what to g_free ().
 */
guint8 *tessera_try_allocate (gsize size, gpointer *allocation);
/* Touching small pages for the first time takes longer than most kernels do. */
void tessera_prefer_huge_pages (guint8 *memory, gsize size);

/* For a program of Tessera's own: what one picture has freed is kept for the next, within limits.
 */
void tessera_keep_freed_memory (void);

/* Returns a number that stands for new shared memory, or -1. */
gint64 tessera_shared_memory_new (void);
void   tessera_shared_memory_free (gint64 shared);
/* In a child, the number of the memory that its parent shares with it. */
gint64 tessera_shared_memory_of_parent (void);
/* Maps a part of it, which is zeroed when it is first used.  Parts must not overlap.  Returns NULL
 * if that fails.
 */
guint8 *tessera_shared_memory_map (gint64 shared, guint64 start, gsize size);
/* With `discard`, no other process needs the part, and the system gets it back. */
void tessera_shared_memory_unmap (guint8 *memory, gsize size, gboolean discard);

/* A part must start at a multiple of this, which is the largest page that any system has. */
#define TESSERA_LARGEST_PAGE 65536
