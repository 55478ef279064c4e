/* Draws steps as antialiased strokes with round ends. */
#pragma once

#include "kernels/plane/cells.cl"
#include "kernels/walk/stroke.h"

/* Pixels of a row whose covers are worked out together. */
#define LANES (GPU ? 1 : 8)

/* A step, from where it starts. */
typedef struct
{
  float x, y, per_square;
} Leg;

INLINE Leg
leg_of (float x, float y)
{
  Leg leg = { x, y, exact_inverse (x * x + y * y + 1e-12f) };

  return leg;
}

/* A stroke narrower than a pixel is as faint as it is narrow. */
INLINE int
cover_at (Leg leg, float radius, float x, float y)
{
  float along = unit_range ((x * leg.x + y * leg.y) * leg.per_square);
  float dx = x - along * leg.x, dy = y - along * leg.y;
  float cover = radius + 0.5f - exact_root (dx * dx + dy * dy + 1e-12f);

  return (int) (LESSER (unit_range (cover), 2 * radius) * FULL_COVER + 0.5f);
}

/* Only what a step covers beyond the one before it adds ink, so a join is no darker than its
 * stroke.
 */
INLINE void
mark_cover (const Item *item, const StrokeArgs *args, ptrdiff_t at, int cover, int before, u32 key)
{
  GLOBAL u32       *ink     = BUFFER (item, u32, BUFFER_INK) + at;
  GLOBAL const u32 *weights = BUFFER (item, u32, BUFFER_WEIGHTS);

  if (! args->builds_up)
    ATOMIC_MAX (ink, (u32) cover);
  /* Whoever finds the word full sets it back, so it ends up full even if it wraps meanwhile. */
  else if (cover > before && ATOMIC_ADD (ink, weights[cover] - weights[before]) >= MOST_INK)
    ATOMIC_SET (ink, MOST_INK);
  if (args->key != KEY_NONE)
    ATOMIC_MAX (BUFFER (item, u32, BUFFER_TOP) + at, key << 8 | (u32) cover);
  if (args->key != KEY_NONE && cover == FULL_COVER)
    ATOMIC_MAX (BUFFER (item, u32, BUFFER_UNDER) + at, key);
}

/* `back` leads to where the step before began.  A start has none. */
INLINE void
draw_leg (const Item       *item,
          const StrokeArgs *args,
          float             x,
          float             y,
          Leg               leg,
          Leg               back,
          int               is_start,
          u32               key)
{
  float radius = args->radius, reach = radius + 0.5f;
  int   top    = GREATER (floor_of (y + LESSER (leg.y, 0.0f) - reach) + 1, 0);
  int   bottom = LESSER (floor_of (y + GREATER (leg.y, 0.0f) + reach), args->height - 1);
  float per_y  = (leg.y < 0 ? -1.0f : 1.0f) * exact_inverse (ABSOLUTE (leg.y) + 1e-6f);

  for (int row = top; row <= bottom; row++)
    {
      /* The row meets only the part of the step that comes within reach of it. */
      float down  = (float) row - y;
      float one   = leg.x * unit_range ((down - reach) * per_y),
            other = leg.x * unit_range ((down + reach) * per_y);
      int left    = GREATER (floor_of (x + LESSER (one, other) - reach) + 1, 0);
      int right   = LESSER (floor_of (x + GREATER (one, other) + reach), args->width - 1);

      for (; left <= right; left += LANES)
        {
          int covers[LANES], befores[LANES];

          for (int i = 0; i < LANES; i++)
            {
              covers[i]  = cover_at (leg, radius, (float) (left + i) - x, down);
              befores[i] = cover_at (back, radius, (float) (left + i) - x, down);
            }
          for (int i = 0; i < LESSER (LANES, right - left + 1); i++)
            if (covers[i] > 0)
              mark_cover (item, args, (ptrdiff_t) row * args->width + left + i, covers[i],
                          is_start ? 0 : befores[i], key);
        }
    }
}

INLINE u32
key_of (const StrokeArgs *args, int entry)
{
  u32 walker = args->first_walker + (u32) (entry / args->row);
  i64 count  = args->key == KEY_TIME ? args->first_step + entry % args->row : (i64) walker + 1;

  return args->key == KEY_NUMBER
             ? walker + 1
             : LESSER (1 + (u32) ((float) count * args->per_key), (u32) LAST_KEY);
}

INLINE float
in_cells (int place, float zoom)
{
  return (float) (place + (1 << (PLACE_BITS - 1))) * zoom - 0.5f;
}

/* How many whole canvases lie before a place.  Rounding can only add a copy that draws nothing. */
INLINE int
canvases_before (float place, int size)
{
  return floor_of (place * exact_inverse ((float) size));
}

INLINE void
stroke_draw (const Item *item, const StrokeArgs *args)
{
  GLOBAL const Step *steps = BUFFER (item, Step, BUFFER_STEPS);
  int                first = args->first + item->id * args->each;

  for (int entry = first; entry < LESSER (first + args->each, args->end); entry++)
    {
      Step step     = steps[entry];
      int  is_start = entry % args->row == 0;

      if (step.dx == NO_STEP || (is_start && args->first_step > 0))
        continue;

      Step  before = steps[entry - ! is_start];
      Leg   leg    = leg_of ((float) step.dx * args->zoom_x, (float) step.dy * args->zoom_y);
      Leg   back   = leg_of ((float) -before.dx * args->zoom_x, (float) -before.dy * args->zoom_y);
      float x      = in_cells (step.x - step.dx, args->zoom_x),
            y      = in_cells (step.y - step.dy, args->zoom_y);
      float reach  = args->radius + 1;
      int   left = 0, right = 0, top = 0, bottom = 0;

      /* A stroke over the edge of a wrapped canvas is drawn on both sides, so that the picture
       * tiles.
       */
      if (args->wraps)
        {
          left   = canvases_before (x + LESSER (leg.x, 0.0f) - reach, args->width);
          right  = canvases_before (x + GREATER (leg.x, 0.0f) + reach, args->width);
          top    = canvases_before (y + LESSER (leg.y, 0.0f) - reach, args->height);
          bottom = canvases_before (y + GREATER (leg.y, 0.0f) + reach, args->height);
        }
      for (int down = top; down <= bottom; down++)
        for (int across = left; across <= right; across++)
          draw_leg (item, args, x - (float) (across * args->width),
                    y - (float) (down * args->height), leg, back, is_start, key_of (args, entry));
    }
}

/* An item notes in A the colour under a walker's start, from the planes in IN, B and C. */
INLINE void
stroke_pick (const Item *item, const StrokeArgs *args)
{
  if (item->id >= item->domain.items)
    return;

  Step start = BUFFER (item, Step, BUFFER_STEPS)[(ptrdiff_t) item->id * args->row];
  int  x     = floor_of (in_cells (start.x, args->zoom_x) + 0.5f),
      y      = floor_of (in_cells (start.y, args->zoom_y) + 0.5f);

  BUFFER (item, u32, BUFFER_COLORS)
  [args->first_walker + (u32) item->id] = (u32) (byte_at (plane_in (item, BUFFER_IN), x, y)
                                                 | byte_at (plane_in (item, BUFFER_B), x, y) << 8
                                                 | byte_at (plane_in (item, BUFFER_C), x, y) << 16);
}
