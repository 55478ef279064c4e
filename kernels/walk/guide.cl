/* Lists the steps of walks that depend on where they are.  A work item takes one walker, and makes
 * its steps one after another.
 */
#pragma once

#include "kernels/walk/confine.cl"
#include "kernels/walk/trail.cl"

/* Headings that a guided walker chooses among. */
#define CHOICES_A_STEP 4
/* Starts, and headings away from a wall, that are tried. */
#define MOST_TRIES 12
/* A walk counts as long from this many steps on. */
#define LONG_WALK 100
/* A pen that lifts is not put down for fewer steps than this. */
#define SHORTEST_STROKE 3

/* The generator's streams.  0 and 1 are those of every walk. */
enum
{
  STREAM_CHOICES = 2,
  STREAM_STARTS,
  STREAM_WALLS /* and on, one for each try */
};

INLINE void
roll (const GuideArgs *args, u32 walker, i64 count, u32 stream, u32 *words)
{
  words[0] = (u32) count, words[1] = (u32) (count >> 32), words[2] = walker, words[3] = stream;
  philox (words, args->trail.seed, 0);
}

INLINE Plane
need_of (const Item *item, const GuideArgs *args)
{
  return packed_plane (item->buffers[BUFFER_NEED], args->width, args->height);
}

INLINE ptrdiff_t
cell_at (const Item *item, const GuideArgs *args, i64 x, i64 y)
{
  int middle = 1 << (PLACE_BITS - 1);

  return index_in (need_of (item, args),
                   (int) ((float) ((int) (x >> UNIT_BITS) + middle) * args->zoom_x),
                   (int) ((float) ((int) (y >> UNIT_BITS) + middle) * args->zoom_y));
}

INLINE int
need_at (const Item *item, const GuideArgs *args, i64 x, i64 y)
{
  return item->buffers[BUFFER_NEED][cell_at (item, args, x, y)];
}

/* The turn from a heading to the nearer of the flow's two. */
INLINE int
turn_to_flow (const Item *item, const GuideArgs *args, const Walker *walker, u32 heading)
{
  u32 flow
      = (u32) (int) BUFFER (item, float, BUFFER_FLOW)[cell_at (item, args, walker->x, walker->y)];

  return (int) ((flow + (u32) walker->slant - heading + FULL_TURN / 4) % (FULL_TURN / 2))
         - FULL_TURN / 4;
}

/* A random place in a cell, along one axis.  On the lattice it is the middle of a pixel. */
INLINE i64
place_in_cell (const GuideArgs *args, i64 cell, u32 word, int cells, int pixels)
{
  i64 fine = (((cell << PLACE_BITS) + (word >> (32 - PLACE_BITS))) * pixels << UNIT_BITS) / cells
             - (1 << (FINE_BITS - 1));

  return args->trail.directions == DIRECTIONS_FREE ? fine
                                                   : (i64) pixel_of (fine) * (1 << FINE_BITS);
}

/* Moves a walker to a random place, by the need if `by_need`, and says whether it found one. */
INLINE int
find_start (const Item *item, const GuideArgs *args, u32 number, int by_need, Walker *walker)
{
  GLOBAL ByteSums *sampler
      = BUFFER (item, ByteSums, by_need ? BUFFER_NEED_SAMPLER : BUFFER_INSIDE_SAMPLER);
  Plane plane = by_need ? need_of (item, args) : shape_of (item, args);

  for (int k = 0; k < MOST_TRIES; k++)
    {
      u32 words[4];

      roll (args, number, k, STREAM_STARTS, words);

      u64 rank
          = rank_below (GREATER (sampler->above_floor, by_need ? args->least_need : 0), words[0]);

      if (rank >= sampler->above_floor)
        break;

      Place cell = pick_cell (sampler, plane, by_need ? args->floor : LEAST_INSIDE - 1, rank);
      i64   x    = place_in_cell (args, cell.x, words[1], plane.width, args->trail.width);
      i64   y    = place_in_cell (args, cell.y, words[2], plane.height, args->trail.height);

      if (! is_inside (item, args, pixel_of (x), pixel_of (y)))
        continue;
      walker->x = x, walker->y = y;
      return 1;
    }
  return 0;
}

/* A heading is chosen in proportion to the square of the need at its step's end. */
INLINE u32
choose_heading (const Item      *item,
                const GuideArgs *args,
                const Walker    *walker,
                i64              count,
                const u32       *words)
{
  const TrailArgs *trail   = &args->trail;
  int              is_free = trail->directions == DIRECTIONS_FREE;
  u32              chosen = walker->heading, total = 0;

  /* Where there is too much ink, a long walk leaves the flow, since the flow could lead it round
   * and round.
   */
  if (args->guide == GUIDE_FLOW && is_free
      && (count < LONG_WALK || need_at (item, args, walker->x, walker->y) > NO_NEED - 4))
    {
      int turn = turn_to_flow (item, args, walker, walker->heading) * 3 / 4
                 + turn_of (words[0], trail->turn / 6);

      return chosen + (u32) WITHIN (turn, -trail->turn, trail->turn);
    }
  for (int k = 0; k < (args->guide == GUIDE_NONE ? 1 : CHOICES_A_STEP); k++)
    {
      u32   heading = next_heading (trail, walker->heading, words[k]);
      Place by      = step_towards (item, trail, heading);
      int   need    = args->guide == GUIDE_NONE
                          ? 0
                          : need_at (item, args, walker->x + by.x, walker->y + by.y) - NO_NEED;
      u32   weight  = need > 0 ? (u32) ((need + 4) * (need + 4)) : (u32) GREATER (16 + need / 2, 1);

      if (args->guide == GUIDE_FLOW && ! is_free
          && ABSOLUTE (turn_to_flow (item, args, walker, heading)) <= FULL_TURN / 12)
        weight *= 3;
      total += weight;
      if ((u64) (words[k] >> 16) * total >> 16 < weight)
        chosen = heading;
    }
  return chosen;
}

/* Returns the step, which is (0, 0) if the walker stays.  If the pen lifts, this sets the walker's
 * dx to NO_STEP.
 */
INLINE Place
choose_step (const Item *item, const GuideArgs *args, u32 number, i64 count, Walker *walker)
{
  const TrailArgs *trail = &args->trail;
  Place            none  = { 0, 0 };
  u32              words[4];

  roll (args, number, count, STREAM_CHOICES, words);
  walker->heading = choose_heading (item, args, walker, count, words);

  Place by = step_towards (item, trail, walker->heading);

  if (args->lifts)
    {
      if (! can_go (item, args, walker, by)
          || need_at (item, args, walker->x + by.x, walker->y + by.y) <= args->floor)
        walker->dx = NO_STEP;
      return by;
    }
  /* A walker that does not lift turns round, and the more likely the less need there is ahead. */
  if (args->guide != GUIDE_NONE)
    {
      int here = GREATER (need_at (item, args, walker->x, walker->y) - NO_NEED, 0) + 2;
      int there
          = GREATER (need_at (item, args, walker->x + by.x, walker->y + by.y) - NO_NEED, 0) + 2;

      if ((int) ((words[0] ^ words[3]) >> 24) * here > 512 * there)
        by = step_towards (item, trail, walker->heading += FULL_TURN / 2);
    }
  /* On the lattice it waits at a wall, which fills a shape evenly.  A free one bounces off. */
  for (int k = 0; ! can_go (item, args, walker, by); k++)
    {
      if (k == MOST_TRIES || trail->directions != DIRECTIONS_FREE)
        return none;
      roll (args, number, count, STREAM_WALLS + (u32) k, words);
      walker->heading += (u32) turn_of (words[0], LESSER (k + 2, 8) * FULL_TURN / 16);
      by = step_towards (item, trail, walker->heading);
    }
  return by;
}

INLINE int
is_worth_a_stroke (const Item *item, const GuideArgs *args, u32 number, Walker walker)
{
  for (int k = 0; k < SHORTEST_STROKE && walker.dx != NO_STEP; k++)
    {
      Place by = choose_step (item, args, number, k, &walker);

      walker.x += by.x, walker.y += by.y;
    }
  return walker.dx != NO_STEP;
}

INLINE Walker
start_guided (const Item *item, const GuideArgs *args, u32 number)
{
  Walker walker = walker_at_start (&args->trail, number);
  int    guided = args->guide != GUIDE_NONE;

  if (args->trail.random_start
      || ! is_inside (item, args, args->trail.start_x, args->trail.start_y))
    if (! find_start (item, args, number, guided, &walker))
      walker.dx = NO_STEP;
  if (args->guide == GUIDE_FLOW && walker.dx != NO_STEP)
    walker.heading += (u32) turn_to_flow (item, args, &walker, walker.heading);
  if (args->lifts && ! is_worth_a_stroke (item, args, number, walker))
    walker.dx = NO_STEP;
  return walker;
}

INLINE void
guide_walk (const Item *item, const GuideArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  const TrailArgs *trail  = &args->trail;
  GLOBAL Walker   *state  = BUFFER (item, Walker, BUFFER_WALKERS) + trail->first_state + item->id;
  GLOBAL Step     *steps  = steps_of_walker (item, trail, item->id);
  u32              number = trail->first_walker + (u32) item->id;
  Walker           walker = trail->first_step == 0 ? start_guided (item, args, number) : *state;
  Step             step   = last_step_of (&walker, trail);

  steps[0] = step;
  for (int k = 0; k < trail->steps; k++)
    {
      Place by = { 0, 0 };

      if (walker.dx != NO_STEP)
        by = choose_step (item, args, number, trail->first_step + k, &walker);
      if (walker.dx != NO_STEP)
        step = take_step (&walker, trail, step, by);
      step.dx      = walker.dx;
      steps[k + 1] = step;
    }
  *state = walker;
}
