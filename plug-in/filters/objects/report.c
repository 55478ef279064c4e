/* What a count of objects gives its job besides the rows: the summary, values and notices. */
#include "filters/objects/objects.h"

#include <math.h>

/* Otsu's threshold separates even Gaussian noise by 2 / pi, which is 0.64. */
#define LEAST_SEPARATION 0.68

/* Otsu's threshold parts any picture, so an empty well would be full of objects. */
static void
doubt_threshold (TesseraJob *job, const TesseraMatcher *matcher)
{
  const TesseraMatch *own = matcher->asked;

  if (own->match == MATCH_THRESHOLD && own->threshold == TESSERA_THRESHOLD_OTSU
      && tessera_matcher_get_sides (matcher).separation < LEAST_SEPARATION)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("The levels do not fall into two groups, so these objects may be noise. Check the outlines, or use threshold=auto."));
}

static void
remark_on_rejected (TesseraJob *job, const TesseraScreening *screening)
{
  static const gchar *const remarks[] = {
    [TESSERA_TOO_SMALL] = N_ ("Left out as too small: %d."),
    [TESSERA_TOO_LARGE] = N_ ("Left out as too large: %d."),
    [TESSERA_ON_EDGE]   = N_ ("Left out as on the edge: %d."),
    [TESSERA_NOT_ROUND] = N_ ("Left out as not round: %d."),
    [TESSERA_NOT_KEPT]  = N_ ("Left out by the conditions: %d."),
  };

  for (gint reason = 0; reason < TESSERA_N_REASONS; reason++)
    {
      gint n = screening->rejected[reason] - (reason == TESSERA_TOO_SMALL ? screening->specks : 0);

      if (n > 0)
        tessera_notices_add (&job->notices, REMARK, remarks[reason], n);
    }
}

static void
fill_returns (const TesseraObjects   *self,
              const TesseraJob       *job,
              const TesseraScreening *screening,
              gdouble                 level)
{
  const TesseraObjectPlan *plan  = job->plan.data;
  TesseraObjectReturns    *found = job->results.returns;

  found->objects  = (gint) self->labels.pieces;
  found->level    = isnan (level) ? 0 : level;
  found->unit     = g_strdup (screening->ruler->unit);
  found->chosen   = g_strdup (tessera_job_get_choices (job));
  found->positive = plan->positive->len > 0 ? 0 : -1;
  g_array_append_vals (found->rejected, screening->rejected,
                       plan->keep->len > 0 ? TESSERA_N_REASONS : TESSERA_NOT_KEPT);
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
  found->area = found->count * screening->ruler->pixel_area;
}

/* It is the first column of numbers that `positive` tests, or else the first intensity's mean. */
static void
show_column (const TesseraRows *rows, const TesseraObjectPlan *plan, TesseraResults *results)
{
  const TesseraColumn *columns = rows->table->columns;
  gint                 column  = -1;

  for (gint i = 0; columns[i].name && plan->intensities->len > 0; i++)
    if (columns[i].offset == offsetof (TesseraObject, intensities))
      column = i;
  for (guint i = plan->positive->len; i-- > 0;)
    if (tessera_column_holds_numbers (
            &columns[g_array_index (plan->positive, TesseraRowTest, i).column]))
      column = (gint) g_array_index (plan->positive, TesseraRowTest, i).column;
  if (column < 0)
    return;
  results->column = columns[column].name;
  results->cells  = tessera_rows_take_histogram (rows, column);
  tessera_row_tests_get_range (plan->positive, column, &results->cells_from, &results->cells_to);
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
tessera_objects_report (TesseraObjects   *self,
                        TesseraJob       *job,
                        TesseraScreening *screening,
                        TesseraMatcher   *matcher)
{
  TesseraResults *results = &job->results;

  if (self->labels.pieces > 0)
    doubt_threshold (job, matcher);
  remark_on_rejected (job, screening);
  tessera_objects_sum_up (self, job, screening,
                          &(TesseraObjectSummary){ .level      = matcher->level,
                                                   .part_level = self->part_level,
                                                   .unit       = screening->ruler->unit,
                                                   .scale_from = tessera_scale_get_origin_name (
                                                       &screening->ruler->scale),
                                                   .chosen = tessera_job_get_choices (job) });
  fill_returns (self, job, screening, matcher->level);
  if (job->preview.shrink)
    show_column (self->rows, job->plan.data, results);
  results->least_size = screening->limits.min_size;
  results->title      = make_title (results->returns);
  results->sizes      = tessera_histogram_steal (&screening->sizes);
  results->labels     = tessera_labels_share (&self->labels);
  tessera_job_show_levels (job, matcher);
}
