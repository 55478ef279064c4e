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
  { NULL },
};

#define IN_SUMMARY(member) offsetof (TesseraObjectSummary, member)

static const TesseraColumn summary_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "objects", TESSERA_COLUMN_COUNT, IN_SUMMARY (objects), .counts_rows_of = "csv" },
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
  { NULL },
};

const TesseraTable tessera_object_tables[] = {
  [TESSERA_TABLE_OBJECTS]
  = { "csv", object_columns, sizeof (TesseraObject),
      TESSERA_LIST ("object", "count", "area", "feret", "circularity", "mean", "part_percent"),
      .box = TESSERA_LIST ("left", "top", "width", "height") },
  [TESSERA_TABLE_SUMMARY] = { "summary-csv", summary_columns, sizeof (TesseraObjectSummary) },
  { NULL },
};

static gint
ascending (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b)
         - (*(const guint32 *) a < *(const guint32 *) b);
}

TesseraObjectSummary
tessera_objects_sum_up (const TesseraObject *objects, guint n, const TesseraRuler *ruler)
{
  g_autofree guint32  *sizes   = g_new (guint32, n + 1);
  TesseraObjectSummary summary = { n, .mean_area = NAN, .median_area = NAN };

  for (guint i = 0; i < n; i++)
    summary.count += sizes[i] = (guint32) objects[i].count;
  if (n == 0)
    return summary;
  qsort (sizes, n, sizeof *sizes, ascending);
  summary.total_area  = summary.count * ruler->pixel_area;
  summary.mean_area   = summary.total_area / n;
  summary.median_area = ((gdouble) sizes[(n - 1) >> 1] + sizes[n >> 1]) / 2 * ruler->pixel_area;
  return summary;
}
