/* The tables of objects: a row for each, and a summary for each picture. */
#include "filters/objects/objects.h"

#include <string.h>

#include "job/provenance.h"

#define AT(member) offsetof (TesseraObject, member)

static const TesseraColumn object_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "object", TESSERA_COLUMN_COUNT, AT (number), N_ ("No.") },
  { "count", TESSERA_COLUMN_COUNT, AT (count), N_ ("Pixels") },
  { "x", TESSERA_COLUMN_NUMBER, AT (x), N_ ("X"), TESSERA_QUANTITY_PIXELS },
  { "y", TESSERA_COLUMN_NUMBER, AT (y), N_ ("Y"), TESSERA_QUANTITY_PIXELS },
  { "left", TESSERA_COLUMN_COUNT, AT (left), N_ ("Left"), TESSERA_QUANTITY_PIXELS },
  { "top", TESSERA_COLUMN_COUNT, AT (top), N_ ("Top"), TESSERA_QUANTITY_PIXELS },
  { "width", TESSERA_COLUMN_COUNT, AT (width), N_ ("Width"), TESSERA_QUANTITY_PIXELS },
  { "height", TESSERA_COLUMN_COUNT, AT (height), N_ ("Height"), TESSERA_QUANTITY_PIXELS },
  { "area", TESSERA_COLUMN_NUMBER, AT (area), N_ ("Area"), TESSERA_QUANTITY_AREA },
  { "perimeter", TESSERA_COLUMN_NUMBER, AT (perimeter), N_ ("Perimeter"), TESSERA_QUANTITY_LENGTH },
  { "perimeter_crofton", TESSERA_COLUMN_NUMBER, AT (perimeter_crofton), N_ ("Crofton perimeter"),
    TESSERA_QUANTITY_LENGTH },
  { "circularity", TESSERA_COLUMN_NUMBER, AT (circularity), N_ ("Circularity") },
  { "major", TESSERA_COLUMN_NUMBER, AT (major), N_ ("Major axis"), TESSERA_QUANTITY_LENGTH },
  { "minor", TESSERA_COLUMN_NUMBER, AT (minor), N_ ("Minor axis"), TESSERA_QUANTITY_LENGTH },
  { "angle", TESSERA_COLUMN_NUMBER, AT (angle), N_ ("Angle"), TESSERA_QUANTITY_DEGREES },
  { "feret", TESSERA_COLUMN_NUMBER, AT (feret), N_ ("Feret diameter"), TESSERA_QUANTITY_LENGTH },
  { "min_feret", TESSERA_COLUMN_NUMBER, AT (min_feret), N_ ("Minimum Feret"),
    TESSERA_QUANTITY_LENGTH },
  { "solidity", TESSERA_COLUMN_NUMBER, AT (solidity), N_ ("Solidity") },
  { "mean", TESSERA_COLUMN_NUMBER, AT (mean), N_ ("Mean") },
  { "color", TESSERA_COLUMN_COLOR, AT (color), N_ ("Color") },
  { "on_edge", TESSERA_COLUMN_TEXT, AT (on_edge), N_ ("On the edge"), .is_truth = TRUE },
  { "part_count", TESSERA_COLUMN_COUNT, AT (part_count), N_ ("Pixels of the part") },
  { "part_percent", TESSERA_COLUMN_PERCENT, AT (part_percent), N_ ("Part") },
  TESSERA_UNIT_COLUMN (AT (unit)),
  { "scale_from", TESSERA_COLUMN_TEXT, AT (scale_from) },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (AT (region)),
  TESSERA_CHOSEN_COLUMN (AT (chosen)),
  { "diameter", TESSERA_COLUMN_NUMBER, AT (diameter), N_ ("Diameter"), TESSERA_QUANTITY_LENGTH },
  { "part_objects", TESSERA_COLUMN_COUNT, AT (part_objects), N_ ("Pieces of the part") },
  { "edited", TESSERA_COLUMN_TEXT, AT (edited), N_ ("Corrected"), .is_truth = TRUE },
  { NULL },
};

#define IN_SUMMARY(member) offsetof (TesseraObjectSummary, member)

static const TesseraColumn summary_columns[] = {
  TESSERA_PAGE_COLUMN,
  { "objects", TESSERA_COLUMN_COUNT, IN_SUMMARY (objects), N_ ("Objects"),
    .counts_rows_of = "csv" },
  { "count", TESSERA_COLUMN_COUNT, IN_SUMMARY (count), N_ ("Pixels") },
  { "total_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (total_area), N_ ("Total area"),
    TESSERA_QUANTITY_AREA },
  { "mean_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (mean_area), N_ ("Mean area"),
    TESSERA_QUANTITY_AREA },
  { "median_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (median_area), N_ ("Median area"),
    TESSERA_QUANTITY_AREA },
  { "level", TESSERA_COLUMN_NUMBER, IN_SUMMARY (level), N_ ("Level") },
  { "rejected", TESSERA_COLUMN_COUNT, IN_SUMMARY (rejected), N_ ("Rejected") },
  { "part_level", TESSERA_COLUMN_NUMBER, IN_SUMMARY (part_level), N_ ("Level of the part") },
  TESSERA_UNIT_COLUMN (IN_SUMMARY (unit)),
  { "scale_from", TESSERA_COLUMN_TEXT, IN_SUMMARY (scale_from) },
  TESSERA_SELECTION_COLUMN,
  TESSERA_PROVENANCE_COLUMNS,
  TESSERA_REGION_COLUMN (IN_SUMMARY (region)),
  TESSERA_CHOSEN_COLUMN (IN_SUMMARY (chosen)),
  { "sd_area", TESSERA_COLUMN_NUMBER, IN_SUMMARY (sd_area), N_ ("Standard deviation of the area"),
    TESSERA_QUANTITY_AREA },
  { "d10", TESSERA_COLUMN_NUMBER, IN_SUMMARY (d10), N_ ("D10"), TESSERA_QUANTITY_LENGTH },
  { "d50", TESSERA_COLUMN_NUMBER, IN_SUMMARY (d50), N_ ("D50"), TESSERA_QUANTITY_LENGTH },
  { "d90", TESSERA_COLUMN_NUMBER, IN_SUMMARY (d90), N_ ("D90"), TESSERA_QUANTITY_LENGTH },
  { NULL },
};

const TesseraTable tessera_object_tables[] = {
  [TESSERA_TABLE_OBJECTS] = { "csv", object_columns, sizeof (TesseraObject),
                              TESSERA_LIST ("object",
                                            "region",
                                            "area",
                                            "diameter",
                                            "circularity",
                                            "mean",
                                            "part_percent",
                                            "part_objects"),
                              .box = TESSERA_LIST ("left", "top", "width", "height") },
  [TESSERA_TABLE_SUMMARY] = { "summary-csv", summary_columns, sizeof (TesseraObjectSummary),
                              TESSERA_LIST ("region", "objects"), .is_shown_for_regions = TRUE },
  { NULL },
};

/* A dialog lists what was asked for first, after the number and the region. */
static void
add_column (TesseraObjectPlan *plan, gint table, TesseraColumn column, gboolean is_shown)
{
  guint fixed = g_strv_length ((GStrv) tessera_object_tables[table].shown);

  g_array_append_val (plan->columns[table], column);
  if (is_shown)
    g_ptr_array_insert (plan->shown[table], (gint) (2 + plan->shown[table]->len - fixed),
                        (gpointer) column.name);
}

static void
add_intensity (TesseraObjectPlan *plan, guint index)
{
  /* In the order of TesseraIntensity. */
  static const TesseraChoice figures[] = {
    /* Translators: in these, %s is the name that the user has given a channel. */
    { "mean", N_ ("Mean of %s") },
    { "sum", N_ ("Sum of %s") },
    { "min", N_ ("Minimum of %s") },
    { "max", N_ ("Maximum of %s") },
    { "sd", N_ ("Standard deviation of %s") },
    { "median", N_ ("Median of %s") },
    { "background", N_ ("Background of %s") },
  };
  const gchar *channel = g_array_index (plan->intensities, TesseraIntensityPlan, index).name;

  G_STATIC_ASSERT (G_N_ELEMENTS (figures) * sizeof (gdouble) == sizeof (TesseraIntensity));
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree gchar *name  = g_strjoin ("_", channel, figures[i].name, NULL);
      g_autofree gchar *label = g_strdup_printf (_ (figures[i].label), channel);

      add_column (plan, TESSERA_TABLE_OBJECTS,
                  (TesseraColumn){ g_intern_string (name), TESSERA_COLUMN_NUMBER,
                                   AT (intensities) + index * sizeof (TesseraIntensity)
                                       + i * sizeof (gdouble),
                                   g_intern_string (label) },
                  i == 0);
    }
}

static void
add_asked_columns (TesseraObjectPlan *plan, const TesseraObjectSettings *settings)
{
  gboolean has_positives = settings->positive[strspn (settings->positive, " \t\r\n")] != '\0';
  const struct
  {
    gboolean      is_asked;
    gint          table;
    TesseraColumn column;
  } optional[] = {
    { settings->match.match == MATCH_LABELS,
      TESSERA_TABLE_OBJECTS,
      { "label", TESSERA_COLUMN_NUMBER, AT (label), N_ ("Label") } },
    { settings->skeleton,
      TESSERA_TABLE_OBJECTS,
      { "length", TESSERA_COLUMN_NUMBER, AT (length), N_ ("Length"), TESSERA_QUANTITY_LENGTH } },
    { settings->skeleton,
      TESSERA_TABLE_OBJECTS,
      { "total_length", TESSERA_COLUMN_NUMBER, AT (total_length), N_ ("Total length"),
        TESSERA_QUANTITY_LENGTH } },
    { settings->grow > 0,
      TESSERA_TABLE_OBJECTS,
      { "grown_count", TESSERA_COLUMN_COUNT, AT (grown_count), N_ ("Pixels when grown") } },
    { has_positives,
      TESSERA_TABLE_OBJECTS,
      { "positive", TESSERA_COLUMN_TEXT, AT (positive), N_ ("Positive"), .is_truth = TRUE } },
    { has_positives,
      TESSERA_TABLE_SUMMARY,
      { "positive", TESSERA_COLUMN_COUNT, IN_SUMMARY (positive), N_ ("Positive") } },
    { has_positives,
      TESSERA_TABLE_SUMMARY,
      { "positive_percent", TESSERA_COLUMN_PERCENT, IN_SUMMARY (positive_percent),
        N_ ("Share of positives") } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (optional); i++)
    if (optional[i].is_asked)
      add_column (plan, optional[i].table, optional[i].column,
                  ! g_str_equal (optional[i].column.name, "grown_count"));
  for (guint i = 0; i < plan->intensities->len; i++)
    add_intensity (plan, i);
}

void
tessera_objects_plan_tables (TesseraObjectPlan *plan, const TesseraObjectSettings *settings)
{
  for (gint i = 0; i < TESSERA_N_OBJECT_TABLES; i++)
    {
      plan->tables[i]  = tessera_object_tables[i];
      plan->columns[i] = g_array_new (TRUE, FALSE, sizeof (TesseraColumn));
      plan->shown[i]   = g_ptr_array_new ();
      for (const TesseraColumn *column = plan->tables[i].columns; column->name; column++)
        g_array_append_vals (plan->columns[i], column, 1);
      for (const gchar *const *name = plan->tables[i].shown; *name; name++)
        g_ptr_array_add (plan->shown[i], (gpointer) *name);
    }
  add_asked_columns (plan, settings);
  for (gint i = 0; i < TESSERA_N_OBJECT_TABLES; i++)
    {
      g_ptr_array_add (plan->shown[i], NULL);
      plan->tables[i].columns = (const TesseraColumn *) plan->columns[i]->data;
      plan->tables[i].shown   = (const gchar *const *) plan->shown[i]->pdata;
    }
  plan->tables[TESSERA_TABLE_OBJECTS].row_size
      += plan->intensities->len * sizeof (TesseraIntensity);
}
