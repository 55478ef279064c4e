/* The ends of the lines are in a k-d tree, whose nodes hold the bounds of those that are left.
 * Unlike a grid, that stays quick where many lie in one place.
 */
#include "job/plot-order.h"

#include <math.h>

#define ENDS_IN_LEAF 8

typedef struct
{
  TesseraPoint place;
  guint        line, point; /* the second counts from that line's first */
  gboolean     is_taken;
} End;

/* It is inside out, and so infinitely far away, if it holds nothing. */
typedef struct
{
  TesseraPoint least, most;
} Bounds;

/* The root is node 1, and the children of node n are 2n and 2n + 1. */
typedef struct
{
  GArray *ends;
  Bounds *nodes;
  gsize   leaves;
} Tree;

typedef struct
{
  TesseraPoint from;
  gdouble      square; /* of the distance to `end` */
  gsize        end;
} Search;

static const Bounds nothing = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

static Bounds
join_bounds (Bounds one, Bounds other)
{
  return (Bounds){ { MIN (one.least.x, other.least.x), MIN (one.least.y, other.least.y) },
                   { MAX (one.most.x, other.most.x), MAX (one.most.y, other.most.y) } };
}

static gdouble
square_distance (Bounds bounds, TesseraPoint point)
{
  gdouble x = MAX (MAX (bounds.least.x - point.x, point.x - bounds.most.x), 0),
          y = MAX (MAX (bounds.least.y - point.y, point.y - bounds.most.y), 0);

  return x * x + y * y;
}

/* The bounds of one end, which may lie past the last. */
static Bounds
bound_end (const Tree *self, gsize index)
{
  const End *end = index < self->ends->len ? &g_array_index (self->ends, End, index) : NULL;

  return end && ! end->is_taken ? (Bounds){ end->place, end->place } : nothing;
}

/* Returns whether its bounds have changed. */
static gboolean
update_node (const Tree *self, gsize node)
{
  Bounds bounds = nothing, before = self->nodes[node];

  if (node < self->leaves)
    bounds = join_bounds (self->nodes[2 * node], self->nodes[2 * node + 1]);
  else
    for (gsize i = 0; i < ENDS_IN_LEAF; i++)
      bounds = join_bounds (bounds, bound_end (self, (node - self->leaves) * ENDS_IN_LEAF + i));
  self->nodes[node] = bounds;
  return bounds.least.x != before.least.x || bounds.least.y != before.least.y
         || bounds.most.x != before.most.x || bounds.most.y != before.most.y;
}

static void
take_end (const Tree *self, gsize index)
{
  gsize node = self->leaves + index / ENDS_IN_LEAF;

  g_array_index (self->ends, End, index).is_taken = TRUE;
  while (node > 0 && update_node (self, node))
    node /= 2;
}

static gdouble
get_coordinate (const End *end, gboolean is_y)
{
  return is_y ? end->place.y : end->place.x;
}

/* Hoare's selection: no end before `middle` lies past one from there on, along the longer side. */
static void
divide (const Tree *self, gssize first, gssize middle, gssize last)
{
  End     *ends   = (End *) self->ends->data;
  Bounds   bounds = nothing;
  gboolean is_y;

  for (gssize i = first; i <= last; i++)
    bounds = join_bounds (bounds, bound_end (self, i));
  is_y = bounds.most.y - bounds.least.y > bounds.most.x - bounds.least.x;
  while (first < last)
    {
      gdouble pivot = get_coordinate (&ends[middle], is_y);
      gssize  low = first, high = last;

      while (low <= high)
        if (get_coordinate (&ends[low], is_y) < pivot)
          low++;
        else if (get_coordinate (&ends[high], is_y) > pivot)
          high--;
        else
          {
            End swapped = ends[low];

            ends[low++]  = ends[high];
            ends[high--] = swapped;
          }
      first = high < middle ? low : first;
      last  = middle < low ? high : last;
    }
}

static void
build (const Tree *self)
{
  gssize n = self->ends->len;

  for (gssize half = (gssize) self->leaves * ENDS_IN_LEAF / 2; half >= ENDS_IN_LEAF; half /= 2)
    for (gssize middle = half; middle < n; middle += 2 * half)
      divide (self, middle - half, middle, MIN (middle + half, n) - 1);
  for (gsize node = 2 * self->leaves - 1; node > 0; node--)
    update_node (self, node);
}

static void
search_leaf (const Tree *self, gsize leaf, Search *search)
{
  for (gsize i = leaf * ENDS_IN_LEAF; i < (leaf + 1) * ENDS_IN_LEAF; i++)
    {
      gdouble square = square_distance (bound_end (self, i), search->from);

      if (square < search->square)
        *search = (Search){ search->from, square, i };
    }
}

/* At least one end is left. */
static gsize
find_nearest (const Tree *self, TesseraPoint from)
{
  Search search                      = { from, INFINITY };
  gsize  waiting[8 * sizeof (gsize)] = { 1 }, n = 1;

  while (n > 0)
    {
      gsize node = waiting[--n], nearer;

      if (square_distance (self->nodes[node], from) >= search.square)
        continue;
      if (node >= self->leaves)
        {
          search_leaf (self, node - self->leaves, &search);
          continue;
        }
      nearer = 2 * node
               + (square_distance (self->nodes[2 * node + 1], from)
                  < square_distance (self->nodes[2 * node], from));
      waiting[n++] = nearer ^ 1;
      waiting[n++] = nearer;
    }
  return search.end;
}

static TesseraPoint *
get_points (const TesseraPolylines *self, const TesseraPolyline *line)
{
  return &g_array_index (self->points, TesseraPoint, line->first);
}

static gboolean
is_loop (const TesseraPolylines *self, const TesseraPolyline *line)
{
  const TesseraPoint *first = get_points (self, line), *last = first + line->length - 1;

  return self->kind != TESSERA_LINES_STRAIGHT && first->x == last->x && first->y == last->y;
}

/* In points.  Each node of a loop counts as an end, since the pen can begin there. */
static guint
get_step_between_ends (const TesseraPolylines *self, const TesseraPolyline *line)
{
  return is_loop (self, line) ? 3 : MAX (line->length - 1, 1);
}

static GArray *
list_ends (const TesseraPolylines *self, const TesseraColor *color)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (End));

  for (guint i = 0; i < self->lines->len; i++)
    {
      const TesseraPolyline *line = &g_array_index (self->lines, TesseraPolyline, i);
      guint                  step = get_step_between_ends (self, line);

      for (guint k = 0; k < line->length && tessera_color_equal (&line->color, color); k += step)
        g_array_append_vals (ends, &(End){ get_points (self, line)[k], i, k }, 1);
    }
  return ends;
}

static void
reverse (TesseraPoint *points, guint length)
{
  for (guint i = 0; i < length / 2; i++)
    {
      TesseraPoint first = points[i];

      points[i]              = points[length - 1 - i];
      points[length - 1 - i] = first;
    }
}

/* Turns a line round, or a loop on, so that it begins at that end. */
static void
begin_at (const TesseraPolylines *self, const TesseraPolyline *line, guint point)
{
  TesseraPoint *points = get_points (self, line);

  if (is_loop (self, line))
    {
      reverse (points, point);
      reverse (points + point, line->length - 1 - point);
      reverse (points, line->length - 1);
      points[line->length - 1] = points[0];
    }
  else if (point > 0)
    reverse (points, line->length);
}

/* Appends the lines of one colour to `ordered`, and moves the pen to where the last of them ends.
 */
static void
order_color (TesseraPolylines *self, const TesseraColor *color, TesseraPoint *pen, GArray *ordered)
{
  g_autoptr (GArray) ends    = list_ends (self, color);
  gsize              leaves  = (gsize) 1 << g_bit_storage (ends->len / ENDS_IN_LEAF);
  g_autofree Bounds *nodes   = g_new0 (Bounds, 2 * leaves);
  g_autofree guint  *indexes = g_new0 (guint, self->points->len); /* of each point that is an end */
  Tree               tree    = { ends, nodes, leaves };

  build (&tree);
  for (guint i = 0; i < ends->len; i++)
    {
      const End *end = &g_array_index (ends, End, i);

      indexes[g_array_index (self->lines, TesseraPolyline, end->line).first + end->point] = i;
    }
  for (guint left = ends->len; left > 0;)
    {
      const End             *end  = &g_array_index (ends, End, find_nearest (&tree, *pen));
      const TesseraPolyline *line = &g_array_index (self->lines, TesseraPolyline, end->line);

      for (guint k = 0; k < line->length; k += get_step_between_ends (self, line), left--)
        take_end (&tree, indexes[line->first + k]);
      begin_at (self, line, end->point);
      *pen = get_points (self, line)[line->length - 1];
      g_array_append_vals (ordered, line, 1);
    }
}

static gboolean
has_one_color (const GArray *lines)
{
  for (guint i = 1; i < lines->len; i++)
    if (! tessera_color_equal (&g_array_index (lines, TesseraPolyline, i).color,
                               &g_array_index (lines, TesseraPolyline, 0).color))
      return FALSE;
  return TRUE;
}

void
tessera_polylines_order (TesseraPolylines *self, const GArray *pens)
{
  TesseraPoint pen = { 0 };
  GArray      *ordered;

  /* A single line keeps its direction too, since nothing is gained by turning it. */
  if (! self->lines || self->lines->len < 2 || (pens->len == 0 && ! has_one_color (self->lines)))
    return;
  ordered = g_array_sized_new (FALSE, FALSE, sizeof (TesseraPolyline), self->lines->len);
  if (pens->len == 0)
    order_color (self, &g_array_index (self->lines, TesseraPolyline, 0).color, &pen, ordered);
  for (guint i = 0; i < pens->len; i++)
    order_color (self, &g_array_index (pens, TesseraColor, i), &pen, ordered);
  g_array_unref (self->lines);
  self->lines = ordered;
}
