#include "ops/silhouette.h"

#include <math.h>

#define LARGEST_PINHOLE 12
/* A step along an axis, and a diagonal one, as a chamfer distance counts them. */
#define STRAIGHT 5
#define DIAGONAL 7
#define RAY_STEP 0.25

/* For a while, a mark may also say that a pixel is being filled, or how many turns it waits for. */
enum
{
  MARKED  = 1,
  FILLING = 2,
  TURN    = 2
};

static gint
index_of (const TesseraSilhouette *self, gint x, gint y)
{
  return (y - self->box.y) * self->box.width + x - self->box.x;
}

static gboolean
is_on_border (const TesseraSilhouette *self, gint pixel)
{
  gint x = pixel % self->box.width, y = pixel / self->box.width;

  return x == 0 || y == 0 || x == self->box.width - 1 || y == self->box.height - 1;
}

static void
fill_if_pinhole (const TesseraSilhouette *self, gint start)
{
  gint found[LARGEST_PINHOLE + 4] = { start }, n = 1, done = 0;

  self->marks[start] = FILLING;
  for (; done < n && n <= LARGEST_PINHOLE && ! is_on_border (self, found[done]); done++)
    for (gint way = 0; way < 8; way += 2)
      if (! self->marks[found[done] + self->steps[way]])
        {
          found[n]                = found[done] + self->steps[way];
          self->marks[found[n++]] = FILLING;
        }
  for (gint i = 0; i < n; i++)
    self->marks[found[i]] = done == n ? MARKED : 0;
}

static void
mark_runs (const TesseraSilhouette *self, const Run *runs, guint32 n)
{
  for (const Run *run = runs; run < runs + n; run++)
    for (gint x = run->left; x < run->right; x++)
      self->marks[index_of (self, x, run->y)] = MARKED;
  for (const Run *run = runs; run < runs + n; run++)
    {
      gint after = index_of (self, run->right, run->y);

      if (! self->marks[after] && run + 1 < runs + n && run[1].y == run->y
          && run[1].left - run->right <= LARGEST_PINHOLE)
        fill_if_pinhole (self, after);
    }
  /* A filled hole joins a run to the next, so each is listed as far as the marks go. */
  for (const Run *run = runs; run < runs + n; run++)
    for (gint pixel = index_of (self, run->left, run->y);
         self->marks[pixel] && ! self->depths[pixel]; pixel++)
      {
        self->depths[pixel] = G_MAXUINT16;
        g_array_append_val (self->pixels, pixel);
      }
}

/* Looks at the four neighbours from `first_way` on, which the sweep has been to. */
static void
relax (const TesseraSilhouette *self, gint pixel, gint first_way)
{
  for (gint way = first_way; way < first_way + 4; way++)
    self->depths[pixel]
        = (guint16) MIN (self->depths[pixel], self->depths[pixel + self->steps[way % 8]]
                                                  + (way % 2 ? DIAGONAL : STRAIGHT));
}

void
tessera_silhouette_init (TesseraSilhouette *self, const Run *runs, guint32 n)
{
  gint        left = G_MAXINT, right = 0, width;
  TesseraRect box;

  for (const Run *run = runs; run < runs + n; run++)
    left = MIN (left, run->left), right = MAX (right, run->right);
  box   = (TesseraRect){ left - 1, runs->y - 1, right - left + 2, runs[n - 1].y - runs->y + 3 };
  width = box.width;
  *self = (TesseraSilhouette){ box,
                               g_new0 (guint16, (gsize) width * box.height),
                               g_new0 (guint8, (gsize) width * box.height),
                               g_array_new (FALSE, FALSE, sizeof (gint)),
                               { -width, 1 - width, 1, width + 1, width, width - 1, -1,
                                 -width - 1 } };
  mark_runs (self, runs, n);
  for (guint i = 0; i < self->pixels->len; i++)
    relax (self, g_array_index (self->pixels, gint, i), 6);
  for (guint i = self->pixels->len; i-- > 0;)
    relax (self, g_array_index (self->pixels, gint, i), 2);
}

void
tessera_silhouette_clear (TesseraSilhouette *self)
{
  g_free (self->depths);
  g_free (self->marks);
  g_clear_pointer (&self->pixels, g_array_unref);
}

/* Guo and Hall's rule (1989).  Its two phases take from opposite sides. */
static gboolean
can_go (const TesseraSilhouette *self, gint pixel, gint phase)
{
  gint at[9], crossings = 0, pairs[2] = { 0 };

  for (gint way = 0; way <= 8; way++)
    at[way] = self->marks[pixel + self->steps[(way + 4 * phase) % 8]] & MARKED;
  for (gint way = 0; way < 8; way += 2)
    {
      crossings += ! at[way] && (at[way + 1] || at[way + 2]);
      pairs[0] += at[way] || at[way + 1];
      pairs[1] += at[way + 1] || at[way + 2];
    }
  return crossings == 1 && MIN (pairs[0], pairs[1]) >= 2 && MIN (pairs[0], pairs[1]) <= 3
         && ! (at[2] && (at[0] || at[1] || ! at[3]));
}

/* A pixel is looked at once in each phase, and again only if it has lost a neighbour. */
static void
make_wait (const TesseraSilhouette *self, GArray *waiting, gint pixel)
{
  if (self->marks[pixel] == MARKED)
    g_array_append_val (waiting, pixel);
  if (self->marks[pixel])
    self->marks[pixel] = MARKED + 2 * TURN;
}

static void
thin_once (const TesseraSilhouette *self, GArray *waiting, GArray *gone, gint phase)
{
  guint kept = 0;

  g_array_set_size (gone, 0);
  for (guint i = 0; i < waiting->len; i++)
    {
      gint pixel = g_array_index (waiting, gint, i);

      self->marks[pixel] -= TURN;
      if (can_go (self, pixel, phase))
        g_array_append_val (gone, pixel);
      else if (self->marks[pixel] != MARKED)
        g_array_index (waiting, gint, kept++) = pixel;
    }
  g_array_set_size (waiting, kept);
  for (guint i = 0; i < gone->len; i++)
    self->marks[g_array_index (gone, gint, i)] = 0;
  for (guint i = 0; i < gone->len; i++)
    for (gint way = 0; way < 8; way++)
      make_wait (self, waiting, g_array_index (gone, gint, i) + self->steps[way]);
}

void
tessera_silhouette_thin (TesseraSilhouette *self)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (gint));
  g_autoptr (GArray) gone    = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < self->pixels->len; i++)
    if (self->depths[g_array_index (self->pixels, gint, i)] <= DIAGONAL)
      make_wait (self, waiting, g_array_index (self->pixels, gint, i));
  for (gint phase = 0; waiting->len > 0; phase = ! phase)
    thin_once (self, waiting, gone, phase);
  tessera_silhouette_forget_unmarked (self);
}

void
tessera_silhouette_forget_unmarked (TesseraSilhouette *self)
{
  guint kept = 0;

  for (guint i = 0; i < self->pixels->len; i++)
    if (self->marks[g_array_index (self->pixels, gint, i)])
      g_array_index (self->pixels, gint, kept++) = g_array_index (self->pixels, gint, i);
  g_array_set_size (self->pixels, kept);
}

TesseraPoint
tessera_silhouette_locate (const TesseraSilhouette *self, gint pixel)
{
  gint x = self->box.x + pixel % self->box.width, y = self->box.y + pixel / self->box.width;

  return (TesseraPoint){ x + 0.5, y + 0.5 };
}

gdouble
tessera_silhouette_get_radius (const TesseraSilhouette *self, gint pixel)
{
  return (gdouble) self->depths[pixel] / STRAIGHT - 0.5;
}

/* The shape as 1 and its ground as 0, interpolated between the pixels' centres. */
static gdouble
coverage_at (const TesseraSilhouette *self, gdouble x, gdouble y)
{
  gdouble left = floor (x - 0.5), top = floor (y - 0.5), across = x - 0.5 - left,
          down         = y - 0.5 - top;
  gint           width = self->box.width;
  const guint16 *at;

  if (left < self->box.x || top < self->box.y || left >= self->box.x + width - 1
      || top >= self->box.y + self->box.height - 1)
    return 0;
  at = self->depths + index_of (self, (gint) left, (gint) top);
  return (1 - down) * ((at[0] ? 1 - across : 0) + (at[1] ? across : 0))
         + down * ((at[width] ? 1 - across : 0) + (at[width + 1] ? across : 0));
}

gdouble
tessera_silhouette_reach (const TesseraSilhouette *self,
                          TesseraPoint             from,
                          TesseraPoint             direction,
                          gdouble                  most)
{
  gdouble before = coverage_at (self, from.x, from.y);

  if (before < 0.5)
    return 0;
  for (gint step = 1; step * RAY_STEP < most; step++)
    {
      gdouble far = step * RAY_STEP,
              now = coverage_at (self, from.x + far * direction.x, from.y + far * direction.y);

      if (now < 0.5)
        return far - RAY_STEP * (0.5 - now) / (before - now);
      before = now;
    }
  return most;
}
