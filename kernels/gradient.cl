/* Gradients of a span, row by row. */
#pragma once

#include "exact.cl"
#include "gradient.h"
#include "pixels.cl"

/* The three rows of planes that a row of gradients is taken on.  A GPU moves
 * them up, which only renames registers; a CPU goes round.
 */
typedef struct
{
  Line rows[3][4];
  int  top;
  int  opaque; /* how many of the last rows are */
} Window;

enum
{
  ABOVE,
  MIDDLE,
  BELOW
};

#define WINDOW_ROW(window, which) ((window)->rows[GPU ? (which) : ((window)->top + (which)) % 3])

typedef struct
{
  Line   x[4];
  Line   y[4];
  square s[4][RUN + 4]; /* their strengths */
} Gradients;

INLINE int
color_planes (const Item *item, const Operator *op)
{
  return op->channels == CHANNELS_LUMA ? 1 : colors_in (item->frame.layout.channels);
}

INLINE int
all_planes (const Item *item, const Operator *op)
{
  return color_planes (item, op) + has_alpha (item->frame.layout.channels);
}

INLINE square
strength (value gx, value gy)
{
  return (square) gx * gx + (square) gy * gy;
}

INLINE int
is_opaque (const value *alpha, int n)
{
#if DEPTH == 32
  return 0; /* weighing costs a float no more than looking does */
#else
  int all = FULL;

  EACH (i, n)
    all &= alpha[i];
  return all == FULL;
#endif
}

/* What gradients are taken on: colour (or luma) times alpha, then alpha.
 * Returns whether that is known to be opaque.
 */
STAGE int
load_planes (const Item *item, const Operator *op, int x, int y, int reach, Line *restrict planes)
{
  int channels = item->frame.layout.channels;
  int colors   = color_planes (item, op);
  int n        = RUN + 2 * reach;

  load_pixels (item, x, y, reach, planes);
  if (op->prepared)
    return 0;

  if (colors < colors_in (channels))
    {
      EACH (i, n)
        planes[0][i] = luma (planes[0][i], planes[1][i], planes[2][i]);
      if (has_alpha (channels))
        EACH (i, n)
          planes[1][i] = planes[ALPHA][i];
    }

  int opaque = ! has_alpha (channels) || is_opaque (planes[colors], n);

  if (! opaque)
    EACH_PLANE (c, colors)
      EACH (i, n)
        planes[c][i] = weigh (planes[c][i], planes[colors][i], DEPTH == 8);
  if (op->root)
    EACH_PLANE (c, all_planes (item, op))
      EACH (i, n)
        {
          float root = exact_root (planes[c][i] < 0 ? 0.0f : (float) planes[c][i]);

          planes[c][i] = DEPTH == 32 ? (value) root : level_of (root, ROOT_SCALE);
        }
  return opaque;
}

/* Gets ready to slide to row y. */
INLINE void
open_window (const Item *item, const Operator *op, int x, int y, int reach, Window *window)
{
  window->top    = 0;
  window->opaque = load_planes (item, op, x, y - 1, reach + 1, window->rows[MIDDLE]);
  window->opaque
      = load_planes (item, op, x, y, reach + 1, window->rows[BELOW]) ? window->opaque + 1 : 0;
}

INLINE void
slide_window (const Item *item, const Operator *op, int x, int y, int reach, Window *window)
{
  window->top++;
  if (GPU)
    EACH (k, 2)
      EACH (c, 4)
        EACH (i, RUN + 4)
          window->rows[k][c][i] = window->rows[k + 1][c][i];
  window->opaque = load_planes (item, op, x, y + 1, reach + 1, WINDOW_ROW (window, BELOW))
                       ? window->opaque + 1
                       : 0;
}

INLINE void
differences (const Window *restrict window,
             int   c,
             int   n,
             value side,
             value center,
             Gradients *restrict g)
{
  const value *a = WINDOW_ROW (window, ABOVE)[c];
  const value *m = WINDOW_ROW (window, MIDDLE)[c];
  const value *b = WINDOW_ROW (window, BELOW)[c];

  /* In this form, neighbours share their columns' sums and differences. */
  EACH (i, n)
    {
      if (side == 0)
        {
          g->x[c][i] = m[i + 2] - m[i];
          g->y[c][i] = b[i + 1] - a[i + 1];
        }
      else
        {
          g->x[c][i] = (side * (a[i + 2] + b[i + 2]) + center * m[i + 2])
                       - (side * (a[i] + b[i]) + center * m[i]);
          g->y[c][i]
              = side * ((b[i] - a[i]) + (b[i + 2] - a[i + 2])) + center * (b[i + 1] - a[i + 1]);
        }
      g->s[c][i] = strength (g->x[c][i], g->y[c][i]);
    }
}

INLINE void
apply_operator (const Operator *op, const Window *window, int c, int n, Gradients *g)
{
  if (op->side == 0)
    differences (window, c, n, 0, 1, g);
  else if (op->center == 2)
    differences (window, c, n, 1, 2, g);
  else
    differences (window, c, n, (value) op->side, (value) op->center, g);
}

/* Plane `into` keeps its gradient unless that of `other` is stronger. */
INLINE void
keep_stronger (Gradients *restrict g, int into, int other, int n)
{
  EACH (i, n)
    {
      value  ax = g->x[into][i], ay = g->y[into][i];
      value  bx = g->x[other][i], by = g->y[other][i];
      square as = g->s[into][i], bs = g->s[other][i];
      int    wins = bs > as;

      g->x[into][i] = wins ? bx : ax;
      g->y[into][i] = wins ? by : ay;
      g->s[into][i] = wins ? bs : as;
    }
}

/* How many gradients a pixel has. */
INLINE int
gradient_count (const Item *item, const Operator *op)
{
  return op->channels == CHANNELS_EACH ? color_planes (item, op) : 1;
}

/* The gradients of pixels x - reach to x + RUN + reach in row y. */
STAGE void
next_gradients (const Item     *item,
                const Operator *op,
                int             x,
                int             y,
                int             reach,
                Window *restrict window,
                Gradients *restrict g)
{
  int colors = color_planes (item, op);
  int count  = gradient_count (item, op);
  int n      = RUN + 2 * reach;

  slide_window (item, op, x, y, reach, window);
  EACH_PLANE (c, colors)
    {
      apply_operator (op, window, c, n, g);
      if (c >= count)
        keep_stronger (g, 0, c, n);
    }
  if (has_alpha (item->frame.layout.channels) && window->opaque < 3)
    {
      apply_operator (op, window, colors, n, g);
      EACH_PLANE (c, count)
        keep_stronger (g, c, colors, n);
    }

  if (op->black_border)
    {
      int first = item->frame.x + x - reach;
      int row   = item->frame.y + y;
      int last  = row > 0 && row < item->frame.source_height - 1 ? item->frame.source_width - 1 : 0;

      EACH_PLANE (c, count)
        EACH (i, n)
          {
            int inside = (first + i > 0) & (first + i < last);

            g->x[c][i] = inside ? g->x[c][i] : 0;
            g->y[c][i] = inside ? g->y[c][i] : 0;
            g->s[c][i] = inside ? g->s[c][i] : 0;
          }
    }
}
