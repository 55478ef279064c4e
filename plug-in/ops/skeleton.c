#include "ops/skeleton.h"

#include <math.h>

#include "ops/centre-line.h"

/* A branch is a spur unless it sticks out of its fork by this many pixels more than the shape's
 * radius there.
 */
#define LEAST_STICKING_OUT 2.0
/* Lines that are nearly parallel meet nowhere in particular.  So a fork's pixel counts as this much
 * of a line, and the fork stays within so many radii of it.
 */
#define PULL_OF_PIXEL 0.05
#define FARTHEST_FORK 2.0

enum
{
  ON_LINE = 1,
  TRACED  = 2
};

/* A diagonal neighbour counts only if no neighbour along the axes leads to it, so that a staircase
 * has no forks.
 */
static gboolean
leads (const TesseraSilhouette *shape, gint pixel, gint way)
{
  const guint8 *at = shape->marks + pixel;

  return at[shape->steps[way]]
         && (way % 2 == 0 || ! (at[shape->steps[way - 1]] || at[shape->steps[(way + 1) % 8]]));
}

static gint
count_ways (const TesseraSilhouette *shape, gint pixel)
{
  gint ways = 0;

  for (gint way = 0; way < 8; way++)
    ways += leads (shape, pixel, way);
  return ways;
}

/* The pixels from `start` up to the next tip or fork, or round to `start` again. */
static GArray *
follow (const TesseraSilhouette *shape, gint start, gint way)
{
  GArray *chain = g_array_new (FALSE, FALSE, sizeof (gint));

  g_array_append_val (chain, start);
  for (gint pixel = start + shape->steps[way];; pixel += shape->steps[way])
    {
      gint back = (way + 4) % 8;

      g_array_append_val (chain, pixel);
      if (pixel == start || count_ways (shape, pixel) != 2)
        return chain;
      shape->marks[pixel] = TRACED;
      for (way = 0; way == back || ! leads (shape, pixel, way);)
        way++;
    }
}

static void
follow_all_from (const TesseraSilhouette *shape, gint pixel, GPtrArray *chains)
{
  shape->marks[pixel] = TRACED;
  if (count_ways (shape, pixel) == 0)
    g_ptr_array_add (chains,
                     g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (gint)), &pixel, 1));
  for (gint way = 0; way < 8; way++)
    if (leads (shape, pixel, way) && shape->marks[pixel + shape->steps[way]] != TRACED)
      g_ptr_array_add (chains, follow (shape, pixel, way));
}

/* Returns the pixels of each branch. */
static GPtrArray *
trace (const TesseraSilhouette *shape)
{
  GPtrArray  *chains = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  const gint *first = (const gint *) shape->pixels->data, *end = first + shape->pixels->len;

  for (const gint *pixel = first; pixel < end; pixel++)
    shape->marks[*pixel] = ON_LINE;
  for (const gint *pixel = first; pixel < end; pixel++)
    if (count_ways (shape, *pixel) != 2)
      follow_all_from (shape, *pixel, chains);
  /* What is left are rings. */
  for (const gint *pixel = first; pixel < end; pixel++)
    if (shape->marks[*pixel] != TRACED)
      follow_all_from (shape, *pixel, chains);
  return chains;
}

static gint
end_of (const GArray *chain, gint which)
{
  return g_array_index (chain, gint, which ? chain->len - 1 : 0);
}

static gboolean
is_spur (const TesseraSilhouette *shape, const GArray *chain, gint tip)
{
  TesseraPoint fork   = tessera_silhouette_locate (shape, end_of (chain, ! tip));
  gdouble      radius = tessera_silhouette_get_radius (shape, end_of (chain, ! tip));

  if (count_ways (shape, end_of (chain, tip)) != 1 || count_ways (shape, end_of (chain, ! tip)) < 3)
    return FALSE;
  for (guint i = 0; i < chain->len; i++)
    {
      gint         pixel = g_array_index (chain, gint, i);
      TesseraPoint place = tessera_silhouette_locate (shape, pixel);

      if (tessera_points_distance (place, fork) + tessera_silhouette_get_radius (shape, pixel)
          > 2 * radius + LEAST_STICKING_OUT)
        return FALSE;
    }
  return TRUE;
}

/* All are found before any is taken off, so that both prongs of a blunt end go. */
static gboolean
prune (TesseraSilhouette *shape, const GPtrArray *chains)
{
  g_autoptr (GArray) gone = g_array_new (FALSE, FALSE, sizeof (gint));

  for (guint i = 0; i < chains->len; i++)
    for (gint tip = 0; tip < 2; tip++)
      {
        const GArray *chain = chains->pdata[i];

        if (is_spur (shape, chain, tip))
          g_array_append_vals (gone, &g_array_index (chain, gint, tip), chain->len - 1);
      }
  for (guint i = 0; i < gone->len; i++)
    shape->marks[g_array_index (gone, gint, i)] = 0;
  tessera_silhouette_forget_unmarked (shape);
  return gone->len > 0;
}

static guint
number_node (GHashTable *nodes, gint pixel)
{
  gpointer key = GINT_TO_POINTER (pixel);

  if (! g_hash_table_contains (nodes, key))
    g_hash_table_insert (nodes, key, GUINT_TO_POINTER (g_hash_table_size (nodes)));
  return GPOINTER_TO_UINT (g_hash_table_lookup (nodes, key));
}

/* Sums up the lines that run into a fork, for the point that is nearest to them all. */
typedef struct
{
  TesseraPoint pixel;
  gdouble      radius;
  gdouble      xx, xy, yy, x, y; /* of the normal equations, counted from the pixel */
} Fork;

static void
add_line (Fork *self, const GArray *line, gint which)
{
  TesseraPoint end     = g_array_index (line, TesseraPoint, which ? line->len - 1 : 0);
  TesseraPoint heading = tessera_centre_line_get_heading (line, which, 2 * self->radius);
  gdouble      off     = heading.x * (end.y - self->pixel.y) - heading.y * (end.x - self->pixel.x);

  self->xx += heading.y * heading.y;
  self->xy -= heading.x * heading.y;
  self->yy += heading.x * heading.x;
  self->x -= heading.y * off;
  self->y += heading.x * off;
}

static TesseraPoint
locate_fork (const Fork *self)
{
  gdouble xx = self->xx + PULL_OF_PIXEL, yy = self->yy + PULL_OF_PIXEL,
          determinant = xx * yy - self->xy * self->xy;
  TesseraPoint place  = { self->pixel.x + (yy * self->x - self->xy * self->y) / determinant,
                          self->pixel.y + (xx * self->y - self->xy * self->x) / determinant };

  return tessera_points_distance (place, self->pixel) <= FARTHEST_FORK * self->radius + 1
             ? place
             : self->pixel;
}

/* Thinning pulls a line towards its side branch, so a fork is put where the lines would meet. */
static void
join_at_forks (const TesseraSkeleton *self, const TesseraSilhouette *shape, const GPtrArray *chains)
{
  g_autofree Fork     *forks    = g_new0 (Fork, self->n_nodes);
  const TesseraBranch *branches = (const TesseraBranch *) self->branches->data;

  for (guint i = 0; i < chains->len; i++)
    for (gint which = 0; which < 2; which++)
      {
        Fork *fork = &forks[branches[i].nodes[which]];

        fork->pixel  = tessera_silhouette_locate (shape, end_of (chains->pdata[i], which));
        fork->radius = tessera_silhouette_get_radius (shape, end_of (chains->pdata[i], which));
        if (branches[i].points->len > 0)
          add_line (fork, branches[i].points, which);
      }
  for (guint i = 0; i < chains->len; i++)
    for (gint which = 0; which < 2; which++)
      if (! branches[i].is_tip[which])
        g_array_insert_vals (branches[i].points, which ? branches[i].points->len : 0,
                             (TesseraPoint[]){ locate_fork (&forks[branches[i].nodes[which]]) }, 1);
}

static void
clear_branch (gpointer branch)
{
  g_array_unref (((TesseraBranch *) branch)->points);
}

TesseraSkeleton
tessera_skeleton_find (const Run *runs, guint32 n)
{
  g_auto (TesseraSilhouette) shape    = { 0 };
  g_autoptr (GPtrArray)      chains   = NULL;
  g_autoptr (GHashTable)     nodes    = g_hash_table_new (NULL, NULL);
  GArray                    *branches = g_array_new (FALSE, FALSE, sizeof (TesseraBranch));
  TesseraSkeleton            made;

  tessera_silhouette_init (&shape, runs, n);
  tessera_silhouette_thin (&shape);
  for (chains = trace (&shape); prune (&shape, chains); chains = trace (&shape))
    g_ptr_array_unref (chains);

  g_array_set_clear_func (branches, clear_branch);
  for (guint i = 0; i < chains->len; i++)
    {
      const GArray *chain = chains->pdata[i];
      TesseraBranch branch;

      /* A lone pixel stands for two tips, and no other pixel has a negative index. */
      for (gint which = 0; which < 2; which++)
        {
          branch.is_tip[which] = count_ways (&shape, end_of (chain, which)) < 2;
          branch.nodes[which]  = number_node (
               nodes, which && chain->len == 1 ? -end_of (chain, 0) : end_of (chain, which));
        }
      branch.points = tessera_centre_line_new (&shape, chain, branch.is_tip);
      g_array_append_val (branches, branch);
    }
  made = (TesseraSkeleton){ branches, g_hash_table_size (nodes) };
  join_at_forks (&made, &shape, chains);
  return made;
}

void
tessera_skeleton_clear (TesseraSkeleton *self)
{
  g_clear_pointer (&self->branches, g_array_unref);
}
