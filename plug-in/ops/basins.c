/* Joins the basins whose peaks do not stand out. */
#include "ops/split.h"

#include <stdlib.h>
#include <string.h>

#include "ops/sets.h"

/* So many pairs of basins are remembered, which is more than meet in a few rows. */
#define SLOT_BITS 13

static gboolean
join_the_same_basins (const Saddle *one, const Saddle *other)
{
  return MIN (one->basins[0], one->basins[1]) == MIN (other->basins[0], other->basins[1])
         && MAX (one->basins[0], one->basins[1]) == MAX (other->basins[0], other->basins[1]);
}

/* Two basins have a saddle in each row of their border, and only the highest can join them.
 * Dropping most of the others takes far less time than sorting them.  Returns how many are left.
 */
static gsize
drop_lower_saddles (Saddle *saddles, gsize n)
{
  g_autofree guint32 *latest = g_new0 (guint32, 1 << SLOT_BITS);
  guint32             kept   = 0;

  for (const Saddle *saddle = saddles; saddle < saddles + n; saddle++)
    {
      guint32 *slot
          = &latest[(saddle->basins[0] + saddle->basins[1]) * 0x9e3779b1u >> (32 - SLOT_BITS)];

      if (kept == 0 || ! join_the_same_basins (&saddles[*slot], saddle))
        saddles[ *slot = kept++] = *saddle;
      else if (IS_HIGHER_SADDLE (*saddle, saddles[*slot]))
        saddles[*slot] = *saddle;
    }
  return kept;
}

static gint
highest_first (gconstpointer one, gconstpointer other)
{
  const Saddle *a = one, *b = other;

  return IS_HIGHER_SADDLE (*b, *a) - IS_HIGHER_SADDLE (*a, *b);
}

/* As the water falls, islands join at their saddles.  The root of an island is its
 * highest basin.  If that rises too little above the saddle, so do all its others,
 * which are therefore one object already; and that joins the one across the saddle.
 */
static void
join_at_saddles (guint32            *objects,
                 guint32            *islands,
                 const Basin        *basins,
                 const Saddle       *saddles,
                 gsize               n,
                 const TesseraSplit *split)
{
  for (const Saddle *saddle = saddles; saddle < saddles + n; saddle++)
    {
      guint32 roots[] = { tessera_sets_find (islands, saddle->basins[0]),
                          tessera_sets_find (islands, saddle->basins[1]) };
      gint low = IS_HIGHER (basins[roots[0]].height, roots[0], basins[roots[1]].height, roots[1]);

      if (roots[0] == roots[1])
        continue;
      islands[roots[low]] = roots[! low];
      if (basins[roots[low]].height - saddle->height
              <= MAX (split->tolerance * SMOOTHED_HEIGHT_OF_PIXEL,
                      split->percent * basins[roots[low]].height / 100)
          || (split->highest_saddle > 0
              && saddle->height > split->highest_saddle * SMOOTHED_HEIGHT_OF_PIXEL))
        objects[roots[low]] = tessera_sets_find (objects, saddle->basins[! low]);
    }
}

/* `areas` starts zeroed. */
static void
join_small_ones (const TesseraBasins *self,
                 guint32             *objects,
                 guint32             *areas,
                 gsize                n_saddles,
                 gdouble              least)
{
  for (guint32 i = 1; i < self->end; i++)
    areas[tessera_sets_find (objects, self->basins[i].basin)]
        += self->runs[i].right - self->runs[i].left;
  for (const Saddle *saddle = self->saddles; saddle < self->saddles + n_saddles; saddle++)
    {
      guint32 one   = tessera_sets_find (objects, saddle->basins[0]),
              other = tessera_sets_find (objects, saddle->basins[1]);

      if (one != other && MIN (areas[one], areas[other]) < least)
        {
          objects[one] = other;
          areas[other] += areas[one];
        }
    }
}

/* `first_runs` starts zeroed, and gets that of each object. */
static TesseraLabels
mend_runs (const TesseraBasins *self, guint32 *objects, guint32 *first_runs)
{
  Run     *runs   = g_new (Run, self->end);
  guint32 *firsts = g_new (guint32, self->area.height + 1), *parents = g_new (guint32, self->end);
  guint32  n = 1;
  gint     y = 0;

  runs[0] = (Run){ 0 }, parents[0] = 0;
  for (guint32 i = 1; i < self->end; i++)
    {
      guint32 *first = &first_runs[tessera_sets_find (objects, self->basins[i].basin)];
      Run      run   = self->runs[i];

      if (*first && parents[n - 1] == *first && runs[n - 1].y == run.y
          && runs[n - 1].right == run.left)
        {
          runs[n - 1].right = run.right;
          continue;
        }
      while (y <= run.y)
        firsts[y++] = n;
      *first     = *first ? *first : n;
      parents[n] = *first;
      runs[n++]  = run;
    }
  while (y <= self->area.height)
    firsts[y++] = n;
  return (TesseraLabels){ self->area, runs, firsts, parents, n, 0, { runs, firsts, parents } };
}

TesseraLabels
tessera_basins_merge (const TesseraBasins *self, const TesseraSplit *split)
{
  g_autofree guint32 *objects = tessera_sets_new (self->end),
                     *islands = tessera_sets_new (self->end);
  gsize n_saddles             = drop_lower_saddles (self->saddles, self->n_saddles);

  qsort (self->saddles, n_saddles, sizeof *self->saddles, highest_first);
  join_at_saddles (objects, islands, self->basins, self->saddles, n_saddles, split);
  if (split->least_area > 0)
    join_small_ones (self, objects, memset (islands, 0, sizeof *islands * self->end), n_saddles,
                     split->least_area);
  return mend_runs (self, objects, memset (islands, 0, sizeof *islands * self->end));
}
