#include "ops/corners.h"

#include "ops/points.h"

/* A bend is looked at from so many points away, and from twice as many. */
#define NEAR 4
/* From near, a corner has nearly all the bend that it has from far, and an arc has about a quarter.
 */
#define LEAST_SHARE 0.55
/* Two sides that meet farther than this from the line are no corner's. */
#define FARTHEST_TIP 1.6

typedef struct
{
  const TesseraPoint *points;
  gint                n;
  gboolean            is_closed;
} Line;

static gint
wrap (const Line *self, gint index)
{
  return self->is_closed ? (index % self->n + self->n) % self->n : CLAMP (index, 0, self->n - 1);
}

static TesseraPoint
get_point (const Line *self, gint index)
{
  return self->points[wrap (self, index)];
}

static gdouble
measure_bend (const Line *self, gint index, gint away)
{
  TesseraPoint own = get_point (self, index);

  return 1
         - tessera_points_dot (tessera_points_direction (get_point (self, index - away), own),
                               tessera_points_direction (own, get_point (self, index + away)));
}

/* Each side is the line through two means of points, so that the steps of pixels cancel. */
static TesseraPoint
sharpen (const Line *self, gint index)
{
  TesseraPoint near[2], ways[2], own = get_point (self, index), tip;
  gdouble      sine;

  for (gint k = 0; k < 2; k++)
    {
      TesseraPoint means[2] = { 0 };

      for (gint i = 0; i < 4; i++)
        means[i / 2] = tessera_point_move (
            means[i / 2], get_point (self, index + (k ? 1 : -1) * (TESSERA_BLUNT_POINTS + 1 + i)),
            0.5);
      near[k] = means[0];
      ways[k] = tessera_points_direction (means[1], means[0]);
    }
  sine = tessera_points_cross (ways[0], ways[1]);
  if (fabs (sine) < 0.2)
    return own;
  tip = tessera_point_move (
      near[0], ways[0],
      tessera_points_cross (tessera_point_subtract (near[1], near[0]), ways[1]) / sine);
  return tessera_points_distance (tip, own) <= FARTHEST_TIP ? tip : own;
}

static gboolean
is_sharpest (const Line *self, const gdouble *bends, gint index)
{
  for (gint away = 1; away <= NEAR; away++)
    if (bends[wrap (self, index - away)] >= bends[index]
        || bends[wrap (self, index + away)] > bends[index])
      return FALSE;
  return TRUE;
}

/* A bend that is gone when it is seen from far is only a step of the pixels. */
static gboolean
is_corner (gdouble from_near, gdouble from_far, gdouble least_bend)
{
  return from_far > least_bend && from_near > LEAST_SHARE * from_far;
}

GArray *
tessera_corners_find (const GArray *points, gboolean is_closed, gdouble least_bend)
{
  Line                self = { (const TesseraPoint *) points->data, (gint) points->len, is_closed };
  GArray             *corners = g_array_new (FALSE, FALSE, sizeof (TesseraCorner));
  g_autofree gdouble *bends   = g_new0 (gdouble, self.n + 1);
  gint                margin  = is_closed ? 0 : NEAR;

  if (self.n < 5 * NEAR)
    return corners;
  for (gint i = margin; i < self.n - margin; i++)
    bends[i] = measure_bend (&self, i, NEAR);
  for (gint i = margin; i < self.n - margin; i++)
    if (bends[i] > least_bend && is_sharpest (&self, bends, i)
        && is_corner (bends[i], measure_bend (&self, i, 2 * NEAR), least_bend))
      g_array_append_vals (corners, &(TesseraCorner){ i, sharpen (&self, i) }, 1);
  return corners;
}
