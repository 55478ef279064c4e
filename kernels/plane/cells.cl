/* How a kernel reads and writes the cells of planes.  Beyond its edge, a plane repeats the edge. */
#pragma once

#include "kernels/exact.cl"
#include "kernels/plane/plane.h"

#define CELL_PACKET CELL_PACKET_ON (GPU)

typedef struct
{
  GLOBAL u8 *cells;
  int        width, height, stride;
} Plane;

/* The cells of OUT that a work item takes.  An item that only fills up a group has none. */
typedef struct
{
  int       x, y, n;
  ptrdiff_t at;
} Cells;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is being declared */
#define ALONG(i, own) for (int i = 0; i < (own).n; i++)

/* Whether an item that reads only through clamps may end at once.  On a GPU it goes on with no
 * cells, since Mesa 25.0's llvmpipe miscompiles that return.  GCC needs it to bound the loops.
 */
#define MAY_RETURN(own) (! GPU && (own).n == 0)

/* The item's own cells of a plane that is as large as OUT. */
#define OWN(item, type, which, own) (BUFFER (item, type, which) + (own).at)

INLINE Cells
cells_of (const Item *item)
{
  int   packets = (item->domain.width + CELL_PACKET - 1) / CELL_PACKET;
  Cells own;

  own.x  = item->id % packets * CELL_PACKET;
  own.y  = item->domain.y + item->id / packets;
  own.n  = item->id >= item->domain.items ? 0
           : GPU                          ? 1
                                          : LESSER (CELL_PACKET, item->domain.width - own.x);
  own.at = (ptrdiff_t) own.y * item->domain.width + own.x;
  return own;
}

INLINE Plane
packed_plane (GLOBAL u8 *cells, int width, int height)
{
  return (Plane){ cells, width, height, width };
}

/* A plane that is as large as the one in IN. */
INLINE Plane
plane_in (const Item *item, int which)
{
  return packed_plane (item->buffers[which], item->domain.source_width, item->domain.source_height);
}

INLINE ptrdiff_t
index_in (Plane plane, int x, int y)
{
  return (ptrdiff_t) WITHIN (y, 0, plane.height - 1) * plane.stride
         + WITHIN (x, 0, plane.width - 1);
}

INLINE int
byte_at (Plane plane, int x, int y)
{
  return plane.cells[index_in (plane, x, y)];
}

INLINE float
float_at (Plane plane, int x, int y)
{
  return ((GLOBAL const float *) plane.cells)[index_in (plane, x, y)];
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
floats_between (Plane plane,
                const float *restrict xs,
                const float *restrict ys,
                int n,
                float *restrict out)
{
  GLOBAL const float *cells = (GLOBAL const float *) plane.cells;
  int                 right = plane.width > 1, down = plane.height > 1 ? plane.width : 0;
  int                 last_x = plane.width - 1 - right, last_y = GREATER (plane.height - 2, 0);
  int                 at[CELL_PACKET];
  float               across[CELL_PACKET], along[CELL_PACKET];

  for (int i = 0; i < n; i++)
    {
      int x = WITHIN ((int) xs[i], 0, last_x), y = WITHIN ((int) ys[i], 0, last_y);

      at[i]     = y * plane.width + x;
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
#define DEFINE_FETCH(name, From, To)                                                       \
  INLINE void name (Plane plane, int x, int y, int n, To *restrict to)                     \
  {                                                                                        \
    GLOBAL const From *row   = (GLOBAL const From *) plane.cells + index_in (plane, 0, y); \
    int                first = GPU ? 0 : WITHIN (-x, 0, n);                                \
    int                end   = GPU ? n : WITHIN (plane.width - x, first, n);               \
                                                                                           \
    for (int i = 0; i < first; i++)                                                        \
      to[i] = row[0];                                                                      \
    for (int i = first; i < end; i++)                                                      \
      to[i] = row[GPU ? WITHIN (x + i, 0, plane.width - 1) : x + i];                       \
    for (int i = end; i < n; i++)                                                          \
      to[i] = row[plane.width - 1];                                                        \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_FETCH (fetch_bytes, u8, u8)
DEFINE_FETCH (fetch_bytes_as_floats, u8, float)
DEFINE_FETCH (fetch_floats, float, float)

/* A packet of bytes with a neighbour on every side.  Its first cell is at [1][1]. */
typedef u8 Around[3][CELL_PACKET + 2];

INLINE void
fetch_around (Plane plane, Cells own, Around around)
{
  EACH_FEW (row, 3)
    fetch_bytes (plane, own.x - 1, own.y + row - 1, own.n + 2, around[row]);
}
