#define _GNU_SOURCE /* for memfd_create () */

#include "base/memory.h"

#include <glib/gstdio.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/posix/connection.h"

#define LARGEST_KEPT (12 << 20)

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

guint64
tessera_get_memory (void)
{
  return (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
}

void
tessera_prefer_huge_pages (guint8 *memory, gsize size)
{
#ifdef MADV_HUGEPAGE
  madvise (memory, size, MADV_HUGEPAGE);
#endif
}

/* By default, glibc gives the planes of each small picture back, and the next touches new pages. */
void
tessera_keep_freed_memory (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, LARGEST_KEPT);
  mallopt (M_TRIM_THRESHOLD, 4 * LARGEST_KEPT);
#endif
}

/* Shared memory is a file without a name. */
gint64
tessera_shared_memory_new (void)
{
#ifdef MFD_CLOEXEC
  return memfd_create ("tessera", MFD_CLOEXEC);
#else
  g_autofree gchar *path = NULL;
  gint              file = g_file_open_tmp (NULL, &path, NULL);

  if (path)
    g_unlink (path);
  return file;
#endif
}

void
tessera_shared_memory_free (gint64 shared)
{
  close ((gint) shared);
}

gint64
tessera_shared_memory_of_parent (void)
{
  return TESSERA_MEMORY_DESCRIPTOR;
}

guint8 *
tessera_shared_memory_map (gint64 shared, guint64 start, gsize size)
{
  gint    file = (gint) shared;
  off_t   end  = (off_t) TESSERA_ROUND_UP (start + size, TESSERA_LARGEST_PAGE);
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
#ifdef MADV_REMOVE
  if (discard)
    madvise (memory, size, MADV_REMOVE);
#endif
  munmap (memory, size);
}
