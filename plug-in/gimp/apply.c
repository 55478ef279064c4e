#include "gimp/apply.h"

#include "base/paths.h"
#include "files/tables/job-files.h"
#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/output.h"
#include "gimp/partners.h"
#include "params/condition.h"

/* Each update is a round trip to GIMP. */
#define MICROSECONDS_AN_UPDATE 100000

typedef struct
{
  const gchar *title;
  gint64       shown; /* when; 0 before the first time */
} ProgressBar;

/* Cancel kills the plug-in, so there is nothing to hear back. */
static gboolean
show_progress (gdouble fraction, gpointer data)
{
  ProgressBar *bar = data;
  gint64       now = g_get_monotonic_time ();

  if (! bar->shown)
    gimp_progress_init (bar->title);
  else if (now - bar->shown < MICROSECONDS_AN_UPDATE)
    return TRUE;
  else
    gimp_progress_update (fraction);
  bar->shown = now;
  return TRUE;
}

static gboolean
write_files (TesseraJob *job, const TesseraInput *input, const gchar *layer, GError **error)
{
  g_autofree gchar *file
      = job->filter->tables ? tessera_image_get_source_name (input->image) : NULL;
  g_autofree gchar *text = file ? tessera_path_to_text (file) : NULL;

  return tessera_job_write_files (job, text, layer, error);
}

static void
tell_notices (TesseraJob *job, TesseraRunner *runner)
{
  g_autofree gchar *about_devices = tessera_runner_take_notice (runner);

  if (about_devices)
    gimp_message (about_devices);
  for (guint i = 0; i < job->notices.length; i++)
    if (job->notices.all[i].kind <= TESSERA_NOTICE_GENERAL)
      gimp_message (job->notices.all[i].text.shown);
}

gboolean
tessera_apply (TesseraCall *call, TesseraRunner *runner, GError **error)
{
  const TesseraFilter         *filter   = call->filter;
  const TesseraSettings       *settings = call->settings;
  TesseraHandle                image = call->image, drawable = call->drawable;
  ProgressBar                  bar      = { _ (filter->title) };
  g_auto (TesseraJob)          job      = { .filter    = filter,
                                            .settings  = settings,
                                            .resources = &tessera_gimp_resources,
                                            .progress  = { show_progress, &bar } };
  g_auto (TesseraInput)        input    = { 0 };
  g_auto (TesseraOpenPartners) partners = { 0 };
  g_auto (TesseraOutput)       output   = { 0 };
  g_autofree gchar            *layer    = NULL;
  gboolean                     show     = call->mode != GIMP_RUN_NONINTERACTIVE, measured, in_gimp;

  if (call->mode == GIMP_RUN_WITH_LAST_VALS && filter->tables)
    drawable = tessera_layer_find_measured (image, drawable);
  /* A dialog hides what has no effect, so its user has not asked for that. */
  if (! show)
    tessera_settings_tell_idle (settings, &job.notices);
  if (! tessera_input_locate (&input, image, drawable, &job, error)
      || ! tessera_job_plan (&job, error))
    return FALSE;
  /* The drawable may be gone by the time that its rows are written. */
  layer = filter->tables ? gimp_item_get_name (drawable) : NULL;
  tessera_runner_prepare (runner, &job, 1);
  tessera_tiles_start_gegl ();
  if (! tessera_input_open (&input, &job, error)
      || ! tessera_open_partners_init (&partners, &input, &job, error)
      || ! tessera_output_open (&output, &input, &job, error))
    return FALSE;
  tessera_input_keep (&input, &job);
  if (tessera_settings_take_resolution (settings))
    job.scales.resolution = tessera_image_get_stated_resolution (image, NULL);
  if (job.plan.is_check_picture && output.target != TESSERA_TARGET_REPLACE)
    job.result.stretch = tessera_stretch_of (job.source.pixels);
  in_gimp = tessera_runner_is_builtin (runner) && tessera_output_take_from_gimp (&output);
  if (in_gimp)
    tessera_results_init (&job.results, &job);
  if (! (in_gimp || tessera_runner_run (runner, &job, error))
      || ! tessera_page_partners_check (&partners.files, error)
      || ! tessera_output_check (&output, error) || ! write_files (&job, &input, layer, error))
    return FALSE;

  measured = filter->tables && output.target == TESSERA_TARGET_NEW_LAYER
             && ! gimp_item_is_layer_mask (drawable);
  if (measured)
    tessera_layer_note_measured (output.layer, drawable);
  call->layer
      = tessera_output_commit (&output, job.results.title ? job.results.title : _ (filter->title));
  /* The next selection is then made on the picture, and Repeat measures that. */
  if (measured && show)
    tessera_image_activate (image, drawable);
  call->device  = g_strdup (in_gimp ? "builtin" : job.source.device->name);
  call->results = tessera_results_steal (&job.results);

  gimp_progress_update (1);
  if (show && output.target == TESSERA_TARGET_NEW_IMAGE)
    gimp_display_new (gimp_item_get_image (call->layer));
  if (show)
    gimp_displays_flush ();
  tell_notices (&job, runner);
  return TRUE;
}
