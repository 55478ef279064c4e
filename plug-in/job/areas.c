#include "job/areas.h"

#include <math.h>
#include <string.h>

#include "job/provenance.h"

static gboolean
is_census (const TesseraJob *job)
{
  return job->plan.keys == NULL;
}

static gchar *
filter_name (const TesseraJob *job, const TesseraColumn *column)
{
  return g_strdup (is_census (job) ? "census" : job->filter->name);
}

static gchar *
unless_census (const TesseraJob *job, const TesseraColumn *column)
{
  return is_census (job) ? g_strdup ("") : tessera_cell_from_param (job, column);
}

#define AT(member) offsetof (TesseraAreaRow, member)

const TesseraColumn tessera_areas_columns[] = {
  { "color", TESSERA_COLUMN_COLOR, AT (color), N_ ("Color") },
  { "count", TESSERA_COLUMN_COUNT, AT (count), N_ ("Pixels") },
  { "total", TESSERA_COLUMN_COUNT, AT (total) },
  { "percent", TESSERA_COLUMN_PERCENT, AT (percent), N_ ("Share") },
  { "area_cm2", TESSERA_COLUMN_NUMBER, AT (area_cm2) },
  { "pixels_per_cm_x", TESSERA_COLUMN_NUMBER, AT (pixels_per_cm_x) },
  { "pixels_per_cm_y", TESSERA_COLUMN_NUMBER, AT (pixels_per_cm_y) },
  { "filter", TESSERA_COLUMN_SETTING, .setting = filter_name },
  TESSERA_SELECTION_COLUMN,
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
  { "name", TESSERA_COLUMN_TEXT, AT (name), N_ ("Name") },
  TESSERA_PAGE_COLUMN,
  { "area", TESSERA_COLUMN_NUMBER, AT (area), N_ ("Area"), TESSERA_QUANTITY_AREA },
  TESSERA_UNIT_COLUMN (AT (unit)),
  { "scale_from", TESSERA_COLUMN_TEXT, AT (scale_from) },
  TESSERA_PROVENANCE_COLUMNS,
  { "level", TESSERA_COLUMN_NUMBER, AT (level) },
  TESSERA_REGION_COLUMN (AT (region)),
  TESSERA_CHOSEN_COLUMN (AT (chosen)),
  { NULL },
};

gboolean
tessera_areas_plan (TesseraJob *job, GError **error)
{
  const TesseraAreaSettings *settings = job->settings;
  TesseraScale               unused;

  tessera_plan_backdrop (&job->plan, settings->backdrop);
  job->plan.allows_empty = TRUE;
  job->plan.marks = job->plan.dims_unexamined = settings->backdrop == BACKDROP_NONE;
  /* Grey marks could not be told from a grey picture under them. */
  job->plan.needs_hue = job->plan.is_check_picture = settings->backdrop == BACKDROP_PICTURE;
  return tessera_scale_from_settings (&settings->scale, &unused, error)
         && tessera_job_plan_regions (job, &settings->regions, error)
         && tessera_job_plan_match (job, tessera_job_get_options (job, "within"), error);
}

gboolean
tessera_job_open_within (TesseraJob         *job,
                         TesseraSource      *source,
                         const TesseraMatch *match,
                         TesseraMatcher     *within,
                         GError            **error)
{
  const TesseraMatch *outer = tessera_job_get_options (job, "within");

  return tessera_job_open_regions (job, source, outer ? NULL : match, error)
         && tessera_job_match (job, within, source, outer, NULL, error);
}

gboolean
tessera_areas_begin (TesseraJob         *job,
                     const TesseraMatch *match,
                     TesseraRuler       *ruler,
                     TesseraMatcher     *within,
                     GError            **error)
{
  TesseraSource source = job->source;

  return tessera_job_get_ruler (job, &((const TesseraAreaSettings *) job->settings)->scale, ruler,
                                error)
         && tessera_job_open_within (job, &source, match, within, error);
}

void
tessera_areas_complete (const TesseraRuler *ruler, TesseraAreaRow *row)
{
  gboolean scaled = ruler->scale.origin != TESSERA_SCALE_NONE;

  row->percent         = row->total > 0 ? 100 * row->count / row->total : 0;
  row->pixels_per_cm_x = scaled ? ruler->scale.x : NAN;
  row->pixels_per_cm_y = scaled ? ruler->scale.y : NAN;
  row->area_cm2        = row->count / (row->pixels_per_cm_x * row->pixels_per_cm_y);
  row->area = strcmp (ruler->unit, "cm") == 0 ? row->area_cm2 : row->count * ruler->pixel_area;
  row->unit = ruler->unit;
  row->scale_from = tessera_scale_get_origin_name (&ruler->scale);
}

void
tessera_areas_add (TesseraJob *job, const TesseraRuler *ruler, TesseraAreaRow *row)
{
  tessera_areas_complete (ruler, row);
  row->chosen = tessera_job_get_choices (job);
  if (row->total == 0 && tessera_regions_count_rows (&job->regions.all) == 1)
    tessera_notices_add (
        &job->notices, DOUBT,
        N_ ("No pixel was examined: all are unselected, transparent, or left out by the option 'within'."));
  tessera_job_add_row (job, 0, row);
}
