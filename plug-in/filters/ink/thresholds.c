/* Tells strokes from the grain of their paper, by a sample of the drawing's pixels. */
#include "filters/ink/ink.h"

#include <math.h>

#include "ops/histogram.h"

#define N_LEVELS 256

/* Nothing fainter than these is a stroke of ink, or of pencil. */
#define FAINTEST_INK (0.10 * DARKNESS_FULL)
#define FAINTEST_PENCIL (0.03 * DARKNESS_FULL)

/* The steepest edge near a pixel, for its peak, is counted in these parts. */
#define EDGE_PARTS 100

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
                   darkness, MIN (paper + (gint) MAX (otsu, FAINTEST_INK), N_LEVELS - 1), 0.75)
               - paper;
  /* Between two levels alone, Otsu's choice is as good anywhere, and it takes the lowest. */
  gdouble threshold = MAX (MAX (otsu, 0.4 * heavy), FAINTEST_INK);

  /* On a page with little or nothing on it, Otsu only parts the grain. */
  return otsu < 3 * grain ? MAX (threshold, MAX (6.5 * grain, 1.2 * FAINTEST_INK)) : threshold;
}

/* How sharp the strokes are, which is a matter of the lens and the resolution. */
static gdouble
find_usual_edge (const Sample *samples, gsize n, gint paper, gdouble threshold)
{
  guint64          counts[N_LEVELS] = { 0 };
  TesseraHistogram edges            = { counts, N_LEVELS };

  for (gsize i = 0; i < n; i++)
    /* The inside of a black area has no edge, and says nothing of them. */
    if (samples[i].darkness > paper + threshold && 6 * samples[i].edge > samples[i].peak - paper)
      counts[MIN (EDGE_PARTS * samples[i].edge / MAX (samples[i].peak - paper, 1), N_LEVELS - 1)]++;
  return tessera_histogram_sum (&edges, 0, N_LEVELS)
             ? (gdouble) tessera_histogram_find_share (&edges, 0, 0.5) / EDGE_PARTS
             : 0.7;
}

void
tessera_thresholds_choose (const Sample             *samples,
                           gsize                     n,
                           const TesseraInkSettings *settings,
                           LiftArgs                 *args)
{
  guint64          counts[N_LEVELS] = { 0 };
  TesseraHistogram darkness         = { counts, N_LEVELS };
  gdouble          stricter         = exp2 ((50 - settings->strength) / 30);
  gdouble          grain, threshold, edge, least, heaviest;
  gint             paper;

  for (gsize i = 0; i < n; i++)
    counts[samples[i].darkness]++;
  paper     = find_paper (counts, &grain);
  threshold = find_threshold (&darkness, paper, grain);
  edge      = MAX (find_usual_edge (samples, n, paper, threshold), 0.1);
  heaviest
      = tessera_histogram_find_share (&darkness, MIN (paper + (gint) threshold, N_LEVELS - 1), 0.9)
        - paper;
  least     = MAX (3 * grain, FAINTEST_PENCIL) * sqrt (stricter);
  threshold = CLAMP (threshold * stricter, least, 0.7 * DARKNESS_FULL);

  args->paper     = (gfloat) paper;
  args->floor     = (gfloat) MIN (least, threshold);
  args->threshold = (gfloat) threshold;
  args->per_edge  = (gfloat) (1 / edge);
  args->seed_edge = (gfloat) (1.1 * threshold * edge);
  args->softness  = (gfloat) (settings->softness / 50);
  args->pressure  = (gfloat) (settings->pressure / 100);
  args->faintest
      = MAX (0.6f * args->floor,
             (1 - args->pressure) * MIN (0.3f, 0.6f - 0.3f * args->softness) * args->threshold);
  args->per_ink = (gfloat) (1 / (MAX (heaviest, 0.3 * DARKNESS_FULL) * stricter));
}
