/* The measures of an object's shape, as ImageJ's Analyze Particles defines them. */
#include "filters/objects/stages.h"

#include <math.h>

typedef struct TesseraCorner
{
  gint x, y;
} Corner;

/* The ends of runs are upright edges of the outline: 2i is the left one of run i, which a
 * clockwise walk goes up, and 2i + 1 the right one, which it goes down.
 */
#define IS_RIGHT(edge) ((edge) % 2)

static gint
x_of (const Run *runs, guint32 edge)
{
  return IS_RIGHT (edge) ? runs[edge / 2].right : runs[edge / 2].left;
}

/* The ellipse with the same second moments, scaled to the object's area.  The sums are exact. */
static void
fit_ellipse (const TesseraRuler *ruler, const Run *runs, guint32 n, TesseraObject *object)
{
  gdouble w = ruler->pixel_width, h = ruler->pixel_height, squared = object->count * object->count;
  gint64  count = (gint64) object->count, sx = 0, sy = 0;
  TesseraWide sxx = 0, sxy = 0, syy = 0;
  gdouble     xx, xy, yy, greater, ratio;

  for (const Run *run = runs; run < runs + n; run++)
    {
      gint64 length = run->right - run->left, x = run->left, y = run->y;
      gint64 steps = length * (length - 1) / 2, sum = length * x + steps;

      sx += sum;
      sy += length * y;
      sxx += x * (sum + steps) + steps * (2 * length - 1) / 3;
      sxy += sum * y;
      syy += length * y * y;
    }
  object->x = (gdouble) sx / object->count + 0.5;
  object->y = (gdouble) sy / object->count + 0.5;

  /* A pixel is a square, whose own moment is a twelfth. */
  xx      = ((gdouble) (sxx * count - (TesseraWide) sx * sx) / squared + 1.0 / 12) * w * w;
  yy      = ((gdouble) (syy * count - (TesseraWide) sy * sy) / squared + 1.0 / 12) * h * h;
  xy      = (gdouble) (sxy * count - (TesseraWide) sx * sy) / squared * w * h;
  greater = (xx + yy + sqrt ((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
  ratio   = greater / sqrt (xx * yy - xy * xy);

  object->major = 2 * sqrt (object->count * w * h / G_PI * ratio);
  object->minor = object->major / ratio;
  /* Angles run anticlockwise on the screen, where y runs down. */
  object->angle = atan2 (0 - 2 * xy, xx - yy) * 90 / G_PI;
  object->angle += object->angle < 0 ? 180 : 0;
}

/* Between two rows, the edges of both are taken from left to right.  Each pair of them is
 * joined by a level stretch of outline: one edge arrives at it, and the other leaves.
 */
static void
link_edges (TesseraShapeGauge *self, const Run *runs, guint32 first, guint32 middle, guint32 end)
{
  guint32 upper = 2 * first, lower = 2 * middle;

  while (upper < 2 * middle || lower < 2 * end)
    {
      guint32 pair[2]; /* the one that arrives, and the one that leaves */

      for (gint i = 0; i < 2; i++)
        {
          gint order = upper == 2 * middle ? 1
                       : lower == 2 * end  ? -1
                                           : x_of (runs, upper) - x_of (runs, lower);
          /* Where one run ends and the other begins, the beginning comes first if pixels that
           * meet at a corner are connected.
           */
          gboolean is_upper = order ? order < 0 : (gboolean) IS_RIGHT (upper) != self->diagonal;
          guint32  edge     = is_upper ? upper++ : lower++;

          pair[(gboolean) IS_RIGHT (edge) != is_upper] = edge;
        }
      self->next[pair[0]] = pair[1];
    }
}

typedef struct
{
  gint64   across, down, corners;
  gboolean counted; /* the last side has counted one */
} Outline;

static void
add_side (Outline *self, gint across, gint down)
{
  self->across += across;
  self->down += down;
  self->counted = across + down > 1 || ! self->counted;
  self->corners += self->counted;
}

/* Whether row y, of those that have runs, lies right under the one before. */
static gboolean
follows_on (const TesseraShapeGauge *self, const Run *runs, guint32 y)
{
  return y > 0 && runs[self->rows[y]].y == runs[self->rows[y - 1]].y + 1;
}

#define WALKED G_MAXUINT32

/* Goes once round from an edge, and marks each that it passes. */
static void
walk (TesseraShapeGauge *self, const Run *runs, guint32 edge, Outline *outline)
{
  gint down = 0;

  outline->counted = FALSE;
  for (guint32 next; (next = self->next[edge]) != WALKED; edge = next)
    {
      gint across = ABS (x_of (runs, next) - x_of (runs, edge));

      self->next[edge] = WALKED;
      down++;
      if (across)
        {
          add_side (outline, 0, down);
          add_side (outline, across, 0);
          down = 0;
        }
    }
}

/* The outer outlines along the pixels' edges, with their corners cut. */
static gdouble
trace (TesseraShapeGauge *self, const Run *runs, guint32 rows)
{
  gdouble        w = self->ruler->pixel_width, h = self->ruler->pixel_height;
  const guint32 *firsts  = self->rows;
  Outline        outline = { 0 };

  for (guint32 y = 0; y < rows; y++)
    {
      link_edges (self, runs, firsts[y - follows_on (self, runs, y)], firsts[y], firsts[y + 1]);
      if (y + 1 == rows || ! follows_on (self, runs, y + 1))
        link_edges (self, runs, firsts[y], firsts[y + 1], firsts[y + 1]);
    }
  /* In raster order, an outer outline starts with a left edge, and that of a hole with a right one.
   */
  for (guint32 edge = 0; edge < (self->may_be_apart ? 2 * firsts[rows] : 1); edge++)
    if (self->next[edge] != WALKED)
      walk (self, runs, edge | 1, IS_RIGHT (edge) ? &(Outline){ 0 } : &outline);
  return (gdouble) outline.across * w + (gdouble) outline.down * h
         - (gdouble) outline.corners * (w + h - sqrt (w * w + h * h));
}

/* Crofton's formula: how often lines in four directions enter the object, holes and all. */
static gdouble
count_crossings (const TesseraShapeGauge *self, const Run *runs, guint32 rows, gdouble count)
{
  gdouble w = self->ruler->pixel_width, h = self->ruler->pixel_height, slant = atan2 (h, w);
  gint64  straight = 0, slanting = 0; /* pixels that have a neighbour above in those directions */

  for (guint32 y = 1; y < rows; y++)
    for (guint32 i = self->rows[y], first = self->rows[y - 1];
         i < self->rows[y + 1] && follows_on (self, runs, y); i++)
      {
        while (first < self->rows[y] && runs[first].right < runs[i].left)
          first++;
        for (guint32 k = first; k < self->rows[y] && runs[k].left <= runs[i].right; k++)
          for (gint shift = -1; shift <= 1; shift++)
            {
              gint shared = MIN (runs[i].right, runs[k].right + shift)
                            - MAX (runs[i].left, runs[k].left + shift);

              *(shift ? &slanting : &straight) += MAX (shared, 0);
            }
      }
  return slant * h * self->rows[rows] + (G_PI / 2 - slant) * w * (count - (gdouble) straight)
         + G_PI / 4 * w * h / sqrt (w * w + h * h) * (2 * count - (gdouble) slanting);
}

/* Twice the area of a triangle, which is positive if it runs clockwise on the screen. */
static gint64
turn (Corner a, Corner b, Corner c)
{
  return (gint64) (b.x - a.x) * (c.y - a.y) - (gint64) (b.y - a.y) * (c.x - a.x);
}

/* Adds a corner to the side of the hull that begins at `start`.  Returns how many there are then.
 */
static guint32
add_corner (Corner *hull, guint32 start, guint32 n, Corner corner, gboolean right)
{
  if (n > start && hull[n - 1].y == corner.y)
    {
      if (right ? corner.x <= hull[n - 1].x : corner.x >= hull[n - 1].x)
        return n;
      n--;
    }
  while (n >= start + 2 && turn (hull[n - 2], hull[n - 1], corner) <= 0)
    n--;
  hull[n] = corner;
  return n + 1;
}

/* The convex hull of the pixels' corners: down the right side, and up the left. */
static guint32
find_hull (TesseraShapeGauge *self, const Run *runs, guint32 rows)
{
  guint32 n = 0;

  for (gint right = 1; right >= 0; right--)
    for (guint32 i = 0, start = n; i < rows; i++)
      {
        const Run *run = &runs[right ? self->rows[i + 1] - 1 : self->rows[rows - 1 - i]];
        gint       x = right ? run->right : run->left, y = run->y - runs->y;

        n = add_corner (self->hull, start, n, (Corner){ x, y + ! right }, right);
        n = add_corner (self->hull, start, n, (Corner){ x, y + right }, right);
      }
  return n;
}

static gdouble
squared_length (const TesseraRuler *ruler, Corner a, Corner b)
{
  gdouble across = (a.x - b.x) * ruler->pixel_width, down = (a.y - b.y) * ruler->pixel_height;

  return across * across + down * down;
}

/* Rotating calipers: each side of the hull, with the corner that is farthest from it. */
static void
measure_hull (TesseraShapeGauge *self, const Run *runs, guint32 rows, TesseraObject *object)
{
  const TesseraRuler *ruler = self->ruler;
  guint32             n = find_hull (self, runs, rows), far = 1;
  Corner             *hull    = self->hull;
  gdouble             longest = 0, narrowest = INFINITY;
  gint64              twice_area = 0;

  hull[n] = hull[0];
  for (guint32 i = 0; i < n; i++)
    {
      Corner  a = hull[i], b = hull[i + 1];
      gdouble across;

      while (turn (a, b, hull[far + 1]) > turn (a, b, hull[far]))
        far = far + 1 < n ? far + 1 : 0;
      across    = (gdouble) turn (a, b, hull[far]) * ruler->pixel_width * ruler->pixel_height;
      narrowest = MIN (narrowest, across * across / squared_length (ruler, a, b));
      for (guint32 k = 0; k < 4; k++)
        longest = MAX (longest, squared_length (ruler, hull[i + k % 2], hull[far + k / 2]));
      twice_area += turn (hull[0], a, b);
    }
  object->feret     = sqrt (longest);
  object->min_feret = sqrt (narrowest);
  object->solidity  = 2 * object->count / (gdouble) twice_area;
}

gdouble
tessera_shape_get_diameter (const TesseraRuler *ruler, gdouble count)
{
  return 2 * sqrt (count * ruler->pixel_width * ruler->pixel_height / G_PI);
}

void
tessera_shape_measure (TesseraShapeGauge *self, const Run *runs, guint32 n, TesseraObject *object)
{
  const TesseraRuler *ruler = self->ruler;
  guint32             rows  = 0;

  if (n > self->room)
    {
      tessera_shape_gauge_clear (self);
      self->room = MAX (n, 256);
      self->rows = g_new (guint32, self->room + 1);
      self->next = g_new (guint32, 2 * self->room);
      self->hull = g_new (Corner, 4 * self->room + 1);
    }
  for (guint32 i = 0; i < n; i++)
    if (i == 0 || runs[i].y != runs[i - 1].y)
      self->rows[rows++] = i;
  self->rows[rows] = n;

  object->area              = object->count * ruler->pixel_area;
  object->diameter          = tessera_shape_get_diameter (ruler, object->count);
  object->perimeter         = trace (self, runs, rows);
  object->perimeter_crofton = count_crossings (self, runs, rows, object->count);
  object->circularity = MIN (1, 4 * G_PI * object->count * ruler->pixel_width * ruler->pixel_height
                                    / (object->perimeter * object->perimeter));
  fit_ellipse (ruler, runs, n, object);
  measure_hull (self, runs, rows, object);
}

void
tessera_shape_gauge_clear (TesseraShapeGauge *self)
{
  g_clear_pointer (&self->rows, g_free);
  g_clear_pointer (&self->next, g_free);
  g_clear_pointer (&self->hull, g_free);
  self->room = 0;
}
