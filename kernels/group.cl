/* Sums over a work-group.  Every item of the group must make the call. */
#pragma once

#include "kernels/dialect.cl"

/* Writes the group's tally.  With `real`, the sums are the bits of floats. */
INLINE void
group_tally (const Item *item, Tally own, int real)
{
  LOCAL Tally *all  = (LOCAL Tally *) item->shared;
  int          lane = LANE (item);

  for (int half_way = GROUP / 2; half_way > 0; half_way /= 2)
    {
      if (lane >= half_way && lane < 2 * half_way)
        all[lane] = own;
      BARRIER ();
      if (lane < half_way)
        {
          Tally other = all[lane + half_way];

          EACH (k, 3)
            own.sums[k] = real ? FLOAT_BITS (BITS_FLOAT ((u32) own.sums[k])
                                             + BITS_FLOAT ((u32) other.sums[k]))
                               : own.sums[k] + other.sums[k];
          own.most = GREATER (own.most, other.most);
        }
    }
  if (lane == 0)
    BUFFER (item, Tally, BUFFER_TALLY)[item->id / GROUP] = own;
}

/* The sum of `own` over the items before this one. */
INLINE u64
group_scan (const Item *item, u64 own)
{
  int lane = LANE (item);
  u64 sum  = own;

  for (int distance = 1; distance < GROUP; distance *= 2)
    {
      item->shared[lane] = sum;
      BARRIER ();
      if (lane >= distance)
        sum += item->shared[lane - distance];
      BARRIER ();
    }
  return sum - own;
}

/* Adds to a 64-bit counter held as two words: 64-bit atomics are optional. */
INLINE void
add_wide (GLOBAL u32 *words, u32 n)
{
  if (ATOMIC_ADD (&words[0], n) > ~n)
    ATOMIC_ADD (&words[1], 1u);
}
