/* The landscape in which touching objects are parted: each pixel's distance to the background. */
#pragma once

#include "kernels/labels/label.cl"
#include "kernels/labels/split.h"
#include "kernels/match/measure.cl"

/* Farther than any two pixels are apart. */
#define FAR (1 << 20)

#define SHORT_RUN 256
#define BLOCK 32
#define ROWS_AT_ONCE 32
/* A CPU takes this many pixels of a run at once, and so reads past its end. */
#define RUN_BLOCK (GPU ? 1 : SPLIT_TAIL)

/* NOLINTBEGIN(bugprone-macro-parentheses): `i` is being declared */
#define EACH_RUN(i, item, args)                    \
  for (int i = 1 + (item)->id * (args)->runs_each; \
       i < LESSER (1 + ((item)->id + 1) * (args)->runs_each, (args)->runs); i++)
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE int
index_of (int stride, int x, int y)
{
  return (y + 1) * stride + x + 1;
}

INLINE GLOBAL u32 *
plane_row (const Item *item, const SplitArgs *args, int plane, int y)
{
  return BUFFER (item, u32, plane) + index_of (args->stride, 0, y);
}

INLINE void
clear_columns (GLOBAL u32 *row, int left, int right)
{
  for (int x = left; x < right; x++)
    row[x] = 0;
}

/* A GPU's item has one column, and would wait for its memory in every row.  So it asks for several
 * rows at once.
 */
INLINE void
sweep_column (const Item *item, const SplitArgs *args, int x)
{
  GLOBAL u32 *column   = plane_row (item, args, BUFFER_A, 0) + x;
  u32         distance = FAR - 1, rows[ROWS_AT_ONCE];

  for (int top = 0; top < args->height; top += ROWS_AT_ONCE)
    {
      EACH (k, ROWS_AT_ONCE)
        rows[k] = (u32) (bits_of_row (item, args->width,
                                      LESSER (top + k, args->height - 1))[x / WORD_BITS]
                         >> x % WORD_BITS);
      EACH (k, ROWS_AT_ONCE)
        if (top + k < args->height)
          {
            column[(top + k) * args->stride] = distance  = rows[k] & 1 ? distance + 1 : 0;
            plane_row (item, args, BUFFER_B, top + k)[x] = 0;
          }
    }
  for (int bottom = args->height - 2; bottom >= 0; bottom -= ROWS_AT_ONCE)
    {
      EACH (k, ROWS_AT_ONCE)
        rows[k] = column[GREATER (bottom - k, 0) * args->stride];
      EACH (k, ROWS_AT_ONCE)
        if (bottom >= k)
          column[(bottom - k) * args->stride] = distance = LESSER (rows[k], distance + 1);
    }
}

/* Gives A each pixel's distance to the background in its own column, and clears B. */
INLINE void
split_columns (const Item *item, const SplitArgs *args)
{
  int left  = item->id * args->columns_each;
  int right = LESSER (left + args->columns_each, args->width);
  /* The first and the last item also take the margin beside them. */
  int from = left - (left == 0), to = right + (right == args->width);

  if (item->id >= item->domain.items)
    return;
  clear_columns (plane_row (item, args, BUFFER_A, -1), from, to);
  clear_columns (plane_row (item, args, BUFFER_A, args->height), from, to);
  if (GPU)
    {
      for (int y = 0; to - from > 1 && y < args->height; y++)
        {
          clear_columns (plane_row (item, args, BUFFER_A, y), from, left);
          clear_columns (plane_row (item, args, BUFFER_A, y), right, to);
        }
      sweep_column (item, args, left);
      return;
    }
  for (int y = 0; y < args->height; y++)
    {
      GLOBAL const u64 *bits           = bits_of_row (item, args->width, y);
      GLOBAL u32 *restrict row         = plane_row (item, args, BUFFER_A, y);
      GLOBAL const u32 *restrict above = row - args->stride;
      u32 step                         = y == 0 ? FAR : 1;

      clear_columns (row, from, left);
      clear_columns (row, right, to);
      clear_columns (plane_row (item, args, BUFFER_B, y), left, right);
      for (int x = left; x < right; x += 32)
        {
          u32 word = (u32) (bits[x / WORD_BITS] >> x % WORD_BITS);

          for (int i = 0; i < LESSER (right - x, 32); i++)
            row[x + i] = (0u - (word >> i & 1)) & (above[x + i] + step);
        }
    }
  for (int y = args->height - 2; y >= 0; y--)
    {
      GLOBAL u32 *restrict row         = plane_row (item, args, BUFFER_A, y);
      GLOBAL const u32 *restrict below = row + args->stride;

      for (int x = left; x < right; x++)
        row[x] = LESSER (row[x], below[x] + 1);
    }
}

/* The squared distance from x to the nearest background in a column. */
INLINE i64
square_by (GLOBAL const u32 *upright, int column, int x)
{
  return (i64) (x - column) * (x - column) + (i64) upright[column] * upright[column];
}

/* Whether the middle one of three columns is nowhere nearer than both others. */
INLINE int
is_hidden (GLOBAL const u32 *upright, int a, int b, int c)
{
  i64 middle = square_by (upright, b, 0);

  return (middle - square_by (upright, a, 0)) * (c - b)
         >= (square_by (upright, c, 0) - middle) * (b - a);
}

/* Devices round a float's root differently, so it is corrected in integers. */
INLINE u32
height_of (i64 squared)
{
  i64 scaled = squared * HEIGHT_OF_PIXEL * HEIGHT_OF_PIXEL;
  i64 root   = (i64) ROOT ((float) scaled);

  while (root * root > scaled)
    root--;
  while ((root + 1) * (root + 1) <= scaled)
    root++;
  return (u32) root;
}

/* By the lower envelope of the columns' parabolas, in time that grows with the run's length.
 * `before` and `after` are the background at its ends.
 */
INLINE void
envelop_run (GLOBAL const u32 *upright,
             GLOBAL int       *columns,
             Run               run,
             int               before,
             int               after,
             GLOBAL u32       *heights)
{
  int n = 0;

  for (int x = run.left; x < run.right; x++)
    {
      while (n >= 2 && is_hidden (upright, columns[n - 2], columns[n - 1], x))
        n--;
      columns[n++] = x;
    }
  for (int x = run.left, k = 0; x < run.right; x++)
    {
      i64 along = LESSER (x - before, after - x), nearest = square_by (upright, columns[k], x);

      while (k + 1 < n && square_by (upright, columns[k + 1], x) <= nearest)
        nearest = square_by (upright, columns[++k], x);
      heights[x] = height_of (LESSER (nearest, along * along));
    }
}

/* For a short run with background at both ends, a CPU is quicker to try every column, since
 * that takes vectors and no branches.  A root this small is at most one off.  `squares` has the
 * square of each index, of negative ones too.
 */
INLINE void
try_all_columns (GLOBAL const u32 *restrict upright,
                 int n,
                 const int *restrict squares,
                 GLOBAL u32 *restrict heights)
{
  for (int start = 0; start < n; start += BLOCK)
    {
      int nearest[BLOCK];

      for (int i = 0; i < BLOCK; i++)
        nearest[i] = LESSER ((start + i + 1) * (start + i + 1), (n - start - i) * (n - start - i));
      for (int column = 0; column < n; column++)
        {
          int own = (int) LESSER (upright[column], (u32) SHORT_RUN), shift = start - column;

          for (int i = 0; i < BLOCK; i++)
            nearest[i] = LESSER (nearest[i], own * own + (squares + shift)[i]);
        }
      for (int i = 0; i < BLOCK; i++)
        {
          int scaled = nearest[i] * HEIGHT_OF_PIXEL * HEIGHT_OF_PIXEL,
              root   = (int) ROOT ((float) scaled);

          nearest[i] = root + ((root + 1) * (root + 1) <= scaled) - (root * root > scaled);
        }
      for (int i = 0; i < LESSER (n - start, BLOCK); i++)
        heights[start + i] = (u32) nearest[i];
    }
}

/* From the distances along columns in A to the true ones in B.  C is scratch. */
INLINE void
split_distances (const Item *item, const SplitArgs *args)
{
  /* A CPU loads a vector of squares sooner than it multiplies one. */
  int squares[GPU ? 1 : 2 * SHORT_RUN];

  for (int i = 0; ! GPU && i < 2 * SHORT_RUN; i++)
    squares[i] = (i - SHORT_RUN) * (i - SHORT_RUN);
  EACH_RUN (i, item, args)
  {
    Run               run     = BUFFER (item, Run, BUFFER_RUNS)[i];
    GLOBAL const u32 *upright = plane_row (item, args, BUFFER_A, run.y);
    GLOBAL u32       *heights = plane_row (item, args, BUFFER_B, run.y);
    /* Beyond the picture's edge there is no background. */
    int before = run.left > 0 ? run.left - 1 : -FAR;
    int after  = run.right < args->width ? run.right : 2 * FAR;

    if (! GPU && after - before <= SHORT_RUN)
      try_all_columns (upright + run.left, run.right - run.left, squares + (GPU ? 0 : SHORT_RUN),
                       heights + run.left);
    else
      envelop_run (upright, (GLOBAL int *) plane_row (item, args, BUFFER_C, run.y) + run.left, run,
                   before, after, heights);
  }
}

/* Raises the heights in B where the strip is bright. */
INLINE void
split_brightness (const Item *item, const BrightnessArgs *args)
{
  Span  span = span_of (item);
  int   n    = LESSER (PACKET, item->domain.width - span.x);
  float places[PACKET], gain = args->gain;
  int   examined[PACKET];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL u32 *heights = BUFFER (item, u32, BUFFER_B)
                            + index_of (args->stride, item->domain.x + span.x - args->left,
                                        item->domain.y + y - args->top);

      load_places (item, &args->measure, 0, span.x, y, places, examined);
      EACH (i, GPU ? PACKET : n)
        if (! GPU || i < n)
          heights[i]
              += (u32) (int) ((places[i] > 0 ? LESSER (places[i], (float) MOST_BRIGHTNESS) : 0)
                              * gain);
    }
}

INLINE u32
weigh_column (GLOBAL const u32 *above, GLOBAL const u32 *own, GLOBAL const u32 *below, int x)
{
  return above[x] + 2 * own[x] + below[x];
}

INLINE void
smooth_row (GLOBAL const u32 *restrict above,
            GLOBAL const u32 *restrict own,
            GLOBAL const u32 *restrict below,
            int left,
            int right,
            GLOBAL u32 *restrict to)
{
  for (int x = left; x < right; x++)
    to[x] = weigh_column (above, own, below, x - 1) + 2 * weigh_column (above, own, below, x)
            + weigh_column (above, own, below, x + 1);
}

/* Smooths B into A.  Only an object's pixels are above 0 there. */
INLINE void
split_smooth (const Item *item, const SplitArgs *args)
{
  EACH_RUN (i, item, args)
  {
    Run               run   = BUFFER (item, Run, BUFFER_RUNS)[i];
    GLOBAL const u32 *above = plane_row (item, args, BUFFER_B, GREATER (run.y - 1, 0));
    GLOBAL const u32 *own   = plane_row (item, args, BUFFER_B, run.y);
    GLOBAL const u32 *below
        = plane_row (item, args, BUFFER_B, LESSER (run.y + 1, args->height - 1));
    GLOBAL u32 *to   = plane_row (item, args, BUFFER_A, run.y);
    int         last = args->width - 1;

    smooth_row (above, own, below, GREATER (run.left, 1), LESSER (run.right, last), to);
    /* Beyond the picture's sides, their own columns repeat. */
    if (run.left == 0)
      to[0] = 3 * weigh_column (above, own, below, 0)
              + weigh_column (above, own, below, LESSER (1, last));
    if (run.right > last)
      to[last] = 3 * weigh_column (above, own, below, last)
                 + weigh_column (above, own, below, GREATER (last - 1, 0));
  }
}
