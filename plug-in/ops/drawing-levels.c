/* Tells strokes from the grain of their paper, by a sample of the drawing's pixels. */
#include "ops/drawing.h"

#include <math.h>

#include "ops/histogram.h"

#define N_LEVELS 256

/* Nothing fainter than these is a heavy stroke, or any stroke at all. */
#define FAINTEST_HEAVY (0.10 * DARKNESS_FULL)
#define FAINTEST_STROKE (0.03 * DARKNESS_FULL)
/* Paper counts as at least this rough, or a clean scan would keep every erased line. */
#define LEAST_ROUGHNESS (0.015 * DARKNESS_FULL)

/* The commonest darkness among the lighter pixels, and how far the grain strays from it.  Strokes
 * lie only on the dark side, so the grain is measured on the other.
 */
static gint
find_paper (const guint64 *counts, gdouble *grain)
{
  gint    paper   = DARKNESS_ZERO;
  guint64 most    = 0;
  gdouble squares = 0, n = 0;

  for (gint i = DARKNESS_ZERO; i <= DARKNESS_ZERO + DARKNESS_FULL / 4; i++)
    {
      guint64 near
          = counts[i - 2] + 2 * counts[i - 1] + 3 * counts[i] + 2 * counts[i + 1] + counts[i + 2];

      paper = near > most ? i : paper;
      most  = MAX (most, near);
    }
  for (gint i = 0; i <= paper; i++)
    {
      squares += (gdouble) counts[i] * (paper - i) * (paper - i);
      n += (gdouble) counts[i] / (i == paper ? 2 : 1);
    }
  *grain = sqrt (squares / MAX (n, 1));
  return paper;
}

static gdouble
find_threshold (const TesseraHistogram *darkness, gint paper, gdouble grain)
{
  gint     first, last;
  gboolean varied = tessera_histogram_find_range (darkness, &first, &last) && first < last;
  gdouble  otsu
      = varied ? tessera_threshold_find (darkness, TESSERA_THRESHOLD_OTSU) + 0.5 - paper : 0;
  gint heavy = tessera_histogram_find_share (
                   darkness, MIN (paper + (gint) MAX (otsu, FAINTEST_HEAVY), N_LEVELS - 1), 0.75)
               - paper;
  /* Between two levels alone, Otsu's choice is as good anywhere, and it takes the lowest. */
  gdouble threshold = MAX (MAX (otsu, 0.4 * heavy), FAINTEST_HEAVY);

  /* On a page with little or nothing on it, Otsu only parts the grain. */
  return otsu < 3 * grain ? MAX (threshold, MAX (6.5 * grain, 1.2 * FAINTEST_HEAVY)) : threshold;
}

/* What the page is like, in levels of darkness. */
typedef struct
{
  gdouble roughness; /* three quarters of the bare paper have no steeper edge */
  /* Of the heavy strokes.  They are infinite if there are none. */
  gdouble peak, edge; /* usually */
  gdouble steepest;
  gdouble sharpness; /* the edge of a sharp one, as a share of its darkness */
} Page;

/* A level stands for all the numbers up to the next, since the paper's edges have only a few. */
static gdouble
find_share (guint64 *counts, gdouble share)
{
  TesseraHistogram levels = { counts, N_LEVELS };
  gint             level  = tessera_histogram_find_share (&levels, 0, share);
  gdouble          wanted = share * (gdouble) tessera_histogram_sum (&levels, 0, N_LEVELS);

  return wanted > 0 ? level
                          + (wanted - (gdouble) tessera_histogram_sum (&levels, 0, level))
                                / (gdouble) counts[level]
                    : INFINITY;
}

static Page
describe_page (const Sample *samples, gsize n, gint paper, gdouble threshold)
{
  guint64 bare[N_LEVELS] = { 0 }, peaks[N_LEVELS] = { 0 }, edges[N_LEVELS] = { 0 },
          percents[N_LEVELS] = { 0 };
  gdouble roughness;

  for (const Sample *each = samples; each < samples + n; each++)
    if (each->peak < paper + threshold)
      bare[each->edge]++;
    /* The inside of a black area has no edge, and says nothing of them. */
    else if (each->darkness > paper + threshold && 6 * each->steepest > each->peak - paper)
      {
        peaks[each->peak - paper]++;
        edges[each->steepest]++;
        percents[MIN (100 * each->steepest / (each->peak - paper), N_LEVELS - 1)]++;
      }
  roughness = find_share (bare, 0.75);
  return (Page){ isfinite (roughness) ? MAX (roughness, LEAST_ROUGHNESS) : LEAST_ROUGHNESS,
                 find_share (peaks, 0.5), find_share (edges, 0.5), find_share (edges, 0.95),
                 find_share (percents, 0.85) / 100 };
}

/* A stroke has to stand out from the paper, and other strokes matter little.  But however rough the
 * paper is, most of the heavy strokes pass.  A low strength moves the limit up towards theirs.
 */
static gdouble
choose_least_edge (const Page *page, const TesseraLifting *settings)
{
  gdouble usual = 5.2 * page->roughness, strictest = 2, strength = settings->strength;

  if (isfinite (page->peak))
    {
      usual *= pow (0.4 * page->peak / usual, 0.15);
      usual = MIN (usual, MAX (0.63 * page->edge, 2.5 * page->roughness));
      /* A color that drops out leaves a faint trace, which is not a light stroke. */
      if (settings->channel != TONE_LUMA && settings->channel != TONE_DARKEST)
        usual = MAX (usual, 0.3 * page->edge);
      strictest = MAX (0.6 * page->steepest / usual, 1.5);
    }
  return usual * (1 - 0.004 * settings->pressure)
         * pow (strength < 50 ? strictest : 2, 1 - strength / 50);
}

void
tessera_drawing_choose_levels (const Sample         *samples,
                               gsize                 n,
                               const TesseraLifting *settings,
                               LiftArgs             *args)
{
  guint64          counts[N_LEVELS] = { 0 };
  TesseraHistogram darkness         = { counts, N_LEVELS };
  gdouble stricter = exp2 (1 - settings->strength / 50), pressure = settings->pressure / 100;
  gdouble grain, threshold, for_ink, for_pencil, heaviest;
  gint    paper;
  Page    page;

  for (gsize i = 0; i < n; i++)
    counts[samples[i].darkness]++;
  paper     = find_paper (counts, &grain);
  threshold = find_threshold (&darkness, paper, grain);
  page      = describe_page (samples, n, paper, threshold);
  heaviest
      = tessera_histogram_find_share (&darkness, MIN (paper + (gint) threshold, N_LEVELS - 1), 0.9)
        - paper;
  for_pencil = MAX (3 * grain, FAINTEST_STROKE) * stricter;
  for_ink    = MIN (MAX (6.2 * grain, FAINTEST_STROKE) * MIN (stricter, 1), 0.4 * page.peak);

  args->paper           = (gfloat) paper;
  args->floor           = (gfloat) (for_ink + (1.3 * for_pencil - for_ink) * pressure);
  args->threshold       = (gfloat) threshold;
  args->plain           = (gfloat) (MAX (0.85 * MIN (page.peak, DARKNESS_FULL), 0.6 * DARKNESS_FULL)
                          * sqrt (stricter));
  args->least_edge      = (gfloat) choose_least_edge (&page, settings);
  args->least_sharpness = isfinite (page.peak)
                              ? (gfloat) (0.5 * page.sharpness * MIN (stricter, 1) * (1 - pressure))
                              : 0;
  args->per_seed_edge   = (gfloat) (1 / (1.38 * args->least_edge));
  args->softness        = (gfloat) (settings->softness / 50);
  args->pressure        = (gfloat) pressure;
  args->faintest        = (gfloat) (0.46 * args->floor);
  args->per_ink         = (gfloat) (1 / (MAX (heaviest, 0.3 * DARKNESS_FULL) * stricter));
}
