/* Gradients of a span, row by row. */
#pragma once

#include "exact.cl"
#include "gradient.h"
#include "pixels.cl"

/* The two rows that a gradient shares with the one above it. */
typedef struct
{
  Line above[4];
  Line middle[4];
} Window;

typedef struct
{
  Line x[4];
  Line y[4];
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

/* What gradients are taken on: colour (or luma) times alpha, then alpha. */
STAGE void
load_planes (const Item *item, const Operator *op, int x, int y, int reach, Line *restrict planes)
{
  int channels = item->frame.layout.channels;
  int colors   = color_planes (item, op);
  int n        = RUN + 2 * reach;

  load_pixels (item, x, y, reach, planes);
  if (op->prepared)
    return;

  if (colors < colors_in (channels))
    {
      EACH (i, n)
        planes[0][i] = luma (planes[0][i], planes[1][i], planes[2][i]);
      if (has_alpha (channels))
        EACH (i, n)
          planes[1][i] = planes[ALPHA][i];
    }
  if (has_alpha (channels))
    EACH (c, colors)
      EACH (i, n)
        planes[c][i] = weigh (planes[c][i], planes[colors][i], DEPTH == 8);
  if (op->root)
    EACH (c, all_planes (item, op))
      EACH (i, n)
        {
          float root = exact_root (planes[c][i] < 0 ? 0.0f : (float) planes[c][i]);

          planes[c][i] = DEPTH == 32 ? (value) root : level_of (root, ROOT_SCALE);
        }
}

/* Gets ready for next_gradients () at row y. */
INLINE void
open_window (const Item *item, const Operator *op, int x, int y, int reach, Window *window)
{
  load_planes (item, op, x, y - 1, reach + 1, window->above);
  load_planes (item, op, x, y, reach + 1, window->middle);
}

INLINE void
slide_window (Window *restrict window, Line *restrict below, int planes, int n)
{
  EACH (c, planes)
    EACH (i, n)
      {
        window->above[c][i]  = window->middle[c][i];
        window->middle[c][i] = below[c][i];
      }
}

INLINE void
differences (const Window *restrict window,
             Line *restrict below,
             int   c,
             int   n,
             value side,
             value center,
             Gradients *restrict g)
{
  const value *a = window->above[c];
  const value *m = window->middle[c];
  const value *b = below[c];

  EACH (i, n)
    {
      g->x[c][i] = center * (m[i + 2] - m[i]);
      g->y[c][i] = center * (b[i + 1] - a[i + 1]);
      if (side != 0)
        {
          g->x[c][i] += side * ((a[i + 2] - a[i]) + (b[i + 2] - b[i]));
          g->y[c][i] += side * ((b[i] - a[i]) + (b[i + 2] - a[i + 2]));
        }
    }
}

/* Plane `into` keeps its gradient unless that of `other` is stronger. */
INLINE void
keep_stronger (Gradients *restrict g, int into, int other, int n)
{
  EACH (i, n)
    {
      value ax = g->x[into][i], ay = g->y[into][i];
      value bx = g->x[other][i], by = g->y[other][i];
      int   wins = strength (bx, by) > strength (ax, ay);

      g->x[into][i] = wins ? bx : ax;
      g->y[into][i] = wins ? by : ay;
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
  int  planes = all_planes (item, op);
  int  count  = gradient_count (item, op);
  int  n      = RUN + 2 * reach;
  Line below[4];

  load_planes (item, op, x, y + 1, reach + 1, below);
  EACH (c, planes)
    if (op->side == 0)
      differences (window, below, c, n, 0, 1, g);
    else if (op->center == 2)
      differences (window, below, c, n, 1, 2, g);
    else
      differences (window, below, c, n, (value) op->side, (value) op->center, g);
  slide_window (window, below, planes, n + 2);

  EACH (c, count)
    EACH (k, planes - count)
      keep_stronger (g, c, count + k, n);

  if (op->black_border)
    {
      int first = item->frame.x + x - reach;
      int row   = item->frame.y + y;
      int last  = row > 0 && row < item->frame.source_height - 1 ? item->frame.source_width - 1 : 0;

      EACH (c, count)
        EACH (i, n)
          {
            int inside = (first + i > 0) & (first + i < last);

            g->x[c][i] = inside ? g->x[c][i] : 0;
            g->y[c][i] = inside ? g->y[c][i] : 0;
          }
    }
}
