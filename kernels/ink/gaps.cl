/* Bridges the narrows between lines, where the paper is wider on both sides.
 *
 * The end of a line, a corner that does not quite meet and a line that stops short of another are
 * all such narrows.  The long channel between two lines of hatching is not.
 */
#pragma once

#include "kernels/ink/mend.h"
#include "kernels/plane/cells.cl"

/* From the opacity in IN to the way to the nearest ink in the same column. */
INLINE void
gaps_columns (const Item *item, const GapsArgs *args)
{
  Cells own = cells_of (item);
  u8    line[CELL_PACKET], ways[CELL_PACKET];

  if (MAY_RETURN (own))
    return;
  ALONG (i, own)
    ways[i] = (u8) (WAY_ZERO + args->reach + 1);
  for (int turn = 2 * args->reach; turn >= 0; turn--)
    {
      int dy  = turn % 2 ? -(turn + 1) / 2 : turn / 2;
      u8  way = (u8) (WAY_ZERO + dy);

      fetch_bytes (plane_in (item, BUFFER_IN), own.x, own.y + dy, own.n, line);
      ALONG (i, own)
        ways[i] = line[i] >= LEAST_LINE ? way : ways[i];
    }
  ALONG (i, own)
    OWN (item, u8, BUFFER_OUT, own)[i] = ways[i];
}

/* From the columns' ways in IN to the x of the way to the nearest ink of all.  It also clears B. */
INLINE void
gaps_nearest (const Item *item, const GapsArgs *args)
{
  Cells own = cells_of (item);
  u8    line[CELL_PACKET];
  short least[CELL_PACKET], ways[CELL_PACKET];

  if (MAY_RETURN (own))
    return;
  ALONG (i, own)
    least[i] = 0x7fff, ways[i] = 0;
  for (int dx = -args->reach; dx <= args->reach; dx++)
    {
      short across = (short) (dx * dx), way = (short) dx;

      fetch_bytes (plane_in (item, BUFFER_IN), own.x + dx, own.y, own.n, line);
      ALONG (i, own)
        {
          short dy = (short) (line[i] - WAY_ZERO), squared = (short) (dy * dy + across);

          ways[i]  = (short) (squared < least[i] ? way : ways[i]);
          least[i] = (short) LESSER (squared, least[i]);
        }
    }

  GLOBAL u8 *out = OWN (item, u8, BUFFER_OUT, own), *bridges = OWN (item, u8, BUFFER_B, own);

  ALONG (i, own)
    out[i] = (u8) (WAY_ZERO + ways[i]);
  ALONG (i, own)
    bridges[i] = 0;
}

typedef struct
{
  int x, y;
} Way;

INLINE Way
way_to_ink (const Item *item, int x, int y)
{
  Way way;

  way.x = byte_at (plane_in (item, BUFFER_A), x, y) - WAY_ZERO;
  way.y = byte_at (plane_in (item, BUFFER_IN), x + way.x, y) - WAY_ZERO;
  return way;
}

INLINE int
squared_way (Way way)
{
  return way.x * way.x + way.y * way.y;
}

/* The squared distance to ink, from a place that far aside of a way along (dx, dy). */
INLINE float
room_aside (const Item *item, float x, float y, float dx, float dy, float aside)
{
  return (float) squared_way (
      way_to_ink (item, floor_of (x - aside * dy + 0.5f), floor_of (y + aside * dx + 0.5f)));
}

/* Whether the paper widens on the way from the middle of a narrow, and never gets narrower first.
 * The way bends to where there is most room, since one side may be a straight line.
 */
INLINE int
widens (const Item     *item,
        const GapsArgs *args,
        float           x,
        float           y,
        float           dx,
        float           dy,
        float           half_gap)
{
  float narrower = GREATER (half_gap - 0.8f, 0.5f), wider = 1.25f * half_gap + 1.5f;

  for (int step = 1; step <= 3 * args->gap / 2 + 4; step++)
    {
      x += dx, y += dy;

      /* Mesa 25.0's llvmpipe miscompiles these three as a loop within this one. */
      float ahead = room_aside (item, x, y, dx, dy, 0.0f);
      float left  = room_aside (item, x, y, dx, dy, 0.7f);
      float right = room_aside (item, x, y, dx, dy, -0.7f);
      float room  = GREATER (ahead, GREATER (left, right));
      float bend  = ahead == room ? 0.0f : left == room ? 0.7f : -0.7f;

      x -= bend * dy, y += bend * dx;
      if (room < narrower * narrower)
        return 0;
      if (room >= wider * wider)
        return 1;
    }
  return 0;
}

INLINE void
draw_bridge (const Item *item, int x, int y, Way across)
{
  Plane out   = plane_in (item, BUFFER_OUT);
  int   steps = GREATER (ABSOLUTE (across.x), ABSOLUTE (across.y));

  for (int step = 0; step <= steps; step++)
    SHARED_SET (out.cells
                    + index_in (out,
                                x + ((across.x + steps) * 2 * step + steps) / (2 * steps) - step,
                                y + ((across.y + steps) * 2 * step + steps) / (2 * steps) - step),
                255);
}

/* Looks for a narrow between the ink that is nearest to a pixel and the ink that is nearest to its
 * neighbour, and bridges it.
 */
INLINE void
try_bridge (const Item *item, const GapsArgs *args, int x, int y, Way one, int dx, int dy)
{
  Way other   = way_to_ink (item, x + dx, y + dy);
  Way across  = { other.x + dx - one.x, other.y + dy - one.y };
  Way off     = { other.x + one.x, other.y + one.y };
  int squared = squared_way (across);

  if (squared <= 2 || squared > (args->gap + 1) * (args->gap + 2) || squared_way (off) > 5)
    return;

  float per_length = exact_inverse_root ((float) squared),
        half_gap   = 0.5f * (float) squared * per_length;
  float middle_x   = (float) (x + one.x) + 0.5f * (float) across.x,
        middle_y   = (float) (y + one.y) + 0.5f * (float) across.y;
  float along_x = (float) -across.y * per_length, along_y = (float) across.x * per_length;

  if (widens (item, args, middle_x, middle_y, along_x, along_y, half_gap)
      && widens (item, args, middle_x, middle_y, -along_x, -along_y, half_gap))
    draw_bridge (item, x + one.x, y + one.y, across);
}

/* With the columns' ways in IN and the x of the nearest in A, marks the bridges in OUT. */
INLINE void
gaps_bridge (const Item *item, const GapsArgs *args)
{
  Cells own = cells_of (item);
  int   far = args->gap / 2 + 2;

  ALONG (i, own)
    {
      Way way = way_to_ink (item, own.x + i, own.y);

      if (squared_way (way) > far * far)
        continue;
      if (own.x + i + 1 < item->domain.width)
        try_bridge (item, args, own.x + i, own.y, way, 1, 0);
      if (own.y + 1 < item->domain.height)
        try_bridge (item, args, own.x + i, own.y, way, 0, 1);
    }
}
