#include "ops/centre-line.h"

#include <math.h>
#include <string.h>

/* Thinning bends a line for up to this many radii: towards a corner of a blunt end, or at a fork.
 */
#define BENT_RADII 1.5
/* On the way to such a corner, the radius falls below this part of the line's. */
#define NARROWING 0.8
/* In a thinner line the outline tells no more of the middle than the pixels do. */
#define LEAST_CENTRED_RADIUS 1.2
/* Each pass of [1 2 1] adds a half to the variance of the smoothing. */
#define LEAST_PASSES 10
#define MOST_PASSES 200
/* Directions in which a round shape is crossed, for each half of a square's side. */
#define SLOPES 8

static TesseraPoint
direction_of (TesseraPoint from, TesseraPoint to)
{
  gdouble length = tessera_points_distance (from, to);

  return length > 0 ? (TesseraPoint){ (to.x - from.x) / length, (to.y - from.y) / length }
                    : (TesseraPoint){ 1, 0 };
}

static TesseraPoint
move (TesseraPoint from, TesseraPoint direction, gdouble far)
{
  return (TesseraPoint){ from.x + far * direction.x, from.y + far * direction.y };
}

static TesseraPoint
opposite (TesseraPoint direction)
{
  return (TesseraPoint){ -direction.x, -direction.y };
}

static TesseraPoint
go_to_outline (const TesseraSilhouette *shape, TesseraPoint from, TesseraPoint direction)
{
  return move (from, direction, tessera_silhouette_reach (shape, from, direction, INFINITY));
}

/* A round shape has no line to follow, so it gets its longest chord through the middle. */
static GArray *
cross (const TesseraSilhouette *shape, TesseraPoint middle)
{
  TesseraPoint longest[2] = { middle, middle };

  for (gint i = 0; i < 4 * SLOPES; i++)
    {
      gdouble      slope = (gdouble) (i % (2 * SLOPES) - SLOPES) / SLOPES;
      TesseraPoint way
          = direction_of ((TesseraPoint){ 0, 0 }, i < 2 * SLOPES ? (TesseraPoint){ 1, slope }
                                                                 : (TesseraPoint){ -slope, 1 });
      TesseraPoint chord[2]
          = { go_to_outline (shape, middle, opposite (way)), go_to_outline (shape, middle, way) };

      if (tessera_points_distance (chord[0], chord[1])
          > tessera_points_distance (longest[0], longest[1]))
        memcpy (longest, chord, sizeof chord);
    }
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TesseraPoint)), longest, 2);
}

/* How many pixels are left off at an end, which is never more than a quarter of them. */
static gint
count_bent (const TesseraSilhouette *shape, const gint *end, gssize step, gint n, gboolean is_tip)
{
  TesseraPoint place  = tessera_silhouette_locate (shape, *end);
  gdouble      radius = tessera_silhouette_get_radius (shape, *end);
  gint         bent   = 0;

  for (gint i = 1; i <= n / 4; i++)
    {
      gdouble own = is_tip ? tessera_silhouette_get_radius (shape, end[i * step]) : radius;

      if ((own >= LEAST_CENTRED_RADIUS || ! is_tip)
          && tessera_points_distance (place, tessera_silhouette_locate (shape, end[i * step]))
                 <= BENT_RADII * own + ! is_tip)
        bent = i;
    }
  radius = tessera_silhouette_get_radius (shape, end[bent * step]);
  while (is_tip && bent > 0
         && tessera_silhouette_get_radius (shape, end[(bent - 1) * step]) >= NARROWING * radius)
    bent--;
  return bent;
}

/* The ends stay where they are. */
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
static void
smooth (TesseraPoint *points, gint n, gint passes)
{
  g_autofree TesseraPoint *twice = NULL;

  blur (points, n, passes);
  twice = g_memdup2 (points, sizeof *points * n);
  blur (twice, n, passes);
  for (gint i = 0; i < n; i++)
    points[i] = (TesseraPoint){ 2 * points[i].x - twice[i].x, 2 * points[i].y - twice[i].y };
}

/* Thinning favours the axes and the diagonals, so each point is moved to the middle between the
 * line's two sides.  Where a branch leaves, one side is missing, and the point stays.
 */
static void
centre (const TesseraSilhouette *shape, const gint *pixels, TesseraPoint *points, gint n)
{
  g_autofree TesseraPoint *old = g_memdup2 (points, sizeof *points * n);

  for (gint i = 0; i < n; i++)
    {
      gdouble radius = tessera_silhouette_get_radius (shape, pixels[i]), most = 1.5 * radius + 1.5;
      gint    span        = 2 + (gint) radius;
      TesseraPoint along  = direction_of (old[MAX (i - span, 0)], old[MIN (i + span, n - 1)]),
                   across = { -along.y, along.x };
      gdouble one         = tessera_silhouette_reach (shape, old[i], across, most);
      gdouble other       = tessera_silhouette_reach (shape, old[i], opposite (across), most);

      if (radius >= LEAST_CENTRED_RADIUS && MAX (one, other) < most)
        points[i] = move (old[i], across, (one - other) / 2);
    }
}

TesseraPoint
tessera_centre_line_get_heading (const GArray *line, gboolean at_last, gdouble radius)
{
  const TesseraPoint *end  = &g_array_index (line, TesseraPoint, at_last ? line->len - 1 : 0);
  gint                span = MIN (3 + (gint) radius, (gint) line->len - 1);

  return direction_of (end[at_last ? -span : span], *end);
}

GArray *
tessera_centre_line_new (const TesseraSilhouette *shape,
                         const GArray            *chain,
                         const gboolean           is_tip[2])
{
  const gint   *pixels = (const gint *) chain->data;
  gint          n      = (gint) chain->len, passes, bent[2];
  gdouble       radius = 0;
  GArray       *line;
  TesseraPoint *points, tips[2];

  for (gint i = 0; i < n; i++)
    radius += tessera_silhouette_get_radius (shape, pixels[i]) / n;
  if (is_tip[0] && is_tip[1] && n < radius + 1)
    return cross (shape, tessera_silhouette_locate (shape, pixels[n / 2]));
  line = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  if (! is_tip[0] && ! is_tip[1] && n < 2 * radius + 3)
    return line;
  bent[0] = count_bent (shape, pixels, 1, n, is_tip[0]);
  bent[1] = count_bent (shape, pixels + n - 1, -1, n, is_tip[1]);
  pixels += bent[0];
  n -= bent[0] + bent[1];

  points = (TesseraPoint *) g_array_set_size (line, n)->data;
  for (gint i = 0; i < n; i++)
    points[i] = tessera_silhouette_locate (shape, pixels[i]);
  passes = LEAST_PASSES + (gint) MIN (radius * radius / 2, MOST_PASSES);
  smooth (points, n, passes);
  centre (shape, pixels, points, n);
  smooth (points, n, passes);

  for (gint which = 0; which < 2; which++)
    tips[which] = go_to_outline (shape, points[which ? n - 1 : 0],
                                 tessera_centre_line_get_heading (line, which, radius));
  g_array_prepend_vals (line, &tips[0], is_tip[0]);
  return g_array_append_vals (line, &tips[1], is_tip[1]);
}
