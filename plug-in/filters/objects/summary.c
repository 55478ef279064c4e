/* The summary's row for each region. */
#include "filters/objects/stages.h"

#include <math.h>
#include <stdlib.h>

/* Each has an object's region above its size, so that sorting groups them too. */
typedef guint64 Size;

static gint
ascending (gconstpointer a, gconstpointer b)
{
  return (*(const Size *) a > *(const Size *) b) - (*(const Size *) a < *(const Size *) b);
}

/* As numpy.percentile () interpolates. */
static gdouble
find_diameter (const TesseraRuler *ruler, const Size *sizes, guint n, gdouble share)
{
  gdouble place = share * (n - 1), rest = place - floor (place);
  gdouble lower = tessera_shape_get_diameter (ruler, (guint32) sizes[(guint) place]);

  return lower
         + rest
               * (tessera_shape_get_diameter (ruler, (guint32) sizes[(guint) ceil (place)])
                  - lower);
}

static void
describe_sizes (const TesseraRuler *ruler, const Size *sizes, guint n, TesseraObjectSummary *row)
{
  gdouble squares = 0, pixel = ruler->pixel_area;

  for (guint i = 0; i < n; i++)
    row->count += (guint32) sizes[i];
  for (guint i = 0; i < n; i++)
    squares += ((guint32) sizes[i] - row->count / n) * ((guint32) sizes[i] - row->count / n);
  row->objects    = n;
  row->total_area = row->count * pixel;
  row->sd_area    = n > 1 ? sqrt (squares / (n - 1)) * pixel : NAN;
  row->mean_area = row->median_area = row->d10 = row->d50 = row->d90 = NAN;
  if (n == 0)
    return;
  row->mean_area   = row->total_area / n;
  row->median_area = ((gdouble) (guint32) sizes[(n - 1) / 2] + (guint32) sizes[n / 2]) / 2 * pixel;
  row->d10         = find_diameter (ruler, sizes, n, 0.1);
  row->d50         = find_diameter (ruler, sizes, n, 0.5);
  row->d90         = find_diameter (ruler, sizes, n, 0.9);
}

void
tessera_objects_sum_up (const TesseraObjects *self, const TesseraCounting *counting)
{
  const TesseraSegmentation *found = counting->found;
  guint all = self->rows->rows->len, regions = tessera_regions_count_rows (&found->regions);
  g_autofree Size    *sizes     = g_new (Size, all + 1);
  g_autofree guint32 *positives = g_new0 (guint32, regions), *rejected = g_new0 (guint32, regions);

  for (guint32 i = 1; i <= self->verdicts->len; i++)
    rejected[tessera_verdict_on (self, i)->region]
        += tessera_verdict_on (self, i)->reason != TESSERA_ACCEPTED;
  for (guint i = 0; i < all; i++)
    {
      const TesseraObject *object = tessera_object_at (self->rows, i);

      sizes[i] = (Size) object->region_row << 32 | (guint32) object->count;
      positives[object->region_row] += tessera_object_is_positive (object);
    }
  qsort (sizes, all, sizeof *sizes, ascending);
  for (guint region = 0, first = 0; region < regions; region++)
    {
      TesseraObjectSummary row
          = { .level      = found->level,
              .rejected   = rejected[region],
              .part_level = self->part_level,
              .unit       = counting->ruler.unit,
              .scale_from = tessera_scale_get_origin_name (&counting->ruler.scale),
              .region     = tessera_regions_get_name (&found->regions, region),
              .chosen     = tessera_job_get_choices (counting->job) };
      guint n = 0;

      while (first + n < all && sizes[first + n] >> 32 == region)
        n++;
      describe_sizes (&counting->ruler, sizes + first, n, &row);
      row.positive         = positives[region];
      row.positive_percent = n ? 100 * row.positive / n : NAN;
      tessera_job_add_row (counting->job, TESSERA_TABLE_SUMMARY, &row);
      first += n;
    }
}
