/* Canny's thin lines: ridges of the gradient, then hysteresis. */
#pragma once

#include "canny.h"
#include "edges.cl"

typedef square Strengths[RUN + 2];

/* As in OpenCV: tan (22.5 degrees) in 15 bits, and which neighbour wins a tie. */
STAGE void
find_ridges (const EdgesArgs *args,
             Strengths *restrict s,
             const value *restrict gx,
             const value *restrict gy,
             value *restrict out)
{
  square low = AS_SQUARE (args->low), high = AS_SQUARE (args->high);

  EACH (i, RUN)
    {
      square here    = s[1][i + 1];
      square x       = SIZE_OF (gx[i]);
      square y       = (square) SIZE_OF (gy[i]) * 32768;
      int    across  = (here > s[1][i]) & (here >= s[1][i + 2]);
      int    down    = (here > s[0][i + 1]) & (here >= s[2][i + 1]);
      int    falling = (here > s[0][i]) & (here > s[2][i + 2]);
      int    rising  = (here > s[0][i + 2]) & (here > s[2][i]);
      int    slanted = (gx[i] < 0) != (gy[i] < 0) ? rising : falling;
      int    ridge   = y < x * 13573 ? across : y > x * (13573 + 65536) ? down : slanted;

      out[i] = (value) (ridge & (here > low) ? (here > high ? RIDGE_STRONG : RIDGE_WEAK) : 0);
    }
}

/* Moves the three rows of strengths down by one.  Outside the source they are 0. */
STAGE void
next_strengths (const Item *item, int x, int y, const Gradients *restrict g, Strengths *restrict s)
{
  int first = item->frame.x + x - 1;
  int row   = item->frame.y + y;
  int end   = row >= 0 && row < item->frame.source_height ? item->frame.source_width : 0;

  EACH (i, RUN + 2)
    {
      square next = strength (g->x[0][i], g->y[0][i]);

      s[0][i] = s[1][i];
      s[1][i] = s[2][i];
      s[2][i] = (first + i >= 0) & (first + i < end) ? next : 0;
    }
}

/* Classifies the band's pixels into OUT. */
INLINE void
canny_ridges (const Item *item, const EdgesArgs *args)
{
  Span      span = span_of (item);
  Window    window;
  Gradients g;
  Strengths s[3] = { { 0 } };
  Line      gx, gy, out[1];

  if (span.top >= span.bottom)
    return;
  open_window (item, &args->op, span.x, span.top - 1, 1, &window);
  for (int y = span.top - 1; y <= span.bottom; y++)
    {
      next_gradients (item, &args->op, span.x, y, 1, &window, &g);
      next_strengths (item, span.x, y, &g, s);
      if (y > span.top)
        {
          find_ridges (args, s, gx, gy, out[0]);
          pack (row_of (item, BUFFER_OUT, y - 1), span.x, 1, 1, 0, out);
        }
      EACH (i, RUN)
        {
          gx[i] = g.x[0][i + 1];
          gy[i] = g.y[0][i + 1];
        }
    }
}

#define LOW_BITS ((u64) 0x0101010101010101)

/* Bit `bit` of 64 bytes, as one word. */
INLINE u64
gather_bits (GLOBAL const u64 *bytes, int bit)
{
  u64 word = 0;

  EACH (k, 8)
    word |= (((bytes[k] >> bit) & LOW_BITS) * (u64) 0x0102040810204080) >> 56 << (8 * k);
  return word;
}

/* Eight bits, as the low bits of eight bytes. */
INLINE u64
scatter_bits (u64 bits)
{
  return (((((bits & 0xff) * LOW_BITS) & (u64) 0x8040201008040201) + 0x7f * LOW_BITS) >> 7)
         & LOW_BITS;
}

INLINE u64
widen (u64 bits)
{
  return bits | bits << 1 | bits >> 1;
}

/* Makes the ridge pixels of row y strong that touch a strong one. */
INLINE int
grow_row (const u64 *ridge, u64 *strong, u64 *reach, int y)
{
  u64 more = ridge[y] & ~strong[y] & (reach[y - 1] | reach[y] | reach[y + 1]);
  int grew = more != 0;

  for (; more; more = ridge[y] & ~strong[y] & reach[y])
    {
      strong[y] |= more;
      reach[y] |= widen (more);
    }
  return grew;
}

/* Follows lines through the tiles of one phase.  A is the plane.  B has a flag
 * that something changed, then one for each tile that it must be looked at.
 */
INLINE void
canny_link (const Item *item, const LinkArgs *args)
{
  int         across  = (args->tiles_x + 1) / 2;
  int         tile_x  = item->id % across * 2 + args->phase % 2;
  int         tile_y  = item->id / across * 2 + args->phase / 2;
  int         stride  = args->tiles_x * LINK_WIDTH;
  GLOBAL u32 *changed = BUFFER (item, u32, BUFFER_B);
  GLOBAL u32 *stale   = changed + 1;

  if (tile_x >= args->tiles_x || tile_y >= args->tiles_y
      || ! stale[tile_y * args->tiles_x + tile_x])
    return;
  stale[tile_y * args->tiles_x + tile_x] = 0;

  /* Row 0 and the last one belong to the neighbours. */
  u64        ridge[LINK_HEIGHT + 2], strong[LINK_HEIGHT + 2], reach[LINK_HEIGHT + 2];
  int        top    = tile_y * LINK_HEIGHT - 1;
  int        rows   = LESSER (LINK_HEIGHT, args->height - 1 - top);
  GLOBAL u8 *column = item->buffers[BUFFER_A] + (ptrdiff_t) tile_x * LINK_WIDTH;

  for (int y = 0; y < rows + 2; y++)
    {
      ridge[y] = strong[y] = reach[y] = 0;
      if (top + y < 0 || top + y >= args->height)
        continue;

      GLOBAL const u8 *row = column + (ptrdiff_t) (top + y) * stride;

      ridge[y]  = gather_bits ((GLOBAL const u64 *) row, 0);
      strong[y] = gather_bits ((GLOBAL const u64 *) row, 1);
      reach[y]  = widen (strong[y]);
      if (tile_x > 0)
        reach[y] |= (u64) (row[-1] >> 1);
      if (tile_x < args->tiles_x - 1)
        reach[y] |= (u64) (row[LINK_WIDTH] >> 1) << 63;
    }

  u64 grown = 0;

  for (int growing = 1; growing;)
    {
      u64 now = 0;

      for (int y = 1; y <= rows; y++)
        now |= (u64) grow_row (ridge, strong, reach, y) << y;
      for (int y = rows; now && y >= 1; y--)
        now |= (u64) grow_row (ridge, strong, reach, y) << y;
      grown |= now;
      growing = now != 0;
    }

  for (int y = 1; y <= rows; y++)
    if (grown >> y & 1)
      {
        GLOBAL u64 *row   = (GLOBAL u64 *) (column + (ptrdiff_t) (top + y) * stride);
        u64         fresh = strong[y] & ~gather_bits (row, 1);

        EACH (k, 8)
          row[k] |= scatter_bits (fresh >> (8 * k)) << 1;
        SHARED_SET (changed, 1u);

        /* Wake the tiles that the new pixels touch. */
        for (int ty = tile_y - (y == 1); ty <= tile_y + (y == rows); ty++)
          for (int tx = tile_x - (int) (fresh & 1); tx <= tile_x + (int) (fresh >> 63); tx++)
            if ((tx != tile_x || ty != tile_y) && tx >= 0 && tx < args->tiles_x && ty >= 0
                && ty < args->tiles_y)
              SHARED_SET (&stale[ty * args->tiles_x + tx], 1u);
      }
}
