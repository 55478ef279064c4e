/* Draws random walks: each segment makes its steps again, from where it starts. */
#pragma once

#include "kernels/walk/steps.cl"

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
