#include "ops/points.h"

static void
blur (TesseraPoint *points, gint n, gint passes)
{
  for (gint pass = 0; pass < passes; pass++)
    {
      TesseraPoint before = points[0];

      for (gint i = 1; i + 1 < n; i++)
        {
          TesseraPoint own = points[i];

          points[i] = (TesseraPoint){ (before.x + 2 * own.x + points[i + 1].x) / 4,
                                      (before.y + 2 * own.y + points[i + 1].y) / 4 };
          before    = own;
        }
    }
}

/* A blur cuts the bends short.  Blurring once more shows by how much, and that is put back. */
void
tessera_points_smooth (TesseraPoint *points, gint n, gint passes)
{
  g_autofree TesseraPoint *twice = NULL;

  blur (points, n, passes);
  twice = g_memdup2 (points, sizeof *points * n);
  blur (twice, n, passes);
  for (gint i = 0; i < n; i++)
    points[i] = (TesseraPoint){ 2 * points[i].x - twice[i].x, 2 * points[i].y - twice[i].y };
}
