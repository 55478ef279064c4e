#include "match/rating.h"

#include <math.h>

#include "ops/histogram.h"
#include "ops/overview-pieces.h"
#include "ops/sizes.h"

#define BINS 1024
#define LANES 256
/* A piece's quality is the product of four parts, each of which is 1 at best.  It is compact if its
 * outline is hardly longer than a disc's, and clear if it lies many deviations above the ground.
 * It is sharp if this part of its contrast is made from one pixel to the next, and safe if its mean
 * lies this much further above the level than the level does above the ground.
 */
#define COMPACT 24.0
#define DEVIATIONS_OF_NOISE 4
#define SHARP 0.25
#define SAFE 0.4
/* What is no clearer than noise counts against a level by at most this. */
#define WORST_CLARITY (-0.25)
#define GOOD_QUALITY 0.35
#define POOR_QUALITY 0.2
#define DOUBTFUL_QUALITY 0.15
/* Smaller pieces count for less, and under the second they are never good. */
#define FULL_AREA 9.0
#define LEAST_AREA 6
/* Objects this many deviations above the ground need no other level. */
#define CLEAR_DEVIATIONS 8
#define OTHER_LEVELS 2
/* A lower level may add this share of poor pieces. */
#define MORE_POOR_AREA 0.02
/* Ragged outlines are mended by steps of this part of the level's height, while each shortens them
 * so.
 */
#define STEP_OF_MENDING 0.15
#define STEPS_OF_MENDING 3
#define MENDED_OUTLINE 0.99

/* Several extremes are kept side by side, so that each need not wait for the one before. */
static void
find_extremes (const TesseraRater *self, gfloat *least, gfloat *most)
{
  const guint8 *examined = self->overview->examined;
  gfloat        leasts[LANES], mosts[LANES];

  for (gint k = 0; k < LANES; k++)
    leasts[k] = *least = INFINITY, mosts[k] = *most = -INFINITY;
  for (gsize first = 0, size = self->overview->size; first < size; first += LANES)
    for (gsize k = 0, n = MIN (size - first, LANES); k < n; k++)
      {
        gfloat number = self->plane[first + k];

        leasts[k] = (examined[first + k] & (number < leasts[k])) ? number : leasts[k];
        mosts[k]  = (examined[first + k] & (number > mosts[k])) ? number : mosts[k];
      }
  for (gint k = 0; k < LANES; k++)
    *least = MIN (*least, leasts[k]), *most = MAX (*most, mosts[k]);
}

static TesseraHistogram
count_levels (const TesseraRater *self)
{
  const guint8    *examined = self->overview->examined;
  const gfloat    *plane    = self->plane;
  TesseraHistogram all      = { g_new0 (guint64, BINS), BINS };
  gfloat           least, most, scale;

  find_extremes (self, &least, &most);
  all.origin = least;
  all.step   = fmax (((gdouble) most - least) / (BINS - 1), 1e-30);
  scale      = (gfloat) (1 / all.step);
  for (gsize i = 0, size = self->overview->size; i < size; i++)
    if (examined[i])
      all.counts[(gint) MIN ((plane[i] - least) * scale, BINS - 1)]++;
  return all;
}

/* Otsu's level among the bins from `first` up to `end`, as the last bin below it.  -1 if there is
 * none.
 */
static gint
divide (const TesseraHistogram *all, gint first, gint end)
{
  TesseraHistogram part = { all->counts + first, end - first };
  gint             lowest, highest;

  return tessera_histogram_find_range (&part, &lowest, &highest) && lowest < highest
             ? first + tessera_threshold_find (&part, TESSERA_THRESHOLD_OTSU)
             : -1;
}

static gfloat
level_of (const TesseraHistogram *all, gint bin)
{
  return (gfloat) (all->origin + (bin + 1) * all->step);
}

/* `clarity` gets the product of the parts that do not depend on its shape. */
static gdouble
rate_piece (const TesseraRating *rating, const TesseraOverviewPiece *piece, gdouble *clarity)
{
  gdouble contrast = piece->sum / piece->area - rating->ground;
  gdouble height   = fmax (rating->level - rating->ground, 1e-30);

  *clarity = fmax (1 - DEVIATIONS_OF_NOISE * rating->noise / contrast, WORST_CLARITY)
             * CLAMP (piece->rise / piece->outline / contrast / SHARP, 0, 1)
             * CLAMP ((contrast - height) / height / SAFE, 0, 1);
  return *clarity * fmin (COMPACT * piece->area / piece->outline / piece->outline, 1);
}

static gboolean
is_large (const TesseraRating *rating, const TesseraOverviewPiece *piece)
{
  return piece->area >= fmax (25, rating->area_around / 10);
}

/* `pieces` may be NULL.  Otherwise it gets them. */
static TesseraRating
rate (const TesseraRater *self, const TesseraHistogram *all, gint bin, GArray **pieces)
{
  TesseraHistogram below  = { all->counts, bin + 1 };
  gint             median = tessera_histogram_find_share (&below, 0, 0.5);
  TesseraRating    rating
      = { level_of (all, bin), .ground = all->origin + (median + 0.5) * all->step };
  g_autoptr (GArray) found
      = tessera_overview_find_pieces (self->overview, self->plane, rating.level, 1);
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (gdouble));

  rating.noise
      = fmax (tessera_histogram_find_deviation (&below, median) * all->step, self->least_noise);
  rating.n_pieces = (gint) found->len;
  for (guint i = 0; i < found->len; i++)
    {
      const TesseraOverviewPiece *piece = &g_array_index (found, TesseraOverviewPiece, i);
      gdouble area = piece->area, weight = sqrt (area) * fmin (area / FULL_AREA, 1);
      gdouble clarity, quality           = rate_piece (&rating, piece, &clarity);

      rating.score += weight * quality;
      rating.strict_score += weight * (quality - DOUBTFUL_QUALITY);
      if (area >= LEAST_AREA && clarity > GOOD_QUALITY)
        rating.least_clear = rating.n_clear++ ? fmin (rating.least_clear, area) : area;
      rating.n_good += area >= LEAST_AREA && quality > GOOD_QUALITY;
      rating.area += area;
      rating.border_area += piece->border > 0 ? area : 0;
      rating.area_around += area * area;
      rating.poor_area += quality < POOR_QUALITY ? area : 0;
      rating.step += piece->sum - area * rating.ground;
      g_array_append_val (areas, area);
    }
  rating.area_around /= fmax (rating.area, 1);
  for (guint i = 0; i < found->len; i++)
    if (is_large (&rating, &g_array_index (found, TesseraOverviewPiece, i)))
      rating.outline += g_array_index (found, TesseraOverviewPiece, i).outline;
  rating.step /= fmax (rating.area, 1);
  rating.typical_area = tessera_sizes_find_typical (areas);
  if (pieces)
    *pieces = g_steal_pointer (&found);
  return rating;
}

TesseraRating
tessera_rater_find_level (const TesseraRater *self)
{
  g_auto (TesseraHistogram) all  = count_levels (self);
  gint                      bin  = divide (&all, 0, BINS);
  TesseraRating             best = bin < 0 ? (TesseraRating){ 0 } : rate (self, &all, bin, NULL);

  for (gint i = 0; i < OTHER_LEVELS && bin >= 0 && best.step < CLEAR_DEVIATIONS * best.noise; i++)
    if ((bin = divide (&all, bin + 1, BINS)) >= 0)
      {
        TesseraRating own = rate (self, &all, bin, NULL);

        own.is_in_tail = TRUE;
        if (own.score > 0 && own.strict_score > best.strict_score + 0.3 * fabs (best.strict_score))
          best = own;
      }
  return best;
}

/* The contrast of the palest good piece that `strong`'s level misses or only grazes; or INFINITY.
 */
static gdouble
find_palest (const TesseraRating *strong, const TesseraRating *low, const GArray *pieces)
{
  gdouble palest = INFINITY, clarity;

  for (guint i = 0; i < pieces->len; i++)
    {
      const TesseraOverviewPiece *piece    = &g_array_index (pieces, TesseraOverviewPiece, i);
      gdouble                     contrast = piece->peak - low->ground;

      /* Small pieces are pale only because they are blurred. */
      if (rate_piece (low, piece, &clarity) > 0.5 && is_large (strong, piece)
          && contrast > strong->step / 5 && contrast < (1 + SAFE) * (strong->level - low->ground))
        palest = fmin (palest, contrast);
    }
  return palest;
}

static gboolean
adds_little_poor (const TesseraRating *own, const TesseraRating *old)
{
  return own->poor_area / own->area < old->poor_area / old->area + MORE_POOR_AREA;
}

static TesseraRating
rate_lower (const TesseraRater *self, const TesseraHistogram *all, gdouble level)
{
  TesseraRating rating
      = rate (self, all, (gint) CLAMP ((level - all->origin) / all->step, 0, BINS - 2), NULL);

  rating.is_lowered = TRUE;
  return rating;
}

/* A lower level makes whole objects' outlines longer.  It shortens those that ran into dull parts.
 */
static TesseraRating
mend_outlines (const TesseraRater *self, const TesseraHistogram *all, TesseraRating rating)
{
  gdouble ground = rating.ground, height = rating.level - ground;

  for (gint i = 1; i <= STEPS_OF_MENDING; i++)
    {
      TesseraRating own = rate_lower (self, all, ground + height * (1 - STEP_OF_MENDING * i));

      if (own.outline >= MENDED_OUTLINE * rating.outline || own.n_good < rating.n_good
          || ! adds_little_poor (&own, &rating))
        break;
      rating = own;
    }
  return rating;
}

TesseraRating
tessera_rater_lower_level (const TesseraRater *self, TesseraRating rating)
{
  g_auto (TesseraHistogram) all = count_levels (self);
  gint                      bin = divide (&all, 0, BINS);

  for (gint i = 0; i < OTHER_LEVELS && bin >= 0 && (bin = divide (&all, 0, bin + 1)) >= 0; i++)
    {
      g_autoptr (GArray) pieces = NULL;
      TesseraRating      own    = rate (self, &all, bin, &pieces);
      gdouble            palest = find_palest (&rating, &own, pieces);

      if (isinf (palest))
        continue;
      own = rate_lower (self, &all, own.ground + palest / 2);
      if (own.score > rating.score && adds_little_poor (&own, &rating))
        rating = own;
    }
  return rating.is_lowered ? rating : mend_outlines (self, &all, rating);
}

/* The greatest sum of a piece's share of the examined pixels and its share of their border. */
static gdouble
rate_as_ground (const TesseraOverview *overview, const GArray *pieces, gdouble border)
{
  gdouble best = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const TesseraOverviewPiece *piece = &g_array_index (pieces, TesseraOverviewPiece, i);

      best = fmax (best, piece->area / (gdouble) overview->n_examined + piece->border / border);
    }
  return best;
}

gboolean
tessera_rater_is_ground_below (const TesseraRater *self)
{
  g_auto (TesseraHistogram) all   = count_levels (self);
  gfloat                    level = level_of (&all, divide (&all, 0, BINS));
  g_autoptr (GArray) above  = tessera_overview_find_pieces (self->overview, self->plane, level, 1);
  g_autoptr (GArray) below  = tessera_overview_find_pieces (self->overview, self->plane, level, -1);
  gdouble            border = 1;

  for (guint i = 0; i < above->len + below->len; i++)
    border += g_array_index (i < above->len ? above : below, TesseraOverviewPiece,
                             i < above->len ? i : i - above->len)
                  .border;
  return rate_as_ground (self->overview, below, border)
         >= rate_as_ground (self->overview, above, border);
}
