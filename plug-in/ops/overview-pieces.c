#include "ops/overview-pieces.h"

#include <math.h>
#include <string.h>

typedef struct
{
  gint                 left, right;
  guint                parent;
  TesseraOverviewPiece own;
} OverviewRun;

typedef struct
{
  const TesseraOverview *overview;
  const gfloat          *plane;
  gfloat                 sign;
  const guint8          *holds; /* for each pixel, whether it is on this side */
} Side;

static guint8 *
mark_side (const TesseraOverview *overview, const gfloat *plane, gfloat level, gfloat sign)
{
  const guint8 *examined = overview->examined;
  gsize         size     = overview->size;
  guint8       *holds    = g_new0 (guint8, size);

  for (gsize i = 0; i < size; i++)
    holds[i] = examined[i] & ((plane[i] - level) * sign > 0);
  return holds;
}

/* Looks from pixel i at its neighbour, which is -1 beyond the plane. */
static inline void
look_across (const Side *self, gint i, gint neighbor, TesseraOverviewPiece *piece)
{
  if (neighbor >= 0 && self->holds[neighbor])
    return;
  piece->outline++;
  piece->border += neighbor < 0 || ! self->overview->examined[neighbor];
  if (neighbor >= 0)
    piece->rise += (self->plane[i] - self->plane[neighbor]) * self->sign;
}

static TesseraOverviewPiece
measure_run (const Side *self, gint y, gint left, gint right)
{
  gint     width = self->overview->width, first = y * width + left, end = y * width + right;
  gboolean has_above = y > 0, has_below = y + 1 < self->overview->height;
  TesseraOverviewPiece piece = { right - left, .peak = -INFINITY };

  look_across (self, first, left > 0 ? first - 1 : -1, &piece);
  look_across (self, end - 1, right < width ? end : -1, &piece);
  for (gint i = first; i < end; i++)
    {
      piece.sum += self->plane[i] * self->sign;
      piece.peak = MAX (piece.peak, self->plane[i] * self->sign);
      look_across (self, i, has_above ? i - width : -1, &piece);
      look_across (self, i, has_below ? i + width : -1, &piece);
    }
  return piece;
}

static guint
find_root (OverviewRun *all, guint index)
{
  while (all[index].parent != index)
    index = all[index].parent = all[all[index].parent].parent;
  return index;
}

static void
join (OverviewRun *all, guint one, guint other)
{
  guint                       first = find_root (all, one), second = find_root (all, other);
  TesseraOverviewPiece       *to   = &all[first].own;
  const TesseraOverviewPiece *from = &all[second].own;

  if (first == second)
    return;
  all[second].parent = first;
  *to = (TesseraOverviewPiece){ to->area + from->area,     to->outline + from->outline,
                                to->border + from->border, to->sum + from->sum,
                                to->rise + from->rise,     MAX (to->peak, from->peak) };
}

static void
list_row (const Side *self, gint y, GArray *runs)
{
  gint          width = self->overview->width;
  const guint8 *row = self->holds + (gsize) y * width, *first, *end = row;

  while ((first = memchr (end, TRUE, row + width - end)))
    {
      end = memchr (first, FALSE, row + width - first);
      end = end ? end : row + width;
      g_array_append_vals (
          runs,
          &(OverviewRun){ (gint) (first - row), (gint) (end - row), runs->len,
                          measure_run (self, y, (gint) (first - row), (gint) (end - row)) },
          1);
    }
}

GArray *
tessera_overview_find_pieces (const TesseraOverview *self,
                              const gfloat          *plane,
                              gfloat                 level,
                              gint                   sign)
{
  g_autofree guint8 *holds  = mark_side (self, plane, level, (gfloat) sign);
  Side               side   = { self, plane, (gfloat) sign, holds };
  g_autoptr (GArray) runs   = g_array_new (FALSE, FALSE, sizeof (OverviewRun));
  GArray            *pieces = g_array_new (FALSE, FALSE, sizeof (TesseraOverviewPiece));
  guint              above  = 0;

  for (gint y = 0; y < self->height; y++)
    {
      guint        first = runs->len;
      OverviewRun *all;

      list_row (&side, y, runs);
      all = (OverviewRun *) runs->data;
      for (guint own = first; above < first && own < runs->len;)
        {
          if (all[above].left < all[own].right && all[own].left < all[above].right)
            join (all, above, own);
          if (all[above].right < all[own].right)
            above++;
          else
            own++;
        }
      above = first;
    }
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, OverviewRun, i).parent == i)
      g_array_append_val (pieces, g_array_index (runs, OverviewRun, i).own);
  return pieces;
}

static gboolean
has_examined_corner (const TesseraOverview *self, gint bottom_right, gint side)
{
  const guint8 *bottom = self->examined + bottom_right,
               *top    = bottom - (gsize) (side - 1) * self->width;

  return bottom[0] || bottom[1 - side] || top[0] || top[1 - side];
}

gint
tessera_overview_fit_square (const TesseraOverview *self, const gfloat *plane, gfloat level)
{
  g_autofree gint *sides   = g_new0 (gint, self->width + 1); /* of those that end at each pixel */
  gint             largest = 0;

  for (gint y = 0, i = 0; y < self->height; y++)
    for (gint x = 1, diagonal = 0; x <= self->width; x++, i++)
      {
        gint over = sides[x];

        sides[x] = plane[i] > level ? MIN (diagonal, MIN (over, sides[x - 1])) + 1 : 0;
        diagonal = over;
        if (sides[x] > largest && has_examined_corner (self, i, sides[x]))
          largest = sides[x];
      }
  return largest;
}
