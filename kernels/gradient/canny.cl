/* Canny's thin lines: ridges of the gradient, then hysteresis. */
#pragma once

#include "kernels/gradient/canny.h"
#include "kernels/gradient/edges.h"
#include "kernels/gradient/gradient.cl"

typedef square Strengths[PACKET + 2];

/* As in OpenCV: tan (22.5 degrees) in 15 bits, and which neighbour wins a tie. */
STAGE void
find_ridges (const EdgesArgs *args,
             Strengths *restrict s,
             const value *restrict gx,
             const value *restrict gy,
             value *restrict out)
{
  square low = AS_SQUARE (args->low), high = AS_SQUARE (args->high);

  EACH (i, PACKET)
    {
      square here    = s[1][i + 1];
      square x       = ABSOLUTE (gx[i]);
      square y       = (square) ABSOLUTE (gy[i]) * 32768;
      int    across  = (here > s[1][i]) & (here >= s[1][i + 2]);
      int    down    = (here > s[0][i + 1]) & (here >= s[2][i + 1]);
      int    falling = (here > s[0][i]) & (here > s[2][i + 2]);
      int    rising  = (here > s[0][i + 2]) & (here > s[2][i]);
      int    slanted = (gx[i] < 0) != (gy[i] < 0) ? rising : falling;
      int    ridge   = y < x * 13573 ? across : y > x * (13573 + 65536) ? down : slanted;

      out[i] = (value) ((ridge & (here > low)) ? (here > high ? RIDGE_STRONG : RIDGE_WEAK) : 0);
    }
}

/* Moves the three rows of strengths down by one.  Outside the source they are 0. */
STAGE void
next_strengths (const Item *item, int x, int y, const Gradients *restrict g, Strengths *restrict s)
{
  int first = item->domain.x + x - 1;
  int row   = item->domain.y + y;
  int end   = row >= 0 && row < item->domain.source_height ? item->domain.source_width : 0;

  EACH (i, PACKET + 2)
    {
      square next = g->s[0][i];

      s[0][i] = s[1][i];
      s[1][i] = s[2][i];
      s[2][i] = ((first + i >= 0) & (first + i < end)) ? next : 0;
    }
}

/* Classifies the strip's pixels into OUT. */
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
      EACH (i, PACKET)
        {
          gx[i] = g.x[0][i + 1];
          gy[i] = g.y[0][i + 1];
        }
    }
}

#define ROWS LINK_HEIGHT (GPU)
#define LOW_BITS ((u64) 0x0101010101010101)

/* A tile's row as two words, of each byte's bit 0 and bit 1. */
INLINE void
gather_bits (GLOBAL const u8 *row, u64 *ridge, u64 *strong)
{
  u64 bytes[8];

#if GPU
  EACH (k, 4)
    {
      ulong2 pair = ((GLOBAL const ulong2 *) row)[k];

      bytes[2 * k] = pair.x, bytes[2 * k + 1] = pair.y;
    }
#else
  EACH_FEW (k, 8)
    bytes[k] = ((GLOBAL const u64 *) row)[k];
#endif
  *ridge = *strong = 0;
  EACH_FEW (k, 8)
    {
      *ridge |= ((bytes[k] & LOW_BITS) * (u64) 0x0102040810204080) >> 56 << (8 * k);
      *strong |= ((bytes[k] >> 1 & LOW_BITS) * (u64) 0x0102040810204080) >> 56 << (8 * k);
    }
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

/* Follows lines through the tiles of one phase.  A is the plane.  B has a word for
 * each tile, which is set while it must be looked at.
 */
INLINE void
canny_link (const Item *item, const LinkArgs *args)
{
  int         across = (args->tiles_x + 1) / 2;
  int         tile_x = item->id % across * 2 + args->phase % 2;
  int         tile_y = item->id / across * 2 + args->phase / 2;
  int         stride = args->tiles_x * LINK_WIDTH;
  GLOBAL u32 *stale  = BUFFER (item, u32, BUFFER_B);

  if (tile_x >= args->tiles_x || tile_y >= args->tiles_y
      || ! stale[tile_y * args->tiles_x + tile_x])
    return;
  stale[tile_y * args->tiles_x + tile_x] = 0;

  /* Row 0 and the last one belong to the neighbours. */
  u64        ridge[ROWS + 2], strong[ROWS + 2], before[ROWS + 2], reach[ROWS + 2];
  int        top    = tile_y * ROWS - 1;
  GLOBAL u8 *column = item->buffers[BUFFER_A] + (ptrdiff_t) tile_x * LINK_WIDTH;
  u64        grown  = 0;

  EACH (y, ROWS + 2)
    {
      int              inside = top + y >= 0 && top + y < args->height;
      GLOBAL const u8 *row    = column + (ptrdiff_t) (inside ? top + y : top + 1) * stride;
      u64              left   = tile_x > 0 ? row[-1] >> 1 : 0;
      u64              right  = tile_x < args->tiles_x - 1 ? row[LINK_WIDTH] >> 1 : 0;

      gather_bits (row, &ridge[y], &strong[y]);
      ridge[y]  = inside ? ridge[y] : 0;
      before[y] = strong[y];
      reach[y]  = inside ? widen (strong[y]) | left | right << 63 : 0;
    }

  for (int growing = 1; growing;)
    {
      u64 now = 0;

      EACH (y, ROWS)
        now |= (u64) grow_row (ridge, strong, reach, y + 1) << (y + 1);
      if (now)
        EACH (y, ROWS)
          now |= (u64) grow_row (ridge, strong, reach, ROWS - y) << (ROWS - y);
      grown |= now;
      growing = now != 0;
    }

  if (! grown)
    return;

  /* Of the new pixels: those in the first row, in any, and in the last. */
  u64 fresh[3] = { strong[1] & ~before[1], 0, strong[ROWS] & ~before[ROWS] };

  EACH (y, ROWS + 1)
    if (grown >> y & 1)
      {
        GLOBAL u64 *row = (GLOBAL u64 *) (column + (ptrdiff_t) (top + y) * stride);

        fresh[1] |= strong[y] & ~before[y];
        EACH_FEW (k, 8)
          row[k] = scatter_bits (ridge[y] >> (8 * k)) | scatter_bits (strong[y] >> (8 * k)) << 1;
      }

  /* Wake the tiles that they touch; above and below, only at a weak pixel. */
  EACH (k, 9)
    {
      int dx = k % 3 - 1, dy = k / 3 - 1;
      u64 touched = dx < 0 ? fresh[dy + 1] & 1 : fresh[dy + 1] >> 63;

      if (dx == 0)
        touched = dy == 0 ? 0
                          : widen (fresh[dy + 1])
                                & (dy < 0 ? ridge[0] & ~strong[0]
                                          : ridge[ROWS + 1] & ~strong[ROWS + 1]);
      if (touched && tile_x + dx >= 0 && tile_x + dx < args->tiles_x && tile_y + dy >= 0
          && tile_y + dy < args->tiles_y)
        SHARED_SET (&stale[(tile_y + dy) * args->tiles_x + tile_x + dx], 1u);
    }
}
