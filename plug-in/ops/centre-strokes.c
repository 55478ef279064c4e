/* End 2i + k is the first or the last of branch i of the skeleton. */
#include "ops/centre-strokes.h"

#include "ops/points.h"
#include "ops/sets.h"
#include "ops/skeleton.h"

/* Where two lines cross, thinning makes two forks with a link between them.  A link of up to so
 * many widths is always taken for that, and a longer one if both lines go straight on.
 */
#define SHORT_LINK 1.3
#define LONGEST_LINK 7
/* Cosines between the way into a fork and the way out of it. */
#define STRAIGHT 0.93
#define ONWARD 0.7
#define MOST_ENDS 12
#define NO_END G_MAXUINT32

typedef struct
{
  const TesseraLineArt *art;
  const TesseraBranch  *branches;
  guint32               n_ends;
  TesseraNib           *nibs;           /* of each branch */
  gboolean             *is_used;        /* likewise */
  guint32              *forks;          /* sets of nodes */
  guint32              *firsts, *nexts; /* the ends at each fork, as a list */
  guint32              *partners;       /* of each end: the one at which its stroke goes on */
} Strokes;

static const GArray *
get_line (const Strokes *self, guint32 end)
{
  return self->branches[end / 2].points;
}

/* Counting from that end.  It stops at the other. */
static TesseraPoint
get_point (const Strokes *self, guint32 end, guint index)
{
  const GArray *line = get_line (self, end);

  index = MIN (index, line->len - 1);
  return g_array_index (line, TesseraPoint, end % 2 ? line->len - 1 - index : index);
}

static guint32
get_fork (const Strokes *self, guint32 end)
{
  return tessera_sets_find (self->forks, self->branches[end / 2].nodes[end % 2]);
}

/* Thinning bends a line near a fork, so this many of its points are not to be trusted there. */
static guint
count_bent (const Strokes *self, guint32 end)
{
  return MIN (1 + (guint) (self->nibs[end / 2].width / 2), (get_line (self, end)->len - 1) / 3);
}

/* The cosine of the greatest turn on the way from one branch into another, or -1 if they are not
 * of one pen.
 */
static gdouble
rate_joint (const Strokes *self, guint32 one, guint32 other)
{
  gdouble      widths[] = { self->nibs[one / 2].width, self->nibs[other / 2].width };
  guint        far      = 6 + (guint) (widths[0] + widths[1]);
  TesseraPoint ends[]   = { get_point (self, one, count_bent (self, one)),
                            get_point (self, other, count_bent (self, other)) };
  TesseraPoint starts[] = { get_point (self, one, far), get_point (self, other, far) };
  TesseraPoint in       = tessera_points_direction (starts[0], ends[0]),
               out      = tessera_points_direction (ends[1], starts[1]);
  TesseraPoint across   = tessera_points_direction (starts[0], starts[1]);

  if (fmax (widths[0], widths[1]) > 1.6 * fmin (widths[0], widths[1]) + 1)
    return -1;
  return fmin (tessera_points_dot (in, out),
               fmin (tessera_points_dot (in, across), tessera_points_dot (across, out)));
}

static void
list_ends (const Strokes *self, guint n_nodes)
{
  for (guint node = 0; node < n_nodes; node++)
    self->firsts[node] = NO_END;
  for (guint32 end = 0; end < self->n_ends; end++)
    if (! self->is_used[end / 2] && ! self->branches[end / 2].is_tip[end % 2])
      {
        self->nexts[end]                   = self->firsts[get_fork (self, end)];
        self->firsts[get_fork (self, end)] = end;
      }
}

/* The ends at a fork, apart from one. */
static guint
gather_ends (const Strokes *self, guint32 fork, guint32 but, guint32 ends[MOST_ENDS])
{
  guint n = 0;

  for (guint32 end = self->firsts[fork]; end != NO_END && n < MOST_ENDS; end = self->nexts[end])
    if (end != but)
      ends[n++] = end;
  return n;
}

static gboolean
is_crossing (const Strokes *self, guint32 link)
{
  guint32 a[MOST_ENDS], b[MOST_ENDS];

  return gather_ends (self, get_fork (self, 2 * link), 2 * link, a) == 2
         && gather_ends (self, get_fork (self, 2 * link + 1), 2 * link + 1, b) == 2
         && fmax (fmin (rate_joint (self, a[0], b[0]), rate_joint (self, a[1], b[1])),
                  fmin (rate_joint (self, a[0], b[1]), rate_joint (self, a[1], b[0])))
                > STRAIGHT;
}

/* Makes one fork of the two at the ends of each link.  With `are_long`, they must be crossings. */
static void
drop_links (const Strokes *self, guint n_nodes, gboolean are_long)
{
  for (guint32 i = 0; i < self->n_ends / 2; i++)
    {
      const TesseraBranch *link = &self->branches[i];
      gdouble              length
          = tessera_points_measure ((const TesseraPoint *) link->points->data, link->points->len);

      if (! link->is_tip[0] && ! link->is_tip[1] && link->nodes[0] != link->nodes[1]
          && length <= (are_long ? LONGEST_LINK : SHORT_LINK) * self->nibs[i].width + 1
          && (! are_long || (! self->is_used[i] && is_crossing (self, i))))
        self->is_used[i] = TRUE;
    }
  for (guint32 i = 0; i < self->n_ends / 2; i++)
    if (self->is_used[i])
      tessera_sets_join (self->forks, self->branches[i].nodes[0], self->branches[i].nodes[1]);
  list_ends (self, n_nodes);
}

/* The straightest two are joined first.  Two that are alone are joined however sharp the turn is.
 */
static void
pair_ends (const Strokes *self, guint32 fork)
{
  guint32 ends[MOST_ENDS];
  guint   n = gather_ends (self, fork, NO_END, ends);

  for (gdouble least = n == 2 ? -2 : ONWARD; n >= 2; n -= 2)
    {
      guint   best[2] = { 0 };
      gdouble most    = least;

      for (guint i = 0; i < n; i++)
        for (guint k = i + 1; k < n; k++)
          {
            gdouble rating = rate_joint (self, ends[i], ends[k]);

            if (rating > most)
              best[0] = i, best[1] = k, most = rating;
          }
      if (best[1] == 0)
        return;
      self->partners[ends[best[0]]] = ends[best[1]];
      self->partners[ends[best[1]]] = ends[best[0]];
      ends[best[1]]                 = ends[n - 1];
      ends[best[0]]                 = ends[n - 2];
    }
}

/* Points are added on the way, so that they stay about a pixel apart. */
static void
extend (GArray *points, TesseraPoint to)
{
  TesseraPoint from  = points->len ? g_array_index (points, TesseraPoint, points->len - 1) : to;
  gint         steps = points->len ? (gint) (tessera_points_distance (from, to) + 0.5) : 1;

  for (gint i = 1; i <= steps; i++)
    g_array_append_vals (points,
                         (TesseraPoint[]){ tessera_point_move (
                             from, tessera_point_subtract (to, from), (gdouble) i / steps) },
                         1);
}

static guint
count_skipped (const Strokes *self, guint32 end)
{
  return self->partners[end] != NO_END && rate_joint (self, end, self->partners[end]) > ONWARD
             ? count_bent (self, end)
             : 0;
}

/* A skeleton runs out to the outline, and a round nib reaches half its width beyond its path. */
static void
pull_back (GArray *points, const gboolean is_tip[2], gdouble width)
{
  for (gint which = 0; which < 2; which++)
    {
      guint n = is_tip[which]
                    ? MIN ((guint) (width / 2 + 0.5), which ? points->len - 1 : points->len / 2)
                    : 0;

      g_array_remove_range (points, which ? points->len - n : 0, n);
    }
}

static void
follow (const Strokes *self, guint32 start, TesseraStrokeFunc visit, gpointer data)
{
  g_autoptr (GArray) points    = g_array_new (FALSE, FALSE, sizeof (TesseraPoint));
  guint32            last      = start;
  gboolean           is_closed = self->partners[start] != NO_END;
  TesseraNib         nib;

  for (guint32 end = start; end != NO_END && ! self->is_used[end / 2]; end = self->partners[last])
    {
      guint stop = get_line (self, end)->len - count_skipped (self, last = end ^ 1);

      self->is_used[end / 2] = TRUE;
      for (guint i = count_skipped (self, end); i < stop; i++)
        extend (points, get_point (self, end, i));
    }
  if (is_closed)
    extend (points, g_array_index (points, TesseraPoint, 0));
  if (is_closed && points->len > 1)
    g_array_set_size (points, points->len - 1);
  nib = tessera_line_art_measure (self->art, (const TesseraPoint *) points->data, points->len);
  tessera_line_art_centre (self->art, (TesseraPoint *) points->data, points->len, nib);
  pull_back (points,
             (gboolean[]){ self->branches[start / 2].is_tip[start % 2],
                           self->branches[last / 2].is_tip[last % 2] },
             nib.width);
  visit (points, is_closed && points->len > 2, nib, data);
}

static void
visit_skeleton (const TesseraLineArt  *art,
                const TesseraSkeleton *skeleton,
                TesseraStrokeFunc      visit,
                gpointer               data)
{
  guint32                n        = skeleton->branches->len;
  g_autofree TesseraNib *nibs     = g_new0 (TesseraNib, n + 1);
  g_autofree gboolean   *is_used  = g_new0 (gboolean, n + 1);
  g_autofree guint32    *forks    = tessera_sets_new (skeleton->n_nodes);
  g_autofree guint32    *firsts   = g_new0 (guint32, skeleton->n_nodes + 1);
  g_autofree guint32    *nexts    = g_new0 (guint32, 2 * n + 1);
  g_autofree guint32    *partners = g_new0 (guint32, 2 * n + 1);
  Strokes                self     = { art,     (const TesseraBranch *) skeleton->branches->data,
                                      2 * n,   nibs,
                                      is_used, forks,
                                      firsts,  nexts,
                                      partners };

  for (guint32 end = 0; end < 2 * n; end++)
    partners[end] = NO_END;
  for (guint32 i = 0; i < n; i++)
    nibs[i] = tessera_line_art_measure (art, (const TesseraPoint *) self.branches[i].points->data,
                                        self.branches[i].points->len);
  drop_links (&self, skeleton->n_nodes, FALSE);
  drop_links (&self, skeleton->n_nodes, TRUE);
  for (guint32 fork = 0; fork < skeleton->n_nodes; fork++)
    pair_ends (&self, fork);
  /* What is left after the strokes that have ends are rings. */
  for (gint are_rings = 0; are_rings < 2; are_rings++)
    for (guint32 end = 0; end < 2 * n; end++)
      if (! is_used[end / 2] && (are_rings || partners[end] == NO_END))
        follow (&self, end, visit, data);
}

void
tessera_centre_strokes_visit (const TesseraLineArt *art,
                              const TesseraLabels  *runs,
                              TesseraStrokeFunc     visit,
                              gpointer              data)
{
  g_auto (TesseraSkeleton) skeleton = { 0 };

  if (runs->end < 2)
    return;
  skeleton = tessera_skeleton_find (runs->runs + 1, runs->end - 1);
  visit_skeleton (art, &skeleton, visit, data);
}
