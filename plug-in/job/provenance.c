#include "job/provenance.h"

#include "params/condition.h"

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
  if (param->is_scale)
    return ! (flags & TESSERA_RECORD_NO_SCALE);
  if (param->is_correction)
    return ! (flags & TESSERA_RECORD_NO_EDITS);
  if (! tessera_param_is_recorded (param))
    return flags & TESSERA_RECORD_PLACES && param->type != TESSERA_PARAM_DEVICE;
  return (flags & TESSERA_RECORD_DRAWING || param->effect != TESSERA_EFFECT_DRAWING)
         && (flags & TESSERA_RECORD_IMAGE || ! param->image_only);
}

/* What counts must not depend on which side files one call happens to write. */
static gboolean
counts (const TesseraSettings *settings, const TesseraParam *param, TesseraRecordFlags flags)
{
  g_autoptr (TesseraSettings) whole = NULL;

  if (! is_wanted (param, flags) || ! param->when)
    return is_wanted (param, flags);
  whole = tessera_settings_copy (settings);
  for (const TesseraParam *other = tessera_settings_get_schema (whole)->params; other->name;
       other++)
    if (other->type == TESSERA_PARAM_SIDE_FILE && ! (flags & TESSERA_RECORD_PLACES))
      tessera_settings_set (whole, other->name, other->endings[0], NULL);
  return tessera_condition_holds (param->when, whole);
}

TesseraSettings *
tessera_settings_reduce (const TesseraSettings *settings, TesseraRecordFlags flags)
{
  TesseraSettings *reduced = tessera_settings_copy (settings);

  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (! counts (settings, param, flags))
      tessera_settings_set (reduced, param->name, param->initial, NULL);
  return reduced;
}

gchar *
tessera_settings_get_recorded (const TesseraSettings *settings,
                               const TesseraParam    *param,
                               TesseraRecordFlags     flags)
{
  g_autofree gchar           *value  = tessera_settings_get (settings, param);
  g_autoptr (TesseraSettings) nested = NULL;

  if (! *value || ! counts (settings, param, flags)
      || (param->is_scale && tessera_settings_is_default (settings, param)))
    return NULL;
  if (param->plain && g_str_equal (value, "auto")
      && ! tessera_condition_holds (param->chosen_when, settings))
    return g_strdup (param->plain);
  if (param->type == TESSERA_PARAM_OPTIONS)
    nested = tessera_settings_new (param->schema);
  return nested && tessera_settings_parse_call (nested, value, NULL)
             ? tessera_settings_describe (nested, flags)
             : g_steal_pointer (&value);
}

gchar *
tessera_settings_describe (const TesseraSettings *settings, TesseraRecordFlags flags)
{
  GString *options = g_string_new (NULL);

  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    {
      g_autofree gchar *value = tessera_settings_get_recorded (settings, param, flags);

      if (value)
        tessera_options_append (options, param, value);
    }
  return g_string_free (options, FALSE);
}

gboolean
tessera_settings_measure_alike (const TesseraSettings *one, const TesseraSettings *other)
{
  g_autofree gchar *first  = tessera_settings_describe (one, 0),
                   *second = tessera_settings_describe (other, 0);

  return g_str_equal (first, second);
}

TesseraSettings *
tessera_job_resolve_settings (const TesseraJob *job)
{
  TesseraSettings *settings = tessera_settings_copy (job->settings);

  if (job->plan.resolved)
    tessera_settings_parse (settings, job->plan.resolved, NULL);
  return settings;
}

gchar *
tessera_cell_page (const TesseraJob *job, const TesseraColumn *column)
{
  return job->page > 0 ? g_strdup_printf ("%u", job->page) : g_strdup ("");
}

gchar *
tessera_cell_selection (const TesseraJob *job, const TesseraColumn *column)
{
  const TesseraRect *area = job->selected.width > 0 ? &job->selected : &job->source.area;

  if (! job->source.selection)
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
  g_autoptr (TesseraSettings) settings = tessera_job_resolve_settings (job);

  return tessera_settings_describe (settings, job->in_batch ? 0 : TESSERA_RECORD_IMAGE);
}
