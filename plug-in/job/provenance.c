#include "job/provenance.h"

#include "job/condition.h"

gboolean
tessera_param_is_recorded (const TesseraParam *param)
{
  if (tessera_param_is_path (param))
    return param->type == TESSERA_PARAM_INPUT_FILE;
  return param->type != TESSERA_PARAM_DEVICE && param->effect != TESSERA_EFFECT_PLACE;
}

static gboolean
is_wanted (const TesseraParam *param, TesseraRecordFlags flags)
{
  if (! tessera_param_is_recorded (param))
    return flags & TESSERA_RECORD_PLACES && param->type != TESSERA_PARAM_DEVICE;
  return (flags & TESSERA_RECORD_DRAWING || param->effect != TESSERA_EFFECT_DRAWING)
         && (flags & TESSERA_RECORD_IMAGE || ! param->image_only);
}

TesseraSettings *
tessera_settings_reduce (const TesseraSettings *settings, TesseraRecordFlags flags)
{
  const TesseraParam         *params  = tessera_settings_get_schema (settings)->params;
  g_autoptr (TesseraSettings) whole   = tessera_settings_copy (settings);
  TesseraSettings            *reduced = tessera_settings_copy (settings);

  /* What counts must not depend on which side files one call happens to write. */
  for (const TesseraParam *param = params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE && ! (flags & TESSERA_RECORD_PLACES))
      tessera_settings_set (whole, param->name, param->endings[0], NULL);
  for (const TesseraParam *param = params; param->name; param++)
    if (! is_wanted (param, flags) || ! tessera_condition_holds (param->when, whole))
      tessera_settings_set (reduced, param->name, param->initial, NULL);
  return reduced;
}

gchar *
tessera_job_describe (const TesseraJob *job, gboolean drawing)
{
  g_autoptr (TesseraSettings) whole   = tessera_settings_copy (job->settings);
  g_autoptr (TesseraSettings) reduced = NULL;

  if (job->plan.resolved)
    tessera_settings_parse (whole, job->plan.resolved, NULL);
  reduced = tessera_settings_reduce (whole, (drawing ? TESSERA_RECORD_DRAWING : 0)
                                                | (job->page ? 0 : TESSERA_RECORD_IMAGE));
  return tessera_settings_to_options (reduced);
}

gchar *
tessera_cell_page (const TesseraJob *job, const TesseraColumn *column)
{
  return job->page > 0 ? g_strdup_printf ("%u", job->page) : g_strdup ("");
}

gchar *
tessera_cell_selection (const TesseraJob *job, const TesseraColumn *column)
{
  const TesseraRect *area = job->selected.width > 0 ? &job->selected : &job->area;

  if (! job->selection)
    return g_strdup ("");
  return g_strdup_printf ("%dx%d at %d %d", area->width, area->height, area->x, area->y);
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
