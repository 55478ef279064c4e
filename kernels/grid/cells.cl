/* How a kernel reads and writes the cells of grids.  Beyond its edge, a grid repeats the edge. */
#pragma once

#include "kernels/exact.cl"
#include "kernels/grid/grid.h"

#define GRID_RUN GRID_RUN_ON (GPU)

typedef struct
{
  GLOBAL u8 *cells;
  int        width, height;
} Grid;

/* The cells of OUT that a work item takes.  An item that only fills up a group has none. */
typedef struct
{
  int       x, y, n;
  ptrdiff_t at;
} Stretch;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared */
#define ALONG(i, stretch) for (int i = 0; i < (stretch).n; i++)

/* Whether an item that reads only through clamps may end at once.  On a GPU it goes on with no
 * cells, since Mesa 25.0's llvmpipe miscompiles that return.  GCC needs it to bound the loops.
 */
#define MAY_RETURN(stretch) (! GPU && (stretch).n == 0)

/* The item's own cells of a grid that is as large as OUT. */
#define OWN(item, type, which, stretch) (BUFFER (item, type, which) + (stretch).at)

INLINE Stretch
stretch_of (const Item *item)
{
  int     runs = (item->frame.width + GRID_RUN - 1) / GRID_RUN;
  Stretch own;

  own.x  = item->id % runs * GRID_RUN;
  own.y  = item->frame.y + item->id / runs;
  own.n  = item->id >= item->frame.items ? 0
           : GPU                         ? 1
                                         : LESSER (GRID_RUN, item->frame.width - own.x);
  own.at = (ptrdiff_t) own.y * item->frame.width + own.x;
  return own;
}

/* A grid that is as large as the one in IN. */
INLINE Grid
grid_in (const Item *item, int which)
{
  Grid grid = { item->buffers[which], item->frame.source_width, item->frame.source_height };

  return grid;
}

INLINE ptrdiff_t
index_in (Grid grid, int x, int y)
{
  return (ptrdiff_t) WITHIN (y, 0, grid.height - 1) * grid.width + WITHIN (x, 0, grid.width - 1);
}

INLINE int
byte_at (Grid grid, int x, int y)
{
  return grid.cells[index_in (grid, x, y)];
}

INLINE float
float_at (Grid grid, int x, int y)
{
  return ((GLOBAL const float *) grid.cells)[index_in (grid, x, y)];
}

INLINE int
floor_of (float x)
{
  return (int) x - (x < (float) (int) x);
}

INLINE float
mix_floats (float a, float b, float share)
{
  return a + (b - a) * share;
}

INLINE float
unit_range (float x)
{
  x = GREATER (x, 0.0f);
  return LESSER (x, 1.0f);
}

INLINE u8
to_byte (float x)
{
  x = GREATER (x, 0.0f);
  return (u8) (int) (LESSER (x, 255.0f) + 0.5f);
}

INLINE void
store_bytes (const float *restrict floats, int n, GLOBAL u8 *restrict bytes)
{
  for (int i = 0; i < n; i++)
    bytes[i] = to_byte (floats[i]);
}

/* Interpolates linearly at `n` places.  Cells lie at whole ones. */
INLINE void
floats_between (Grid grid,
                const float *restrict xs,
                const float *restrict ys,
                int n,
                float *restrict out)
{
  GLOBAL const float *cells = (GLOBAL const float *) grid.cells;
  int                 right = grid.width > 1, down = grid.height > 1 ? grid.width : 0;
  int                 last_x = grid.width - 1 - right, last_y = GREATER (grid.height - 2, 0);
  int                 at[GRID_RUN];
  float               across[GRID_RUN], along[GRID_RUN];

  for (int i = 0; i < n; i++)
    {
      int x = WITHIN ((int) xs[i], 0, last_x), y = WITHIN ((int) ys[i], 0, last_y);

      at[i]     = y * grid.width + x;
      across[i] = unit_range (xs[i] - (float) x);
      along[i]  = unit_range (ys[i] - (float) y);
    }
  for (int i = 0; i < n; i++)
    out[i] = mix_floats (mix_floats (cells[at[i]], cells[at[i] + right], across[i]),
                         mix_floats (cells[at[i] + down], cells[at[i] + down + right], across[i]),
                         along[i]);
}

/* Defines a function that copies `n` cells of a row.  It is three loops so that each vectorises. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define DEFINE_FETCH(name, From, To)                                                     \
  INLINE void name (Grid grid, int x, int y, int n, To *restrict to)                     \
  {                                                                                      \
    GLOBAL const From *row   = (GLOBAL const From *) grid.cells + index_in (grid, 0, y); \
    int                first = GPU ? 0 : WITHIN (-x, 0, n);                              \
    int                end   = GPU ? n : WITHIN (grid.width - x, first, n);              \
                                                                                         \
    for (int i = 0; i < first; i++)                                                      \
      to[i] = row[0];                                                                    \
    for (int i = first; i < end; i++)                                                    \
      to[i] = row[GPU ? WITHIN (x + i, 0, grid.width - 1) : x + i];                      \
    for (int i = end; i < n; i++)                                                        \
      to[i] = row[grid.width - 1];                                                       \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_FETCH (fetch_bytes, u8, u8)
DEFINE_FETCH (fetch_bytes_as_floats, u8, float)
DEFINE_FETCH (fetch_floats, float, float)

/* A stretch of bytes with a neighbour on every side.  Its first cell is at [1][1]. */
typedef u8 Around[3][GRID_RUN + 2];

INLINE void
fetch_around (Grid grid, Stretch own, Around around)
{
  EACH_FEW (row, 3)
    fetch_bytes (grid, own.x - 1, own.y + row - 1, own.n + 2, around[row]);
}
