/* Sets that many items join and search at once.  Each index has a parent, and a root is its own. */
#pragma once

#include "kernels/dialect.cl"

/* Halves the path on its way.  Whatever another item writes meanwhile is an ancestor too. */
INLINE u32
find_root (GLOBAL u32 *parents, u32 index)
{
  for (;;)
    {
      u32 parent = ATOMIC_GET (&parents[index]);
      u32 next   = ATOMIC_GET (&parents[parent]);

      if (next == parent)
        return parent;
      ATOMIC_SET (&parents[index], next);
      index = next;
    }
}

/* The lower root stays one, so a set's root is its lowest index in whatever order the items run. */
INLINE void
join_sets (GLOBAL u32 *parents, u32 a, u32 b)
{
  for (;;)
    {
      u32 one = find_root (parents, a), other = find_root (parents, b);

      a = GREATER (one, other);
      b = LESSER (one, other);
      if (a == b || ATOMIC_SWAP_IF (&parents[a], a, b) == a)
        return;
    }
}
