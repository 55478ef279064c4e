/* The edges along which a dish or a frame is looked for. */
#include <math.h>

#include "ops/medians.h"
#include "ops/outlines.h"

/* An edge is so many times as steep as the median pixel, and makes this part of the range. */
#define TIMES_THE_MEDIAN 3
#define PART_OF_RANGE 0.03f

TesseraEdges
tessera_edges_new (const TesseraOverview *overview)
{
  gint         width = overview->width;
  TesseraEdges self
      = { overview, g_new0 (gfloat, overview->size), g_new0 (gfloat, overview->size) };
  g_autofree gfloat *squares = g_new0 (gfloat, overview->size);

  for (gint c = 0; c < (overview->gray ? 1 : 3); c++)
    for (gint y = 0, i = 0; y < overview->height; y++)
      {
        const gfloat *plane = overview->means[c];
        gint          up = y > 0 ? width : 0, down = y + 1 < overview->height ? width : 0;

        for (gint x = 0; x < width; x++, i++)
          {
            gfloat dx = plane[i + (x + 1 < width)] - plane[i - (x > 0)];
            gfloat dy = plane[i + down] - plane[i - up], square = dx * dx + dy * dy;

            if (square > squares[i])
              squares[i] = square, self.dx[i] = dx, self.dy[i] = dy;
          }
      }
  self.least
      = fmaxf (TIMES_THE_MEDIAN * sqrtf (tessera_find_share (squares, NULL, overview->size, 0.5)),
               fmaxf (PART_OF_RANGE * overview->range, 1e-18f));
  return self;
}

void
tessera_edges_clear (TesseraEdges *self)
{
  g_clear_pointer (&self->dx, g_free);
  g_clear_pointer (&self->dy, g_free);
}
