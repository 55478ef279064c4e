/* What a count of objects gives its job besides the rows: the summary, values and notices. */
#include "filters/objects/objects.h"

#include <math.h>

#include "ops/medians.h"

#define SIZE_BINS_AN_OCTAVE 6
#define SIZE_OCTAVES 32
/* Nobody would take a smaller piece for an object, so it is not worth a remark. */
#define LARGEST_SPECK 50
/* Among convex objects, a clump is so many times their median size, and has bays in its outline. */
#define LEAST_SOLIDITY_OF_CONVEX 0.9
#define LEAST_SIZE_OF_CLUMP 1.5
#define LEAST_BAYS_OF_CLUMP 0.04
#define FEWEST_TO_COMPARE 5

static gint
count_rejected (const TesseraObjects *self, TesseraReason reason, guint32 least)
{
  gint n = 0;

  for (guint32 i = 1; i <= self->verdicts->len; i++)
    n += tessera_verdict_on (self, i)->reason == reason
         && tessera_verdict_on (self, i)->count >= least;
  return n;
}

static void
remark_on_rejected (const TesseraObjects *self, TesseraJob *job)
{
  static const gchar *const remarks[] = {
    [TESSERA_TOO_SMALL] = N_ ("Left out as too small: %d."),
    [TESSERA_TOO_LARGE] = N_ ("Left out as too large: %d."),
    [TESSERA_ON_EDGE]   = N_ ("Left out as on the edge: %d."),
    [TESSERA_NOT_ROUND] = N_ ("Left out as not round: %d."),
    [TESSERA_NOT_KEPT]  = N_ ("Left out by the conditions: %d."),
    [TESSERA_REMOVED]   = N_ ("Removed by hand: %d."),
  };

  for (gint reason = 0; reason < TESSERA_N_REASONS; reason++)
    {
      gint n = count_rejected (self, reason, reason == TESSERA_TOO_SMALL ? LARGEST_SPECK : 0);

      if (n > 0)
        tessera_notices_add (&job->notices, REMARK, remarks[reason], n);
    }
}

static gint
count_clumps (const TesseraRows *rows)
{
  guint              n     = rows->rows->len;
  g_autofree gfloat *sizes = g_new (gfloat, n), *solidities = g_new (gfloat, n);
  gdouble            size, solidity;
  gint               clumps = 0;

  if (n < FEWEST_TO_COMPARE)
    return 0;
  for (guint i = 0; i < n; i++)
    {
      sizes[i]      = (gfloat) tessera_object_at (rows, i)->count;
      solidities[i] = (gfloat) tessera_object_at (rows, i)->solidity;
    }
  size     = tessera_median_of (sizes, n);
  solidity = tessera_median_of (solidities, n);
  for (guint i = 0; i < n && solidity >= LEAST_SOLIDITY_OF_CONVEX; i++)
    {
      const TesseraObject *object = tessera_object_at (rows, i);

      clumps += object->count >= LEAST_SIZE_OF_CLUMP * size
                && object->solidity <= solidity - LEAST_BAYS_OF_CLUMP
                && g_strcmp0 (object->edited, "true") != 0;
    }
  return clumps;
}

/* Where Tessera has chosen the settings, its count must not pass clumps off as single objects. */
static void
warn_of_clumps (const TesseraObjects *self, TesseraJob *job)
{
  gboolean splits = ((const TesseraObjectSettings *) job->settings)->split;
  gint     clumps = splits || ! *tessera_job_get_choices (job) ? 0 : count_clumps (self->rows);

  if (clumps > 0)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("Objects that look like several that touch: %d. To count them separately, use split=true."),
        clumps);
}

static void
fill_returns (const TesseraObjects *self, const TesseraCounting *counting)
{
  const TesseraJob        *job     = counting->job;
  const TesseraObjectPlan *plan    = job->plan.data;
  TesseraObjectReturns    *found   = job->results.returns;
  gdouble                  level   = counting->found->level;
  gint                     reasons = plan->edits->len > 0  ? TESSERA_N_REASONS
                                     : plan->keep->len > 0 ? TESSERA_REMOVED
                                                           : TESSERA_NOT_KEPT;

  found->objects  = (gint) self->labels.pieces;
  found->level    = isnan (level) ? 0 : level;
  found->unit     = g_strdup (counting->ruler.unit);
  found->chosen   = g_strdup (tessera_job_get_choices (job));
  found->positive = plan->positive->len > 0 ? 0 : -1;
  for (gint reason = 0; reason < reasons; reason++)
    g_array_append_vals (found->rejected, &(gint32){ count_rejected (self, reason, 0) }, 1);
  for (guint32 i = 0; i < self->labels.pieces; i++)
    {
      const TesseraObject *object = tessera_object_at (self->rows, i);

      found->count += object->count;
      found->positive += tessera_object_is_positive (object);
      g_array_append_val (found->sizes, object->count);
      g_array_append_val (found->xs, object->x);
      g_array_append_val (found->ys, object->y);
      g_array_append_val (found->areas, object->area);
    }
  found->area = found->count * counting->ruler.pixel_area;
}

static TesseraHistogram
count_sizes (const TesseraObjects *self, guint32 pieces)
{
  TesseraHistogram sizes = { .bins        = SIZE_BINS_AN_OCTAVE * SIZE_OCTAVES,
                             .step        = 1.0 / SIZE_BINS_AN_OCTAVE,
                             .logarithmic = TRUE };

  sizes.counts = g_new0 (guint64, sizes.bins);
  for (guint32 i = 1; i <= pieces; i++)
    sizes.counts[(gint) (log2 (tessera_verdict_on (self, i)->count) * SIZE_BINS_AN_OCTAVE)]++;
  return sizes;
}

static void
report_to_dialog (const TesseraObjects      *self,
                  const TesseraSegmentation *found,
                  TesseraResults            *results)
{
  results->histogram  = tessera_histogram_copy (&found->histogram);
  results->from       = found->from;
  results->to         = found->to;
  results->region     = found->region;
  results->sizes      = count_sizes (self, found->pieces.pieces);
  results->least_size = self->min_size;
  results->sketch
      = (TesseraSketch){ tessera_labels_copy (&self->labels), tessera_labels_copy (&self->grown),
                         tessera_labels_copy (&self->part),
                         tessera_regions_copy (&found->regions) };
}

static gchar *
make_title (const TesseraObjectReturns *found)
{
  g_autofree gchar *area = tessera_area_show (found->area, found->unit);

  return found->positive < 0
             ? g_strdup_printf (_ ("Objects: %u, with %s"), (guint) found->objects, area)
             : g_strdup_printf (_ ("Objects: %d, of which %d positive"), found->objects,
                                found->positive);
}

void
tessera_objects_report (const TesseraObjects *self, const TesseraCounting *counting)
{
  TesseraJob *job = counting->job;

  if (self->labels.pieces > 0 && counting->found->may_be_noise)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("The levels do not fall into two groups, so these objects may be noise. Check the outlines, or use threshold=auto."));
  warn_of_clumps (self, job);
  remark_on_rejected (self, job);
  tessera_objects_sum_up (self, counting);
  fill_returns (self, counting);
  job->results.title = make_title (job->results.returns);
  if (job->preview.shrink)
    report_to_dialog (self, counting->found, &job->results);
}
