#define _GNU_SOURCE /* for memfd_create () */

#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

/* An integrated GPU shares memory only in whole pages. */
#define ALIGNMENT 4096
#define HUGE_PAGE ((gsize) 2 << 20)

guint64
tessera_get_memory (void)
{
  return (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
}

guint8 *
tessera_try_allocate (gsize size, gpointer *allocation)
{
  gsize   alignment = size < HUGE_PAGE ? ALIGNMENT : HUGE_PAGE;
  guint8 *memory = *allocation = g_try_malloc0 (TESSERA_ROUND_UP (size, ALIGNMENT) + alignment);

  if (! memory)
    return NULL;
  memory += alignment - GPOINTER_TO_SIZE (memory) % alignment;
  /* Touching small pages for the first time takes longer than most kernels do. */
  if (size >= HUGE_PAGE)
    madvise (memory, size, MADV_HUGEPAGE);
  return memory;
}

gint
tessera_shared_memory_new (void)
{
  return memfd_create ("tessera", MFD_CLOEXEC);
}

guint8 *
tessera_shared_memory_map (gint file, guint64 start, gsize size)
{

  off_t   end = (off_t) TESSERA_ROUND_UP (start + size, TESSERA_LARGEST_PAGE);
  guint8 *memory;

  /* The system would promise any amount, and end the process when that is touched. */
  if (size > tessera_get_memory ()
      || (lseek (file, 0, SEEK_END) < end && ftruncate (file, end) != 0))
    return NULL;
  memory
      = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, (off_t) start);
  return memory == MAP_FAILED ? NULL : memory;
}

void
tessera_shared_memory_unmap (guint8 *memory, gsize size, gboolean discard)
{
  if (discard)
    madvise (memory, size, MADV_REMOVE);
  munmap (memory, size);
}
