#include "base/memory.h"

/* An integrated GPU shares memory only in whole pages. */
#define ALIGNMENT 4096
#define HUGE_PAGE ((gsize) 2 << 20)

guint8 *
tessera_try_allocate (gsize size, gpointer *allocation)
{
  gsize   alignment = size < HUGE_PAGE ? ALIGNMENT : HUGE_PAGE;
  guint8 *memory = *allocation = g_try_malloc0 (TESSERA_ROUND_UP (size, ALIGNMENT) + alignment);

  if (! memory)
    return NULL;
  memory += alignment - GPOINTER_TO_SIZE (memory) % alignment;
  if (size >= HUGE_PAGE)
    tessera_prefer_huge_pages (memory, size);
  return memory;
}
