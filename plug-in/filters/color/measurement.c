#include "filters/color/measurement.h"

#define CM_PER_INCH 2.54
/* Below this, an area can be too large for a double. */
#define LEAST_PIXELS_PER_CM 1e-100

static gboolean
is_census (const TesseraJob *job)
{
  return job->plan.keys == NULL;
}

static gchar *
given_scale (const TesseraJob *job, const TesseraColumn *column)
{
  const TesseraMeasuring *settings = job->settings;

  return settings->pixels_per_cm > 0 ? tessera_number_to_text (settings->pixels_per_cm) : NULL;
}

static gchar *
filter_name (const TesseraJob *job, const TesseraColumn *column)
{
  return g_strdup (is_census (job) ? "census" : job->filter->name);
}

static gchar *
selection_bounds (const TesseraJob *job, const TesseraColumn *column)
{
  const TesseraRect *area = &job->area;

  if (! job->selection)
    return g_strdup ("");
  return g_strdup_printf ("%dx%d at %d %d", area->width, area->height, area->x, area->y);
}

static gchar *
unless_census (const TesseraJob *job, const TesseraColumn *column)
{
  return is_census (job) ? g_strdup ("") : tessera_cell_from_param (job, column);
}

#define AT(member) offsetof (TesseraMeasurement, member)

const TesseraColumn tessera_measurement_columns[] = {
  { "color", TESSERA_COLUMN_COLOR, AT (color), N_ ("Color") },
  { "count", TESSERA_COLUMN_COUNT, AT (count), N_ ("Pixels") },
  { "total", TESSERA_COLUMN_COUNT, AT (total) },
  { "percent", TESSERA_COLUMN_PERCENT, AT (percent), N_ ("Share") },
  { "area_cm2", TESSERA_COLUMN_NUMBER, AT (area), "cm²" },
  { "pixels_per_cm_x", TESSERA_COLUMN_NUMBER, AT (pixels_per_cm_x), .setting = given_scale },
  { "pixels_per_cm_y", TESSERA_COLUMN_NUMBER, AT (pixels_per_cm_y), .setting = given_scale },
  { "filter", TESSERA_COLUMN_SETTING, .setting = filter_name },
  { "selection", TESSERA_COLUMN_SETTING, .setting = selection_bounds },
  { "match", TESSERA_COLUMN_SETTING, .setting = unless_census },
  { "tolerance", TESSERA_COLUMN_SETTING, .setting = unless_census },
  { "color_space", TESSERA_COLUMN_SETTING, .setting = unless_census },
  TESSERA_SETTING_COLUMN ("min_opacity"),
  TESSERA_SETTING_COLUMN ("merged"),
  TESSERA_SETTING_COLUMN ("color_to"),
  TESSERA_SETTING_COLUMN ("hue_from"),
  TESSERA_SETTING_COLUMN ("hue_to"),
  TESSERA_SETTING_COLUMN ("saturation_from"),
  TESSERA_SETTING_COLUMN ("saturation_to"),
  TESSERA_SETTING_COLUMN ("value_from"),
  TESSERA_SETTING_COLUMN ("value_to"),
  { NULL },
};

gboolean
tessera_measurement_plan (TesseraJob *job, GError **error)
{
  const TesseraMeasuring *settings = job->settings;

  if (settings->pixels_per_cm > 0 && settings->pixels_per_cm < LEAST_PIXELS_PER_CM)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("pixels-per-cm is too small to give an area: the least is 1e-100."));
  job->plan.transparent = job->plan.marks = job->plan.allows_empty = TRUE;
  return TRUE;
}

TesseraMeasurement
tessera_measurement_add (TesseraJob *job, const gchar *color, gdouble count, gdouble total)
{
  gdouble            given = ((const TesseraMeasuring *) job->settings)->pixels_per_cm;
  TesseraMeasurement row   = {
      .color           = color,
      .count           = count,
      .total           = total,
      .percent         = total > 0 ? 100 * count / total : 0,
      .pixels_per_cm_x = given > 0 ? given : job->x_ppi / CM_PER_INCH,
      .pixels_per_cm_y = given > 0 ? given : job->y_ppi / CM_PER_INCH,
  };

  row.area = count / (row.pixels_per_cm_x * row.pixels_per_cm_y);
  tessera_job_add_row (job, 0, &row);
  return row;
}
