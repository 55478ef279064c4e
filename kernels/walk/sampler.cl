/* Picks cells of a plane at random, in proportion to their bytes. */
#pragma once

#include "kernels/plane/cells.cl"
#include "kernels/walk/guide.h"

INLINE GLOBAL u32 *
blocks_of_row (GLOBAL ByteSums *sampler, Plane plane, int y)
{
  return (GLOBAL u32 *) (sampler + 1 + plane.height) + (ptrdiff_t) y * SAMPLER_BLOCKS (plane.width);
}

/* An item sums a row of IN into the sampler in OUT. */
INLINE void
sampler_rows (const Item *item, const SamplerArgs *args)
{
  Plane            plane   = plane_in (item, BUFFER_IN);
  GLOBAL ByteSums *sampler = BUFFER (item, ByteSums, BUFFER_OUT);
  u32              above = 0, all = 0;
  u8               floor = (u8) args->floor;

  if (item->id >= item->domain.items)
    return;

  GLOBAL const u8 *row = plane.cells + index_in (plane, 0, item->id);

  for (int left = 0; left < plane.width; left += SAMPLER_BLOCK)
    {
      for (int x = left; x < LESSER (left + SAMPLER_BLOCK, plane.width); x++)
        above += (u8) (GREATER (row[x], floor) - floor), all += row[x];
      blocks_of_row (sampler, plane, item->id)[left / SAMPLER_BLOCK] = above;
    }
  sampler[1 + item->id].above_floor = above;
  sampler[1 + item->id].all         = all;
}

INLINE void
sampler_total (const Item *item, const SamplerArgs *args)
{
  GLOBAL ByteSums *sampler = BUFFER (item, ByteSums, BUFFER_OUT);
  ByteSums         sum     = { 0, 0 };

  if (item->id > 0)
    return;
  for (int y = 1; y <= item->domain.source_height; y++)
    {
      sum.above_floor += sampler[y].above_floor, sum.all += sampler[y].all;
      sampler[y] = sum;
    }
  sampler[0] = sum;
}

/* The cell in which the running sum passes `rank`, which is below the whole sum. */
INLINE Place
pick_cell (GLOBAL ByteSums *sampler, Plane plane, int floor, u64 rank)
{
  int y = 0, block = 0;

  for (int last = plane.height - 1; y < last;)
    if (sampler[1 + (y + last) / 2].above_floor > rank)
      last = (y + last) / 2;
    else
      y = (y + last) / 2 + 1;

  GLOBAL const u32 *blocks = blocks_of_row (sampler, plane, y);
  int               left   = (int) (rank - (y > 0 ? sampler[y].above_floor : 0));

  for (int last = SAMPLER_BLOCKS (plane.width) - 1; block < last;)
    if ((int) blocks[(block + last) / 2] > left)
      last = (block + last) / 2;
    else
      block = (block + last) / 2 + 1;
  left -= block > 0 ? (int) blocks[block - 1] : 0;

  Place cell = { (i64) block * SAMPLER_BLOCK, y };

  while ((left -= GREATER (byte_at (plane, (int) cell.x, y) - floor, 0)) >= 0)
    cell.x++;
  return cell;
}

/* A rank below `sum`, from a random word. */
INLINE u64
rank_below (u64 sum, u32 word)
{
  return (sum >> 32) * word + ((sum & 0xffffffffu) * word >> 32);
}
