/* The steps of random walks.  Segments sum their steps and the sums are scanned,
 * which tells each segment where it starts.
 *
 * A displacement is one word, x + 2^32 y, so that it scans as one number.
 * Buffers: A has it for the segments before each one in its group, and B for
 * the groups before each group.
 */
#pragma once

#include "kernels/group.cl"
#include "kernels/walk/philox.h"
#include "kernels/walk/walk.h"

typedef struct
{
  u32 walker;
  i64 first_step;
  int steps;
} Segment;

/* A word of steps, as the lowest bit of each step that goes that way. */
typedef struct
{
  u32 right, left, down, up;
} Moves;

INLINE Segment
segment_of (const Item *item, const WalkArgs *args)
{
  Segment segment;

  segment.walker     = args->first_walker + (u32) (item->id / args->segments);
  segment.first_step = args->first_step + (i64) (item->id % args->segments) * args->segment_steps;
  segment.steps = item->id < args->all_segments ? (int) LESSER (args->end_step - segment.first_step,
                                                                (i64) args->segment_steps)
                                                : 0;
  return segment;
}

INLINE int
step_bits (const WalkArgs *args)
{
  return args->eight ? 4 : 2;
}

INLINE void
random_block (const WalkArgs *args, const Segment *segment, int step, u32 *words)
{
  u64 block = (u64) (segment->first_step + step) >> (args->eight ? 5 : 6);

  words[0] = (u32) block;
  words[1] = (u32) (block >> 32);
  words[2] = segment->walker;
  words[3] = 0;
  philox (words, args->seed, 0);
}

/* Directions turn clockwise from +x.  Only the first `steps` are taken. */
INLINE Moves
decode (const WalkArgs *args, u32 word, int steps)
{
  int   bits  = GREATER (steps, 0) * step_bits (args);
  u32   taken = (args->eight ? 0x11111111u : 0x55555555u) & (bits < 32 ? (1u << bits) - 1 : ~0u);
  u32   b0 = word, b1 = word >> 1, b2 = word >> 2;
  u32   in_x   = taken & (args->eight ? b0 | ~b1 : ~b0);
  u32   in_y   = taken & (args->eight ? b0 | b1 : b0);
  u32   back_x = args->eight ? b2 ^ (b1 & b0) : b1;
  u32   back_y = args->eight ? b2 : b1;
  Moves moves  = { in_x & ~back_x, in_x & back_x, in_y & ~back_y, in_y & back_y };

  return moves;
}

/* There is one item more than there are segments, to hold the total. */
INLINE void
walk_sum (const Item *item, const WalkArgs *args)
{
  Segment segment = segment_of (item, args);
  int     in_word = 32 / step_bits (args);
  int     x = 0, y = 0;

  for (int step = 0; step < segment.steps; step += 4 * in_word)
    {
      u32 words[4];

      random_block (args, &segment, step, words);
      EACH (w, 4)
        {
          Moves moves = decode (args, words[w], segment.steps - step - w * in_word);

          x += POPCOUNT (moves.right) - POPCOUNT (moves.left);
          y += POPCOUNT (moves.down) - POPCOUNT (moves.up);
        }
    }

  u64 own    = (u64) (i64) x + ((u64) (i64) y << 32);
  u64 before = group_scan (item, own);

  if (item->id <= args->all_segments)
    BUFFER (item, u64, BUFFER_A)[item->id] = before;
  if (LANE (item) == GROUP - 1)
    BUFFER (item, u64, BUFFER_B)[item->id / GROUP] = before + own;
}

/* One group scans the sums of all groups. */
INLINE void
walk_scan (const Item *item, const WalkArgs *args)
{
  GLOBAL u64 *sums   = BUFFER (item, u64, BUFFER_B);
  int         groups = args->all_segments / GROUP + 1;
  int         share  = (groups + GROUP - 1) / GROUP;
  int         end    = LESSER ((item->id + 1) * share, groups);
  u64         sum    = 0;

  for (int g = item->id * share; g < end; g++)
    sum += sums[g];
  sum = group_scan (item, sum);
  for (int g = item->id * share; g < end; g++)
    {
      u64 own = sums[g];

      sums[g] = sum;
      sum += own;
    }
}

/* In pixels, from the start of segment `from` to that of segment `to`. */
INLINE Place
moved_between (const Item *item, const WalkArgs *args, int from, int to)
{
  GLOBAL const u64 *in_group = BUFFER (item, u64, BUFFER_A);
  GLOBAL const u64 *of_group = BUFFER (item, u64, BUFFER_B);
  u64   sum = in_group[to] + of_group[to / GROUP] - in_group[from] - of_group[from / GROUP];
  i64   x   = (int) (u32) sum;
  Place moved;

  moved.x = x * args->step_length;
  moved.y = ((i64) (sum - (u64) x) >> 32) * args->step_length;
  return moved;
}

INLINE Place
start_of (const WalkArgs *args, u32 walker)
{
  Place start = { args->start_x, args->start_y };

  if (args->random_start)
    {
      u32 words[4] = { 0, 0, walker, 1 };

      philox (words, args->seed, 0);
      start.x = (i64) ((u64) words[0] * (u32) args->width >> 32);
      start.y = (i64) ((u64) words[1] * (u32) args->height >> 32);
    }
  return start;
}
