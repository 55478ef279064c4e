#include "ops/bridges.h"

#include <string.h>

#include "ops/points.h"

/* No fill slips between the pixels of a bridge that is this wide. */
#define THINNEST 1.3
/* The ends of lines are only known to about this many pixels. */
#define SLACK 0.75
#define RAY_STEP 0.5
/* In which a tip's own ink is looked for. */
#define WIDEST_SQUARE 129
/* Rays on each side of a tip's heading, up to a right angle. */
#define RAYS 12
/* A bridge costs its length, and so many times that more if it leaves at a right angle. */
#define COST_OF_TURNING 1.5
/* One to the picture's edge is the last resort. */
#define COST_OF_EDGE 4
/* Two tips whose headings have higher cosines with the way between them are one broken line. */
#define IN_LINE 0.9
/* The same for two corners that point at each other. */
#define FACING 0.8

typedef struct
{
  guint   tips[2];
  gdouble cost;
} Pair;

typedef struct
{
  const TesseraLineArt  *art;
  const TesseraBridging *rule;
  const TesseraTip      *tips;
  GArray                *pairs;
} Bridges;

/* A way from a tip to the ink ahead of it.  Its cost is infinite if there is none. */
typedef struct
{
  TesseraPoint end;
  gdouble      cost;
} Ray;

static gboolean
is_ink (const Bridges *self, TesseraPoint place)
{
  return tessera_line_art_get (self->art, place) >= TESSERA_LEAST_LINE;
}

/* The ink that hangs together with a tip, in a square around it. */
typedef struct
{
  gint   left, top, side;
  guint8 is_own[WIDEST_SQUARE * WIDEST_SQUARE];
} OwnInk;

static void
find_own_ink (const Bridges *self, const TesseraTip *tip, OwnInk *own)
{
  gint    reach = MIN ((gint) tip->nib.width + 4, WIDEST_SQUARE / 2), side = 2 * reach + 1, n = 1;
  guint16 waiting[WIDEST_SQUARE * WIDEST_SQUARE];

  own->left = (gint) tip->middle.x - reach, own->top = (gint) tip->middle.y - reach,
  own->side = side;
  memset (own->is_own, 0, (gsize) side * side);
  waiting[0]              = (guint16) (reach * side + reach);
  own->is_own[waiting[0]] = TRUE;
  while (n > 0)
    for (gint pixel = waiting[--n], near = 0; near < 9; near++)
      {
        gint x = pixel % side + near % 3 - 1, y = pixel / side + near / 3 - 1;

        if (MIN (x, y) >= 0 && MAX (x, y) < side && ! own->is_own[y * side + x]
            && is_ink (self, (TesseraPoint){ own->left + x, own->top + y }))
          own->is_own[waiting[n++] = (guint16) (y * side + x)] = TRUE;
      }
}

/* The place on a way from a tip's middle that lies past all its own ink, however ragged that is. */
static TesseraPoint
leave_ink (const OwnInk *own, TesseraPoint middle, TesseraPoint way)
{
  gint last = 0;

  for (gint step = 1;; step++)
    {
      TesseraPoint now = tessera_point_move (middle, way, step * RAY_STEP);
      gint         x = (gint) floor (now.x) - own->left, y = (gint) floor (now.y) - own->top;

      if (MIN (x, y) < 0 || MAX (x, y) >= own->side)
        return tessera_point_move (middle, way, (last + 2) * RAY_STEP);
      last = own->is_own[y * own->side + x] ? step : last;
    }
}

/* How far it is to the next ink, or infinite if that is more than `most`.  A thin slanting line
 * could be crossed between two steps, so a step past a pixel's corner looks on both sides of it.
 */
static gdouble
cross_paper (const Bridges *self,
             TesseraPoint   from,
             TesseraPoint   way,
             gdouble        most,
             gboolean       edge_counts)
{
  TesseraPoint before = from;

  for (gint step = 0; step * RAY_STEP <= most; step++)
    {
      TesseraPoint now = tessera_point_move (from, way, step * RAY_STEP);

      if (is_ink (self, now) || (edge_counts && ! tessera_line_art_holds (self->art, now))
          || (is_ink (self, (TesseraPoint){ now.x, before.y })
              && is_ink (self, (TesseraPoint){ before.x, now.y })))
        return step * RAY_STEP;
      before = now;
    }
  return INFINITY;
}

/* A bridge to the side must be shorter than one ahead.  And it must be shorter than its own line,
 * or the stubs where two lines cross would each grow a web.
 */
static gdouble
limit_length (const Bridges *self, const TesseraTip *tip, gdouble cosine)
{
  return fmin (self->rule->gap
                       * (cosine > IN_LINE ? 1 : self->rule->aside * fmin (0.6 + 0.8 * cosine, 1))
                   + SLACK,
               (tip->length - tip->nib.width) * (cosine > IN_LINE ? 1.5 : 0.5));
}

static Ray
find_ray (const Bridges *self, const TesseraTip *tip)
{
  Ray    best = { .cost = INFINITY };
  OwnInk own;

  if (tip->is_hatching || tip->is_stub || tip->is_corner)
    return best;
  find_own_ink (self, tip, &own);
  for (gint i = 0; i <= 2 * RAYS; i++)
    {
      gint turn = i % 2 ? -(i + 1) / 2 : i / 2;
      /* The tangent of half the angle gives both without any trigonometry. */
      gdouble half = (gdouble) turn / RAYS, cosine = (1 - half * half) / (1 + half * half),
              sine = 2 * half / (1 + half * half);
      TesseraPoint way
          = tessera_point_move (tessera_point_move ((TesseraPoint){ 0 }, tip->heading, cosine),
                                tessera_point_turn (tip->heading), sine);
      TesseraPoint start    = leave_ink (&own, tip->middle, way);
      gdouble      dearness = 1 + COST_OF_TURNING * (1 - cosine), length;

      /* That way, its own ink goes on beyond the square. */
      if (is_ink (self, start)
          && tessera_points_distance (start, tip->middle) > (own.side - 1) / 2.0)
        continue;
      length = cross_paper (self, start, way,
                            fmin (limit_length (self, tip, cosine), best.cost / dearness),
                            cosine > 0.7);
      if (isfinite (length)
          && ! tessera_line_art_holds (self->art, tessera_point_move (start, way, length)))
        dearness *= COST_OF_EDGE;
      if ((length + 1) * dearness < best.cost)
        best = (Ray){ tessera_point_move (start, way, length + RAY_STEP), (length + 1) * dearness };
    }
  return best;
}

static gboolean
sees (const Bridges *self, const TesseraTip *one, const TesseraTip *other)
{
  TesseraPoint way  = tessera_points_direction (one->middle, other->middle);
  gdouble      left = one->nib.width + 2;
  gdouble      open
      = tessera_points_distance (one->middle, other->middle) - left - (other->nib.width + 2);

  return ! isfinite (
      cross_paper (self, tessera_point_move (one->middle, way, left), way, open, FALSE));
}

static void
consider_pair (guint one, guint other, gpointer data)
{
  const Bridges    *self = data;
  const TesseraTip *a = &self->tips[one], *b = &self->tips[other];
  TesseraPoint      way    = tessera_points_direction (a->middle, b->middle);
  gdouble           length = tessera_points_distance (a->end, b->end);
  gdouble           cosines[]
      = { tessera_points_dot (a->heading, way), -tessera_points_dot (b->heading, way) };
  gdouble  least = fmin (cosines[0], cosines[1]), mean = (cosines[0] + cosines[1]) / 2;
  gboolean is_likely = least > IN_LINE
                           ? length < 2 * (a->length + b->length)
                                 && (least > 0.97 || ! (a->is_hatching || b->is_hatching))
                           : least > -0.1 && mean > 0.2 && ! a->is_hatching && ! b->is_hatching
                                 && length < fmin (a->length, b->length);

  /* A corner may have a stub, and then counts as that. */
  if (a->is_corner || b->is_corner)
    is_likely = (a->is_corner || a->is_stub) && (b->is_corner || b->is_stub) && least > FACING;
  else if (a->is_stub || b->is_stub)
    is_likely = FALSE;
  if (is_likely && (a->line != b->line || a->length > 3 * length) && sees (self, a, b))
    g_array_append_vals (
        self->pairs,
        &(Pair){ { one, other }, (length + 1) * (1 + 2 * COST_OF_TURNING * (1 - mean)) }, 1);
}

static gint
by_cost (gconstpointer one, gconstpointer other)
{
  const Pair *a = one, *b = other;

  return (a->cost > b->cost) - (a->cost < b->cost);
}

static void
draw (const Bridges      *self,
      const TesseraPoint *controls,
      const TesseraNib   *one,
      const TesseraNib   *other)
{
  TesseraNib own
      = { fmax (fmin (one->width, other->width), THINNEST), (one->opacity + other->opacity) / 2 };

  tessera_line_art_draw (self->art, controls, self->rule->nib ? *self->rule->nib : own);
}

static void
draw_pair (const Bridges *self, const TesseraTip *a, const TesseraTip *b)
{
  gdouble handle = tessera_points_distance (a->middle, b->middle) / 3;

  draw (self,
        (TesseraPoint[]){ a->middle, tessera_point_move (a->middle, a->heading, handle),
                          tessera_point_move (b->middle, b->heading, handle), b->middle },
        &a->nib, &b->nib);
}

/* The best pairs come first, and each tip is in one at most. */
static void
join_pairs (const Bridges *self, gboolean *is_joined, guint n)
{
  g_autofree gdouble *alone = g_new0 (gdouble, n + 1);

  /* Bridges may cross, as the lines did, so what lies ahead is looked at before any is drawn. */
  for (guint i = 0; i < 2 * self->pairs->len; i++)
    {
      guint tip = g_array_index (self->pairs, Pair, i / 2).tips[i % 2];

      alone[tip] = alone[tip] > 0 ? alone[tip] : find_ray (self, &self->tips[tip]).cost;
    }
  g_array_sort (self->pairs, by_cost);
  for (guint i = 0; i < self->pairs->len; i++)
    {
      const Pair *pair = &g_array_index (self->pairs, Pair, i);
      guint       one = pair->tips[0], other = pair->tips[1];

      /* Two lines that each stop just short of a third have nothing to do with each other. */
      if (is_joined[one] || is_joined[other] || pair->cost > 1.5 * (alone[one] + alone[other]))
        continue;
      is_joined[one] = is_joined[other] = TRUE;
      draw_pair (self, &self->tips[one], &self->tips[other]);
    }
}

void
tessera_line_art_close_gaps (const TesseraLineArt  *self,
                             const GArray          *tips,
                             const TesseraBridging *rule)
{
  g_autoptr (GArray)   pairs     = g_array_new (FALSE, FALSE, sizeof (Pair));
  g_autofree gboolean *is_joined = g_new0 (gboolean, tips->len + 1);
  Bridges              bridges   = { self, rule, (const TesseraTip *) tips->data, pairs };

  tessera_tips_visit_pairs (tips, rule->gap + 2 * SLACK, consider_pair, &bridges);
  join_pairs (&bridges, is_joined, tips->len);
  for (guint i = 0; i < tips->len; i++)
    {
      const TesseraTip *tip = &bridges.tips[i];
      Ray               ray = is_joined[i] ? (Ray){ .cost = INFINITY } : find_ray (&bridges, tip);

      if (isfinite (ray.cost))
        draw (&bridges, (TesseraPoint[]){ tip->middle, tip->middle, ray.end, ray.end }, &tip->nib,
              &tip->nib);
    }
}
