/* Between two corners, each curve is made as long as it can be while it stays near the points.  It
 * is fitted by least squares, as in Schneider's method (1990).
 */
#include "ops/curve-fit.h"

#include <string.h>

#include "ops/corners.h"
#include "ops/equations.h"
#include "ops/points.h"

/* The points of a hard edge lie in steps, which must not be followed.  So each of these has a value
 * for a soft edge, and one for a hard edge.
 */
static const gdouble tolerances[] = { 0.27, 0.52 }; /* how far a curve may stray, in pixels */
static const gdouble passes[]     = { 4, 8 };       /* of smoothing */
static const gdouble reaches[]    = { 3, 6 };       /* points on each side that give a tangent */
static const gdouble bends[]      = { 0.12, 0.3 };  /* of the bluntest corner: 28 and 45 degrees */

/* On average, a curve must stay within this share of the tolerance. */
#define ON_AVERAGE 0.45
#define REFITS 4
/* Of the points of a long curve, only about so many are looked at. */
#define MOST_POINTS 256

/* A stretch of a line without a corner. */
typedef struct
{
  const TesseraPoint *points;
  gint                n;
  gboolean            is_ring;  /* its last point is its first, and it goes on smoothly there */
  gdouble             hardness; /* from 0 to 1 */
} Stretch;

/* One way in which a handle may move: along a tangent, or else along an axis. */
typedef struct
{
  gint         handle; /* 1 or 2, among the control points */
  TesseraPoint way;
} Freedom;

typedef struct
{
  TesseraPoint points[MOST_POINTS + 1];
  gdouble      times[MOST_POINTS + 1]; /* where on the curve each is thought to lie */
  gint         n, n_freedoms;
  Freedom      freedoms[4];
  gdouble      length;
  TesseraPoint controls[4];
} Fit;

static gdouble
choose (const gdouble values[2], gdouble hardness)
{
  return values[0] + (values[1] - values[0]) * hardness;
}

static void
add_freedoms (Fit *self, const Stretch *stretch, gint index, gint handle, gboolean is_short)
{
  gint last = stretch->n - 1, reach = MIN ((gint) choose (reaches, stretch->hardness),
                                           stretch->is_ring ? last / 4 : MIN (index, last - index));

  if (reach > 0 || is_short)
    {
      gint before
          = stretch->is_ring ? (index - reach + last) % last : MAX (index - MAX (reach, 1), 0);
      gint after = stretch->is_ring ? (index + reach) % last : MIN (index + MAX (reach, 1), last);
      TesseraPoint way = tessera_points_direction (stretch->points[before], stretch->points[after]);

      self->freedoms[self->n_freedoms++]
          = (Freedom){ handle, handle == 1 ? way : tessera_point_negate (way) };
      return;
    }
  self->freedoms[self->n_freedoms++] = (Freedom){ handle, { 1, 0 } };
  self->freedoms[self->n_freedoms++] = (Freedom){ handle, { 0, 1 } };
}

/* A faint pull towards a third of the way keeps a handle in place that few points bear on. */
static void
place_handles (Fit *self)
{
  const gdouble pull = 1e-4;
  TesseraPoint  ends[]
      = { self->points[0], self->points[0], self->points[self->n - 1], self->points[self->n - 1] };
  gdouble rows[4][5] = { 0 };

  for (gint k = 0; k < self->n; k++)
    {
      gdouble t = self->times[k], weights[] = { 0, 3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t };
      TesseraPoint off
          = tessera_point_subtract (self->points[k], tessera_bezier_get_point (ends, t));

      for (gint i = 0; i < self->n_freedoms; i++)
        {
          const Freedom *own = &self->freedoms[i];

          for (gint j = 0; j < self->n_freedoms; j++)
            rows[i][j] += weights[own->handle] * weights[self->freedoms[j].handle]
                          * tessera_points_dot (own->way, self->freedoms[j].way);
          rows[i][4] += weights[own->handle] * tessera_points_dot (own->way, off);
        }
    }
  for (gint i = 0; i < self->n_freedoms; i++)
    {
      gint handle = self->freedoms[i].handle;

      rows[i][i] += pull;
      rows[i][4] += pull / 3
                    * tessera_points_dot (self->freedoms[i].way,
                                          tessera_point_subtract (ends[3 - handle], ends[handle]));
    }
  tessera_equations_solve ((gdouble *) rows, self->n_freedoms, G_N_ELEMENTS (rows[0]));
  memcpy (self->controls, ends, sizeof ends);
  for (gint i = 0; i < self->n_freedoms; i++)
    {
      const Freedom *own        = &self->freedoms[i];
      gboolean       is_tangent = ! (i > 0 && own[-1].handle == own->handle)
                            && ! (i + 1 < self->n_freedoms && own[1].handle == own->handle);
      /* A handle that points backwards would make a cusp, and one that is very long a loop. */
      gdouble far
          = CLAMP (rows[i][4], is_tangent ? self->length / 20 : -self->length, self->length);

      self->controls[own->handle] = tessera_point_move (self->controls[own->handle], own->way, far);
    }
}

static TesseraPoint
get_velocity (const TesseraPoint *controls, gdouble t)
{
  gdouble      weights[] = { 3 * (1 - t) * (1 - t), 6 * (1 - t) * t, 3 * t * t };
  TesseraPoint sum       = { 0 };

  for (gint i = 0; i < 3; i++)
    sum = tessera_point_move (sum, tessera_point_subtract (controls[i + 1], controls[i]),
                              weights[i]);
  return sum;
}

/* Moves each time to the nearest place on the curve, and returns how far the points are:
 * the farthest, or if that is more, what their mean amounts to.
 */
static gdouble
slide_times (Fit *self)
{
  const TesseraPoint *c    = self->controls;
  gdouble             most = 0, squares = 0;

  for (gint k = 1; k + 1 < self->n; k++)
    {
      gdouble      t   = self->times[k], far;
      TesseraPoint off = tessera_point_subtract (self->points[k], tessera_bezier_get_point (c, t));
      TesseraPoint speed = get_velocity (c, t);

      t = t + tessera_points_dot (off, speed) / (tessera_points_dot (speed, speed) + 1e-9);
      self->times[k] = CLAMP (t, self->times[k - 1], 1);
      far = tessera_points_distance (self->points[k], tessera_bezier_get_point (c, self->times[k]));
      most = fmax (most, far);
      squares += far * far;
    }
  return fmax (most, sqrt (squares / self->n) / ON_AVERAGE);
}

/* Returns whether one curve is good enough from point `first` to `last`, which it always is for
 * neighbours.
 */
static gboolean
fit_curve (const Stretch *stretch, gint first, gint last, TesseraPoint controls[4])
{
  Fit     self;
  gdouble error = 0, tolerance = choose (tolerances, stretch->hardness);

  self.n          = MIN (last - first, MOST_POINTS) + 1;
  self.n_freedoms = 0;
  self.length     = 0;
  for (gint k = 0; k < self.n; k++)
    {
      self.points[k] = stretch->points[first + (gint64) k * (last - first) / (self.n - 1)];
      self.times[k]  = self.length
          += k ? tessera_points_distance (self.points[k - 1], self.points[k]) : 0;
    }
  for (gint k = 0; k < self.n; k++)
    self.times[k] /= fmax (self.length, 1e-9);
  add_freedoms (&self, stretch, first, 1, self.n < 6);
  add_freedoms (&self, stretch, last, 2, self.n < 6);
  for (gint round = 0;
       round < REFITS && (round == 0 || (error > tolerance / 2 && error < 12 * tolerance)); round++)
    {
      place_handles (&self);
      error = slide_times (&self);
    }
  memcpy (controls, self.controls, sizeof self.controls);
  return error <= tolerance;
}

/* Returns the point at which the longest curve from `first` ends. */
static gint
fit_longest (const Stretch *self, gint first, TesseraPoint best[4])
{
  gint good = first + 1, bad = self->n;

  fit_curve (self, first, good, best);
  while (good + 1 < bad)
    {
      /* The reach doubles until a curve fails, and is then halved between the two. */
      gint last
          = bad == self->n ? MIN (first + MAX (2 * (good - first), 12), bad - 1) : (good + bad) / 2;
      TesseraPoint controls[4];

      if (fit_curve (self, first, last, controls))
        memcpy (best, controls, sizeof controls), good = last;
      else
        bad = last;
    }
  return good;
}

static void
fit_stretch (const GArray *points, gboolean is_ring, gdouble hardness, GArray *chain)
{
  Stretch self = { (const TesseraPoint *) points->data, (gint) points->len, is_ring, hardness };

  if (chain->len == 0)
    g_array_append_vals (chain, self.points, 1);
  for (gint first = 0; first < self.n - 1;)
    {
      TesseraPoint controls[4];

      first = fit_longest (&self, first, controls);
      g_array_append_vals (chain, controls + 1, 3);
    }
}

static void
append_points (GArray *to, const GArray *from, gint first, gint end)
{
  for (gint i = first; i < end; i++)
    g_array_append_vals (to, &g_array_index (from, TesseraPoint, i % (gint) from->len), 1);
}

/* Smoothing holds a line's ends still, so a ring is smoothed with its own points around it. */
static void
fit_ring (const GArray *points, gdouble hardness, GArray *chain)
{
  g_autoptr (GArray) ring = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  gint               n = (gint) points->len, margin = MIN (n, 2 * (gint) passes[1]);

  append_points (ring, points, n - margin, 2 * n + margin + 1);
  tessera_points_smooth ((TesseraPoint *) ring->data, (gint) ring->len,
                         MIN ((gint) choose (passes, hardness), n / 8));
  g_array_set_size (g_array_remove_range (ring, 0, margin), n + 1);
  g_array_index (ring, TesseraPoint, n) = g_array_index (ring, TesseraPoint, 0);
  fit_stretch (ring, TRUE, hardness, chain);
}

/* The share of the points that lie right between two pixels.  Along an axis even a soft edge's may.
 */
static gdouble
measure_hardness (const GArray *points)
{
  guint hard = 0, slanting = 1;

  for (guint i = 1; i + 1 < points->len; i++)
    {
      const TesseraPoint *own = &g_array_index (points, TesseraPoint, i);

      if (own[-1].x == own[1].x || own[-1].y == own[1].y)
        continue;
      slanting++;
      hard
          += fabs (2 * own->x - round (2 * own->x)) + fabs (2 * own->y - round (2 * own->y)) < 0.05;
    }
  return (gdouble) hard / slanting;
}

GArray *
tessera_curves_fit (const GArray *points, gboolean is_closed)
{
  gdouble            hardness = measure_hardness (points);
  g_autoptr (GArray) corners  = tessera_corners_find (points, is_closed, choose (bends, hardness));
  g_autoptr (GArray) stretch  = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  GArray            *chain    = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  gint               n        = (gint) points->len;
  TesseraCorner      last
      = { n - 1 + TESSERA_BLUNT_POINTS, g_array_index (points, TesseraPoint, n - 1) };

  if (is_closed && corners->len == 0)
    {
      fit_ring (points, hardness, chain);
      return chain;
    }
  /* The ends of an open line stand in for corners, but have no blunt tip to be left out. */
  if (is_closed)
    last = (TesseraCorner){ g_array_index (corners, TesseraCorner, 0).index + n,
                            g_array_index (corners, TesseraCorner, 0).place };
  else
    g_array_prepend_vals (
        corners, &(TesseraCorner){ -TESSERA_BLUNT_POINTS, g_array_index (points, TesseraPoint, 0) },
        1);
  g_array_append_val (corners, last);
  for (guint i = 0; i + 1 < corners->len; i++)
    {
      const TesseraCorner *from = &g_array_index (corners, TesseraCorner, i), *to = from + 1;

      g_array_append_vals (g_array_set_size (stretch, 0), &from->place, 1);
      append_points (stretch, points, from->index + TESSERA_BLUNT_POINTS + 1,
                     to->index - TESSERA_BLUNT_POINTS);
      g_array_append_vals (stretch, &to->place, 1);
      tessera_points_smooth ((TesseraPoint *) stretch->data, (gint) stretch->len,
                             (gint) choose (passes, hardness));
      fit_stretch (stretch, FALSE, hardness, chain);
    }
  return chain;
}
