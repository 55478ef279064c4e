#include "batch/steps.h"

#include <string.h>

#include "filters/resample/resample.h"

/* Large enough for any filter's plan to get to the settings themselves. */
#define TRIAL_SIDE 2048

/* Moves a path from the filter's settings to the batch, which has many pictures. */
static gchar *
take_path (const TesseraSteps *self, const gchar *name)
{
  gchar *path = g_strdup (name ? TESSERA_NAMED_VALUE (gchar *, self->settings, name) : "");

  if (name)
    tessera_settings_set (self->settings, name, "", NULL);
  return path;
}

static void
clear_side_file (gpointer side_file)
{
  g_free (((TesseraSideFile *) side_file)->given);
}

static gboolean
take_paths (TesseraSteps *self, GError **error)
{
  for (guint i = 0; i < tessera_filter_count_tables (self->filter); i++)
    g_ptr_array_add (self->table_paths, take_path (self, self->filter->tables[i].param));

  g_array_set_clear_func (self->side_files, clear_side_file);
  for (const TesseraParam *param = self->filter->schema.params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE)
      {
        TesseraSideFile side = { param, take_path (self, param->name) };

        g_array_append_val (self->side_files, side);
        if (*side.given && strcmp (side.given, TESSERA_NO_SIDE_FILE) != 0
            && ! tessera_param_check_ending (param, side.given, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
plan_trial (TesseraSteps *self, GError **error)
{
  g_autoptr (GError) problem = NULL;

  self->trial = (TesseraJob){
    self->filter, self->settings, self->resources, { 0, 0, TRIAL_SIDE, TRIAL_SIDE }
  };
  if (tessera_job_plan (&self->trial, &problem)
      || ! g_error_matches (problem, TESSERA_ERROR, TESSERA_ERROR_ARGUMENT))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

gboolean
tessera_steps_init (TesseraSteps               *self,
                    const TesseraBatchSettings *settings,
                    const TesseraResources     *resources,
                    GError                    **error)
{
  TesseraCommon *common;

  *self = (TesseraSteps){ .filter      = tessera_batch_get_filter (settings, error),
                          .resources   = resources,
                          .runner      = tessera_runner_new (),
                          .devices     = g_ptr_array_new_with_free_func (g_free),
                          .table_paths = g_ptr_array_new_with_free_func (g_free),
                          .side_files  = g_array_new (FALSE, FALSE, sizeof (TesseraSideFile)) };
  if (! self->filter)
    return FALSE;
  common = self->settings = tessera_settings_new (&self->filter->schema);
  if (! tessera_settings_parse (self->settings, settings->options, error)
      || ! tessera_batch_get_resampling (settings, FALSE, &self->before, error)
      || ! tessera_batch_get_resampling (settings, TRUE, &self->after, error))
    return FALSE;

  common->merged = TRUE;
  self->draws    = common->target != TESSERA_TARGET_NONE;
  if (self->before)
    tessera_settings_set (self->before, "device", common->device, NULL);
  if (self->after)
    tessera_settings_set (self->after, "device", common->device, NULL);
  return take_paths (self, error) && plan_trial (self, error);
}

void
tessera_steps_clear (TesseraSteps *self)
{
  tessera_job_clear (&self->trial);
  tessera_runner_free (self->runner);
  tessera_settings_free (self->settings);
  tessera_settings_free (self->before);
  tessera_settings_free (self->after);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_pointer (&self->table_paths, g_ptr_array_unref);
  g_clear_pointer (&self->side_files, g_array_unref);
}

gchar *
tessera_steps_describe_source (const TesseraSteps *self)
{
  g_autoptr (TesseraSettings) copy = self->before ? tessera_settings_copy (self->before) : NULL;

  if (! copy)
    return g_strdup ("");
  tessera_settings_set (copy, "device", "auto", NULL);
  return tessera_settings_to_options (copy);
}

static gboolean
plan (const TesseraSteps *self, const TesseraRaster *picture, TesseraJob *job, GError **error)
{
  job->resources = self->resources;
  job->progress  = self->progress;
  job->source    = &picture->plane->surface;
  job->area      = job->source->bounds;
  job->encoding  = picture->encoding;
  job->x_ppi     = picture->x_ppi;
  job->y_ppi     = picture->y_ppi;
  return tessera_job_plan (job, error);
}

/* As GIMP would make a new image of it. */
static gboolean
make_result (const TesseraJob    *job,
             const TesseraRaster *source,
             TesseraRaster       *result,
             GError             **error)
{
  TesseraResultFormat wanted = tessera_job_get_result_format (
      job, &source->encoding, job->source->format.channels % 2 == 0);

  result->x_ppi    = source->x_ppi * wanted.bounds.width / job->area.width;
  result->y_ppi    = source->y_ppi * wanted.bounds.height / job->area.height;
  result->encoding = wanted.encoding;
  if (source->profile && source->encoding.gray == wanted.encoding.gray)
    result->profile = g_bytes_ref (source->profile);
  return tessera_raster_allocate (result, wanted.bounds.width, wanted.bounds.height, wanted.format,
                                  error);
}

static gboolean
run (TesseraSteps  *self,
     TesseraJob    *job,
     TesseraRaster *picture,
     gboolean       draw,
     guint          to_come,
     GError       **error)
{
  const TesseraCommon   *common = job->settings;
  g_auto (TesseraRaster) result = { 0 };

  if (draw && ! make_result (job, picture, &result, error))
    return FALSE;
  job->result = draw ? &result.plane->surface : NULL;
  tessera_runner_prepare (self->runner, common->device, job->plan.work * to_come);
  if (! tessera_runner_run (self->runner, job, error))
    return FALSE;
  if (! g_ptr_array_find_with_equal_func (self->devices, job->device->name, g_str_equal, NULL))
    g_ptr_array_add (self->devices, g_strdup (job->device->name));
  tessera_raster_clear (picture);
  *picture = result;
  result   = (TesseraRaster){ 0 };
  return TRUE;
}

gboolean
tessera_steps_open_device (TesseraSteps *self, GError **error)
{
  return tessera_runner_open (self->runner, ((TesseraCommon *) self->settings)->device, error);
}

static gboolean
resample (TesseraSteps          *self,
          const TesseraSettings *settings,
          TesseraRaster         *picture,
          guint                  to_come,
          GError               **error)
{
  g_auto (TesseraJob) job = { &tessera_resample, settings };

  return ! settings || ! picture->plane
         || (plan (self, picture, &job, error) && run (self, &job, picture, TRUE, to_come, error));
}

/* Returns whether it has named a file that the user did not ask for. */
static gboolean
name_side_files (const TesseraSteps *self, const TesseraRequest *request, gboolean also_implied)
{
  gboolean any_implied = FALSE;

  for (guint i = 0; i < self->side_files->len; i++)
    {
      const TesseraSideFile *side = &g_array_index (self->side_files, TesseraSideFile, i);
      const gchar *path = *side->given || also_implied ? request->side_paths->pdata[i] : NULL;

      tessera_settings_set (self->settings, side->param->name, path ? path : "", NULL);
      any_implied |= path && ! *side->given;
    }
  return any_implied;
}

/* A picture that cannot have an implied side file still gets its other results. */
static gboolean
plan_filter (TesseraSteps         *self,
             const TesseraRaster  *picture,
             const TesseraRequest *request,
             TesseraJob           *job,
             GError              **error)
{
  g_autoptr (GError) problem = NULL;

  if (! name_side_files (self, request, TRUE))
    return plan (self, picture, job, error);
  if (plan (self, picture, job, &problem))
    return TRUE;
  name_side_files (self, request, FALSE);
  tessera_job_notice (job, "%s", problem->message);
  return plan (self, picture, job, error);
}

gboolean
tessera_steps_apply (TesseraSteps   *self,
                     TesseraRaster  *picture,
                     TesseraRequest *request,
                     GError        **error)
{
  g_auto (TesseraJob) job = { self->filter, self->settings };

  if (! resample (self, self->before, picture, request->to_come, error)
      || ! plan_filter (self, picture, request, &job, error)
      || ! run (self, &job, picture, request->draw, request->to_come, error)
      || ! tessera_results_commit_files (&job.results, error))
    return FALSE;
  request->results = tessera_results_steal (&job.results);
  request->notices = g_steal_pointer (&job.notices);
  return resample (self, self->after, picture, request->to_come, error);
}

void
tessera_request_clear (TesseraRequest *self)
{
  tessera_results_clear (&self->results);
  g_clear_pointer (&self->side_paths, g_ptr_array_unref);
  g_clear_pointer (&self->notices, g_ptr_array_unref);
}
