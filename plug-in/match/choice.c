#include "match/choice.h"

#include <math.h>
#include <string.h>

#include "match/softness.h"
#include "ops/measure.h"
#include "ops/medians.h"
#include "ops/overview-filters.h"
#include "ops/overview-pieces.h"

/* The ground is taken to have at least this much noise: a part of the picture's range, and so many
 * levels in luma and in other measures.  JPEG makes faint blocks of colour out of nothing.
 */
#define NOISE_OF_RANGE 0.015
#define NOISE_OF_LUMA 0.5
#define NOISE_OF_COLOR 2
/* Excess green adds up two differences of channels, and so their blocks. */
#define NOISE_OF_EXCESS (2 * NOISE_OF_COLOR)
/* How many times as well something less plain must score, to be taken. */
#define GAIN_OF_MEASURE 1.1
#define GAIN_OF_BLUR 1.1
#define GAIN_OF_EVENING 1.05
#define GAIN_OF_FLATTENING 1.1
#define GAIN_OF_OTHER_SIDE 1.5
/* Beside strong objects, what is fainter than this in another measure comes from JPEG. */
#define LEAST_PART_OF_STEP 0.25
/* In a merge of fluorescence channels, the nuclei are blue by custom. */
#define FAVOR_OF_NUCLEI 3
/* Objects that lie fewer deviations than these above the ground may be on its other side, or may
 * need a blur.
 */
#define SURE_OF_SIDE 5
#define SURE_OF_BLUR 10
/* Under these parts of the step, noise leaves outlines smooth, and so does the objects' own
 * pattern. */
#define HARMLESS_NOISE 0.08
#define HARMLESS_PATTERN 0.05
#define FEWEST_FAINT 10
#define BORDER_SHARE_OF_SHADE 0.9
#define LEAST_SIGMA 0.7
#define MOST_SIGMA 50
#define MOST_FLATTEN 2000
/* The square of `flatten` is so many times as wide as the widest object. */
#define SQUARE_OVER_OBJECT 2
/* A texture's square is this part of the picture's side. */
#define SIDE_OVER_TEXTURE 70
#define LEAST_TEXTURE_SIZE 5
#define LARGEST_TEXTURE_SIZE 31

typedef struct
{
  gint          measure;
  gint          sign; /* by which the objects become the higher */
  gboolean      is_evened;
  gint          blurs;
  TesseraRating rating;
} Way;

typedef struct
{
  const TesseraMatch    *settings;
  const TesseraOverview *overview;
} Chooser;

gboolean
tessera_match_chooses (const TesseraMatch *settings)
{
  return settings->match == MATCH_THRESHOLD && settings->threshold >= TESSERA_THRESHOLD_AUTO;
}

gboolean
tessera_match_needs_overview (const TesseraMatch *settings)
{
  return settings->measure == MEASURE_DIFFERENCE
         || (tessera_match_chooses (settings) && settings->measure != MEASURE_TEXTURE
             && (settings->measure == MEASURE_AUTO || settings->side == TESSERA_SIDE_AUTO
                 || settings->smooth < 0 || settings->flatten < 0
                 || settings->threshold == TESSERA_THRESHOLD_LOCAL));
}

static TesseraRater
rater_of (const Chooser *self, const Way *way, const gfloat *plane)
{
  gdouble levels = way->measure == MEASURE_LUMA           ? NOISE_OF_LUMA
                   : way->measure == MEASURE_EXCESS_GREEN ? NOISE_OF_EXCESS
                                                          : NOISE_OF_COLOR;

  return (
      TesseraRater){ self->overview, plane,
                     fmax (NOISE_OF_RANGE * self->overview->range, self->overview->unit * levels) };
}

static void
negate (const Chooser *self, gfloat *plane)
{
  for (gsize i = 0; i < self->overview->size; i++)
    plane[i] = -plane[i];
}

static gfloat
even_out (const Chooser *self, gfloat *plane)
{
  return tessera_overview_level (plane, self->overview->examined, self->overview->width,
                                 self->overview->height);
}

/* The way's measure, signed and blurred, but not evened out. */
static gfloat *
make_plane (const Chooser *self, const Way *way, gfloat *const channels[3])
{
  gfloat *plane = tessera_overview_measure (self->overview, channels, way->measure);

  if (way->sign < 0)
    negate (self, plane);
  for (gint i = 1; i < way->blurs; i++)
    tessera_overview_blur (plane, self->overview->width, self->overview->height);
  return plane;
}

static gboolean
beats (const TesseraRating *rating, const TesseraRating *other, gdouble gain)
{
  return rating->score > gain * fmax (other->score, 0);
}

/* Sets the way's sign and its rating.  The plane is signed as the way was, and then as it is. */
static void
choose_side (const Chooser *self, Way *way, gfloat *plane)
{
  TesseraRater rater = rater_of (self, way, plane);
  gboolean     is_open
      = self->settings->side == TESSERA_SIDE_AUTO && way->measure != MEASURE_DIFFERENCE;
  TesseraRating other;

  if (is_open && ! tessera_rater_is_ground_below (&rater))
    {
      negate (self, plane);
      way->sign = -way->sign;
    }
  way->rating = tessera_rater_find_level (&rater);
  if (! is_open || way->rating.step >= SURE_OF_SIDE * way->rating.noise)
    return;
  negate (self, plane);
  other = tessera_rater_find_level (&rater);
  if (! beats (&other, &way->rating, GAIN_OF_OTHER_SIDE))
    {
      negate (self, plane);
      return;
    }
  way->sign   = -way->sign;
  way->rating = other;
}

static Way
try_measure (const Chooser *self, gint measure)
{
  Way way = { measure, self->settings->side == TESSERA_SIDE_BELOW ? -1 : 1, .blurs = 1 }, evened;
  g_autofree gfloat *plane = make_plane (self, &way, self->overview->means);

  choose_side (self, &way, plane);
  evened           = way;
  evened.is_evened = TRUE;
  if (self->settings->flatten == 0 || even_out (self, plane) < way.rating.step / 10)
    return way;
  choose_side (self, &evened, plane);
  return beats (&evened.rating, &way.rating, GAIN_OF_EVENING) ? evened : way;
}

/* Blue pieces inside as many larger ones, or more, are nuclei in their cells. */
static gboolean
are_nuclei (const Chooser *self, const Way *blue, const Way *other)
{
  if (blue->sign < 0 || other->sign < 0 || blue->rating.n_good == 0
      || self->overview->medians[2] > blue->rating.step
      || blue->rating.area > 0.6 * other->rating.area)
    return FALSE;
  return self->settings->threshold == TESSERA_THRESHOLD_LOCAL
             ? FAVOR_OF_NUCLEI * blue->rating.score > other->rating.score
             : blue->rating.n_good >= other->rating.n_good;
}

/* A measure that misses some of the objects may still give the others better outlines. */
static gdouble
needed_gain (const TesseraRating *own, const TesseraRating *best)
{
  return own->n_good > best->n_good   ? 1 / GAIN_OF_MEASURE
         : own->n_good < best->n_good ? GAIN_OF_MEASURE * GAIN_OF_MEASURE
                                      : GAIN_OF_MEASURE;
}

/* A grey picture may be stored in colour. */
static gboolean
has_colors (const TesseraOverview *overview)
{
  gfloat *const *rgb = overview->points;

  for (gsize i = 0; ! overview->gray && i < overview->size; i++)
    if (overview->examined[i] && (rgb[0][i] != rgb[1][i] || rgb[0][i] != rgb[2][i]))
      return TRUE;
  return FALSE;
}

static Way
choose_measure (const Chooser *self)
{
  static const gint others[] = { MEASURE_BLUE,   MEASURE_GREEN,        MEASURE_RED,
                                 MEASURE_CHROMA, MEASURE_EXCESS_GREEN, MEASURE_DIFFERENCE };
  gint              given    = self->settings->measure;
  Way best = try_measure (self, given == MEASURE_AUTO ? MEASURE_LUMA : given), blue = { 0 };

  if (given != MEASURE_AUTO || ! has_colors (self->overview))
    return best;
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      Way own = { 0 };

      /* Above and below then say whether the objects are brighter or darker, as these do not. */
      if (self->settings->side == TESSERA_SIDE_AUTO || others[i] <= MEASURE_BLUE)
        own = try_measure (self, others[i]);
      blue = others[i] == MEASURE_BLUE ? own : blue;
      if (own.rating.n_clear > 0
          && own.rating.step > LEAST_PART_OF_STEP * best.rating.step * (best.rating.n_clear > 0)
          && beats (&own.rating, &best.rating, needed_gain (&own.rating, &best.rating)))
        best = own;
    }
  return are_nuclei (self, &blue, &best) ? blue : best;
}

/* A grainy ground may hide objects that a blur brings out. */
static void
choose_blur (const Chooser *self, Way *best)
{
  static const gint blurs[] = { 4, 12 };

  for (gsize i = 0;
       i < G_N_ELEMENTS (blurs) && best->rating.step < SURE_OF_BLUR * best->rating.noise; i++)
    {
      Way                own   = { best->measure, best->sign, best->is_evened, blurs[i] };
      g_autofree gfloat *plane = make_plane (self, &own, self->overview->means);
      TesseraRater       rater = rater_of (self, &own, plane);

      if (own.is_evened)
        even_out (self, plane);
      own.rating = tessera_rater_find_level (&rater);
      if (! beats (&own.rating, &best->rating, GAIN_OF_BLUR))
        return;
      *best = own;
    }
}

/* Flattens the plane if that pays or is asked for, and rates it anew.  Returns `flatten`. */
static gint
choose_flatten (const Chooser *self, Way *way, gfloat **plane)
{
  const TesseraOverview *overview = self->overview;
  gint given = self->settings->flatten, shorter = MIN (overview->width, overview->height);
  g_autofree gfloat *flat  = g_memdup2 (*plane, sizeof **plane * overview->size);
  TesseraRater       plain = rater_of (self, way, *plane), flattened = rater_of (self, way, flat);
  TesseraRating      rating;
  gint               side;

  if (way->is_evened)
    even_out (self, flat);
  side = given >= 0 ? given / overview->shrink
                    : MAX (SQUARE_OVER_OBJECT
                               * tessera_overview_fit_square (overview, flat, way->rating.level),
                           shorter / 10)
                          | 1;
  if (way->is_evened)
    way->rating = tessera_rater_find_level (&plain);
  if (given == 0 || (given < 0 && (side > shorter || side * overview->shrink > MOST_FLATTEN)))
    return 0;
  memcpy (flat, *plane, sizeof *flat * overview->size);
  tessera_overview_flatten (flat, overview->width, overview->height, side / 2);
  rating = tessera_rater_find_level (&flattened);
  if (given < 0 && ! beats (&rating, &way->rating, GAIN_OF_FLATTENING))
    return 0;
  way->rating = rating;
  g_free (*plane);
  *plane = g_steal_pointer (&flat);
  return given < 0 ? side * overview->shrink : given;
}

/* How far single pixels stray from their neighbours, in the ground or well inside the objects, as a
 * part of the step.  0 if that does no harm.
 */
static gdouble
find_noise (const Chooser *self, const Way *way, const gfloat *plane)
{
  const TesseraOverview *overview = self->overview;
  Way                    sharp    = { way->measure, way->sign };
  g_autofree gfloat     *strays   = make_plane (self, &sharp, overview->points);
  g_autofree gfloat     *means    = make_plane (self, &sharp, overview->means);
  g_autofree guint8     *inside   = g_new0 (guint8, overview->size);
  const guint8          *examined = overview->examined;
  gsize                  size = overview->size, down = (gsize) 2 * overview->width;
  gfloat                 level = way->rating.level;
  gdouble                scale = TESSERA_DEVIATION_OVER_MEDIAN / way->rating.step, noise, pattern;

  for (gsize i = 0; i < size; i++)
    strays[i] = fabsf (strays[i] - means[i]);
  for (gsize i = down; i + down < size; i++)
    inside[i] = examined[i] & (plane[i - 2] > level) & (plane[i + 2] > level)
                & (plane[i - down] > level) & (plane[i + down] > level);
  noise   = scale * tessera_find_share (strays, overview->examined, overview->size, 0.5);
  pattern = way->rating.typical_area > 200
                ? scale * tessera_find_share (strays, inside, overview->size, 0.5)
                : 0;
  return noise > HARMLESS_NOISE || pattern > fmax (HARMLESS_PATTERN, 1.5 * noise)
             ? fmax (noise, pattern)
             : 0;
}

static gdouble
choose_smooth (const Chooser *self, const Way *way, const gfloat *plane, gdouble softness)
{
  gdouble shrink = self->overview->shrink, noise = find_noise (self, way, plane);
  gdouble radius = shrink * sqrt (way->rating.typical_area / G_PI);
  gdouble sigma
      = noise == 0 ? 0 : fmax (fmin (softness * (0.5 + 6 * noise), radius / 4), LEAST_SIGMA);

  if (way->blurs > 1)
    sigma = fmax (sigma, shrink * sqrt (way->blurs / 2.0));
  return round (10 * fmin (sigma, MOST_SIGMA)) / 10;
}

/* A hole that reaches down to the ground is a real one.  Others are the objects' own dull spots. */
static gboolean
choose_filling (const Chooser       *self,
                const TesseraRating *rating,
                const gfloat        *plane,
                gboolean             is_noisy)
{
  g_autoptr (GArray) pieces
      = tessera_overview_find_pieces (self->overview, plane, rating->level, -1);
  gdouble all = 0, real = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const TesseraOverviewPiece *hole = &g_array_index (pieces, TesseraOverviewPiece, i);

      if (hole->border > 0)
        continue;
      all += hole->area;
      /* Without noise there are no dull spots, and a small hole only seems shallow. */
      if (! is_noisy || (hole->area >= 9 && -hole->peak < rating->ground + rating->step / 10))
        real += hole->area;
    }
  return all > 0 ? 2 * real < all : is_noisy;
}

static gboolean
examines_rectangle (const TesseraOverview *overview)
{
  TesseraRect bounds = { 0 };

  for (gint y = 0, i = 0; y < overview->height; y++)
    for (gint x = 0; x < overview->width; x++, i++)
      if (overview->examined[i])
        bounds = bounds.width ? tessera_rect_join (&bounds, &(TesseraRect){ x, y, 1, 1 })
                              : (TesseraRect){ x, y, 1, 1 };
  return (gsize) bounds.width * bounds.height == overview->n_examined;
}

/* Things that were cut out lie apart on the transparency, and have little inside them.  One opaque
 * piece with several objects in it is a picture whose surroundings were erased, and so is a
 * rectangle with any.
 */
static gboolean
are_cut_out (const TesseraOverview *overview, gint inside)
{
  g_autoptr (GArray) pieces  = NULL;
  gint               largest = 0;

  if (overview->n_transparent == 0 || overview->n_examined == 0)
    return FALSE;
  pieces = tessera_overview_find_pieces (overview, overview->means[0], -INFINITY, 1);
  for (guint i = 0; i < pieces->len; i++)
    largest = MAX (largest, g_array_index (pieces, TesseraOverviewPiece, i).area);
  if (largest < 0.8 * (gdouble) overview->n_examined)
    return inside < 5 * (gint) pieces->len;
  return inside < (examines_rectangle (overview) ? 1 : 3)
         && 3 * overview->n_transparent >= overview->n_examined;
}

/* The plane's level as a number of the measure that the kernels make. */
static gdouble
convert_level (const Way *way, const TesseraMatch *match, const TesseraSource *source)
{
  gdouble level = way->rating.level * (gdouble) way->sign;

  if (way->sign < 0 && match->flatten > 0 && way->measure != MEASURE_EXCESS_GREEN)
    level += tessera_encoding_get_white (&source->encoding);
  return level;
}

static void
choose_the_rest (const Chooser       *self,
                 Way                 *way,
                 const TesseraSource *source,
                 TesseraMatchChoice  *choice)
{
  TesseraMatch      *match = &choice->match;
  g_autofree gfloat *plane = make_plane (self, way, self->overview->means);
  TesseraRater       rater;
  gdouble            smooth;

  match->measure = way->measure;
  match->side    = way->sign > 0 ? TESSERA_SIDE_ABOVE : TESSERA_SIDE_BELOW;
  match->flatten = choose_flatten (self, way, &plane);
  if (way->rating.n_pieces == 0)
    return;
  rater = rater_of (self, way, plane);
  if (self->settings->measure == MEASURE_AUTO && match->threshold == TESSERA_THRESHOLD_AUTO)
    {
      if (! way->rating.is_in_tail)
        way->rating = tessera_rater_lower_level (&rater, way->rating);
      if (way->rating.is_in_tail || way->rating.is_lowered)
        choice->level = convert_level (way, match, source);
    }
  choice->sizes.softness
      = tessera_find_softness (&rater, &way->rating, way->measure, source, match->min_opacity);
  smooth              = choose_smooth (self, way, plane, choice->sizes.softness);
  match->smooth       = self->settings->smooth < 0 ? fmax (smooth, match->smooth) : match->smooth;
  choice->fills_holes = choose_filling (self, &way->rating, plane, smooth > 0);
  choice->rating      = way->rating;
  choice->sizes.least_clear
      = way->rating.least_clear * self->overview->shrink * self->overview->shrink;
}

/* Many faint pieces are objects, unless nearly all of their area hangs on the border.  Then they
 * are the ragged edge of dark corners.
 */
static gboolean
has_faint_objects (const TesseraRating *rating)
{
  return rating->score > 0 && rating->n_pieces >= FEWEST_FAINT
         && rating->border_area < BORDER_SHARE_OF_SHADE * rating->area;
}

/* What "auto" stands for where the picture says nothing. */
static TesseraMatch
make_plain (const TesseraMatch *settings, const TesseraSource *source)
{
  const TesseraRect *size  = &source->pixels->bounds;
  TesseraMatch       match = *settings;

  if (match.texture_size < 2)
    match.texture_size
        = (gint) CLAMP (sqrt ((gdouble) size->width * size->height) / SIDE_OVER_TEXTURE,
                        LEAST_TEXTURE_SIZE, LARGEST_TEXTURE_SIZE)
          | 1;
  if (match.smooth < 0)
    match.smooth = ! tessera_match_chooses (settings) ? 0
                   : match.measure == MEASURE_TEXTURE ? fmin (match.texture_size, MOST_SIGMA)
                   : match.threshold == TESSERA_THRESHOLD_LOCAL ? LEAST_SIGMA
                                                                : 0;
  match.measure = match.measure == MEASURE_AUTO ? MEASURE_LUMA : match.measure;
  match.flatten = MAX (match.flatten, 0);
  return match;
}

TesseraMatchChoice
tessera_match_choose (const TesseraMatch    *settings,
                      const TesseraSource   *source,
                      const TesseraOverview *overview)
{
  TesseraMatchChoice choice = { make_plain (settings, source), .sizes.softness = 1, .level = NAN };
  Chooser            self   = { settings, overview };
  Way                way    = { 0 };

  if (! tessera_match_chooses (settings))
    return choice;
  if (tessera_overview_is_telling (overview))
    {
      way = choose_measure (&self);
      if (settings->smooth != 0)
        choose_blur (&self, &way);
    }
  if (settings->measure == MEASURE_AUTO && settings->side == TESSERA_SIDE_AUTO
      && are_cut_out (overview, way.rating.n_good))
    choice.match.match = MATCH_ALL;
  else if (way.rating.n_clear > 0 || has_faint_objects (&way.rating))
    choose_the_rest (&self, &way, source, &choice);
  return choice;
}
