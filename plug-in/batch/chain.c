#include "batch/chain.h"

#include <string.h>

#include "batch/file-edits.h"
#include "files/record.h"
#include "filters/resample/resample.h"
#include "job/edits.h"
#include "job/provenance.h"
#include "params/condition.h"
#include "params/input-files.h"

/* Large enough for any filter's plan to get to the settings themselves. */
#define PROTOTYPE_SIDE 2048

/* Moves a path from the filter's settings to the batch, which has many pictures. */
static gchar *
take_path (const TesseraChain *self, const gchar *name)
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
take_paths (TesseraChain *self, GError **error)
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

static TesseraJob
job_without_pixels (const TesseraChain *self, gint width, gint height)
{
  return (TesseraJob){ self->filter,     self->settings,
                       self->resources,  .source.area = { 0, 0, width, height },
                       .in_batch = TRUE, .page = 1 };
}

/* The prototype may be too large where the real pictures are not.  So a plan must set its tables,
 * frames and partners before any check that depends on the picture's size.
 */
static gboolean
plan_prototype (TesseraChain *self, GError **error)
{
  g_autoptr (GError) problem = NULL;

  self->prototype = job_without_pixels (self, PROTOTYPE_SIDE, PROTOTYPE_SIDE);
  if (tessera_job_plan (&self->prototype, &problem)
      || ! g_error_matches (problem, TESSERA_ERROR, TESSERA_ERROR_ARGUMENT))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

/* What only a preset has set is no mistake of the user's, even if an option makes it idle. */
static void
forget_idle_preset (TesseraSettings *settings, const TesseraBatchSettings *batch)
{
  g_autoptr (TesseraSettings) preset = tessera_batch_load_preset (batch, NULL);
  g_autoptr (TesseraSettings) given  = tessera_settings_copy (settings);

  for (const TesseraParam *param = tessera_settings_get_schema (given)->params;
       preset && param->name; param++)
    {
      g_autofree gchar *own     = tessera_settings_get (given, param),
                       *presets = tessera_settings_get (preset, param);

      if (g_str_equal (own, presets) && ! tessera_condition_holds (param->when, given))
        tessera_settings_set (settings, param->name, param->initial, NULL);
    }
}

static void
tell_idle (TesseraChain *self, const TesseraBatchSettings *batch)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_copy (self->settings);

  for (guint i = 0; i < self->side_files->len; i++)
    {
      const TesseraSideFile *side = &g_array_index (self->side_files, TesseraSideFile, i);

      if (*side->given ? strcmp (side->given, TESSERA_NO_SIDE_FILE) != 0
                       : side->param->implied && *batch->output)
        tessera_settings_set (settings, side->param->name, side->param->endings[0], NULL);
    }
  forget_idle_preset (settings, batch);
  tessera_settings_tell_idle (settings, &self->prototype.notices);
}

gboolean
tessera_chain_init (TesseraChain               *self,
                    const TesseraBatchSettings *settings,
                    const TesseraSettings      *filter_settings,
                    const TesseraResources     *resources,
                    GError                    **error)
{
  TesseraCommon *common;

  *self  = (TesseraChain){ .filter      = tessera_batch_get_filter (settings, NULL),
                           .resources   = resources,
                           .runner      = tessera_runner_new (),
                           .devices     = g_ptr_array_new_with_free_func (g_free),
                           .table_paths = g_ptr_array_new_with_free_func (g_free),
                           .side_files  = g_array_new (FALSE, FALSE, sizeof (TesseraSideFile)) };
  common = self->settings = tessera_settings_copy (filter_settings);
  if (! tessera_batch_get_resampling (settings, FALSE, &self->before, error)
      || ! tessera_batch_get_resampling (settings, TRUE, &self->after, error))
    return FALSE;

  common->merged    = TRUE;
  common->csv_style = MAX (common->csv_style, settings->csv_style);
  self->draws       = common->target != TESSERA_TARGET_NONE;
  if (self->before)
    tessera_settings_set (self->before, "device", common->device, NULL);
  if (self->after)
    tessera_settings_set (self->after, "device", common->device, NULL);
  if (! take_paths (self, error) || ! plan_prototype (self, error))
    return FALSE;
  if (self->prototype.plan.needs_exact_values && self->before
      && tessera_resample_mixes (self->before))
    return tessera_refuse (
        error,
        _ ("Resizing would mix the labels. Give resize-method=nearest, or leave the size as it is."));
  tell_idle (self, settings);
  return TRUE;
}

void
tessera_chain_clear (TesseraChain *self)
{
  tessera_job_clear (&self->prototype);
  tessera_runner_free (self->runner);
  tessera_settings_free (self->settings);
  tessera_settings_free (self->before);
  tessera_settings_free (self->after);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_pointer (&self->table_paths, g_ptr_array_unref);
  g_clear_pointer (&self->side_files, g_array_unref);
}

static void
note_device (const TesseraChain *self, const gchar *name)
{
  if (! g_ptr_array_find_with_equal_func (self->devices, name, g_str_equal, NULL))
    g_ptr_array_add (self->devices, g_strdup (name));
}

TesseraChain *
tessera_chain_branch (const TesseraChain *self, TesseraProgress progress)
{
  TesseraChain *branch = g_memdup2 (self, sizeof *self);

  branch->runner   = tessera_runner_new_builtin ();
  branch->progress = progress;
  branch->devices  = g_ptr_array_new_with_free_func (g_free);
  return branch;
}

void
tessera_chain_join (TesseraChain *self, TesseraChain *branch)
{
  for (guint i = 0; i < branch->devices->len; i++)
    note_device (self, branch->devices->pdata[i]);
  g_ptr_array_unref (branch->devices);
  tessera_runner_free (branch->runner);
  g_free (branch);
}

gboolean
tessera_chain_asks_gimp (const TesseraChain *self)
{
  for (const TesseraParam *param = self->filter->schema.params; param->name; param++)
    if ((param->type == TESSERA_PARAM_PALETTE || param->type == TESSERA_PARAM_GRADIENT)
        && *TESSERA_VALUE (gchar *, self->settings, param))
      return TRUE;
  return FALSE;
}

static gchar *
describe_resampling (const TesseraSettings *settings)
{
  g_autoptr (TesseraSettings) copy = settings ? tessera_settings_copy (settings) : NULL;

  if (! copy)
    return g_strdup ("");
  tessera_settings_set (copy, "device", "auto", NULL);
  return tessera_settings_to_options (copy);
}

gchar *
tessera_chain_describe_source (const TesseraChain *self, gint band)
{
  g_autofree gchar *before = describe_resampling (self->before);

  return band ? g_strchomp (g_strdup_printf ("band=%d %s", band, before))
              : g_steal_pointer (&before);
}

static gchar *
digest_of (const gchar *path, gpointer unused)
{
  gchar *digest = tessera_digest_file (path, NULL);

  return digest ? digest : g_strdup ("");
}

gchar *
tessera_chain_describe (const TesseraChain *self, gint band, gboolean drawing)
{
  g_autoptr (TesseraSettings) settings = tessera_job_resolve_settings (&self->prototype);
  g_autofree gchar           *source   = tessera_chain_describe_source (self, band);
  g_autofree gchar           *after    = describe_resampling (drawing ? self->after : NULL);
  g_autofree gchar           *options  = NULL;

  tessera_settings_visit_input_files (settings, digest_of, NULL);
  options = tessera_settings_describe (settings, drawing ? TESSERA_RECORD_DRAWING : 0);
  return g_strjoin ("\n", self->filter->name, source, options, after, NULL);
}

static gboolean
plan (const TesseraChain *self, const TesseraRaster *picture, TesseraJob *job, GError **error)
{
  job->resources          = self->resources;
  job->source.pixels      = tessera_raster_get_surface (picture);
  job->source.area        = job->source.pixels->bounds;
  job->source.encoding    = picture->encoding;
  job->scales.own         = picture->scale;
  job->scales.resolution  = picture->resolution;
  job->scales.read_width  = picture->read_width;
  job->scales.read_height = picture->read_height;
  return tessera_job_plan (job, error);
}

/* Allocates the job's result, in the format that a new image of it would have in GIMP. */
static gboolean
make_result (const TesseraJob    *job,
             const TesseraRaster *source,
             TesseraRaster       *result,
             GError             **error)
{
  TesseraResultFormat wanted = tessera_job_get_result_format (
      job, &source->encoding, job->source.pixels->format.channels % 2 == 0);
  TesseraScale given = tessera_settings_get_scale (job->settings);

  result->scale       = given.origin == TESSERA_SCALE_ARGUMENT ? given : source->scale;
  result->resolution  = source->resolution;
  result->read_width  = source->read_width ? source->read_width : job->source.area.width;
  result->read_height = source->read_height ? source->read_height : job->source.area.height;
  result->encoding    = wanted.encoding;
  /* Only resampling keeps the picture's own numbers. */
  if (job->filter != &tessera_resample)
    result->encoding.white = 0;
  if (source->profile && source->encoding.gray == wanted.encoding.gray)
    result->profile = g_bytes_ref (source->profile);
  if (result->encoding.profile)
    result->checked_profile = g_bytes_ref (result->encoding.profile);
  return tessera_raster_allocate (result, wanted.bounds.width, wanted.bounds.height, wanted.format,
                                  error);
}

typedef struct
{
  const TesseraProgress *progress;
  const TesseraStream   *stream;
} Watch;

/* There is no point in going on over a file that has turned out to be damaged. */
static gboolean
go_on (gdouble fraction, gpointer data)
{
  const Watch *watch = data;

  return ! (watch->stream && watch->stream->error)
         && tessera_progress_report (watch->progress, fraction, NULL);
}

static gboolean
run_job (TesseraChain *self, TesseraJob *job, TesseraStream *stream, GError **error)
{
  Watch              watch   = { &self->progress, stream };
  g_autoptr (GError) problem = NULL;

  job->progress = (TesseraProgress){ go_on, &watch };
  tessera_runner_run (self->runner, job, &problem);
  job->progress = (TesseraProgress){ 0 };
  if (! problem && ! (stream && stream->error))
    return TRUE;
  g_propagate_error (error, g_error_copy (stream && stream->error ? stream->error : problem));
  return FALSE;
}

static gboolean
run (TesseraChain  *self,
     TesseraJob    *job,
     TesseraRaster *picture,
     gboolean       draw,
     guint          to_come,
     GError       **error)
{
  g_auto (TesseraRaster) result = { 0 };

  if (draw && ! make_result (job, picture, &result, error))
    return FALSE;
  job->result.pixels = draw ? &result.plane->surface : NULL;
  tessera_runner_prepare (self->runner, job, to_come);
  if (! run_job (self, job, picture->stream, error))
    return FALSE;
  note_device (self, job->source.device->name);
  tessera_raster_clear (picture);
  *picture = result;
  result   = (TesseraRaster){ 0 };
  return TRUE;
}

gboolean
tessera_chain_open_device (TesseraChain *self, GError **error)
{
  return tessera_runner_open (self->runner, ((TesseraCommon *) self->settings)->device, error);
}

gboolean
tessera_chain_prepare_device (TesseraChain *self, gint width, gint height, guint to_come)
{
  g_auto (TesseraJob) job = job_without_pixels (self, width, height);

  if (self->before || ! tessera_job_plan (&job, NULL))
    return FALSE;
  tessera_runner_prepare (self->runner, &job, to_come);
  return TRUE;
}

static gboolean
resample (TesseraChain          *self,
          const TesseraSettings *settings,
          TesseraRaster         *picture,
          guint                  to_come,
          GError               **error)
{
  g_auto (TesseraJob) job = { &tessera_resample, settings };

  return ! settings || ! tessera_raster_get_surface (picture)
         || (plan (self, picture, &job, error) && run (self, &job, picture, TRUE, to_come, error));
}

/* Returns whether it has named a file that the user did not ask for. */
static gboolean
name_side_files (const TesseraChain   *self,
                 TesseraSettings      *settings,
                 const TesseraRequest *request,
                 gboolean              also_implied)
{
  gboolean any_implied = FALSE;

  for (guint i = 0; i < self->side_files->len; i++)
    {
      const TesseraSideFile *side = &g_array_index (self->side_files, TesseraSideFile, i);
      const gchar *path = *side->given || also_implied ? request->side_paths->pdata[i] : NULL;

      tessera_settings_set (settings, side->param->name, path ? path : "", NULL);
      any_implied |= path && ! *side->given;
    }
  return any_implied;
}

/* A picture that cannot have an implied side file still gets its other results. */
static gboolean
plan_filter (const TesseraChain   *self,
             TesseraSettings      *settings,
             const TesseraRaster  *picture,
             const TesseraRequest *request,
             TesseraJob           *job,
             GError              **error)
{
  g_autoptr (GError) problem = NULL;

  if (! name_side_files (self, settings, request, TRUE))
    return plan (self, picture, job, error);
  if (plan (self, picture, job, &problem))
    return TRUE;
  name_side_files (self, settings, request, FALSE);
  /* The cause is in the user's language, so it stays out of the column `notes`. */
  tessera_notices_add (&job->notices, DOUBT, N_ ("No descriptor was written for this picture."));
  tessera_notices_add (&job->notices, HINT, "%s", problem->message);
  return plan (self, picture, job, error);
}

typedef struct
{
  const TesseraChain   *chain;
  const TesseraRequest *request;
  const TesseraJob     *job;
  const TesseraRaster  *source;
  TesseraRaster         picture;
} FrameWriter;

static const TesseraSurface *
open_frame (gint frame, gpointer data, GError **error)
{
  FrameWriter *self = data;

  tessera_raster_clear (&self->picture);
  return make_result (self->job, self->source, &self->picture, error)
             ? &self->picture.plane->surface
             : NULL;
}

static gboolean
write_frame (gint frame, gpointer data, GError **error)
{
  FrameWriter *self = data;
  /* The batch's own runner is in the middle of the filter. */
  g_autoptr (TesseraRunner) runner = tessera_runner_new ();
  TesseraChain              aside  = *self->chain;

  aside.runner         = runner;
  aside.progress.share = 0;
  return resample (&aside, aside.after, &self->picture, 1, error)
         && self->request->write_frame (frame, &self->picture, self->request->data, error);
}

static gboolean
prepare_partners (TesseraChain         *self,
                  const TesseraRequest *request,
                  TesseraPartner       *partners,
                  GError              **error)
{
  for (guint i = 0; i < self->prototype.plan.n_partners; i++)
    {
      if (! resample (self, self->before, &request->partners->pictures[i].raster, request->to_come,
                      error))
        return FALSE;
      partners[i] = tessera_page_partners_get (request->partners, i);
    }
  return TRUE;
}

/* A file's corrections move with its pixels. */
static gboolean
prepare_picture (TesseraChain    *self,
                 TesseraRaster   *picture,
                 TesseraSettings *settings,
                 guint            to_come,
                 TesseraNotices  *notices,
                 GError         **error)
{
  TesseraRect        before = tessera_raster_get_surface (picture)->bounds;
  gboolean           taken  = FALSE;
  const TesseraRect *after;

  if (! tessera_file_edits_take (&picture->edits, settings, &taken, notices, error)
      || ! resample (self, self->before, picture, to_come, error))
    return FALSE;
  after = &tessera_raster_get_surface (picture)->bounds;
  if (taken)
    tessera_settings_move_edits (settings,
                                 (TesseraPoint){ (gdouble) after->width / before.width,
                                                 (gdouble) after->height / before.height },
                                 (TesseraPoint){ 0 });
  return TRUE;
}

gboolean
tessera_chain_apply (TesseraChain         *self,
                     const TesseraRequest *request,
                     TesseraRaster        *picture,
                     TesseraResults       *results,
                     TesseraNotices       *notices,
                     GError              **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_copy (self->settings);
  g_auto (TesseraJob) job    = { self->filter, settings, .in_batch = TRUE, .page = request->page };
  FrameWriter         writer = { self, request, &job, picture };
  g_autofree TesseraPartner *partners = g_new (TesseraPartner, self->prototype.plan.n_partners);
  gboolean                   success;

  job.partners = partners;
  job.frames   = (TesseraFrames){ open_frame, write_frame, &writer };
  success      = prepare_picture (self, picture, settings, request->to_come, notices, error)
            && prepare_partners (self, request, partners, error)
            && plan_filter (self, settings, picture, request, &job, error);
  if (success && request->draw && job.plan.is_check_picture)
    job.result.stretch = request->stretch ? tessera_stretch_in_fractions (
                             *request->stretch, tessera_encoding_get_white (&job.source.encoding))
                                          : tessera_stretch_of (job.source.pixels);
  success = success && run (self, &job, picture, request->draw, request->to_come, error)
            && tessera_page_partners_check (request->partners, error);
  tessera_raster_clear (&writer.picture);
  if (! success)
    return FALSE;
  *results = tessera_results_steal (&job.results);
  tessera_notices_add_all (notices, &job.notices);
  return resample (self, self->after, picture, request->to_come, error);
}
