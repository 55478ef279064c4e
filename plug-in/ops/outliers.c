/* Numbers far from all the rest, such as a camera's hot pixels or the mark for "no data".  They
 * would draw a threshold to themselves, and smoothing would spread them into objects.
 */
#include "ops/auto-threshold.h"

#include <math.h>

#include "ops/squares.h"

/* Hot and dead pixels are at most so many, or this share of a large picture. */
#define FEWEST_SPECKS 16
#define SHARE_OF_SPECKS 2e-4
/* They lie apart: a square that has any has at most so many, on average. */
#define SPECKS_A_SQUARE 2
/* Glints, dust and a burnt-in scale bar are at most this share. */
#define SHARE_OF_PATCHES 0.01
/* Maps mark missing data with -9999, -32768 or the largest float. */
#define HIGHEST_LOW_MARK (-990)
#define LOWEST_HIGH_MARK 1e20
#define RANGES_TO_A_MARK 4
/* A picture of so many pixels is first looked at in one of so many bands of its rows. */
#define LEAST_PIXELS_FOR_BAND 1e6
#define BANDS 5

/* The bins that are no outliers. */
typedef struct
{
  gint first, last;
} Kept;

static gdouble
distance (const TesseraLevelCounts *counts, gint from, gint to)
{
  return fabs (tessera_level_counts_get_start (counts, to)
               - tessera_level_counts_get_start (counts, from));
}

/* The next bin in that direction that has a count; or `bin` if there is none. */
static gint
find_next (const TesseraHistogram *all, gint bin, gint direction)
{
  for (gint next = bin + direction; next >= 0 && next < all->bins; next += direction)
    if (all->counts[next] > 0)
      return next;
  return bin;
}

/* Starts from all but that share at each end, and takes in more up to an empty stretch that is
 * wider than all it has.
 */
static Kept
keep_bulk (const TesseraLevelCounts *counts, Kept whole, gdouble share)
{
  const TesseraHistogram *all  = &counts->all;
  Kept                    kept = { tessera_histogram_find_share (all, whole.first, share),
                                   tessera_histogram_find_share (all, whole.first, 1 - share) };

  for (gboolean grew = kept.first < kept.last; grew;)
    {
      gdouble range = distance (counts, kept.first, kept.last);
      Kept    next  = { find_next (all, kept.first, -1), find_next (all, kept.last, 1) };

      next.first = distance (counts, next.first, kept.first) <= range ? next.first : kept.first;
      next.last  = distance (counts, next.last, kept.last) <= range ? next.last : kept.last;
      grew       = next.first != kept.first || next.last != kept.last;
      kept       = next;
    }
  return kept.first < kept.last ? kept : whole;
}

static Kept
keep_all_but_marks (const TesseraLevelCounts *counts, Kept whole)
{
  Kept kept = whole;

  if (tessera_level_counts_get_start (counts, whole.last) >= LOWEST_HIGH_MARK)
    kept.last = find_next (&counts->all, whole.last, -1);
  if (tessera_level_counts_get_start (counts, whole.first) <= HIGHEST_LOW_MARK)
    kept.first = find_next (&counts->all, whole.first, 1);
  return kept.first < kept.last
                 && distance (counts, whole.first, whole.last)
                        > RANGES_TO_A_MARK * distance (counts, kept.first, kept.last)
             ? kept
             : whole;
}

static guint64
count_outside (const TesseraHistogram *all, Kept kept)
{
  return tessera_histogram_sum (all, 0, kept.first)
         + tessera_histogram_sum (all, kept.last + 1, all->bins);
}

static gboolean
check_if_specks (TesseraOutliers          *self,
                 const TesseraSource      *source,
                 const TesseraLevelCounts *counts,
                 Kept                      kept,
                 GError                  **error)
{
  g_auto (TesseraSquares) squares = { 0 };
  guint64                 holders = 0;

  if (! tessera_squares_take (&squares, source, counts, error))
    return FALSE;
  for (gsize i = 0; i < (gsize) squares.across * squares.down; i++)
    holders += squares.all[i].count > 0
               && (squares.all[i].least < (gfloat) kept.first
                   || squares.all[i].most > (gfloat) kept.last);
  self->are_faults = self->count <= SPECKS_A_SQUARE * holders;
  return TRUE;
}

/* A pixel that is too bright is as bright as any other.  One without data is taken for ground. */
static void
replace (TesseraMeasure *measure, const TesseraLevelCounts *counts, Kept kept, gboolean are_marks)
{
  TesseraHistogram rest   = { counts->all.counts, kept.last + 1 };
  gint             middle = tessera_histogram_find_share (&rest, kept.first, 0.5);
  gfloat           median = (gfloat) tessera_level_counts_get_start (counts, middle);
  MeasureArgs     *how    = &measure->direct;

  /* Numbers that are kept have been smoothed with their outliers. */
  measure->kept     = NULL;
  how->has_outliers = TRUE;
  how->lowest       = (gfloat) tessera_level_counts_get_start (counts, kept.first);
  how->highest  = (gfloat) tessera_level_counts_get_start (counts, kept.last + ! counts->all.whole);
  how->for_low  = are_marks ? median : how->lowest;
  how->for_high = are_marks ? median : how->highest;
}

/* With 8 bits, most pictures have a bulk so wide that no level can lie far enough from it.  One
 * band can prove that.  If it alone has the pixels that are left out at each end, the whole
 * picture's bulk is at least as wide as the band's.
 */
static gboolean
rule_out_by_band (const TesseraSource  *source,
                  const TesseraMeasure *measure,
                  gboolean             *has_none,
                  GError              **error)
{
  g_auto (TesseraLevelCounts) counts = { 0 };
  TesseraSource               band   = *source;
  gdouble                     pixels = tessera_source_count_pixels (source), share;
  Kept                        kept;

  *has_none = FALSE;
  if (tessera_source_depth (source) > 8 || pixels < LEAST_PIXELS_FOR_BAND
      || source->area.height < BANDS)
    return TRUE;
  band.area.height /= BANDS;
  band.area.y += BANDS / 2 * band.area.height;
  if (! tessera_level_counts_take (&counts, &band, tessera_measure_get_plain (measure), FALSE,
                                   error))
    return FALSE;
  share = (SHARE_OF_PATCHES * pixels + 1)
          / fmax ((gdouble) tessera_histogram_sum (&counts.all, 0, counts.all.bins), 1);
  if (share >= 0.5)
    return TRUE;
  kept      = keep_bulk (&counts, (Kept){ 0 }, share);
  *has_none = kept.last - kept.first >= MAX (kept.first, counts.all.bins - 1 - kept.last);
  return TRUE;
}

gboolean
tessera_outliers_find (TesseraOutliers          *self,
                       const TesseraSource      *source,
                       const TesseraLevelCounts *counts,
                       GError                  **error)
{
  const TesseraMeasure       *measure = &counts->measure;
  g_auto (TesseraLevelCounts) own     = { 0 };
  Kept                        whole, kept;
  gdouble                     pixels;

  *self = (TesseraOutliers){ .measure = *measure };
  /* They must be looked for before smoothing has spread them. */
  if (measure->gaussian.radius > 0 || measure->flatten > 0 || measure->most <= measure->least)
    {
      gboolean has_none;

      if (! rule_out_by_band (source, measure, &has_none, error))
        return FALSE;
      if (has_none)
        return TRUE;
      if (! tessera_level_counts_take_roughly (&own, source, tessera_measure_get_plain (measure),
                                               error))
        return FALSE;
      counts = &own;
    }
  if (! tessera_histogram_find_range (&counts->all, &whole.first, &whole.last))
    return TRUE;

  kept = keep_all_but_marks (counts, whole);
  if (count_outside (&counts->all, kept) > 0)
    {
      *self = (TesseraOutliers){ count_outside (&counts->all, kept), TRUE, *measure };
      replace (&self->measure, counts, kept, TRUE);
      return TRUE;
    }
  pixels      = (gdouble) tessera_histogram_sum (&counts->all, 0, counts->all.bins);
  kept        = keep_bulk (counts, whole,
                           CLAMP (FEWEST_SPECKS / pixels, SHARE_OF_SPECKS, SHARE_OF_PATCHES));
  self->count = count_outside (&counts->all, kept);
  if (self->count > 0 && ! check_if_specks (self, source, counts, kept, error))
    return FALSE;
  if (self->count == 0)
    kept = keep_bulk (counts, whole, SHARE_OF_PATCHES);
  self->count = count_outside (&counts->all, kept);
  if (self->count > 0)
    replace (&self->measure, counts, kept, FALSE);
  return TRUE;
}
