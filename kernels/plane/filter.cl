/* Blurs, dilates, erodes and resizes a plane, an axis at a time. */
#pragma once

#include "kernels/plane/cells.cl"

#define ENDLESS BITS_FLOAT (0x7f800000u)

/* What is not a number is neither the most nor the least. */
INLINE float
combined (int combine, float so_far, float cell, float weight)
{
  return combine == COMBINE_MOST               ? GREATER (cell, so_far)
         : combine == COMBINE_LEAST            ? LESSER (cell, so_far)
         : combine == COMBINE_SUM_OF_ABSOLUTES ? so_far + ABSOLUTE (cell) * weight
                                               : so_far + cell * weight;
}

/* Defines a function that combines `n` cells into their sums.  Each case is a loop of its own, so
 * that it vectorises.
 */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define DEFINE_COMBINE(name, Pointer)                                                              \
  INLINE void name (int combine, int n, Pointer restrict line, float weight, float *restrict sums) \
  {                                                                                                \
    if (combine == COMBINE_MOST)                                                                   \
      for (int i = 0; i < n; i++)                                                                  \
        sums[i] = combined (COMBINE_MOST, sums[i], line[i], weight);                               \
    else if (combine == COMBINE_LEAST)                                                             \
      for (int i = 0; i < n; i++)                                                                  \
        sums[i] = combined (COMBINE_LEAST, sums[i], line[i], weight);                              \
    else if (combine == COMBINE_SUM_OF_ABSOLUTES)                                                  \
      for (int i = 0; i < n; i++)                                                                  \
        sums[i] = combined (COMBINE_SUM_OF_ABSOLUTES, sums[i], line[i], weight);                   \
    else                                                                                           \
      for (int i = 0; i < n; i++)                                                                  \
        sums[i] = combined (COMBINE_SUM, sums[i], line[i], weight);                                \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_COMBINE (combine_fetched, const float *)
DEFINE_COMBINE (combine_stored, GLOBAL const float *)

/* Floats need not be fetched first, but for those beyond the plane's sides. */
INLINE void
combine_floats (Plane in, int x, int y, int combine, int n, float weight, float *restrict sums)
{
  GLOBAL const float *row   = (GLOBAL const float *) in.cells + index_in (in, 0, y);
  int                 first = WITHIN (-x, 0, n), end = WITHIN (in.width - x, first, n);

  for (int i = 0; i < first; i++)
    sums[i] = combined (combine, sums[i], row[0], weight);
  combine_stored (combine, end - first, row + (first < end ? x + first : 0), weight, sums + first);
  for (int i = end; i < n; i++)
    sums[i] = combined (combine, sums[i], row[in.width - 1], weight);
}

/* For all but resizing along a row, the cells of a packet share their row of the table. */
INLINE void
combine_lines (Plane               in,
               GLOBAL const float *table,
               const FilterArgs   *args,
               Cells               own,
               float *restrict sums)
{
  ptrdiff_t row    = args->slides ? -1 : (ptrdiff_t) own.y * (args->taps + 1);
  int       weighs = args->combine != COMBINE_MOST && args->combine != COMBINE_LEAST;
  float     line[CELL_PACKET];

  for (int k = 0; k < args->taps; k++)
    {
      int along
          = args->slides ? LESSER (k * args->spacing, args->last) : (int) table[row] + k - own.y;
      int   x      = own.x + args->x + (args->vertical ? 0 : along);
      int   y      = own.y + args->y + (args->vertical ? along : 0);
      float weight = weighs ? table[row + 1 + k] : 0;

      if (args->from_bytes)
        fetch_bytes_as_floats (in, x, y, own.n, line);
      else if (GPU)
        fetch_floats (in, x, y, own.n, line);
      if (args->from_bytes || GPU)
        combine_fetched (args->combine, own.n, line, weight, sums);
      else
        combine_floats (in, x, y, args->combine, own.n, weight, sums);
    }
}

/* Whether this is a sliding sum of floats, of which no tap lies beyond the plane's edge. */
INLINE int
is_sum_inside (Plane in, const FilterArgs *args, Cells own)
{
  int x = own.x + args->x, y = own.y + args->y, span = args->taps - 1;

  return args->slides && ! args->from_bytes && args->spacing == 1
         && (args->combine == COMBINE_SUM || args->combine == COMBINE_SUM_OF_ABSOLUTES) && x >= 0
         && y >= 0 && x + own.n + (args->vertical ? 0 : span) <= in.width
         && y + (args->vertical ? span : 0) < in.height;
}

/* The same as combine_lines (), which spends most of a blur on keeping each tap inside the plane.
 */
INLINE void
sum_inside (Plane               in,
            GLOBAL const float *weights,
            const FilterArgs   *args,
            Cells               own,
            float *restrict sums)
{
  GLOBAL const float *taps
      = (GLOBAL const float *) in.cells + index_in (in, own.x + args->x, own.y + args->y);
  int step = args->vertical ? in.stride : 1;

  for (int k = 0; k < args->taps; k++, taps += step)
    combine_stored (args->combine, own.n, taps, weights[k], sums);
}

INLINE void
combine_cells (Plane               in,
               GLOBAL const float *table,
               const FilterArgs   *args,
               int                 combine,
               Cells               own,
               float *restrict sums)
{
  GLOBAL const u8    *bytes  = in.cells + index_in (in, 0, own.y);
  GLOBAL const float *floats = (GLOBAL const float *) in.cells + index_in (in, 0, own.y);

  ALONG (i, own)
    {
      GLOBAL const float *row   = table + (ptrdiff_t) (own.x + i) * (args->taps + 1);
      int                 first = (int) row[0];
      float               sum   = sums[i];

      for (int k = 0; k < args->taps; k++)
        {
          int x = WITHIN (first + k, 0, in.width - 1);

          sum = combined (combine, sum, args->from_bytes ? (float) bytes[x] : floats[x],
                          row[1 + k]);
        }
      sums[i] = sum;
    }
}

INLINE void
plane_filter (const Item *item, const FilterArgs *args)
{
  Cells own = cells_of (item);
  Plane in  = { item->buffers[BUFFER_IN] + (ptrdiff_t) args->start * (args->from_bytes ? 1 : 4),
                args->width, args->height, args->stride };
  GLOBAL const float *table = BUFFER (item, float, BUFFER_A);
  float               sums[CELL_PACKET];

  if (own.n == 0)
    return;
  ALONG (i, own)
    sums[i] = args->combine == COMBINE_MOST    ? -ENDLESS
              : args->combine == COMBINE_LEAST ? ENDLESS
                                               : 0;
  if (is_sum_inside (in, args, own))
    sum_inside (in, table, args, own, sums);
  else if (args->vertical || args->slides)
    combine_lines (in, table, args, own, sums);
  else if (args->combine == COMBINE_SUM)
    combine_cells (in, table, args, COMBINE_SUM, own, sums);
  else
    combine_cells (in, table, args, args->combine, own, sums);

  GLOBAL u8    *bytes  = OWN (item, u8, BUFFER_OUT, own);
  GLOBAL float *floats = OWN (item, float, BUFFER_OUT, own);

  if (args->to_bytes)
    ALONG (i, own)
      bytes[i] = to_byte (sums[i]);
  else
    ALONG (i, own)
      floats[i] = sums[i];
}

INLINE void
plane_clear (const Item *item, const NoArgs *args)
{
  Cells       own   = cells_of (item);
  GLOBAL u32 *words = OWN (item, u32, BUFFER_OUT, own);

  ALONG (i, own)
    words[i] = 0;
}
