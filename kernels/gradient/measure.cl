/* What is measured of the gradient: its greatest strength, and its direction. */
#pragma once

#include "kernels/gradient/edges.h"
#include "kernels/gradient/gradient.cl"
#include "kernels/group.cl"

#if DEPTH == 32
typedef float total;
#else
typedef i64 total;
#endif

/* Running results.  A CPU keeps them for each column, so that they vectorise. */
#define LANES (GPU ? 1 : PACKET)

typedef struct
{
  square most[LANES];
  total  xx[LANES], yy[LANES], xy[LANES];
} Measures;

/* Takes out the gradients that are not to be measured. */
STAGE void
leave_out (const Item *item, const EdgesArgs *args, int x, int y, int c, Gradients *restrict g)
{
  int  with_x = args->draw != DRAW_Y, with_y = args->draw != DRAW_X;
  Line mask[1];

  load_mask (item, x, y, mask);
  EACH (i, PACKET)
    {
      int counts = (mask[0][i] > 0) & (DEPTH != 32 || is_finite (rough_strength (g, c, i)));

      g->x[c][i] = counts & with_x ? g->x[c][i] : 0;
      g->y[c][i] = counts & with_y ? g->y[c][i] : 0;
      g->s[c][i] = strength (g->x[c][i], g->y[c][i]);
    }
}

STAGE void
measure_row (const EdgesArgs *args, const Gradients *restrict g, int c, Measures *restrict m)
{
  const value *gx = g->x[c], *gy = g->y[c];

  EACH (i, PACKET)
    m->most[i % LANES] = GREATER (m->most[i % LANES], g->s[c][i]);
  if (args->tensor && DEPTH == 8 && ! args->op.root)
    {
      /* A packet's sums fit 32 bits with HOG's plain differences.  With Scharr's they would not. */
      int xx = 0, both = 0, xy = 0;

      EACH (i, PACKET)
        {
          xx += (int) (gx[i] * gx[i]);
          xy += (int) (gx[i] * gy[i]);
          both += (int) g->s[c][i];
        }
      m->xx[0] += xx, m->yy[0] += both - xx, m->xy[0] += xy;
    }
  else if (args->tensor)
    EACH (i, PACKET)
      {
        m->xx[i % LANES] += (square) gx[i] * gx[i];
        m->yy[i % LANES] += (square) gy[i] * gy[i];
        m->xy[i % LANES] += (square) gx[i] * gy[i];
      }
}

/* Tallies the greatest strength and the structure tensor. */
INLINE void
edges_measure (const Item *item, const EdgesArgs *args)
{
  Span      span = span_of (item);
  Window    window;
  Gradients g;
  int       takes_all = DEPTH != 32 && args->draw == DRAW_MAGNITUDE
                  && item->domain.layout.mask == MASK_NONE && span.x + PACKET <= item->domain.width;
  Measures m = { 0 };
  Tally    tally;

  if (span.top < span.bottom)
    open_window (item, &args->op, span.x, span.top, 0, &window);
  UNROLL_ROWS
  for (int y = span.top; y < span.bottom; y++)
    {
      next_gradients (item, &args->op, span.x, y, 0, &window, &g);
      EACH_PLANE (c, gradient_count (item, &args->op))
        {
          if (! takes_all)
            leave_out (item, args, span.x, y, c, &g);
          measure_row (args, &g, c, &m);
        }
    }

  EACH (i, LANES - 1)
    {
      m.most[0] = GREATER (m.most[0], m.most[i + 1]);
      m.xx[0] += m.xx[i + 1];
      m.yy[0] += m.yy[i + 1];
      m.xy[0] += m.xy[i + 1];
    }
  tally.most    = SQUARE_BITS (m.most[0]);
  tally.sums[0] = SQUARE_BITS (m.xx[0]);
  tally.sums[1] = SQUARE_BITS (m.yy[0]);
  tally.sums[2] = SQUARE_BITS (m.xy[0]);
  group_tally (item, tally, DEPTH == 32);
}
