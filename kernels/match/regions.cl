/* Counts matches and classes region by region.  match.h says how the regions are given. */
#pragma once

#include "kernels/labels/find-run.cl"
#include "kernels/match/count.cl"

typedef struct
{
  GLOBAL const Run *runs;
  GLOBAL const u32 *labels;
  u32               next, end;
  int               x; /* of the packet, in the regions' area */
} RegionRuns;

/* The runs of a packet's row, from the first that reaches into the packet. */
INLINE RegionRuns
find_region_runs (const Item *item, const RegionArgs *args, int x, int y)
{
  GLOBAL const u32 *words  = BUFFER (item, u32, BUFFER_C),
                   *firsts = words + (item->domain.y + y - args->top);
  RegionRuns own = { (GLOBAL const Run *) (words + args->runs), words + args->labels, firsts[0],
                     firsts[1], item->domain.x + x - args->left };

  own.next = find_run (own.runs, own.next, own.end, own.x);
  return own;
}

INLINE int
has_region_run (const RegionRuns *own)
{
  return own->next < own->end && own->runs[own->next].left < own->x + PACKET;
}

INLINE void
add_to_count (const Item *item, u32 index, u32 n)
{
  if (n > 0)
    add_wide (BUFFER (item, u32, BUFFER_COUNTS) + (ptrdiff_t) 2 * index, n);
}

/* Each region has two counts: of its matches, and of its other examined pixels. */
INLINE void
count_regions (const Item *item, const RegionArgs *args)
{
  Span span   = span_of (item);
  u32  region = 0, matches = 0, examined = 0;
  u8   flags[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      RegionRuns own = find_region_runs (item, args, span.x, y);

      if (has_region_run (&own))
        flag_matches (item, &args->match, span.x, y, flags);
      for (; has_region_run (&own); own.next++)
        {
          int first = GREATER (own.runs[own.next].left - own.x, 0),
              end   = LESSER (own.runs[own.next].right - own.x, PACKET);

          if (own.labels[own.next] - 1 != region)
            {
              add_to_count (item, 2 * region, matches);
              add_to_count (item, 2 * region + 1, examined - matches);
              region  = own.labels[own.next] - 1;
              matches = examined = 0;
            }
          EACH (i, PACKET)
            {
              u8 flag = ((i >= first) & (i < end)) ? flags[i] : 0;

              matches += flag & MATCHES;
              examined += flag / EXAMINED;
            }
        }
    }
  add_to_count (item, 2 * region, matches);
  add_to_count (item, 2 * region + 1, examined - matches);
}

/* Each region has a count for each class, and one for "other". */
INLINE void
palette_regions (const Item *item, const RegionArgs *args)
{
  Span   span = span_of (item);
  Colors colors;
  int    classes[PACKET];
  u32    streak_index = 0, streak = 0;

  for (int y = span.top; y < span.bottom; y++)
    {
      RegionRuns own = find_region_runs (item, args, span.x, y);

      if (! has_region_run (&own))
        continue;
      load_colors (item, args->match.least_alpha, span.x, y, &colors);
      classify (item, &args->match, &colors, classes);
      for (; has_region_run (&own); own.next++)
        {
          int first = own.runs[own.next].left - own.x, end = own.runs[own.next].right - own.x;
          u32 start = (own.labels[own.next] - 1) * (u32) (args->match.classes + 1);

          EACH (i, PACKET)
            if (i >= first && i < end && colors.examined[i])
              {
                if (start + (u32) classes[i] != streak_index)
                  {
                    add_to_count (item, streak_index, streak);
                    streak_index = start + (u32) classes[i];
                    streak       = 0;
                  }
                streak++;
              }
        }
    }
  add_to_count (item, streak_index, streak);
}
