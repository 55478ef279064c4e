#include "ops/tips.h"

#include "ops/points.h"
#include "ops/sets.h"
#include "ops/skeleton.h"

/* The nib is measured on so many points of a line's end, and the heading taken over so many. */
#define MEASURED 24
#define SIGHTED 5
/* The sine of half the angle by which a line turns at a corner. */
#define LEAST_BULGE 0.42
/* Lines whose directions have a higher cosine count as parallel. */
#define PARALLEL 0.94
/* Hatching has at least so many lines, each as long as so many widths. */
#define FEWEST_IN_HATCHING 3
#define SHORTEST_HATCH 4

static void
add_tip (GArray               *tips,
         const TesseraLineArt *art,
         const GArray         *line,
         guint                 number,
         gboolean              at_last)
{
  const TesseraPoint *points = (const TesseraPoint *) line->data;
  guint               n = line->len, measured = MIN (n, MEASURED), skipped, back;
  TesseraTip          tip = { points[at_last ? n - 1 : 0], .line = number };

  tip.nib    = tessera_line_art_measure (art, at_last ? points + n - measured : points, measured);
  tip.length = tessera_points_measure (points, n);
  /* The last few points go astray where the end is ragged. */
  skipped     = MIN (1 + (guint) (tip.nib.width / 2), n / 4);
  back        = MIN (skipped + SIGHTED + (guint) tip.nib.width, n - 1);
  tip.heading = tessera_points_direction (points[at_last ? n - 1 - back : back],
                                          points[at_last ? n - 1 - skipped : skipped]);
  tip.middle  = tessera_point_move (tip.end, tip.heading, -tip.nib.width / 2);
  tip.is_stub = tip.length < 1.5 * tip.nib.width + 1;
  g_array_append_val (tips, tip);
}

/* How far a point stands out from the middle between two others, each `away` points from it. */
static TesseraPoint
find_bulge (const TesseraPoint *point, gint away)
{
  return (TesseraPoint){ point->x - (point[-away].x + point[away].x) / 2,
                         point->y - (point[-away].y + point[away].y) / 2 };
}

static void
add_corners (GArray *tips, const TesseraLineArt *art, const GArray *line, guint number, gint away)
{
  const TesseraPoint *points = (const TesseraPoint *) line->data, *best = NULL;
  gdouble             most = 0;

  for (gint i = away; i + away < (gint) line->len; i++)
    {
      gdouble bulge
          = tessera_points_distance ((TesseraPoint){ 0 }, find_bulge (points + i, away)) / away;

      if (bulge > fmax (most, LEAST_BULGE))
        best = points + i, most = bulge;
      else if (best && bulge < LEAST_BULGE)
        {
          TesseraTip tip
              = { .middle = *best,
                  tessera_points_direction ((TesseraPoint){ 0 }, find_bulge (best, away)),
                  tessera_line_art_measure (art, best - away, 2 * away),
                  line->len,
                  number,
                  .is_corner = TRUE };

          tip.end = tessera_point_move (tip.middle, tip.heading, tip.nib.width / 2);
          g_array_append_val (tips, tip);
          best = NULL, most = 0;
        }
    }
}

typedef struct
{
  const TesseraTip *tips;
  guint32          *groups;
  gdouble           spacing;
} Hatching;

static gboolean
is_long (const TesseraTip *tip)
{
  return tip->length > SHORTEST_HATCH * tip->nib.width;
}

static void
join_if_abreast (guint one, guint other, gpointer data)
{
  const Hatching   *self = data;
  const TesseraTip *a = &self->tips[one], *b = &self->tips[other];
  gdouble aside = fabs (tessera_points_cross (a->heading, tessera_point_subtract (b->end, a->end)));

  if (tessera_points_dot (a->heading, b->heading) > PARALLEL && (is_long (a) || is_long (b))
      && aside > a->nib.width && aside <= self->spacing)
    tessera_sets_join (self->groups, one, other);
}

static void
mark_hatching (GArray *tips, gdouble spacing)
{
  g_autofree guint32 *groups = tessera_sets_new (tips->len);
  g_autofree guint32 *sizes  = g_new0 (guint32, tips->len + 1);

  /* The ends of hatching are ragged, or follow a slanting outline. */
  tessera_tips_visit_pairs (tips, 2 * spacing, join_if_abreast,
                            &(Hatching){ (const TesseraTip *) tips->data, groups, spacing });
  for (guint i = 0; i < tips->len; i++)
    sizes[tessera_sets_find (groups, i)] += is_long (&g_array_index (tips, TesseraTip, i));
  for (guint i = 0; i < tips->len; i++)
    g_array_index (tips, TesseraTip, i).is_hatching
        = sizes[tessera_sets_find (groups, i)] >= FEWEST_IN_HATCHING;
}

GArray *
tessera_tips_find (const TesseraLineArt *art, const TesseraLabels *runs, gdouble gap)
{
  gdouble                  width    = tessera_runs_find_usual_width (runs);
  GArray                  *tips     = g_array_new (FALSE, FALSE, sizeof (TesseraTip));
  g_auto (TesseraSkeleton) skeleton = { 0 };

  if (runs->end < 2)
    return tips;
  skeleton = tessera_skeleton_find (runs->runs + 1, runs->end - 1);
  for (guint i = 0; i < skeleton.branches->len; i++)
    {
      const TesseraBranch *branch = &g_array_index (skeleton.branches, TesseraBranch, i);

      for (gint which = 0; which < 2; which++)
        if (branch->is_tip[which])
          add_tip (tips, art, branch->points, i, which);
    }
  mark_hatching (tips, CLAMP (2 * gap, 6 * width, 12 * width));
  for (guint i = 0; i < skeleton.branches->len; i++)
    add_corners (tips, art, g_array_index (skeleton.branches, TesseraBranch, i).points, i,
                 SIGHTED + 2 * (gint) width);
  return tips;
}

static gint
find_cell (gdouble coordinate, gdouble side)
{
  return 1 + (gint) (fmax (coordinate, 0) / side);
}

/* Each tip is compared with the earlier ones in the nine cells of a grid around it. */
void
tessera_tips_visit_pairs (const GArray *tips, gdouble reach, TesseraTipsFunc visit, gpointer data)
{
  const TesseraTip *all     = (const TesseraTip *) tips->data;
  gdouble           side    = fmax (reach, 16);
  gsize             columns = 0, rows = 0;
  g_autofree guint *lasts  = NULL; /* both hold an index + 1, or 0 */
  g_autofree guint *before = g_new0 (guint, tips->len + 1);

  for (guint i = 0; i < tips->len; i++)
    {
      columns = MAX (columns, (gsize) find_cell (all[i].end.x, side) + 2);
      rows    = MAX (rows, (gsize) find_cell (all[i].end.y, side) + 2);
    }
  lasts = g_new0 (guint, columns * rows + 1);
  for (guint i = 0; i < tips->len; i++)
    {
      gsize own = find_cell (all[i].end.y, side) * columns + find_cell (all[i].end.x, side);

      for (gsize near = 0; near < 9; near++)
        for (guint k = lasts[own - columns - 1 + near / 3 * columns + near % 3]; k;
             k       = before[k - 1])
          if (tessera_points_distance (all[i].end, all[k - 1].end) <= reach)
            visit (k - 1, i, data);
      before[i]  = lasts[own];
      lasts[own] = i + 1;
    }
}
