/* Paints the plane that a filter has marked. */
#pragma once

#include "kernels/exact.cl"
#include "kernels/group.cl"
#include "kernels/pixels.cl"
#include "kernels/stencil/stencil.h"

INLINE u64
mark_at (GLOBAL const u8 *row, int x, int bytes)
{
  return bytes == 1   ? row[x]
         : bytes == 4 ? ((GLOBAL const u32 *) row)[x]
                      : ((GLOBAL const u64 *) row)[x];
}

STAGE void
fill_ink (const StencilArgs *args, GLOBAL const u8 *restrict marks, Line *restrict out)
{
  EACH (c, 4)
    {
      value ink = (value) args->ink[c], paper = (value) args->paper[c];

      EACH (i, PACKET)
        out[c][i] = (marks[i] >= args->least) != args->invert ? ink : paper;
    }
}

/* `out` holds the source, which is laid over the paper where it is marked. */
STAGE void
fill_source (const StencilArgs *args, GLOBAL const u8 *restrict marks, Line *restrict out)
{
  EACH (i, PACKET)
    out[ALPHA][i] = marks[i] ? out[ALPHA][i] : 0;
  EACH (c, 3)
    {
      value paper = (value) args->paper[c];

      if (args->transparent)
        EACH (i, PACKET)
          out[c][i] = marks[i] ? out[c][i] : paper;
      else
        EACH (i, PACKET)
          out[c][i] = weigh (marks[i] ? out[c][i] : 0, out[ALPHA][i], DEPTH == 8)
                      + weigh (paper, FULL - out[ALPHA][i], DEPTH == 8);
    }
}

STAGE void
fill_ramp (const StencilArgs *args,
           GLOBAL const u8 *restrict marks,
           GLOBAL const sample *restrict ramp,
           Line *restrict out)
{
  float at[PACKET];

  EACH (i, PACKET)
    at[i] = (float) (i64) mark_at (marks, i, args->mark_bytes);
  EACH (i, PACKET)
    {
      float mark  = args->fill == FILL_LOG_RAMP ? exact_log2 (at[i] + 1.0f) : at[i];
      float place = (mark * args->ramp_scale + args->ramp_start) * (RAMP_SIZE - 1) + 0.5f;

      at[i] = at[i] > 0 ? WITHIN (place, 0.0f, (float) (RAMP_SIZE - 1)) : -1.0f;
    }
  EACH (i, PACKET)
    EACH_FEW (c, 4)
      out[c][i] = at[i] < 0 ? (value) args->paper[c] : (value) ramp[(int) at[i] * 4 + c];
}

STAGE void
fill_colors (GLOBAL const u8 *restrict marks,
             GLOBAL const float *restrict colors,
             int bytes,
             int n,
             Line *restrict out)
{
  EACH (i, PACKET)
    {
      int mark = i < n ? (int) mark_at (marks, i, bytes) : 0;

      EACH_FEW (c, 4)
        out[c][i] = (value) colors[mark * 4 + c];
    }
}

INLINE void
stencil_paint (const Item *item, const StencilArgs *args)
{
  Span span = span_of (item);
  Line out[4];

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const u8 *marks
          = row_of (item, BUFFER_PLANE, y) + (ptrdiff_t) span.x * args->mark_bytes;

      if (args->fill == FILL_INK)
        fill_ink (args, marks, out);
      else if (args->fill == FILL_SOURCE)
        {
          load_rgba (item, span.x, y, out);
          fill_source (args, marks, out);
        }
      else if (args->fill == FILL_COLORS)
        fill_colors (marks, BUFFER (item, float, BUFFER_A), args->mark_bytes,
                     item->domain.width - span.x, out);
      else
        fill_ramp (args, marks, BUFFER (item, sample, BUFFER_A), out);
      store_pixels (item, span.x, y, 3, args->transparent, out);
    }
}

INLINE void
tally_marks (GLOBAL const u8 *marks, int n, int bytes, Tally *tally)
{
  int marked = 0;

  for (int i = 0; i < n; i++)
    {
      u64 mark = mark_at (marks, i, bytes);

      marked += mark != 0;
      if (bytes > 1)
        tally->most = GREATER (tally->most, mark);
    }
  tally->sums[0] += marked;
}

/* The marks that lie where nothing is selected, and so are not drawn. */
STAGE int
count_hidden (const Item *item, GLOBAL const u8 *marks, int x, int y, int bytes)
{
  Line mask[1];
  int  hidden = 0;

  load_mask (item, x, y, mask);
  EACH (i, PACKET)
    hidden += x + i < item->domain.width && mask[0][i] == 0 && mark_at (marks, i, bytes) != 0;
  return hidden;
}

/* Tallies the marked pixels that are drawn, and the greatest of all marks wider than a byte. */
INLINE void
stencil_measure (const Item *item, const StencilArgs *args)
{
  Span  span  = span_of (item);
  int   n     = LESSER (PACKET, item->domain.width - span.x);
  Tally tally = { 0 };

  for (int y = span.top; y < span.bottom; y++)
    {
      GLOBAL const u8 *marks
          = row_of (item, BUFFER_PLANE, y) + (ptrdiff_t) span.x * args->mark_bytes;

      if (args->mark_bytes == 1)
        tally_marks (marks, n, 1, &tally);
      else
        tally_marks (marks, n, args->mark_bytes, &tally);
      if (item->domain.layout.mask != MASK_NONE)
        tally.sums[0] -= count_hidden (item, marks, span.x, y, args->mark_bytes);
    }
  group_tally (item, tally, 0);
}
