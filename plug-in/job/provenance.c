#include "job/provenance.h"

#include "job/condition.h"

static gboolean
is_recorded (const TesseraJob *job, const TesseraParam *param, gboolean drawing)
{
  if (tessera_param_is_path (param))
    return param->type == TESSERA_PARAM_INPUT_FILE;
  return param->type != TESSERA_PARAM_DEVICE && param->effect != TESSERA_EFFECT_PLACE
         && (drawing || param->effect != TESSERA_EFFECT_DRAWING)
         && ! (param->image_only && job->page > 0);
}

gchar *
tessera_job_describe (const TesseraJob *job, gboolean drawing)
{
  const TesseraParam         *params   = job->filter->schema.params;
  g_autoptr (TesseraSettings) whole    = tessera_settings_copy (job->settings);
  g_autoptr (TesseraSettings) recorded = NULL;

  if (job->plan.resolved)
    tessera_settings_parse (whole, job->plan.resolved, NULL);
  /* What counts must not depend on which side files one call happens to write. */
  for (const TesseraParam *param = params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE)
      tessera_settings_set (whole, param->name, param->endings[0], NULL);

  recorded = tessera_settings_copy (whole);
  for (const TesseraParam *param = params; param->name; param++)
    if (! is_recorded (job, param, drawing) || ! tessera_condition_holds (param->when, whole))
      tessera_settings_set (recorded, param->name, param->initial, NULL);
  return tessera_settings_to_options (recorded);
}

gchar *
tessera_cell_page (const TesseraJob *job, const TesseraColumn *column)
{
  return job->page > 0 ? g_strdup_printf ("%u", job->page) : g_strdup ("");
}

gchar *
tessera_cell_version (const TesseraJob *job, const TesseraColumn *column)
{
  return g_strdup (TESSERA_VERSION);
}

gchar *
tessera_cell_options (const TesseraJob *job, const TesseraColumn *column)
{
  return tessera_job_describe (job, FALSE);
}
