/* Finds the basins of the heights in A, and the saddles between them. */
#pragma once

#include "kernels/labels/heights.cl"

/* A rise counts this much along an axis, and this much along a diagonal, which is longer. */
#define AXIS_WEIGHT 99
#define DIAGONAL_WEIGHT 70

/* Where corners do not connect, a step across one must have a way round it. */
INLINE int
can_step (const SplitArgs *args, GLOBAL const u32 *heights, int index, int dx, int dy)
{
  return heights[index + dy * args->stride + dx] > 0
         && (args->diagonal || heights[index + dx] > 0 || heights[index + dy * args->stride] > 0);
}

/* Makes that neighbour each pixel's step, if it is higher, and steeper than any before it. */
INLINE void
try_neighbour (GLOBAL const u32 *restrict own,
               int stride,
               int dx,
               int dy,
               int diagonal,
               int *restrict steepest,
               int *restrict steps)
{
  GLOBAL const u32 *row = own + (ptrdiff_t) dy * stride;
  /* Of two pixels that are equally high, the earlier is the higher. */
  u32 later = 3 * dy + dx > 0, weight = dx && dy ? DIAGONAL_WEIGHT : AXIS_WEIGHT;

  EACH (i, RUN_BLOCK)
    {
      int slope = (int) ((row[i + dx] - own[i]) * weight);
      int wins  = -((row[i + dx] >= own[i] + later) & (slope > steepest[i])
                   & (((u32) diagonal | own[i + dx] | row[i]) > 0));

      steps[i]    = (wins & (dy * stride + dx)) | (~wins & steps[i]);
      steepest[i] = (wins & slope) | (~wins & steepest[i]);
    }
}

/* The step from each of a block's pixels to its steepest higher neighbour, or 0. */
STAGE void
find_steps (GLOBAL const u32 *restrict own, int stride, int diagonal, int *restrict steps)
{
  int steepest[RUN_BLOCK];

  EACH (i, RUN_BLOCK)
    steps[i] = 0, steepest[i] = -1;
  try_neighbour (own, stride, -1, -1, diagonal, steepest, steps);
  try_neighbour (own, stride, 0, -1, diagonal, steepest, steps);
  try_neighbour (own, stride, 1, -1, diagonal, steepest, steps);
  try_neighbour (own, stride, -1, 0, diagonal, steepest, steps);
  try_neighbour (own, stride, 1, 0, diagonal, steepest, steps);
  try_neighbour (own, stride, -1, 1, diagonal, steepest, steps);
  try_neighbour (own, stride, 0, 1, diagonal, steepest, steps);
  try_neighbour (own, stride, 1, 1, diagonal, steepest, steps);
}

/* Makes each pixel's steepest higher neighbour its parent in C. */
INLINE void
split_climb (const Item *item, const SplitArgs *args)
{
  GLOBAL u32 *parents = BUFFER (item, u32, BUFFER_C);

  EACH_RUN (i, item, args)
  {
    Run run = BUFFER (item, Run, BUFFER_RUNS)[i];
    int row = index_of (args->stride, 0, run.y), steps[RUN_BLOCK];

    for (int index = row + run.left, end = row + run.right; index < end; index += RUN_BLOCK)
      {
        find_steps (BUFFER (item, u32, BUFFER_A) + index, args->stride, args->diagonal, steps);
        EACH (k, RUN_BLOCK)
          if (k < end - index)
            (parents + index)[k] = (u32) (index + k + steps[k]);
      }
  }
}

/* Going backwards, each pixel takes its grandparent for its parent.  That cuts short every path
 * that only leads on to later pixels, and without a branch.  A CPU would guess wrong at the end of
 * each.
 */
INLINE void
shorten_paths (const Item *item, const SplitArgs *args, GLOBAL u32 *parents)
{
  int first = 1 + item->id * args->runs_each;

  for (int i = LESSER (first + args->runs_each, args->runs) - 1; i >= first; i--)
    {
      Run run = BUFFER (item, Run, BUFFER_RUNS)[i];
      int row = index_of (args->stride, 0, run.y);

      for (int index = row + run.right - 1; index >= row + run.left; index--)
        ATOMIC_SET (&parents[index], ATOMIC_GET (&parents[ATOMIC_GET (&parents[index])]));
    }
}

/* Gives B the peak that each pixel reaches. */
INLINE void
split_peaks (const Item *item, const SplitArgs *args)
{
  GLOBAL u32 *parents = BUFFER (item, u32, BUFFER_C);

  if (! GPU)
    shorten_paths (item, args, parents);
  EACH_RUN (i, item, args)
  {
    Run run = BUFFER (item, Run, BUFFER_RUNS)[i];
    int row = index_of (args->stride, 0, run.y);

    for (int index = row + run.left; index < row + run.right; index++)
      {
        u32 peak = find_root (parents, index);

        ATOMIC_SET (&parents[index], peak);
        BUFFER (item, u32, BUFFER_B)[index] = peak;
      }
  }
}

/* Lists the runs again, cut where the peak changes.  At each peak, C gets the index of the run
 * that the peak is in.
 */
INLINE void
split_runs (const Item *item, const SplitArgs *args)
{
  GLOBAL const u32 *peaks = BUFFER (item, u32, BUFFER_B);
  GLOBAL u32       *start = BUFFER (item, u32, BUFFER_STARTS) + item->id;

  if (item->id >= item->domain.items)
    return;

  u32 n = args->lists ? *start : 0;

  EACH_RUN (i, item, args)
  {
    Run run = BUFFER (item, Run, BUFFER_RUNS)[i];
    int row = index_of (args->stride, 0, run.y);

    for (Run piece = run; piece.left < run.right; piece.left = piece.right, n++)
      {
        Basin basin = { peaks[row + piece.left], 0 };

        for (piece.right = piece.left + 1;
             piece.right < run.right && peaks[row + piece.right] == basin.basin;)
          piece.right++;
        if (! args->lists)
          continue;
        if ((int) basin.basin >= row + piece.left && (int) basin.basin < row + piece.right)
          {
            BUFFER (item, u32, BUFFER_C)[basin.basin] = n;
            basin.height                              = BUFFER (item, u32, BUFFER_A)[basin.basin];
          }
        BUFFER (item, Run, BUFFER_LIST)[n]     = piece;
        BUFFER (item, Basin, BUFFER_BASINS)[n] = basin;
      }
  }
  if (! args->lists)
    *start = n;
}

/* Names each of those runs' basins by a run, in place of a pixel. */
INLINE void
split_name (const Item *item, const SplitArgs *args)
{
  GLOBAL Basin *basins = BUFFER (item, Basin, BUFFER_BASINS);

  EACH_RUN (i, item, args)
  basins[i].basin = BUFFER (item, u32, BUFFER_C)[basins[i].basin];
}

INLINE Saddle
saddle_between (const Item *item, int one, int other)
{
  GLOBAL const u32 *heights = BUFFER (item, u32, BUFFER_A);
  GLOBAL const u32 *peaks   = BUFFER (item, u32, BUFFER_B);
  GLOBAL const u32 *names   = BUFFER (item, u32, BUFFER_C);
  int               low     = IS_HIGHER (heights[one], one, heights[other], other) ? other : one;
  int               high    = one + other - low;
  Saddle            saddle
      = { heights[low], (u32) low, (u32) high, { names[peaks[low]], names[peaks[high]] } };

  return saddle;
}

/* Most runs have no other basin near them, which a loop without branches can tell. */
INLINE int
meets_other_basin (GLOBAL const u32 *heights,
                   GLOBAL const u32 *peaks,
                   int               stride,
                   int               first,
                   int               end)
{
  u32 own = peaks[first];
  int any = (heights[end] > 0) & (peaks[end] != own);

  for (int below = first + stride - 1; below <= end + stride; below++)
    any |= (heights[below] > 0) & (peaks[below] != own);
  return any;
}

/* Lists the saddles from each run to its later neighbours.  Of several in a row
 * that lead to one basin, only the highest matters.
 */
INLINE void
split_saddles (const Item *item, const SplitArgs *args)
{
  GLOBAL const u32 *heights = BUFFER (item, u32, BUFFER_A);
  GLOBAL const u32 *peaks   = BUFFER (item, u32, BUFFER_B);
  GLOBAL u32       *start   = BUFFER (item, u32, BUFFER_STARTS) + item->id;
  GLOBAL Saddle    *list    = BUFFER (item, Saddle, BUFFER_LIST);

  if (item->id >= item->domain.items)
    return;

  u32 n = args->lists ? *start : 0;

  EACH_RUN (i, item, args)
  {
    Run run = BUFFER (item, Run, BUFFER_RUNS)[i];
    int row = index_of (args->stride, 0, run.y);
    u32 own = peaks[row + run.left], last = own;

    if (! meets_other_basin (heights, peaks, args->stride, row + run.left, row + run.right))
      continue;
    for (int index = row + run.left; index < row + run.right; index++)
      EACH_FEW (k, 4)
        {
          int dx = k < 3 ? k - 1 : 1, dy = k < 3, next = index + dy * args->stride + dx;

          if (! can_step (args, heights, index, dx, dy) || peaks[next] == own)
            continue;
          n += peaks[next] != last;
          if (args->lists)
            {
              Saddle saddle = saddle_between (item, index, next);

              if (peaks[next] != last || IS_HIGHER_SADDLE (saddle, list[n - 1]))
                list[n - 1] = saddle;
            }
          last = peaks[next];
        }
  }
  if (! args->lists)
    *start = n;
}
