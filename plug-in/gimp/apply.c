#include "gimp/apply.h"

#include "files/csv-file.h"
#include "gimp/output.h"

/* Each update is a round trip to GIMP. */
#define MICROSECONDS_AN_UPDATE 100000

typedef struct
{
  const gchar *title;
  gint64       shown; /* when; 0 before the first time */
} ProgressBar;

/* Cancel kills the plug-in, so there is nothing to hear back.  The bar starts
 * only once the device is open: a kill while devices are listed would be
 * taken for a crash of the driver.
 */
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
append_rows (const TesseraJob *job, const TesseraInput *input, GError **error)
{
  g_autofree gchar *file  = NULL;
  g_autofree gchar *layer = NULL;

  if (! job->plan.csv || ! *job->plan.csv)
    return TRUE;
  file  = tessera_image_get_source_name (input->image);
  layer = gimp_item_get_name (input->drawable);
  return tessera_csv_append (job->plan.csv, job->filter, &job->results, file, layer, error);
}

gboolean
tessera_apply (const TesseraFilter   *filter,
               const TesseraSettings *settings,
               TesseraHandle          image,
               TesseraHandle          drawable,
               TesseraRunner         *runner,
               gboolean               show,
               TesseraOutcome        *outcome,
               GError               **error)
{
  const TesseraCommon   *common = settings;
  ProgressBar            bar    = { _ (filter->title) };
  g_auto (TesseraJob)    job    = { .filter    = filter,
                                    .settings  = settings,
                                    .resources = &tessera_gimp_resources,
                                    .progress  = { show_progress, &bar } };
  g_auto (TesseraInput)  input  = { 0 };
  g_auto (TesseraOutput) output = { 0 };
  g_autofree gchar      *notice = NULL;

  if (! tessera_input_locate (&input, image, drawable, &job, error) || ! filter->plan (&job, error))
    return FALSE;
  tessera_runner_prepare (runner, common->device, job.plan.work);
  tessera_tiles_start_gegl ();
  if (! tessera_input_open (&input, &job, error)
      || ! tessera_output_open (&output, &input, &job, error))
    return FALSE;
  tessera_input_keep (&input, &job);
  if (! tessera_runner_run (runner, &job, error) || ! append_rows (&job, &input, error))
    return FALSE;

  outcome->drawable
      = tessera_output_commit (&output, job.results.title ? job.results.title : _ (filter->title));
  outcome->device  = g_strdup (job.device->name);
  outcome->results = job.results;
  job.results      = (TesseraResults){ 0 };

  gimp_progress_update (1);
  if (show && output.target == TESSERA_TARGET_NEW_IMAGE)
    gimp_display_new (gimp_item_get_image (outcome->drawable));
  if (show)
    gimp_displays_flush ();
  notice = tessera_runner_take_notice (runner);
  if (notice)
    gimp_message (notice);
  return TRUE;
}

void
tessera_outcome_clear (TesseraOutcome *outcome)
{
  g_clear_pointer (&outcome->device, g_free);
  tessera_results_clear (&outcome->results);
}

GimpPDBStatusType
tessera_status_of (const GError *error)
{
  if (g_error_matches (error, TESSERA_ERROR, TESSERA_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;
  return g_error_matches (error, TESSERA_ERROR, TESSERA_ERROR_ARGUMENT) ? GIMP_PDB_CALLING_ERROR
                                                                        : GIMP_PDB_EXECUTION_ERROR;
}
