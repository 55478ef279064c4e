/* Sorts pixels into classes, and takes the census of exact colours. */
#pragma once

#include "kernels/group.cl"
#include "kernels/match/match.cl"

STAGE void
paint_classes (const Item      *item,
               const MatchArgs *args,
               int              x,
               int              y,
               const int *restrict classes,
               const int *restrict examined)
{
  GLOBAL const Class *all = BUFFER (item, Class, BUFFER_A);
  Line                out[4];

  /* "Other" has an entry too, after the last class. */
  EACH (i, PACKET)
    {
      EACH_FEW (c, 3)
        out[c][i] = (value) all[classes[i]].paint[c];
      out[ALPHA][i] = classes[i] < args->classes ? FULL : 0;
    }
  if (args->dims_unexamined)
    EACH (i, PACKET)
      dim_unexamined (examined[i], i, out);
  store_pixels (item, x, y, 3, 1, out);
}

/* Adds to the 64-bit counts in C, one for each class and one for "other". */
INLINE void
palette_sort (const Item *item, const MatchArgs *args)
{
  LOCAL u32 *counts = (LOCAL u32 *) item->shared;
  Span       span   = span_of (item);
  Colors     colors;
  int        classes[PACKET];
  /* Neighbours tend to be alike, so a streak of them costs one atomic. */
  int streak_class = 0;
  u32 streak       = 0;

  for (int k = LANE (item); k <= args->classes; k += GROUP)
    counts[k] = 0;
  BARRIER ();

  for (int y = span.top; y < span.bottom; y++)
    {
      load_colors (item, args->least_alpha, span.x, y, &colors);
      classify (item, args, &colors, classes);
      EACH (i, PACKET)
        {
          if (classes[i] != streak_class)
            {
              LOCAL_ADD (&counts[streak_class], streak);
              streak_class = classes[i];
              streak       = 0;
            }
          streak += colors.examined[i];
        }
      if (item->domain.layout.out_channels)
        paint_classes (item, args, span.x, y, classes, colors.examined);
    }
  LOCAL_ADD (&counts[streak_class], streak);

  BARRIER ();
  for (int k = LANE (item); k <= args->classes; k += GROUP)
    if (counts[k])
      add_wide (BUFFER (item, u32, BUFFER_C) + (ptrdiff_t) 2 * k, counts[k]);
}

#define MOST_PROBES 512

/* Finds a 48-bit colour's slot in the hash table B, or returns args->slots.
 *
 * The two halves of a key are claimed one after the other.  Whoever agrees
 * with the first half may claim the second, so nobody ever waits.
 */
INLINE u32
find_slot (const Item *item, const CensusArgs *args, u64 color)
{
  GLOBAL CensusNotes *notes = BUFFER (item, CensusNotes, BUFFER_C);
  u64                 hash  = color * (u64) 0x9e3779b97f4a7c15;

  hash = (hash ^ hash >> 32) * (u64) 0x9e3779b97f4a7c15;
  hash ^= hash >> 32;
  if (((u32) (hash >> 32) & (args->parts - 1)) != args->part)
    return args->slots;

  u32 first = (u32) (color >> 24) | KEY_TAKEN, second = ((u32) color & 0xffffff) | KEY_TAKEN;

  for (u32 probe = 0; probe < MOST_PROBES; probe++)
    {
      u32         slot = ((u32) hash + probe * (probe + 1) / 2) & (args->slots - 1);
      GLOBAL u32 *key  = BUFFER (item, u32, BUFFER_B) + (ptrdiff_t) 2 * slot;
      u32         seen = ATOMIC_SWAP_IF (&key[0], 0u, first);

      if (seen == 0 || seen == first)
        {
          seen = ATOMIC_SWAP_IF (&key[1], 0u, second);
          if (seen == 0 || seen == second)
            return slot;
        }
      if (probe == 16 && ATOMIC_GET (&notes->full))
        break;
    }
  ATOMIC_MAX (&notes->full, 1u);
  return args->slots;
}

INLINE void
count_streak (const Item *item, const CensusArgs *args, u64 color, u32 streak)
{
  GLOBAL CensusNotes *notes = BUFFER (item, CensusNotes, BUFFER_C);

  if (streak == 0)
    return;

  u32 slot = args->hashed ? find_slot (item, args, color) : (u32) color - args->part * args->slots;

  if (slot < args->slots && ATOMIC_ADD (BUFFER (item, u32, BUFFER_A) + slot, streak) > ~streak)
    notes->wrapped[ATOMIC_ADD (&notes->wraps, 1u) % MOST_WRAPS] = slot;
}

/* Counts each exact colour in its slot of A, and tallies the examined pixels. */
INLINE void
palette_census (const Item *item, const CensusArgs *args)
{
  Span   span = span_of (item);
  Colors colors;
  Tally  tally        = { 0 };
  u64    streak_color = 0;
  u32    streak       = 0;

  for (int y = span.top; y < span.bottom; y++)
    {
      load_colors (item, args->least_alpha, span.x, y, &colors);
      EACH (i, PACKET)
        {
          u64 color = 0;

          EACH_FEW (c, 3)
            color = color << (DEPTH == 8 ? 8 : 16) | (u64) coarse_level (colors.levels[c][i]);
          if (color != streak_color)
            {
              count_streak (item, args, streak_color, streak);
              streak_color = color;
              streak       = 0;
            }
          streak += can_match (&colors, i);
          tally.sums[0] += colors.examined[i];
        }
    }
  count_streak (item, args, streak_color, streak);
  group_tally (item, tally, 0);
}
