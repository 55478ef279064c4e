/* The lengths of a skeleton, by Dijkstra's search along its branches. */
#include "ops/skeleton.h"

#include <math.h>

/* Where there are loops, a search starts from every tip, unless that would pass more nodes than
 * this. */
#define MOST_NODES_PASSED 2e6

typedef struct
{
  gdouble  distance;  /* from where the last search began */
  guint    search;    /* the number of the last search that has reached it */
  gint     first_end; /* of a branch here; -1 for none.  Ends count 2 for each branch. */
  gboolean is_tip;
} Node;

typedef struct
{
  const TesseraBranch *branches;
  gdouble             *lengths;
  gint                *next_ends; /* at the same node */
  Node                *nodes;
  guint                searches;
  GPtrArray           *reached; /* by the last search, nearest first */
} Graph;

static gdouble
measure_line (const GArray *line, TesseraPoint pixel_size)
{
  const TesseraPoint *points = (const TesseraPoint *) line->data;
  gdouble             length = 0;

  for (guint i = 1; i < line->len; i++)
    length += tessera_points_distance (
        (TesseraPoint){ 0, 0 }, (TesseraPoint){ (points[i].x - points[i - 1].x) * pixel_size.x,
                                                (points[i].y - points[i - 1].y) * pixel_size.y });
  return length;
}

static gint
nearest_first (gconstpointer one, gconstpointer other)
{
  const Node *a = one, *b = other;

  return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                    : (a > b) - (a < b);
}

static void
offer (const Graph *self, GTree *waiting, Node *node, gdouble distance)
{
  if (node->search == self->searches && node->distance <= distance)
    return;
  if (node->search == self->searches)
    g_tree_remove (waiting, node);
  node->search   = self->searches;
  node->distance = distance;
  g_tree_insert (waiting, node, NULL);
}

/* Returns the farthest tip, or `start` if there is none. */
static Node *
search (Graph *self, Node *start)
{
  g_autoptr (GTree) waiting  = g_tree_new (nearest_first);
  Node             *farthest = start;

  self->searches++;
  g_ptr_array_set_size (self->reached, 0);
  for (offer (self, waiting, start, 0); g_tree_nnodes (waiting) > 0;)
    {
      Node *node = g_tree_node_key (g_tree_node_first (waiting));

      g_tree_remove (waiting, node);
      g_ptr_array_add (self->reached, node);
      farthest = node->is_tip ? node : farthest;
      for (gint end = node->first_end; end >= 0; end = self->next_ends[end])
        offer (self, waiting, &self->nodes[self->branches[end / 2].nodes[! (end % 2)]],
               node->distance + self->lengths[end / 2]);
    }
  return farthest;
}

/* Of all that hangs together with `start`. */
static gdouble
find_longest (Graph *self, Node *start)
{
  Node                 *farthest = search (self, start);
  g_autoptr (GPtrArray) tips     = g_ptr_array_new ();
  guint                 nodes = self->reached->len, ends = 0;
  gdouble               total = 0, longest = 0;

  for (guint i = 0; i < nodes; i++)
    {
      Node *node = self->reached->pdata[i];

      if (node->is_tip)
        g_ptr_array_add (tips, node);
      for (gint end = node->first_end; end >= 0; end = self->next_ends[end], ends++)
        total += self->lengths[end / 2] / 2;
    }
  if (tips->len < 2)
    return total;
  /* Without loops, the tip that is farthest from anywhere is an end of the longest path. */
  if (ends / 2 < nodes || (gdouble) tips->len * nodes > MOST_NODES_PASSED)
    return search (self, search (self, farthest))->distance;
  for (guint i = 0; i < tips->len; i++)
    longest = fmax (longest, search (self, tips->pdata[i])->distance);
  return longest;
}

void
tessera_skeleton_measure (const TesseraSkeleton *self,
                          TesseraPoint           pixel_size,
                          gdouble               *longest,
                          gdouble               *total)
{
  const TesseraBranch  *branches  = (const TesseraBranch *) self->branches->data;
  g_autofree gdouble   *lengths   = g_new (gdouble, self->branches->len);
  g_autofree gint      *next_ends = g_new (gint, (gsize) 2 * self->branches->len);
  g_autofree Node      *nodes     = g_new0 (Node, self->n_nodes);
  g_autoptr (GPtrArray) reached   = g_ptr_array_new ();
  Graph                 graph     = { branches, lengths, next_ends, nodes, 0, reached };

  *longest = *total = 0;
  for (guint i = 0; i < self->n_nodes; i++)
    nodes[i].first_end = -1;
  for (gint i = 0; i < (gint) self->branches->len; i++)
    {
      *total += lengths[i] = measure_line (branches[i].points, pixel_size);
      for (gint which = 0; which < 2; which++)
        {
          Node *node = &nodes[branches[i].nodes[which]];

          next_ends[2 * i + which] = node->first_end;
          node->first_end          = 2 * i + which;
          node->is_tip             = branches[i].is_tip[which];
        }
    }
  for (guint i = 0; i < self->n_nodes; i++)
    if (! nodes[i].search)
      *longest = fmax (*longest, find_longest (&graph, &nodes[i]));
}
