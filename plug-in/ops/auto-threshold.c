#include "ops/auto-threshold.h"

#include <math.h>

#include "ops/histogram.h"
#include "ops/squares.h"

/* Rounding and JPEG make steps of a few levels in a blank picture, so the groups' means must be
 * further apart than this.  For a stain it is a density.
 */
#define LEAST_LEVELS_APART 6
#define LEAST_DENSITY_APART 0.02
/* Otsu's level separates Gaussian noise by 0.64, and an even slope of light by 0.75. */
#define CLEAR_SEPARATION 0.88
/* Two humps are so many times as high as the valley between them.  That can be told only from
 * enough pixels, and from enough levels, since rounding makes valleys of its own.
 */
#define HUMPS_OVER_VALLEY 3
#define FEWEST_PIXELS_OF_HUMP 100
#define FEWEST_LEVELS_BETWEEN 16
/* With fewer squares than this, only the histogram can tell. */
#define FEWEST_SQUARES 16
#define LEAST_SEPARATION_OF_FEW 0.8

/* A large square is this part of the picture's side.  An outline makes so much of the step from
 * one group to the other within that, and uneven light makes little of it.
 */
#define LARGE_SQUARES_A_SIDE 32
#define LEAST_PART_OF_STEP 0.45

/* A crowded picture has little calm ground to compare outlines with.  But its groups are this part
 * of the camera's range apart, as those of noise seldom are.
 */
#define STRONG_STEP 0.125
#define STEEPNESS_IF_STRONG 1.85
/* With less than this share of the squares off the outlines, the range elsewhere is only assumed.
 */
#define LEAST_SHARE_OF_GROUND 0.05
#define RANGE_IN_A_CROWD 0.45

/* A few objects in much ground are a tail of the histogram.  Several levels are tried there, so
 * each must pass a stricter test.
 */
#define TRIES_IN_A_TAIL 8
#define STRICTER_IN_A_TAIL 1.6
#define FEWEST_PIXELS_OF_TAIL 16

/* A mask's pixels hang together, so a square that its outline crosses has at least so many. */
#define LEAST_PIXELS_OF_MASK 3

/* Ranges are counted in these parts of the step between the groups, up to so many steps. */
#define PARTS_A_STEP 256
#define MOST_STEPS 8

/* Edges are looked for among pixels, and among the squares' means, which show faint objects. */
static const struct
{
  gint    joined;    /* squares along the side of a small one */
  gdouble steepness; /* how many times as much numbers change on an outline as elsewhere */
} looks[] = { { 1, 4 }, { 3, 3 } };

typedef struct
{
  const TesseraHistogram *histogram;
  gdouble                 least_step, strong_step; /* in bins */
  TesseraSquares          small[G_N_ELEMENTS (looks)], large[G_N_ELEMENTS (looks)];
} Judge;

static void
judge_clear (Judge *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      tessera_squares_clear (&self->small[i]);
      tessera_squares_clear (&self->large[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Judge, judge_clear)

static gboolean
judge_open (Judge                    *self,
            const TesseraSource      *source,
            const TesseraLevelCounts *counts,
            GError                  **error)
{
  g_auto (TesseraSquares) squares = { 0 };
  gint                    large;

  if (! tessera_squares_take (&squares, source, counts, error))
    return FALSE;
  large = (gint) round (sqrt (tessera_source_count_pixels (source)) / LARGE_SQUARES_A_SIDE
                        / squares.side);
  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++)
    {
      self->small[i] = tessera_squares_join (&squares, looks[i].joined, i > 0);
      self->large[i]
          = tessera_squares_join (&squares, MAX (large, MAX (looks[i].joined, 2)), i > 0);
    }
  return TRUE;
}

/* Of the squares that a level runs through, and of the others. */
typedef struct
{
  guint64 crossed, others;
  gdouble on_outline, elsewhere; /* their median ranges, as parts of the step between the groups */
} Ranges;

static Ranges
find_ranges (const TesseraSquares *squares, gint bin, gdouble step)
{
  guint64          counts[2][PARTS_A_STEP * MOST_STEPS] = { { 0 } };
  TesseraHistogram others                               = { counts[0], PARTS_A_STEP * MOST_STEPS },
                   crossed                              = { counts[1], others.bins };

  for (gsize i = 0; i < (gsize) squares->across * squares->down; i++)
    {
      const TesseraSquare *square = &squares->all[i];
      gdouble              parts  = (square->most - square->least) * PARTS_A_STEP / step;

      /* A square with few examined pixels would seem calmer than it is. */
      if (2.0 * square->count >= (gdouble) squares->side * squares->side)
        counts[square->least <= bin + 0.5 && square->most > bin + 0.5]
              [(gint) MIN (parts, others.bins - 1)]++;
    }
  return (Ranges){ tessera_histogram_sum (&crossed, 0, crossed.bins),
                   tessera_histogram_sum (&others, 0, others.bins),
                   (gdouble) tessera_histogram_find_share (&crossed, 0, 0.5) / PARTS_A_STEP,
                   (gdouble) tessera_histogram_find_share (&others, 0, 0.5) / PARTS_A_STEP };
}

/* The height in bins of the edges that the level runs along, or 0 if it follows none.  In noise,
 * the numbers change as much everywhere else.
 */
static gdouble
measure_edges (const Judge *self, gint bin, gdouble strictness)
{
  TesseraGroups groups = tessera_histogram_part (self->histogram, bin);
  gdouble       step   = groups.means[1] - groups.means[0];

  for (gsize i = 0; i < G_N_ELEMENTS (looks) && step >= strictness * self->least_step; i++)
    {
      Ranges   small      = find_ranges (&self->small[i], bin, step);
      Ranges   large      = find_ranges (&self->large[i], bin, step);
      gboolean is_strong  = i > 0 && strictness == 1 && step >= self->strong_step;
      gboolean has_ground = (gdouble) small.others
                            >= LEAST_SHARE_OF_GROUND * (gdouble) (small.others + small.crossed);
      gdouble elsewhere = has_ground ? small.elsewhere : RANGE_IN_A_CROWD;
      gdouble steepness = is_strong ? STEEPNESS_IF_STRONG : strictness * looks[i].steepness;

      if ((has_ground || is_strong) && small.on_outline >= steepness * elsewhere
          && large.on_outline - elsewhere >= LEAST_PART_OF_STEP)
        return (small.on_outline - elsewhere) * step;
    }
  return 0;
}

/* The pixels within an eighth of the step from a place. */
static guint64
count_near (const TesseraHistogram *histogram, gdouble place, gdouble step)
{
  return tessera_histogram_sum (histogram, (gint) fmax (round (place - step / 8), 0),
                                (gint) fmin (round (place + step / 8) + 1, histogram->bins));
}

static gboolean
has_two_humps (const TesseraHistogram *histogram, gint bin, const TesseraGroups *groups)
{
  gdouble step   = groups->means[1] - groups->means[0];
  guint64 hump   = MIN (count_near (histogram, groups->means[0], step),
                        count_near (histogram, groups->means[1], step));
  gint    levels = 0;

  for (gint i = (gint) groups->means[0]; i < groups->means[1]; i++)
    levels += histogram->counts[i] > 0;
  return levels >= FEWEST_LEVELS_BETWEEN && hump >= FEWEST_PIXELS_OF_HUMP
         && hump >= HUMPS_OVER_VALLEY * count_near (histogram, bin + 0.5, step);
}

/* Whether there are just two levels, whose pixels hang together. */
static gboolean
is_mask (const TesseraGroups *groups, const Ranges *ranges)
{
  return groups->separation > 1 - 1e-9 && ranges->crossed <= ranges->others
         && MIN (groups->counts[0], groups->counts[1])
                >= LEAST_PIXELS_OF_MASK * (gdouble) ranges->crossed;
}

/* Faint noise has two neighbouring levels too, above all once it is smoothed or flattened.  So such
 * levels are a mask's only if the picture's own are 0 and 1.
 */
static gboolean
confirm_mask (const TesseraSource  *source,
              const TesseraMeasure *measure,
              gboolean             *is_true,
              GError              **error)
{

  g_auto (TesseraLevelCounts) own = { 0 };
  gint                        first, last;

  if (! tessera_level_counts_take (&own, source, tessera_measure_get_plain (measure), FALSE, error))
    return FALSE;
  *is_true = tessera_histogram_find_range (&own.all, &first, &last) && own.all.origin + first == 0
             && last == first + 1;
  return TRUE;
}

static gint
find_ground (const TesseraHistogram *histogram)
{
  return tessera_histogram_find_share (histogram, 0, 0.5);
}

/* A level may pass although it lies at the foot of the objects, in the ground's noise.  Their
 * outline is halfway up: by the height of their edges, and by the means of the two sides.
 */
static gint
move_to_halfway (const TesseraHistogram *histogram, gint bin, gint direction, gdouble height)
{
  gint halfway = (gint) floor (find_ground (histogram) + direction * height / 2);

  for (bin = (halfway - bin) * direction > 0 ? halfway : bin;; bin = halfway)
    {
      TesseraGroups groups = tessera_histogram_part (histogram, bin);

      halfway = isnan (groups.separation) ? bin
                                          : (gint) floor ((groups.means[0] + groups.means[1]) / 2);
      if ((halfway - bin) * direction <= 0)
        return bin;
    }
}

static TesseraDivision
search_tail (const Judge *self, gint bin, gint side)
{
  gdouble height;

  for (gint i = 0; i < TRIES_IN_A_TAIL; i++)
    {
      gint             start = side == TESSERA_SIDE_ABOVE ? bin + 1 : 0, first, last;
      TesseraHistogram tail
          = { self->histogram->counts + start,
              side == TESSERA_SIDE_ABOVE ? self->histogram->bins - start : bin + 1 };

      if (! tessera_histogram_find_range (&tail, &first, &last) || first == last
          || tessera_histogram_sum (&tail, 0, tail.bins) < FEWEST_PIXELS_OF_TAIL)
        break;
      bin    = start + tessera_threshold_find (&tail, TESSERA_THRESHOLD_OTSU);
      height = measure_edges (self, bin, STRICTER_IN_A_TAIL);
      if (height > 0)
        return (TesseraDivision){
          TRUE, move_to_halfway (self->histogram, bin, side == TESSERA_SIDE_ABOVE ? 1 : -1, height),
          side
        };
    }
  return (TesseraDivision){ FALSE };
}

static gdouble
find_least_step (const MeasureArgs *how, const TesseraHistogram *histogram)
{
  if (tessera_measure_is_stain (how->measure))
    return LEAST_DENSITY_APART / histogram->step;
  return how->whole ? LEAST_LEVELS_APART / histogram->step : 0;
}

/* A camera may fill only 10 or 12 of a file's 16 bits, so its range is told from the numbers. */
static gdouble
find_strong_step (const MeasureArgs *how, const TesseraHistogram *histogram, gint last)
{
  gdouble greatest
      = fmax (fabs (histogram->origin + last * histogram->step), how->whole ? G_MAXUINT8 : 0);

  if (tessera_measure_is_stain (how->measure))
    greatest = 1;
  return STRONG_STEP * exp2 (ceil (log2 (greatest))) / histogram->step;
}

gboolean
tessera_auto_threshold_find (const TesseraSource      *source,
                             const TesseraLevelCounts *counts,
                             gint                      side,
                             TesseraDivision          *found,
                             GError                  **error)
{
  const TesseraHistogram *all   = &counts->all;
  g_auto (Judge)          judge = { all, find_least_step (&counts->measure.direct, all) };
  TesseraGroups           groups;
  Ranges                  ranges;
  gboolean                are_apart;
  gint                    first, last, otsu;

  *found = (TesseraDivision){ FALSE };
  if (! tessera_histogram_find_range (all, &first, &last) || first == last)
    return TRUE;
  otsu      = tessera_threshold_find (all, TESSERA_THRESHOLD_OTSU);
  groups    = tessera_histogram_part (all, otsu);
  are_apart = groups.means[1] - groups.means[0] >= judge.least_step;
  *found    = (TesseraDivision){
       are_apart && (groups.separation >= CLEAR_SEPARATION || has_two_humps (all, otsu, &groups)), otsu
  };
  if (found->is_found)
    return TRUE;

  judge.strong_step = find_strong_step (&counts->measure.direct, all, last);
  if (! judge_open (&judge, source, counts, error))
    return FALSE;
  ranges = find_ranges (&judge.small[0], otsu, 1);
  if (ranges.crossed + ranges.others < FEWEST_SQUARES)
    {
      found->is_found = groups.separation >= (are_apart ? LEAST_SEPARATION_OF_FEW : 1 - 1e-9);
      return TRUE;
    }
  found->is_found = is_mask (&groups, &ranges);
  if (found->is_found && last == first + 1
      && ! confirm_mask (source, &counts->measure, &found->is_found, error))
    return FALSE;
  found->is_found = found->is_found || measure_edges (&judge, otsu, 1) > 0;
  if (! found->is_found && side != TESSERA_SIDE_BELOW)
    *found = search_tail (&judge, otsu, TESSERA_SIDE_ABOVE);
  if (! found->is_found && side != TESSERA_SIDE_ABOVE)
    *found = search_tail (&judge, otsu, TESSERA_SIDE_BELOW);
  return TRUE;
}
