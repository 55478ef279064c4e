/* Gradients of a span, row by row. */
#pragma once

#include "kernels/exact.cl"
#include "kernels/gradient/gradient.h"
#include "kernels/pixels.cl"

/* Rows that are asked for before they are needed.  A GPU's memory is at its full
 * rate only with this much under way for each item.
 */
#define AHEAD 2

/* The three rows of planes that a row of gradients is taken on.  A GPU moves
 * them up, which only renames registers; a CPU goes round.
 */
typedef struct
{
  Line   rows[3][4];
  int    top;
  int    opaque;      /* how many of the last rows are fully opaque */
  Packet next[AHEAD]; /* the rows below them */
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
  square s[4][LINE_LENGTH]; /* their strengths */
} Gradients;

INLINE int
color_planes (const Item *item, const Operator *op)
{
  return op->channels == CHANNELS_LUMA ? 1 : colors_in (item->domain.layout.channels);
}

INLINE int
all_planes (const Item *item, const Operator *op)
{
  return color_planes (item, op) + has_alpha (item->domain.layout.channels);
}

INLINE square
strength (value gx, value gy)
{
  return (square) gx * gx + (square) gy * gy;
}

#if DEPTH == 32
#define AS_SQUARE(bits) BITS_FLOAT ((u32) (bits))
#define SQUARE_BITS(s) FLOAT_BITS (s)
#else
#define AS_SQUARE(bits) ((square) (bits))
#define SQUARE_BITS(s) (s)
#endif

/* Few processors can turn a vector of 64-bit integers into floats. */
INLINE float
rough_strength (const Gradients *g, int c, int i)
{
  if (DEPTH != 16)
    return (float) g->s[c][i];
  return (float) g->x[c][i] * (float) g->x[c][i] + (float) g->y[c][i] * (float) g->y[c][i];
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
load_planes (const Item     *item,
             const Operator *op,
             const Packet   *packet,
             int             reach,
             Line *restrict planes)
{
  int channels = item->domain.layout.channels;
  int colors   = color_planes (item, op);
  int n        = PACKET + 2 * reach;

  load_pixels (item, packet, reach, planes);
  if (op->prepared)
    return 0;

  if (colors < colors_in (channels))
    {
      EACH (i, n)
#if GPU && DEPTH == 8 && defined(HAS_DP2A)
        planes[0][i] = luma_in_packet (packet, (i - reach) * channels);
#else
        planes[0][i] = luma (planes[0][i], planes[1][i], planes[2][i]);
#endif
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

/* Makes planes of row y, and asks for another row, at most the last of the halo. */
INLINE void
take_row (const Item *item, const Operator *op, int x, int y, int reach, int which, Window *window)
{
  Packet packet = window->next[0];

  EACH (k, AHEAD - 1)
    window->next[k] = window->next[k + 1];
  open_pixels (item, x, LESSER (y + AHEAD, item->domain.height + reach), reach + 1,
               &window->next[AHEAD - 1]);
  window->opaque = load_planes (item, op, &packet, reach + 1, WINDOW_ROW (window, which))
                       ? window->opaque + 1
                       : 0;
}

/* Gets ready to slide to row y. */
INLINE void
open_window (const Item *item, const Operator *op, int x, int y, int reach, Window *window)
{
  window->top = window->opaque = 0;
  EACH (k, AHEAD)
    open_pixels (item, x, y - 1 + k, reach + 1, &window->next[k]);
  take_row (item, op, x, y - 1, reach, MIDDLE, window);
  take_row (item, op, x, y, reach, BELOW, window);
}

INLINE void
slide_window (const Item *item, const Operator *op, int x, int y, int reach, Window *window)
{
  window->top++;
  if (GPU)
    EACH (k, 2)
      EACH (c, 4)
        EACH (i, LINE_LENGTH)
          window->rows[k][c][i] = window->rows[k + 1][c][i];
  take_row (item, op, x, y + 1, reach, BELOW, window);
}

/* Where the gradients of a plane go. */
typedef struct
{
  int plane, into;
  int if_stronger; /* they replace only weaker ones */
} Taking;

INLINE void
differences (const Window *restrict window,
             Taking taking,
             int    n,
             value  side,
             value  center,
             Gradients *restrict g)
{
  const value *a = WINDOW_ROW (window, ABOVE)[taking.plane];
  const value *m = WINDOW_ROW (window, MIDDLE)[taking.plane];
  const value *b = WINDOW_ROW (window, BELOW)[taking.plane];
  int          c = taking.into;

  EACH (i, n)
    {
      value gx = m[i + 2] - m[i], gy = b[i + 1] - a[i + 1];

      /* In this form, neighbours share their columns' sums and differences. */
      if (side != 0)
        {
          gx = (side * (a[i + 2] + b[i + 2]) + center * m[i + 2])
               - (side * (a[i] + b[i]) + center * m[i]);
          gy = side * ((b[i] - a[i]) + (b[i + 2] - a[i + 2])) + center * gy;
        }

      square s = strength (gx, gy);

      if (taking.if_stronger)
        {
          value  old_x = g->x[c][i], old_y = g->y[c][i];
          square old = g->s[c][i];

          gx = s > old ? gx : old_x;
          gy = s > old ? gy : old_y;
          s  = s > old ? s : old;
        }
      g->x[c][i] = gx;
      g->y[c][i] = gy;
      g->s[c][i] = s;
    }
}

INLINE void
apply_operator (const Operator *op, const Window *window, Taking taking, int n, Gradients *g)
{
  if (op->side == 0)
    differences (window, taking, n, 0, 1, g);
  else if (op->center == 2)
    differences (window, taking, n, 1, 2, g);
  else
    differences (window, taking, n, (value) op->side, (value) op->center, g);
}

/* How many gradients a pixel has. */
INLINE int
gradient_count (const Item *item, const Operator *op)
{
  return op->channels == CHANNELS_EACH ? color_planes (item, op) : 1;
}

/* The gradients of pixels x - reach to x + PACKET + reach in row y. */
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
  int n      = PACKET + 2 * reach;

  slide_window (item, op, x, y, reach, window);
  EACH_PLANE (c, colors)
    if (c < count)
      apply_operator (op, window, (Taking){ c, c, 0 }, n, g);
    else
      apply_operator (op, window, (Taking){ c, 0, 1 }, n, g);
  if (has_alpha (item->domain.layout.channels) && window->opaque < 3)
    EACH_PLANE (c, count)
      apply_operator (op, window, (Taking){ colors, c, 1 }, n, g);

  if (op->black_border)
    {
      int first = item->domain.x + x - reach;
      int row   = item->domain.y + y;
      int last
          = row > 0 && row < item->domain.source_height - 1 ? item->domain.source_width - 1 : 0;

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
