#include "filters/find/hits.h"

#include <math.h>
#include <string.h>

/* Kept hits are listed in each square of a grid that they touch.  At most this many squares lie
 * along a side of the area.
 */
#define SQUARES 128
/* Each of four cuts can add a corner to a quadrangle, and rounding can double that. */
#define MOST_CORNERS 64
/* A box that has this part of its area inside another shows the same thing, however much
 * smaller it is than the other.
 */
#define NESTED 0.9

/* Clockwise, from the one that is top left when it is upright. */
static void
get_corners (const TesseraHit *self, TesseraPoint corners[4])
{
  gdouble cosine = cos (self->angle * G_PI / 180), sine = sin (self->angle * G_PI / 180);

  for (gint i = 0; i < 4; i++)
    {
      gdouble x = (i == 1 || i == 2 ? 0.5 : -0.5) * self->width,
              y = (i < 2 ? -0.5 : 0.5) * self->height;

      corners[i]
          = (TesseraPoint){ self->x + x * cosine + y * sine, self->y - x * sine + y * cosine };
    }
}

TesseraRect
tessera_hit_get_bounds (const TesseraHit *self)
{
  gdouble cosine = fabs (cos (self->angle * G_PI / 180)),
          sine   = fabs (sin (self->angle * G_PI / 180));
  gdouble width  = self->width * cosine + self->height * sine,
          height = self->width * sine + self->height * cosine;

  return (TesseraRect){ (gint) round (self->x - width / 2), (gint) round (self->y - height / 2),
                        (gint) round (width), (gint) round (height) };
}

static gint
best_first (gconstpointer first, gconstpointer second)
{
  const TesseraHit *a = first, *b = second;

  if (a->score != b->score)
    return a->score > b->score ? -1 : 1;
  if (a->scale != b->scale)
    return a->scale < b->scale ? -1 : 1;
  if (a->y != b->y)
    return a->y < b->y ? -1 : 1;
  return (a->x > b->x) - (a->x < b->x);
}

void
tessera_hits_sort (GArray *hits)
{
  g_array_sort (hits, best_first);
}

/* Positive on the inner side of a clockwise outline that runs from `from` to `to`. */
static gdouble
side_of (TesseraPoint from, TesseraPoint to, TesseraPoint point)
{
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/* Cuts one box by each side of the other, after Sutherland and Hodgman. */
static gdouble
intersect_turned (const TesseraHit *a, const TesseraHit *b)
{
  TesseraPoint shape[MOST_CORNERS], cut[MOST_CORNERS], sides[4];
  gint         n    = 4;
  gdouble      area = 0;

  get_corners (a, shape);
  get_corners (b, sides);
  for (gint s = 0; s < 4; s++)
    {
      gint kept = 0;

      for (gint i = 0; i < n; i++)
        {
          TesseraPoint here = shape[i], next = shape[(i + 1) % n];
          gdouble      p = side_of (sides[s], sides[(s + 1) % 4], here);
          gdouble      q = side_of (sides[s], sides[(s + 1) % 4], next);

          if (p >= 0)
            cut[kept++] = here;
          if (p * q < 0)
            cut[kept++] = (TesseraPoint){ here.x + (next.x - here.x) * p / (p - q),
                                          here.y + (next.y - here.y) * p / (p - q) };
        }
      memcpy (shape, cut, kept * sizeof *cut);
      n = kept;
    }
  for (gint i = 2; i < n; i++)
    area += side_of (shape[0], shape[i - 1], shape[i]) / 2;
  return area;
}

static gdouble
intersect_intervals (gdouble middle, gdouble length, gdouble other_middle, gdouble other_length)
{
  return CLAMP ((length + other_length) / 2 - fabs (middle - other_middle), 0,
                MIN (length, other_length));
}

static gboolean
overlaps (const TesseraHit *a, const TesseraHit *b, gdouble overlap)
{
  gdouble common = a->angle != 0 || b->angle != 0
                       ? intersect_turned (a, b)
                       : intersect_intervals (a->x, a->width, b->x, b->width)
                             * intersect_intervals (a->y, a->height, b->y, b->height);
  gdouble first = (gdouble) a->width * a->height, second = (gdouble) b->width * b->height;

  return common > overlap * (first + second - common) || common > NESTED * fmin (first, second);
}

typedef struct
{
  const TesseraRect *area;
  gint               side;
  GSList           **squares; /* of the TesseraHit that are kept */
} Grid;

static gint
square_at (const Grid *self, gint place)
{
  return CLAMP (place / self->side, 0, SQUARES - 1);
}

/* With `adds`, lists the hit.  Otherwise says whether it is clear of those that are listed. */
static gboolean
visit (const Grid *self, TesseraHit *hit, gdouble overlap, gboolean adds)
{
  TesseraRect bounds = tessera_hit_get_bounds (hit);
  gint        left = bounds.x - self->area->x, top = bounds.y - self->area->y;

  for (gint y = square_at (self, top - 1); y <= square_at (self, top + bounds.height + 1); y++)
    for (gint x = square_at (self, left - 1); x <= square_at (self, left + bounds.width + 1); x++)
      {
        GSList **square = &self->squares[y * SQUARES + x];

        if (adds)
          *square = g_slist_prepend (*square, hit);
        for (const GSList *kept = adds ? NULL : *square; kept; kept = kept->next)
          if (overlaps (hit, kept->data, overlap))
            return FALSE;
      }
  return TRUE;
}

void
tessera_hits_thin (GArray *hits, const TesseraRect *area, gdouble overlap, guint most)
{
  TesseraHit         *all     = (TesseraHit *) hits->data;
  g_autofree GSList **squares = g_new0 (GSList *, (gsize) SQUARES * SQUARES);
  Grid                grid    = { area, MAX (area->width, area->height) / SQUARES + 1, squares };
  guint               kept    = 0;

  if (hits->len > 0)
    grid.side = MAX (grid.side, (gint) MAX (all->width, all->height));
  for (guint i = 0; i < hits->len && kept < most; i++)
    if (overlap >= 1 || visit (&grid, &all[i], overlap, FALSE))
      {
        all[kept] = all[i];
        visit (&grid, &all[kept++], overlap, TRUE);
      }
  g_array_set_size (hits, kept);
  for (gint i = 0; i < SQUARES * SQUARES; i++)
    g_slist_free (squares[i]);
}
