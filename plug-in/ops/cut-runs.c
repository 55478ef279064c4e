#include "ops/cut-runs.h"

/* A run that lies wholly on one side of the line. */
typedef struct
{
  Run      run;
  gboolean side;
  guint    parent;
  /* These two hold only for a root. */
  gdouble count;
  gint    part; /* its index among those that are returned, or -1 */
} Stretch;

/* Two stretches that touch, and that the line parts. */
typedef struct
{
  guint one, other;
} Severed;

typedef struct
{
  const TesseraCutLine *line;
  GArray               *stretches, *severed;
} Cutter;

static Stretch *
stretch_at (const Cutter *self, guint index)
{
  return &g_array_index (self->stretches, Stretch, index);
}

static gboolean
side_of (const TesseraCutLine *line, gint x, gint y)
{
  return (line->to.x - line->from.x) * (y + 0.5 - line->from.y)
         > (line->to.y - line->from.y) * (x + 0.5 - line->from.x);
}

/* Whether a point that is next to the line lies between its ends, give or take a pixel. */
static gboolean
is_along (const TesseraCutLine *line, gdouble x, gdouble y)
{
  gdouble length = tessera_points_distance (line->from, line->to);
  gdouble along  = (line->to.x - line->from.x) * (x - line->from.x)
                  + (line->to.y - line->from.y) * (y - line->from.y);

  return along >= -length && along <= length * (length + 1);
}

static void
add_stretches (const Cutter *self, Run run)
{
  while (run.left < run.right)
    {
      Stretch stretch = { { run.left, run.left, run.y },
                          side_of (self->line, run.left, run.y),
                          self->stretches->len,
                          .part = -1 };

      while (run.left < run.right && side_of (self->line, run.left, run.y) == stretch.side)
        stretch.run.right = ++run.left;
      stretch.count = stretch.run.right - stretch.run.left;
      g_array_append_val (self->stretches, stretch);
    }
}

static Stretch *
find_root (const Cutter *self, guint index)
{
  while (stretch_at (self, index)->parent != index)
    index = stretch_at (self, index)->parent
        = stretch_at (self, stretch_at (self, index)->parent)->parent;
  return stretch_at (self, index);
}

static void
unite (Stretch *root, Stretch *other)
{
  if (root == other)
    return;
  other->parent = root->parent;
  root->count += other->count;
}

/* They touch from `left` to `right` at the height `y`. */
static void
meet (const Cutter *self, guint one, guint other, gdouble left, gdouble right, gdouble y)
{
  if (stretch_at (self, one)->side != stretch_at (self, other)->side
      && is_along (self->line, left, y) && is_along (self->line, right, y))
    g_array_append_vals (self->severed, (&(Severed){ one, other }), 1);
  else
    unite (find_root (self, one), find_root (self, other));
}

static void
join_neighbors (const Cutter *self)
{
  gint  reach = self->line->diagonal ? 1 : 0;
  guint above = 0;

  for (guint i = 1; i < self->stretches->len; i++)
    {
      Run run = stretch_at (self, i)->run, last = stretch_at (self, i - 1)->run;

      if (last.y == run.y && last.right == run.left)
        meet (self, i - 1, i, run.left, run.left, run.y + 0.5);
      while (stretch_at (self, above)->run.y < run.y - 1
             || (stretch_at (self, above)->run.y < run.y
                 && stretch_at (self, above)->run.right + reach <= run.left))
        above++;
      for (guint k = above; stretch_at (self, k)->run.y < run.y
                            && stretch_at (self, k)->run.left < run.right + reach;
           k++)
        meet (self, k, i, MAX (run.left, stretch_at (self, k)->run.left),
              MIN (run.right, stretch_at (self, k)->run.right), run.y);
    }
}

/* Returns the root of each part that the line has made, once crumbs are back on their neighbours.
 */
static GPtrArray *
find_parts (const Cutter *self)
{
  GPtrArray *roots = g_ptr_array_new ();

  for (gint round = 0; round < 2; round++)
    for (guint i = 0; i < self->severed->len; i++)
      {
        Severed  pair    = g_array_index (self->severed, Severed, i);
        Stretch *both[2] = { find_root (self, pair.one), find_root (self, pair.other) };
        gboolean larger  = both[1]->count > both[0]->count;

        if (round == 0 && both[! larger]->count < self->line->least)
          unite (both[larger], both[! larger]);
        for (gint k = 0; round == 1 && k < 2 && both[0] != both[1]; k++)
          if (! g_ptr_array_find (roots, both[k], NULL))
            g_ptr_array_add (roots, both[k]);
      }
  return roots;
}

/* A piece that lay apart already goes with the largest part on its side of the line. */
static Stretch *
choose_part (const GPtrArray *roots, Stretch *own)
{
  Stretch *best = roots->pdata[0];

  for (guint i = 0; i < roots->len; i++)
    {
      Stretch *root = roots->pdata[i];

      if (root == own)
        return own;
      if (root->side == best->side ? root->count > best->count : root->side == own->side)
        best = root;
    }
  return best;
}

GPtrArray *
tessera_runs_cut (const GArray *runs, const TesseraCutLine *line)
{
  g_autoptr (GArray)    stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autoptr (GArray)    severed   = g_array_new (FALSE, FALSE, sizeof (Severed));
  Cutter                self      = { line, stretches, severed };
  g_autoptr (GPtrArray) roots     = NULL;
  GPtrArray            *parts;

  for (guint i = 0; i < runs->len; i++)
    add_stretches (&self, g_array_index (runs, Run, i));
  join_neighbors (&self);
  roots = find_parts (&self);
  if (roots->len == 0)
    return NULL;
  parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < stretches->len; i++)
    {
      Stretch *root = choose_part (roots, find_root (&self, i));

      if (root->part < 0)
        {
          root->part = (gint) parts->len;
          g_ptr_array_add (parts, g_array_new (FALSE, FALSE, sizeof (Run)));
        }
      g_array_append_val (parts->pdata[root->part], stretch_at (&self, i)->run);
    }
  return parts;
}
