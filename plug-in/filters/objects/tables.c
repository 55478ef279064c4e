/* The tables of objects: a row for each, and a summary for each picture. */
#include "filters/objects/stages.h"

#include <math.h>
#include <stdlib.h>

#include "job/provenance.h"

#define AT(member) offsetof (TesseraObject, member)

static const TesseraColumn object_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "object", TESSERA_COLUMN_COUNT, AT (number), N_ ("No.") },
  { "count", TESSERA_COLUMN_COUNT, AT (count), N_ ("Pixels") },
  { "x", TESSERA_COLUMN_NUMBER, AT (x) },
  { "y", TESSERA_COLUMN_NUMBER, AT (y) },
  { "left", TESSERA_COLUMN_COUNT, AT (left) },
  { "top", TESSERA_COLUMN_COUNT, AT (top) },
  { "width", TESSERA_COLUMN_COUNT, AT (width) },
  { "height", TESSERA_COLUMN_COUNT, AT (height) },
  { "area", TESSERA_COLUMN_NUMBER, AT (area), N_ ("Area") },
  { "perimeter", TESSERA_COLUMN_NUMBER, AT (perimeter) },
  { "perimeter_crofton", TESSERA_COLUMN_NUMBER, AT (perimeter_crofton) },
  { "circularity", TESSERA_COLUMN_NUMBER, AT (circularity), N_ ("Circularity") },
  { "major", TESSERA_COLUMN_NUMBER, AT (major) },
  { "minor", TESSERA_COLUMN_NUMBER, AT (minor) },
  { "angle", TESSERA_COLUMN_NUMBER, AT (angle) },
  { "feret", TESSERA_COLUMN_NUMBER, AT (feret), N_ ("Length") },
  { "min_feret", TESSERA_COLUMN_NUMBER, AT (min_feret) },
  { "solidity", TESSERA_COLUMN_NUMBER, AT (solidity) },
  { "mean", TESSERA_COLUMN_NUMBER, AT (mean), N_ ("Mean") },
  { "color", TESSERA_COLUMN_COLOR, AT (color) },
  { "on_edge", TESSERA_COLUMN_TEXT, AT (on_edge) },
  { "part_count", TESSERA_COLUMN_COUNT, AT (part_count) },
  { "part_percent", TESSERA_COLUMN_PERCENT, AT (part_percent), N_ ("Part") },
  { "unit", TESSERA_COLUMN_TEXT, AT (unit) },
  { "scale_from", TESSERA_COLUMN_TEXT, AT (scale_from) },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (AT (region)),
  TESSERA_CHOSEN_COLUMN (AT (chosen)),
  { NULL },
};

#define IN_SUMMARY(member) offsetof (TesseraObjectSummary, member)

static const TesseraColumn summary_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "objects", TESSERA_COLUMN_COUNT, IN_SUMMARY (objects), N_ ("Objects"),
    .counts_rows_of = "csv" },
  { "count", TESSERA_COLUMN_COUNT, IN_SUMMARY (count) },
  { "total_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (total_area) },
  { "mean_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (mean_area) },
  { "median_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (median_area) },
  { "level", TESSERA_COLUMN_NUMBER, IN_SUMMARY (level) },
  { "rejected", TESSERA_COLUMN_COUNT, IN_SUMMARY (rejected) },
  { "part_level", TESSERA_COLUMN_NUMBER, IN_SUMMARY (part_level) },
  { "unit", TESSERA_COLUMN_TEXT, IN_SUMMARY (unit) },
  { "scale_from", TESSERA_COLUMN_TEXT, IN_SUMMARY (scale_from) },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (IN_SUMMARY (region)),
  TESSERA_CHOSEN_COLUMN (IN_SUMMARY (chosen)),
  { NULL },
};

const TesseraTable tessera_object_tables[] = {
  [TESSERA_TABLE_OBJECTS] = { "csv", object_columns, sizeof (TesseraObject),
                              TESSERA_LIST ("object",
                                            "region",
                                            "count",
                                            "area",
                                            "feret",
                                            "circularity",
                                            "mean",
                                            "part_percent"),
                              .box = TESSERA_LIST ("left", "top", "width", "height") },
  [TESSERA_TABLE_SUMMARY] = { "summary-csv", summary_columns, sizeof (TesseraObjectSummary),
                              TESSERA_LIST ("region", "objects"), .is_shown_for_regions = TRUE },
  { NULL },
};

static gint
ascending (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b)
         - (*(const guint64 *) a < *(const guint64 *) b);
}

void
tessera_objects_sum_up (TesseraJob                 *job,
                        const GArray               *objects,
                        const TesseraScreening     *screening,
                        const TesseraObjectSummary *like)
{
  /* Each has an object's region above its size, so that sorting groups them too. */
  g_autofree guint64 *sizes = g_new (guint64, objects->len + 1);
  gdouble             pixel = screening->ruler->pixel_area;

  for (guint i = 0; i < objects->len; i++)
    {
      const TesseraObject *object = &g_array_index (objects, TesseraObject, i);

      sizes[i] = (guint64) object->region_row << 32 | (guint32) object->count;
    }
  qsort (sizes, objects->len, sizeof *sizes, ascending);
  for (guint region = 0, first = 0; region < tessera_regions_count_rows (screening->regions);
       region++)
    {
      TesseraObjectSummary row = *like;
      guint                n   = 0;

      for (; first + n < objects->len && sizes[first + n] >> 32 == region; n++)
        row.count += (guint32) sizes[first + n];
      row.objects    = n;
      row.total_area = row.count * pixel;
      row.mean_area  = n ? row.total_area / n : NAN;
      row.median_area
          = n ? ((gdouble) (guint32) sizes[first + (n - 1) / 2] + (guint32) sizes[first + n / 2])
                    / 2 * pixel
              : NAN;
      row.rejected = screening->rejected_in[region];
      row.region   = tessera_regions_get_name (screening->regions, region);
      tessera_job_add_row (job, TESSERA_TABLE_SUMMARY, &row);
      first += n;
    }
}
