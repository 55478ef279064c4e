/* Finds a dish.  Edges vote for centres, an ellipse is fitted to the rings around each of the best,
 * and the dish is what lies inside its innermost ring.
 */
#include <math.h>

#include "ops/outlines.h"
#include "ops/overview-filters.h"

/* Radii, as parts of the picture's shorter side. */
#define LEAST_RADIUS 0.12
#define MOST_RADIUS 0.62
#define MOST_ELONGATED 1.25
#define BALLOTS_A_SIDE 40
#define MOST_VOTERS 5000
#define CENTERS_TRIED 3
#define RAYS 96
/* An edge counts for a ray if this much of its gradient lies along the ray. */
#define LEAST_ALIGNMENT 0.9f
/* The shares of the rays on which a ring must show: roughly, exactly, and to be part of the rim. */
#define SHARE_AT_FIRST 0.5
#define SHARE_OF_DISH 0.75
#define SHARE_OF_RIM 0.35
/* The picture may cut off the rest. */
#define LEAST_SHARE_SEEN 0.6
/* As parts of the radius: how far to each side rings are fitted, and how wide a rim can be. */
#define FITTED_BAND 0.12
#define WIDEST_RIM 0.2

typedef struct
{
  gdouble x, y, across, down; /* its centre and its radii */
} Ellipse;

typedef struct
{
  const TesseraEdges *edges;
  gdouble             side;
  gfloat              cosines[RAYS], sines[RAYS];
} Finder;

/* The part of a gradient that lies along a ray, or 0 if it is no edge that faces the centre. */
static inline gfloat
edge_along (const Finder *self, gint ray, gfloat dx, gfloat dy)
{
  gfloat   along   = fabsf (dx * self->cosines[ray] + dy * self->sines[ray]);
  gboolean is_edge = (along >= self->edges->least)
                     & (along * along >= LEAST_ALIGNMENT * LEAST_ALIGNMENT * (dx * dx + dy * dy));

  return is_edge ? along : 0;
}

/* The index of a ray's pixel at `offset` pixels outside the ellipse, or -1 outside the picture. */
static inline gint
locate (const Finder *self, const Ellipse *ellipse, gint ray, gint offset)
{
  gint    width = self->edges->overview->width, height = self->edges->overview->height;
  gdouble x     = ellipse->x + (ellipse->across + offset) * self->cosines[ray];
  gdouble y     = ellipse->y + (ellipse->down + offset) * self->sines[ray];
  gint    index = (gint) y * width + (gint) x;

  return ((x >= 0) & (y >= 0) & (x < width) & (y < height)) ? index : -1;
}

/* The edge there, or -1 outside the picture. */
static inline gfloat
edge_at (const Finder *self, const Ellipse *ellipse, gint ray, gint offset)
{
  gint i = locate (self, ellipse, ray, offset);

  return i < 0 ? -1 : edge_along (self, ray, self->edges->dx[i], self->edges->dy[i]);
}

/* The roots keep a few strong edges, such as those of colonies, from outweighing a whole ring.
 * Most of the search is spent here, so each step has a loop of its own that can use vectors.
 */
static gdouble
rate_ring (const Finder *self, const Ellipse *ellipse, gint offset)
{
  gint    pixels[RAYS];
  gfloat  dx[RAYS], dy[RAYS], roots[RAYS];
  gdouble sum = 0;

  for (gint ray = 0; ray < RAYS; ray++)
    pixels[ray] = locate (self, ellipse, ray, offset);
  for (gint ray = 0; ray < RAYS; ray++)
    {
      dx[ray] = pixels[ray] < 0 ? 0 : self->edges->dx[pixels[ray]];
      dy[ray] = pixels[ray] < 0 ? 0 : self->edges->dy[pixels[ray]];
    }
  for (gint ray = 0; ray < RAYS; ray++)
    roots[ray] = sqrtf (edge_along (self, ray, dx[ray], dy[ray]));
  for (gint ray = 0; ray < RAYS; ray++)
    sum += roots[ray];
  return sum;
}

/* The share of the rays that have an edge within `slack` of that offset. */
static gdouble
share_of_ring (const Finder *self, const Ellipse *ellipse, gint offset, gint slack)
{
  gint seen = 0, found = 0;

  for (gint ray = 0; ray < RAYS; ray++)
    if (edge_at (self, ellipse, ray, offset + 2) >= 0)
      {
        gint at = offset - slack;

        while (at <= offset + slack && edge_at (self, ellipse, ray, at) <= 0)
          at++;
        seen++;
        found += at <= offset + slack;
      }
  return found / fmax (seen, LEAST_SHARE_SEEN * RAYS);
}

/* It is greatest when each ring keeps to one offset all round. */
static gdouble
rate_fit (const Finder *self, const Ellipse *ellipse, gint band)
{
  gdouble sum = 0;

  for (gint offset = -band; offset <= band; offset++)
    {
      gdouble ring = rate_ring (self, ellipse, offset);

      sum += ring * ring;
    }
  return sum;
}

static Ellipse
grow (Ellipse ellipse, gdouble by)
{
  return (Ellipse){ ellipse.x, ellipse.y, ellipse.across + by, ellipse.down + by };
}

/* Moves the centre or one side at a time, in ever smaller steps. */
static Ellipse
fit (const Finder *self, Ellipse best)
{
  static const Ellipse moves[] = { { 1 },
                                   { 0, 1 },
                                   { 0, 0, 1, -1 },
                                   { 0.5, 0, 0.5 },
                                   { -0.5, 0, 0.5 },
                                   { 0, 0.5, 0, 0.5 },
                                   { 0, -0.5, 0, 0.5 } };
  gint                 band = (gint) fmax (FITTED_BAND * best.across, 4), strongest = -band;
  gdouble              rating = rate_fit (self, &best, band), step = 0.03 * best.across;

  while (step >= 0.4)
    {
      gdouble before = rating;

      for (gsize i = 0; i < 2 * G_N_ELEMENTS (moves); i++)
        {
          const Ellipse *move = &moves[i / 2];
          gdouble        by   = i % 2 ? -step : step;
          Ellipse        next = { best.x + by * move->x, best.y + by * move->y,
                                  best.across + by * move->across, best.down + by * move->down };
          gdouble        own  = rate_fit (self, &next, band);

          if (own > rating)
            best = next, rating = own;
        }
      step /= rating > before ? 1 : 2;
    }
  for (gint offset = -band; offset <= band; offset++)
    if (rate_ring (self, &best, offset) > rate_ring (self, &best, strongest))
      strongest = offset;
  return grow (best, strongest);
}

/* Without a ring around that centre, its radii are 0. */
static Ellipse
find_around (const Finder *self, gdouble x, gdouble y)
{
  Ellipse center = { x, y }, best = center;
  gint    slack = (gint) fmax (0.02 * self->side, 2);
  gdouble most  = 0;

  for (gint radius = (gint) (LEAST_RADIUS * self->side); radius < MOST_RADIUS * self->side;
       radius += slack / 2)
    {
      gdouble rough = share_of_ring (self, &center, radius, slack);
      gdouble share
          = rough < SHARE_AT_FIRST ? 0 : rough + share_of_ring (self, &center, radius, slack / 2);

      if (share > 0 && share >= most)
        most = share, best = grow (center, radius);
    }
  if (most > 0)
    best = fit (self, best);
  return most > 0
                 && share_of_ring (self, &best, 0, (gint) fmax (0.012 * best.across, 1))
                        >= SHARE_OF_DISH
                 && fmax (best.across, best.down) < MOST_ELONGATED * fmin (best.across, best.down)
             ? best
             : center;
}

/* Each edge votes for the places along its gradient at which a centre could lie. */
static gfloat *
hold_vote (const Finder *self, gdouble pitch, gint across, gint down)
{
  const TesseraEdges    *edges    = self->edges;
  const TesseraOverview *overview = edges->overview;
  g_autofree gint       *voters   = g_new (gint, overview->size);
  gfloat                *votes    = g_new0 (gfloat, (gsize) across * down);
  gint                   n = 0, first = (gint) (2 * LEAST_RADIUS * BALLOTS_A_SIDE),
       end = (gint) (2 * MOST_RADIUS * BALLOTS_A_SIDE);

  for (gint i = 0; i < (gint) overview->size; i++)
    if (edges->dx[i] * edges->dx[i] + edges->dy[i] * edges->dy[i] > edges->least * edges->least)
      voters[n++] = i;
  for (gint k = 0; k < n; k += n / MOST_VOTERS + 1)
    {
      gint    i = voters[k], row = i / overview->width;
      gdouble x = (i % overview->width + 0.5) / pitch, y = (row + 0.5) / pitch;
      gdouble length
          = 2 * sqrt ((gdouble) edges->dx[i] * edges->dx[i] + edges->dy[i] * edges->dy[i]);
      gdouble dx = edges->dx[i] / length, dy = edges->dy[i] / length;

      for (gint step = -end; step <= end; step += step == -first ? 2 * first : 1)
        if (x + step * dx >= 0 && x + step * dx < across && y + step * dy >= 0
            && y + step * dy < down)
          votes[(gint) (y + step * dy) * across + (gint) (x + step * dx)]++;
    }
  tessera_overview_blur (votes, across, down);
  return votes;
}

/* Returns the index of the most votes, and takes those around it away. */
static gint
take_winner (gfloat *votes, gint across, gint down)
{
  gint best = 0;

  for (gint i = 0; i < across * down; i++)
    best = votes[i] > votes[best] ? i : best;
  for (gint i = 0; i < across * down; i++)
    if (ABS (i % across - best % across) <= 3 && ABS (i / across - best / across) <= 3)
      votes[i] = 0;
  return best;
}

static gdouble
sum_ring (const Finder *self, const Ellipse *ellipse, gint offset)
{
  gdouble sum = 0;

  for (gint ray = 0; ray < RAYS; ray++)
    sum += fmaxf (edge_at (self, ellipse, ray, offset), 0);
  return sum;
}

/* Finds the middle of the innermost ring, and goes in from there until that edge has faded. */
static Ellipse
step_inside_rim (const Finder *self, Ellipse ellipse)
{
  gint    deepest = (gint) (-WIDEST_RIM * ellipse.across), offset = deepest;
  gdouble peak;

  while (offset < 0 && share_of_ring (self, &ellipse, offset, 0) < SHARE_OF_RIM)
    offset++;
  while (offset < 0 && sum_ring (self, &ellipse, offset + 1) >= sum_ring (self, &ellipse, offset))
    offset++;
  peak = sum_ring (self, &ellipse, offset);
  while (offset > deepest && sum_ring (self, &ellipse, offset - 1) > 0.4 * peak)
    offset--;
  return grow (ellipse, offset - fmax (1.5, 0.01 * ellipse.across));
}

TesseraShape
tessera_edges_find_dish (const TesseraEdges *self)
{
  const TesseraOverview *overview = self->overview;
  Finder                 finder   = { self, MIN (overview->width, overview->height) };
  gdouble                pitch = finder.side / BALLOTS_A_SIDE, shrink = overview->shrink;
  gint across = (gint) (overview->width / pitch) + 1, down = (gint) (overview->height / pitch) + 1;
  g_autofree gfloat *votes = hold_vote (&finder, pitch, across, down);
  Ellipse            best  = { 0 };

  for (gint ray = 0; ray < RAYS; ray++)
    {
      finder.cosines[ray] = (gfloat) cos ((ray + 0.5) * 2 * G_PI / RAYS);
      finder.sines[ray]   = (gfloat) sin ((ray + 0.5) * 2 * G_PI / RAYS);
    }
  for (gint i = 0; i < CENTERS_TRIED; i++)
    {
      gint    winner = take_winner (votes, across, down), row = winner / across;
      Ellipse own = find_around (&finder, (winner % across + 0.5) * pitch, (row + 0.5) * pitch);

      /* A large colony is round too. */
      if (own.across > MOST_ELONGATED * best.across)
        best = own;
    }
  if (best.across == 0)
    return (TesseraShape){ TESSERA_SHAPE_NONE };
  best = step_inside_rim (&finder, best);
  return (TesseraShape){ TESSERA_SHAPE_ELLIPSE,
                         overview->area.x + round ((best.x - best.across) * shrink),
                         overview->area.y + round ((best.y - best.down) * shrink),
                         round (2 * best.across * shrink), round (2 * best.down * shrink) };
}
