#include "batch/steps.h"

#include <string.h>

#include "files/descriptor-file.h"

#define DESCRIPTOR "descriptor-file"
/* Large enough for any filter's plan to get to the settings themselves. */
#define TRIAL_SIDE 2048

/* Moves a filter's option for a file to the batch, which has many pictures. */
static gchar *
take_path (const TesseraSteps *self, const gchar *name)
{
  const TesseraParam *param = tessera_schema_find (&self->filter->schema, name);
  gchar              *path  = param ? tessera_settings_get (self->settings, param) : NULL;

  if (param)
    tessera_settings_set (self->settings, name, "", NULL, NULL);
  return path;
}

static void
set_descriptor (const TesseraSteps *self, const gchar *path)
{
  if (self->descriptor)
    tessera_settings_set (self->settings, DESCRIPTOR, path ? path : "", NULL, NULL);
}

static gboolean
try_plan (TesseraSteps *self, GError **error)
{
  g_auto (TesseraJob) job
      = { self->filter, self->settings, self->resources, { 0, 0, TRIAL_SIDE, TRIAL_SIDE } };
  g_autoptr (GError) problem = NULL;
  gboolean           planned = self->filter->plan (&job, &problem);

  self->as_stored = job.plan.as_stored;
  if (planned || problem->code != TESSERA_ERROR_ARGUMENT)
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

  *self = (TesseraSteps){ .filter    = tessera_batch_get_filter (settings, error),
                          .resources = resources,
                          .runner    = tessera_runner_new (),
                          .devices   = g_ptr_array_new_with_free_func (g_free) };
  if (! self->filter)
    return FALSE;
  common = self->settings = tessera_settings_new (&self->filter->schema);
  if (! tessera_settings_parse (self->settings, settings->options, resources, error)
      || ! tessera_batch_get_resampling (settings, FALSE, &self->before, error)
      || ! tessera_batch_get_resampling (settings, TRUE, &self->after, error))
    return FALSE;

  common->merged   = TRUE;
  self->draws      = common->target != TESSERA_TARGET_NONE;
  self->csv        = take_path (self, "csv");
  self->descriptor = take_path (self, DESCRIPTOR);
  if (self->before)
    tessera_settings_set (self->before, "device", common->device, NULL, NULL);
  if (self->after)
    tessera_settings_set (self->after, "device", common->device, NULL, NULL);
  if (self->descriptor && *self->descriptor && strcmp (self->descriptor, "none") != 0
      && ! tessera_descriptor_file_check_name (self->descriptor, error))
    return FALSE;
  return try_plan (self, error);
}

void
tessera_steps_clear (TesseraSteps *self)
{
  tessera_runner_free (self->runner);
  tessera_settings_free (self->settings);
  tessera_settings_free (self->before);
  tessera_settings_free (self->after);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_free (self->csv);
  g_free (self->descriptor);
}

gchar *
tessera_steps_describe_source (const TesseraSteps *self)
{
  g_autoptr (TesseraSettings) copy = self->before ? tessera_settings_copy (self->before) : NULL;

  if (! copy)
    return g_strdup ("");
  tessera_settings_set (copy, "device", "auto", NULL, NULL);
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
  return job->filter->plan (job, error);
}

/* As GIMP would make a new image of it. */
static gboolean
make_result (const TesseraJob    *job,
             const TesseraRaster *source,
             TesseraRaster       *result,
             GError             **error)
{
  const TesseraPlan *wants  = &job->plan;
  TesseraFormat      format = job->source->format;
  gint               width  = wants->width ? wants->width : job->area.width;
  gint               height = wants->height ? wants->height : job->area.height;

  if (wants->channels)
    format.channels = wants->channels;
  else if (! wants->width)
    format.channels = (format.channels <= 2 && ! wants->needs_hue ? 1 : 3) + wants->transparent;

  result->x_ppi    = source->x_ppi * width / job->area.width;
  result->y_ppi    = source->y_ppi * height / job->area.height;
  result->encoding = source->encoding;
  if (source->encoding.gray != (format.channels <= 2))
    {
      result->encoding.gray  = ! source->encoding.gray;
      result->encoding.space = babl_space ("sRGB");
    }
  else if (source->profile)
    result->profile = g_bytes_ref (source->profile);
  return tessera_raster_allocate (result, width, height, format, error);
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
  if (to_come
      && ! g_ptr_array_find_with_equal_func (self->devices, job->device->name, g_str_equal, NULL))
    g_ptr_array_add (self->devices, g_strdup (job->device->name));
  tessera_raster_clear (picture);
  *picture = result;
  result   = (TesseraRaster){ 0 };
  return TRUE;
}

static void
take_results (TesseraJob *job, TesseraResults *results)
{
  *results     = job->results;
  job->results = (TesseraResults){ 0 };
}

gboolean
tessera_steps_start (TesseraSteps *self, TesseraResults *sample, GError **error)
{
  g_auto (TesseraRaster) pixel
      = { .encoding = tessera_encoding_of (babl_format ("R'G'B' u8"), FALSE) };
  g_auto (TesseraJob)         job   = { self->filter, self->settings };
  const TesseraFilter        *quick = tessera_filter_find ("resample", NULL);
  g_autoptr (TesseraSettings) plain = tessera_settings_new (&quick->schema);

  /* A walk takes as long on one pixel as on many, and has no rows to show. */
  if (! self->filter->columns)
    {
      tessera_settings_set (plain, "device", ((TesseraCommon *) self->settings)->device, NULL,
                            NULL);
      job = (TesseraJob){ quick, plain };
    }
  if (! tessera_raster_allocate (&pixel, 1, 1, (TesseraFormat){ 8, 3 }, error)
      || ! plan (self, &pixel, &job, error) || ! run (self, &job, &pixel, FALSE, 0, error))
    return FALSE;
  take_results (&job, sample);
  return TRUE;
}

static gboolean
resample (TesseraSteps          *self,
          const TesseraSettings *settings,
          TesseraRaster         *picture,
          guint                  to_come,
          GError               **error)
{
  g_auto (TesseraJob) job = { tessera_filter_find ("resample", NULL), settings };

  return ! settings || ! picture->plane
         || (plan (self, picture, &job, error) && run (self, &job, picture, TRUE, to_come, error));
}

gboolean
tessera_steps_apply (TesseraSteps   *self,
                     TesseraRaster  *picture,
                     TesseraRequest *request,
                     GError        **error)
{
  g_auto (TesseraJob) job = { self->filter, self->settings };

  if (! resample (self, self->before, picture, request->to_come, error))
    return FALSE;
  set_descriptor (self, request->descriptor);
  if (request->descriptor && request->optional
      && ! plan (self, picture, &job, &request->no_descriptor))
    set_descriptor (self, NULL);
  if (! plan (self, picture, &job, error)
      || ! run (self, &job, picture, request->draw, request->to_come, error))
    return FALSE;
  take_results (&job, &request->results);
  return resample (self, self->after, picture, request->to_come, error);
}
