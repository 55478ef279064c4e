/* Lists the steps of walks that do not depend on where they have been.  Segments sum their turns,
 * and a scan gives each its heading.  Then they sum their steps, and a second scan gives each its
 * place.
 */
#pragma once

#include "kernels/dialect.cl"
#include "kernels/walk/philox.h"
#include "kernels/walk/trail.h"

/* The block of the generator that was made last. */
typedef struct
{
  i64 block;
  u32 words[4];
} Dice;

/* A lattice walk gets the same bits as it does from steps.cl. */
INLINE u32
bits_of_step (const TrailArgs *args, u32 walker, i64 step, Dice *dice)
{
  int bits = args->directions == DIRECTIONS_FREE ? 16 : 2 << args->directions;
  i64 at   = (args->parts > 1 ? step / args->parts : step) * bits;

  if (at >> 7 != dice->block)
    {
      dice->block    = at >> 7;
      dice->words[0] = (u32) dice->block, dice->words[1] = (u32) (dice->block >> 32);
      dice->words[2] = walker, dice->words[3] = 0;
      philox (dice->words, args->seed, 0);
    }
  return dice->words[at >> 5 & 3] >> (at & 31) & ((1u << bits) - 1);
}

/* From 16 random bits to a turn of up to `most` either way. */
INLINE int
turn_of (u32 bits, int most)
{
  return (int) ((u64) (bits & 0xffff) * (u32) (2 * most + 1) >> 16) - most;
}

INLINE u32
next_heading (const TrailArgs *args, u32 heading, u32 bits)
{
  return args->directions == DIRECTIONS_FREE ? heading + (u32) turn_of (bits, args->turn)
                                             : bits * (FULL_TURN / 4 >> args->directions);
}

/* A diagonal step of the lattice goes a whole length along both axes. */
INLINE Place
step_towards (const Item *item, const TrailArgs *args, u32 heading)
{
  GLOBAL const int *unit
      = BUFFER (item, int, BUFFER_UNITS) + (ptrdiff_t) 2 * ((heading + 8) / 16 % N_UNITS);
  Place step = { unit[0], unit[1] };

  if (args->directions == DIRECTIONS_EIGHT)
    {
      step.x = (i64) ((step.x > 0) - (step.x < 0)) * (1 << UNIT_BITS);
      step.y = (i64) ((step.y > 0) - (step.y < 0)) * (1 << UNIT_BITS);
    }
  step.x *= args->length, step.y *= args->length;
  return step;
}

INLINE Walker
walker_at_start (const TrailArgs *args, u32 number)
{
  u32    words[4] = { 0, 0, number, 1 };
  Walker walker   = { args->start_x, args->start_y, 0, 0, 0, 0 };

  philox (words, args->seed, 0);
  if (args->random_start)
    {
      walker.x = (i64) ((u64) words[0] * (u32) args->width >> 32);
      walker.y = (i64) ((u64) words[1] * (u32) args->height >> 32);
    }
  walker.x *= 1 << FINE_BITS, walker.y *= 1 << FINE_BITS;
  walker.heading = words[2] >> 16;
  walker.slant   = turn_of (words[3], args->turn / 2);
  return walker;
}

/* Brings a walker's place onto the canvas.  One that has left it is only kept from overflowing. */
INLINE int
place_on_canvas (i64 fine, int size, int edge)
{
  i64 at     = fine >> UNIT_BITS;
  i64 period = (i64) (edge == EDGE_WRAP ? size : GREATER (2 * (size - 1), 1)) << PLACE_BITS;

  if (edge == EDGE_LEAVE)
    return (int) WITHIN (at, -(1 << 29), 1 << 29);
  if (at < 0 || at >= period)
    at = (at % period + period) % period;
  return (int) (edge == EDGE_WRAP ? at : size == 1 ? 0 : LESSER (at, period - at));
}

INLINE Step
last_step_of (const Walker *walker, const TrailArgs *args)
{
  Step step = { place_on_canvas (walker->x, args->width, args->edge),
                place_on_canvas (walker->y, args->height, args->edge), walker->dx, walker->dy };

  return step;
}

INLINE Step
take_step (Walker *walker, const TrailArgs *args, Step before, Place by)
{
  walker->dx = (int) (((walker->x + by.x) >> UNIT_BITS) - (walker->x >> UNIT_BITS));
  walker->dy = (int) (((walker->y + by.y) >> UNIT_BITS) - (walker->y >> UNIT_BITS));
  walker->x += by.x, walker->y += by.y;

  Step step = last_step_of (walker, args);

  if (args->edge == EDGE_REFLECT)
    walker->dx = step.dx = step.x - before.x, walker->dy = step.dy = step.y - before.y;
  return step;
}

INLINE GLOBAL Step *
steps_of_walker (const Item *item, const TrailArgs *args, int index)
{
  return BUFFER (item, Step, BUFFER_STEPS) + (ptrdiff_t) index * (args->steps + 1);
}

/* An item takes a segment.  By the phase, it sums the turns, sums the steps, or lists them. */
INLINE void
trail_follow (const Item *item, const TrailArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  int index = item->id / args->segments, first = item->id % args->segments * args->segment_steps;
  int end               = LESSER (first + args->segment_steps, args->steps);
  GLOBAL Walker *sum    = BUFFER (item, Walker, BUFFER_SUMS) + item->id;
  Walker         walker = { 0 };
  Dice           dice   = { -1, { 0 } };

  if (args->phase > PHASE_HEADINGS)
    walker.heading = sum->heading;
  if (args->phase > PHASE_PLACES)
    walker.x = sum->x, walker.y = sum->y;

  Step step = last_step_of (&walker, args);

  for (int k = first; k < end; k++)
    {
      walker.heading = next_heading (
          args, walker.heading,
          bits_of_step (args, args->first_walker + (u32) index, args->first_step + k, &dice));

      Place by = step_towards (item, args, walker.heading);

      if (args->phase == PHASE_STEPS)
        steps_of_walker (item, args, index)[k + 1] = step = take_step (&walker, args, step, by);
      else
        walker.x += by.x, walker.y += by.y;
    }
  if (args->phase == PHASE_HEADINGS)
    sum->heading = walker.heading;
  else if (args->phase == PHASE_PLACES)
    sum->x = walker.x, sum->y = walker.y;
  else if (end == args->steps)
    {
      GLOBAL Walker *state = BUFFER (item, Walker, BUFFER_WALKERS) + args->first_state + index;

      state->dx = walker.dx, state->dy = walker.dy;
    }
}

/* An item turns the sums of one walker's segments into their starts, and moves the walker on. */
INLINE void
trail_scan (const Item *item, const TrailArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  GLOBAL Walker *state = BUFFER (item, Walker, BUFFER_WALKERS) + args->first_state + item->id;
  GLOBAL Walker *sums  = BUFFER (item, Walker, BUFFER_SUMS) + (ptrdiff_t) item->id * args->segments;
  Walker         walker = args->first_step == 0 && args->phase == PHASE_HEADINGS
                              ? walker_at_start (args, args->first_walker + (u32) item->id)
                              : *state;

  if (args->phase == PHASE_PLACES)
    *steps_of_walker (item, args, item->id) = last_step_of (&walker, args);
  for (int s = 0; s < args->segments; s++)
    if (args->phase == PHASE_HEADINGS)
      {
        u32 turned = sums[s].heading;

        sums[s].heading = walker.heading;
        walker.heading += turned;
      }
    else
      {
        Place moved = { sums[s].x, sums[s].y };

        sums[s].x = walker.x, sums[s].y = walker.y;
        walker.x += moved.x, walker.y += moved.y;
      }
  *state = walker;
}
