/* Random walks.  Segments sum their steps, the sums are scanned, and each
 * segment then makes its steps again from where it now knows it starts.
 *
 * A displacement is one word, x + 2^32 y, so that it scans as one number.
 * Buffers: A has it for the segments before each one in its group, and B for
 * the groups before each group.
 */
#pragma once

#include "group.cl"
#include "philox.h"
#include "walk.h"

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

/* A walker on the canvas.  Wrapped and reflected walks repeat with a period,
 * and are followed within one.
 */
typedef struct
{
  int x, y;
  int period_x, period_y;
  u32 walker;
  u64 time;
} Pen;

INLINE int
period_of (int size, int edge)
{
  return edge == EDGE_WRAP ? size : GREATER (2 * (size - 1), 1);
}

INLINE int
advance (int at, int by, int period, int edge)
{
  at += by;
  return edge == EDGE_LEAVE ? at : at < 0 ? period - 1 : at == period ? 0 : at;
}

INLINE int
fold (int at, int period, int edge)
{
  return edge == EDGE_REFLECT ? LESSER (at, period - at) : at;
}

INLINE void
mark_pixel (GLOBAL u8 *restrict plane,
            const WalkArgs *restrict args,
            const Pen *pen,
            u32        at,
            int        mark)
{
  if (mark == MARK_SET)
    {
      /* A GPU reads from its near cache, and writes through to the far one.
       * A stale 0 costs only a needless write.
       */
      if (! GPU || ! plane[at])
        SHARED_SET (plane + at, 1);
    }
  else if (mark == MARK_TIME)
    ATOMIC_MAX ((GLOBAL u32 *) plane + at, (u32) (pen->time >> args->time_shift) + 1);
  else if (mark == MARK_WALKER)
    ATOMIC_MAX ((GLOBAL u32 *) plane + at, pen->walker + 1);
  else if (mark == MARK_VISITS)
    ATOMIC_ADD ((GLOBAL u32 *) plane + at, 1u);
  else
    add_wide ((GLOBAL u32 *) plane + (ptrdiff_t) 2 * at, 1);
}

INLINE void
visit (GLOBAL u8 *restrict plane, const WalkArgs *restrict args, const Pen *pen, int edge, int mark)
{
  int x = fold (pen->x, pen->period_x, edge), y = fold (pen->y, pen->period_y, edge);
  u64 at = (u64) ((i64) y * args->width + x - args->first_pixel);

  /* Rows above and below the canvas lie outside every part of the plane. */
  if (at < args->pixels && (edge != EDGE_LEAVE || (u32) x < (u32) args->width))
    mark_pixel (plane, args, pen, (u32) at, mark);
}

/* Takes a whole word of short steps with no checks, if no edge is in reach. */
INLINE int
stride_inside (GLOBAL u8 *restrict plane,
               const WalkArgs *restrict args,
               Pen  *pen,
               u32   xs,
               u32   ys,
               Moves moves,
               int   edge,
               int   mark)
{
  int x = fold (pen->x, pen->period_x, edge), y = fold (pen->y, pen->period_y, edge);
  int bits = step_bits (args), reach = 17;
  i64 at = (i64) y * args->width + x - args->first_pixel, room = (i64) reach * args->width + reach;

  if (x < reach || x >= args->width - reach || at < room || at >= args->pixels - room)
    return 0;

  /* On the way back from a reflection, the canvas is mirrored. */
  int right = x == pen->x ? 1 : -1, down = y == pen->y ? args->width : -args->width;
  int index = (int) at;

  EACH (s, 16)
    if (s * bits < 32)
      {
        index += (int) (xs >> s * bits & 3) * right + (int) (ys >> s * bits & 3) * down
                 - (right + down);
        pen->time++;
        mark_pixel (plane, args, pen, (u32) index, mark);
      }
  pen->x += POPCOUNT (moves.right) - POPCOUNT (moves.left);
  pen->y += POPCOUNT (moves.down) - POPCOUNT (moves.up);
  return 1;
}

INLINE void
follow (const Item     *item,
        const WalkArgs *shared_args,
        const Segment  *segment,
        Pen             pen,
        int             edge,
        int             mark)
{
  /* A copy, which the compiler knows that marks cannot overwrite. */
  WalkArgs   args    = *shared_args;
  GLOBAL u8 *plane   = item->buffers[BUFFER_PLANE];
  int        bits    = step_bits (&args);
  int        in_word = 32 / bits;
  int        length  = args.long_steps ? args.step_length : 1;

  if (segment->first_step == 0)
    visit (plane, &args, &pen, edge, mark);
  for (int step = 0; step < segment->steps; step += 4 * in_word)
    {
      u32 words[4];

      random_block (&args, segment, step, words);
      EACH (w, 4)
        {
          int   steps = LESSER (segment->steps - step - w * in_word, in_word);
          Moves moves = decode (&args, words[w], steps);
          /* Two bits a step, which hold the move plus one. */
          u32 ones = args.eight ? 0x11111111u : 0x55555555u;
          u32 xs = ones + moves.right - moves.left, ys = ones + moves.down - moves.up;

          if (! args.long_steps && steps == in_word
              && stride_inside (plane, &args, &pen, xs, ys, moves, edge, mark))
            continue;
          for (int s = 0; s < steps; s++, xs >>= bits, ys >>= bits)
            {
              int left = length;

              do
                {
                  pen.x = advance (pen.x, (int) (xs & 3) - 1, pen.period_x, edge);
                  pen.y = advance (pen.y, (int) (ys & 3) - 1, pen.period_y, edge);
                  pen.time++;
                  visit (plane, &args, &pen, edge, mark);
                }
              while (--left);
            }
        }
    }
}

/* Each case is a loop of its own; solid walks are the ones that run longest. */
INLINE void
follow_to_edge (const Item *item, const WalkArgs *args, const Segment *segment, Pen pen, int edge)
{
  if (args->mark == MARK_SET)
    follow (item, args, segment, pen, edge, MARK_SET);
  else
    follow (item, args, segment, pen, edge, args->mark);
}

INLINE void
walk_draw (const Item *item, const WalkArgs *args)
{
  if (item->id >= args->all_segments)
    return;

  Segment segment = segment_of (item, args);
  Place   start   = start_of (args, segment.walker);
  Place   moved   = moved_between (item, args, item->id - item->id % args->segments, item->id);
  i64     x = start.x + args->before.x + moved.x, y = start.y + args->before.y + moved.y;
  Pen     pen;

  if (item->id == 0)
    {
      BUFFER (item, WalkNotes, BUFFER_C)->start = start;
      BUFFER (item, WalkNotes, BUFFER_C)->moved = moved_between (item, args, 0, args->segments);
    }

  pen.walker   = segment.walker;
  pen.time     = (u64) segment.first_step * (u32) args->step_length;
  pen.period_x = period_of (args->width, args->edge);
  pen.period_y = period_of (args->height, args->edge);
  if (args->edge == EDGE_LEAVE)
    {
      i64 reach = (i64) segment.steps * args->step_length;

      if (x < -reach || y < -reach || x >= args->width + reach || y >= args->height + reach)
        return;
      pen.x = (int) x;
      pen.y = (int) y;
      follow_to_edge (item, args, &segment, pen, EDGE_LEAVE);
      return;
    }

  pen.x = (int) (x % pen.period_x);
  pen.y = (int) (y % pen.period_y);
  pen.x += pen.x < 0 ? pen.period_x : 0;
  pen.y += pen.y < 0 ? pen.period_y : 0;
  if (args->edge == EDGE_WRAP)
    follow_to_edge (item, args, &segment, pen, EDGE_WRAP);
  else
    follow_to_edge (item, args, &segment, pen, EDGE_REFLECT);
}
