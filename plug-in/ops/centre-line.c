#include "ops/centre-line.h"

#include <math.h>
#include <string.h>

#include "ops/points.h"

/* Thinning bends a line for up to this many radii: towards a corner of a blunt end, or at a fork.
 */
#define BENT_RADII 1.5
/* On the way to such a corner, the radius falls below this part of the line's. */
#define NARROWING 0.8
/* In a thinner line the outline tells no more of the middle than the pixels do. */
#define LEAST_CENTRED_RADIUS 1.2
/* Of smoothing. */
#define LEAST_PASSES 10
#define MOST_PASSES 200
/* Directions in which a round shape is crossed, for each half of a square's side. */
#define SLOPES 8

static TesseraPoint
go_to_outline (const TesseraSilhouette *shape, TesseraPoint from, TesseraPoint direction)
{
  return tessera_point_move (from, direction,
                             tessera_silhouette_reach (shape, from, direction, INFINITY));
}

/* A round shape has no line to follow, so it gets its longest chord through the middle. */
static GArray *
cross (const TesseraSilhouette *shape, TesseraPoint middle)
{
  TesseraPoint longest[2] = { middle, middle };

  for (gint i = 0; i < 4 * SLOPES; i++)
    {
      gdouble      slope    = (gdouble) (i % (2 * SLOPES) - SLOPES) / SLOPES;
      TesseraPoint way      = tessera_points_direction ((TesseraPoint){ 0, 0 },
                                                   i < 2 * SLOPES ? (TesseraPoint){ 1, slope }
                                                                       : (TesseraPoint){ -slope, 1 });
      TesseraPoint chord[2] = { go_to_outline (shape, middle, tessera_point_negate (way)),
                                go_to_outline (shape, middle, way) };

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
      gint    span = 2 + (gint) radius;
      TesseraPoint along
          = tessera_points_direction (old[MAX (i - span, 0)], old[MIN (i + span, n - 1)]),
          across    = tessera_point_turn (along);
      gdouble one   = tessera_silhouette_reach (shape, old[i], across, most);
      gdouble other = tessera_silhouette_reach (shape, old[i], tessera_point_negate (across), most);

      if (radius >= LEAST_CENTRED_RADIUS && MAX (one, other) < most)
        points[i] = tessera_point_move (old[i], across, (one - other) / 2);
    }
}

TesseraPoint
tessera_centre_line_get_heading (const GArray *line, gboolean at_last, gdouble radius)
{
  const TesseraPoint *end  = &g_array_index (line, TesseraPoint, at_last ? line->len - 1 : 0);
  gint                span = MIN (3 + (gint) radius, (gint) line->len - 1);

  return tessera_points_direction (end[at_last ? -span : span], *end);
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
  tessera_points_smooth (points, n, passes);
  centre (shape, pixels, points, n);
  tessera_points_smooth (points, n, passes);

  for (gint which = 0; which < 2; which++)
    tips[which] = go_to_outline (shape, points[which ? n - 1 : 0],
                                 tessera_centre_line_get_heading (line, which, radius));
  g_array_prepend_vals (line, &tips[0], is_tip[0]);
  return g_array_append_vals (line, &tips[1], is_tip[1]);
}
