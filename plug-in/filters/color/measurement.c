#include "filters/color/measurement.h"

#include <math.h>

#include "filters/color/matching.h"

#define CM_PER_INCH 2.54

/* From FIRST_SETTING on, each is a parameter's name with '_' for '-'. */
const gchar *const tessera_measurement_columns[] = {
  "color",           "count",      "total",     "percent",  "area_cm2",  "pixels_per_cm_x",
  "pixels_per_cm_y", "filter",     "selection", "match",    "tolerance", "color_space",
  "min_opacity",     "merged",     "color_to",  "hue_from", "hue_to",    "saturation_from",
  "saturation_to",   "value_from", "value_to",  NULL,
};

#define FIRST_SETTING 9
/* The first of those that a census uses. */
#define FIRST_CENSUS_SETTING 12

gdouble
tessera_percent (gdouble count, gdouble total)
{
  return total > 0 ? 100 * count / total : 0;
}

static gdouble
pixels_per_cm (const TesseraJob *job, gdouble ppi)
{
  const TesseraMatchSettings *settings = job->settings;

  return settings->pixels_per_cm > 0 ? settings->pixels_per_cm : ppi / CM_PER_INCH;
}

gdouble
tessera_area (const TesseraJob *job, gdouble count)
{
  return count / (pixels_per_cm (job, job->x_ppi) * pixels_per_cm (job, job->y_ppi));
}

gchar *
tessera_percent_to_text (gdouble count, gdouble total)
{
  gdouble percent  = tessera_percent (count, total);
  gdouble margin   = MIN (percent, 100 - percent);
  gint    decimals = margin > 0 ? MAX ((gint) ceil (-log10 (margin)), 2) : 0;

  return g_strdup_printf ("%.*f%%", decimals, percent);
}

void
tessera_measurement_add_row (TesseraJob  *job,
                             const gchar *color,
                             gdouble      count,
                             gdouble      total,
                             gboolean     census)
{
  GPtrArray         *row       = tessera_results_add_row (&job->results);
  const TesseraRect *area      = &job->area;
  const gdouble      figures[] = { count,
                                   total,
                                   tessera_percent (count, total),
                                   tessera_area (job, count),
                                   pixels_per_cm (job, job->x_ppi),
                                   pixels_per_cm (job, job->y_ppi) };

  g_ptr_array_add (row, g_strdup (color));
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_ptr_array_add (row, tessera_number_to_text (figures[i]));
  g_ptr_array_add (row, g_strdup (census ? "census" : job->filter->name));
  g_ptr_array_add (row, job->selection ? g_strdup_printf ("%dx%d at %d %d", area->width,
                                                          area->height, area->x, area->y)
                                       : g_strdup (""));

  for (gint i = FIRST_SETTING; tessera_measurement_columns[i]; i++)
    {
      g_autofree gchar   *name = g_strdelimit (g_strdup (tessera_measurement_columns[i]), "_", '-');
      const TesseraParam *param = tessera_schema_find (&job->filter->schema, name);
      gboolean            used  = param && tessera_settings_use (job->settings, param)
                      && (! census || i >= FIRST_CENSUS_SETTING);

      g_ptr_array_add (row, used ? tessera_settings_get (job->settings, param) : g_strdup (""));
    }
}
