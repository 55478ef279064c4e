#include "job/end-tree.h"

#include <math.h>

#define ENDS_IN_LEAF 8

typedef TesseraEndBounds Bounds;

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
bound_end (const TesseraEndTree *self, gsize index)
{
  const TesseraEnd *end
      = index < self->ends->len ? &g_array_index (self->ends, TesseraEnd, index) : NULL;

  return end && ! end->is_taken ? (Bounds){ end->place, end->place } : nothing;
}

/* Returns whether its bounds have changed. */
static gboolean
update_node (const TesseraEndTree *self, gsize node)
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

void
tessera_end_tree_take (const TesseraEndTree *self, gsize index)
{
  gsize node = self->leaves + index / ENDS_IN_LEAF;

  g_array_index (self->ends, TesseraEnd, index).is_taken = TRUE;
  while (node > 0 && update_node (self, node))
    node /= 2;
}

static gdouble
get_coordinate (const TesseraEnd *end, gboolean is_y)
{
  return is_y ? end->place.y : end->place.x;
}

/* Hoare's selection: no end before `middle` lies past one from there on, along the longer side. */
static void
divide (const TesseraEndTree *self, gssize first, gssize middle, gssize last)
{
  TesseraEnd *ends   = (TesseraEnd *) self->ends->data;
  Bounds      bounds = nothing;
  gboolean    is_y;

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
            TesseraEnd swapped = ends[low];

            ends[low++]  = ends[high];
            ends[high--] = swapped;
          }
      first = high < middle ? low : first;
      last  = middle < low ? high : last;
    }
}

TesseraEndTree
tessera_end_tree_new (GArray *ends)
{
  gssize         n      = ends->len;
  gsize          leaves = (gsize) 1 << g_bit_storage (n / ENDS_IN_LEAF);
  TesseraEndTree self   = { ends, g_new0 (Bounds, 2 * leaves), leaves };

  for (gssize half = (gssize) leaves * ENDS_IN_LEAF / 2; half >= ENDS_IN_LEAF; half /= 2)
    for (gssize middle = half; middle < n; middle += 2 * half)
      divide (&self, middle - half, middle, MIN (middle + half, n) - 1);
  for (gsize node = 2 * leaves - 1; node > 0; node--)
    update_node (&self, node);
  return self;
}

void
tessera_end_tree_clear (TesseraEndTree *self)
{
  g_clear_pointer (&self->ends, g_array_unref);
  g_clear_pointer (&self->nodes, g_free);
}

/* The nearest ends so far. */
typedef struct
{
  TesseraPoint       from;
  gint               wanted, n;
  const TesseraEnd **found;
  gdouble            squares[TESSERA_MOST_NEAREST_ENDS]; /* of their distances */
  gdouble            limit; /* the square that a further end must be below */
} Search;

static void
search_leaf (const TesseraEndTree *self, gsize leaf, Search *search)
{
  for (gsize i = leaf * ENDS_IN_LEAF; i < (leaf + 1) * ENDS_IN_LEAF; i++)
    {
      gdouble square = square_distance (bound_end (self, i), search->from);
      gint    rank;

      if (square >= search->limit)
        continue;
      search->n = MIN (search->n + 1, search->wanted);
      for (rank = search->n - 1; rank > 0 && search->squares[rank - 1] > square; rank--)
        {
          search->squares[rank] = search->squares[rank - 1];
          search->found[rank]   = search->found[rank - 1];
        }
      search->squares[rank] = square;
      search->found[rank]   = &g_array_index (self->ends, TesseraEnd, i);
      if (search->n == search->wanted)
        search->limit = search->squares[search->n - 1];
    }
}

gint
tessera_end_tree_find (const TesseraEndTree *self,
                       TesseraPoint          from,
                       gint                  wanted,
                       const TesseraEnd    **found)
{
  Search search                      = { from, wanted, 0, found, .limit = INFINITY };
  gsize  waiting[8 * sizeof (gsize)] = { 1 }, n = 1;

  while (n > 0)
    {
      gsize node = waiting[--n], nearer;

      if (square_distance (self->nodes[node], from) >= search.limit)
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
  return search.n;
}
