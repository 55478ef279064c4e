/* Windows cannot grow shared memory.  So each part is a section of its own, and the two processes
 * find it by its name.
 */
#include "base/memory.h"

#include "base/windows/api.h"

/* A section keeps its name only while a handle is open.  These are the handles, by address. */
static GHashTable *sections;
G_LOCK_DEFINE_STATIC (sections);

guint64
tessera_get_memory (void)
{
  MEMORYSTATUSEX status = { sizeof status };

  GlobalMemoryStatusEx (&status);
  return status.ullTotalPhys;
}

/* Large pages need a privilege that users do not have. */
void
tessera_prefer_huge_pages (guint8 *memory, gsize size)
{
}

/* Its heap has no such setting. */
void
tessera_keep_freed_memory (void)
{
}

gint64
tessera_shared_memory_new (void)
{
  return (gint64) g_random_int_range (0, G_MAXINT) << 32 | GetCurrentProcessId ();
}

/* Each part has gone with its last handle. */
void
tessera_shared_memory_free (gint64 shared)
{
}

gint64
tessera_shared_memory_of_parent (void)
{
  const gchar *number = g_getenv (TESSERA_MEMORY_VARIABLE);

  return number ? g_ascii_strtoll (number, NULL, 10) : -1;
}

guint8 *
tessera_shared_memory_map (gint64 shared, guint64 start, gsize size)
{
  g_autofree gchar *name
      = g_strdup_printf ("Local\\tessera-%" G_GINT64_FORMAT "-%" G_GUINT64_FORMAT, shared, start);
  g_auto (TesseraOpenHandle) section = NULL;
  guint8                    *memory  = NULL;

  if (size <= tessera_get_memory ())
    section = CreateFileMappingA (INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, size >> 32,
                                  (DWORD) size, name);
  if (section)
    memory = MapViewOfFile (section, FILE_MAP_WRITE, 0, 0, size);
  if (! memory)
    return NULL;
  G_LOCK (sections);
  sections = sections ? sections : g_hash_table_new (NULL, NULL);
  g_hash_table_insert (sections, memory, g_steal_pointer (&section));
  G_UNLOCK (sections);
  return memory;
}

void
tessera_shared_memory_unmap (guint8 *memory, gsize size, gboolean discard)
{
  g_auto (TesseraOpenHandle) section = NULL;

  G_LOCK (sections);
  g_hash_table_steal_extended (sections, memory, NULL, &section);
  G_UNLOCK (sections);
  UnmapViewOfFile (memory);
}
