#include "ops/reading-order.h"

#include <math.h>
#include <stdlib.h>

#include "ops/medians.h"

/* The usual distance between neighbours is taken from at most this many points. */
#define MOST_SAMPLED 1000

typedef struct
{
  gdouble last, sum; /* the y of its last point, and of all */
  guint32 n, number;
} Row;

typedef struct
{
  TesseraPoint place;
  guint32      index;
  const Row   *row;
} Item;

static gint
compare (gdouble a, gdouble b)
{
  return (a > b) - (a < b);
}

static gint
from_left (gconstpointer one, gconstpointer other)
{
  const Item *a = one, *b = other;

  return a->place.x != b->place.x ? compare (a->place.x, b->place.x) : compare (a->index, b->index);
}

static gint
as_read (gconstpointer one, gconstpointer other)
{
  const Row *a = ((const Item *) one)->row, *b = ((const Item *) other)->row;
  gint       order = compare (a->sum / a->n, b->sum / b->n);

  return a == b ? from_left (one, other) : order ? order : compare (a->number, b->number);
}

static gint
by_last (gconstpointer one, gconstpointer other)
{
  const Row *a = one, *b = other;

  return a->last != b->last ? compare (a->last, b->last) : compare (a->number, b->number);
}

/* The median distance to the nearest neighbour.  The items are in order from the left. */
static gdouble
find_spacing (const Item *items, guint32 n)
{
  gfloat  nearest[MOST_SAMPLED];
  guint32 sampled = MIN (n, MOST_SAMPLED);

  for (guint32 i = 0; i < sampled; i++)
    {
      gint64  own   = (gint64) i * n / sampled;
      gdouble least = INFINITY;

      for (gint step = -1; step <= 1; step += 2)
        for (gint64 k = own + step;
             k >= 0 && k < n && fabs (items[k].place.x - items[own].place.x) < least; k += step)
          least = fmin (least, tessera_points_distance (items[k].place, items[own].place));
      nearest[i] = (gfloat) least;
    }
  return tessera_median_of (nearest, sampled);
}

/* The row whose last point is nearest in height, if that is within reach. */
static Row *
find_row (GTree *rows, gdouble y, gdouble reach)
{
  Row *nearest = NULL;

  for (GTreeNode *node = g_tree_lower_bound (rows, &(Row){ y - reach }); node;
       node            = g_tree_node_next (node))
    {
                 Row *row = g_tree_node_key (node);

                 if (row->last > y + reach)
        break;
      if (! nearest || fabs (row->last - y) < fabs (nearest->last - y))
        nearest = row;
    }
  return nearest;
}

guint32 *
tessera_points_in_reading_order (const TesseraPoint *points, guint32 n)
{
  guint32          *order = g_new0 (guint32, n + 1), n_rows = 0;
  g_autofree Item  *items = g_new (Item, n + 1);
  g_autofree Row   *all   = g_new0 (Row, n + 1);
  g_autoptr (GTree) rows  = g_tree_new (by_last);
  gdouble           reach;

  if (n < 2)
    return order;
  for (guint32 i = 0; i < n; i++)
    items[i] = (Item){ points[i], i };
  qsort (items, n, sizeof *items, from_left);
  reach = find_spacing (items, n) / 2;
  for (Item *item = items; item < items + n; item++)
    {
      Row *row = find_row (rows, item->place.y, reach);

      if (row)
        g_tree_remove (rows, row);
      else
        row = &all[n_rows++];
      *row = (Row){ item->place.y, row->sum + item->place.y, row->n + 1, (guint32) (row - all) };
      g_tree_insert (rows, row, NULL);
      item->row = row;
    }
  qsort (items, n, sizeof *items, as_read);
  for (guint32 i = 0; i < n; i++)
    order[i] = items[i].index;
  return order;
}
