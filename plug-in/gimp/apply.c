#include "gimp/apply.h"

#include "base/paths.h"
#include "files/tables/job-files.h"
#include "gimp/image-scale.h"
#include "gimp/layers.h"
#include "gimp/origin.h"
#include "gimp/output.h"
#include "gimp/partners.h"
#include "gimp/stored-tables.h"
#include "job/edits.h"
#include "params/condition.h"
#include "params/wording.h"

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
  g_autofree gchar *file = job->filter->tables ? tessera_image_name_for_table (input->image) : NULL;

  return tessera_job_write_files (job, file, layer, error);
}

static void
tell_notices (const TesseraCall *call, const TesseraJob *job, TesseraRunner *runner)
{
  g_autofree gchar *about_devices = tessera_runner_take_notice (runner);

  if (about_devices)
    gimp_message (about_devices);
  for (guint i = 0; i < job->notices.length && ! call->has_warned; i++)
    if (job->notices.all[i].kind <= TESSERA_NOTICE_GENERAL)
      {
        const gchar      *text     = job->notices.all[i].text.shown;
        g_autofree gchar *reworded = tessera_schema_reword (&call->filter->schema, text);

        gimp_message (call->mode == GIMP_RUN_NONINTERACTIVE ? text : reworded);
      }
}

/* Selecting the objects would lose what was examined, so that is kept as a channel. */
static TesseraMadeSelection
note_selection (const TesseraCall *call, const TesseraInput *input, const TesseraJob *job)
{
  TesseraMadeSelection made = { NULL, TESSERA_NONE, input->state.selection };

  if (! call->earlier || ! (job->plan.selects || input->looks_past_selection))
    return made;
  made.checksum = tessera_selection_get_checksum (call->image);
  if (input->looks_past_selection)
    made.before = call->earlier->made.before;
  else if (input->state.selected)
    {
      made.before = gimp_channel_copy (input->mask);
      gimp_item_set_name (made.before, _ ("Examined area"));
      gimp_item_set_visible (made.before, FALSE);
      gimp_image_insert_channel (call->image, made.before, TESSERA_NONE, 0);
      tessera_image_activate (call->image, call->drawable);
    }
  return made;
}

static void
store_tables (TesseraHandle     holder,
              guint             flags,
              const TesseraJob *job,
              TesseraHandle     image,
              const gchar      *layer)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar     *file  = tessera_image_name_for_table (image);

  for (guint i = 0; i < job->results.tables->len; i++)
    g_ptr_array_add (texts, ((const TesseraRows *) job->results.tables->pdata[i])->rows->len
                                    <= TESSERA_MOST_ROWS_STORED
                                ? tessera_job_to_csv (job, i, file, layer)
                                : g_strdup (""));
  tessera_item_store_tables (holder, flags, texts);
}

/* Without a result's layer or a correction, nothing is kept that would count as a change of the
 * image.  A script's run is kept only for its corrections.
 */
static void
commit_measurement (TesseraCall *call, TesseraOutput *output, const gchar *name, const gchar *layer)
{
  const TesseraMeasurement *earlier = call->earlier;
  const TesseraJob         *job     = output->job;
  gboolean                  show    = call->mode != GIMP_RUN_NONINTERACTIVE;
  gboolean                  has_layer
      = output->target == TESSERA_TARGET_NEW_LAYER && ! gimp_item_is_layer_mask (call->drawable);
  gboolean corrected = tessera_settings_have_edits (call->settings);
  gboolean lasts     = has_layer
                   || (show
                       && (corrected
                           || (earlier && earlier->settings
                               && tessera_settings_have_edits (earlier->settings))));
  guint                flags  = lasts ? GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE : 0;
  gboolean             groups = lasts || job->plan.selects;
  TesseraMadeSelection made;
  TesseraHandle        holder;
  gboolean             is_free;

  if (has_layer)
    tessera_layer_note_measured (output->layer, call->drawable);
  if (groups)
    gimp_image_undo_group_start (call->image);
  call->layer = tessera_output_commit (output, name);
  holder      = has_layer && gimp_item_is_layer (call->drawable) ? call->layer : call->drawable;
  made        = note_selection (call, output->input, job);
  is_free     = ! tessera_item_holds_other_corrections (holder, call->filter);
  if (is_free && (show || (corrected && has_layer)))
    tessera_measurement_store (holder, flags, output->input, job, &made);
  if (is_free && show)
    store_tables (holder, flags, job, call->image, layer);
  /* Two sets of outlines over each other would hide what was corrected. */
  if (has_layer && earlier && earlier->filter && earlier->holder != earlier->source
      && gimp_item_is_valid (earlier->holder))
    gimp_item_set_visible (earlier->holder, FALSE);
  /* The next selection is then made on the picture, and Repeat measures that. */
  if (has_layer && show)
    tessera_image_activate (call->image, call->drawable);
  if (groups)
    gimp_image_undo_group_end (call->image);
  g_free (made.checksum);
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
  gboolean                     show     = call->mode != GIMP_RUN_NONINTERACTIVE, in_gimp;
  const gchar                 *name;

  /* A dialog hides what has no effect, so its user has not asked for that. */
  if (! show)
    tessera_settings_tell_idle (settings, &job.notices);
  if (! tessera_input_locate (&input, image, drawable, call->earlier ? &call->earlier->made : NULL,
                              &job, error)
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
  output.is_for_user = show;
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

  name = job.results.title ? job.results.title : _ (filter->title);
  /* The image may have been closed during a run that does not change it. */
  if (filter->tables && gimp_item_is_valid (drawable))
    commit_measurement (call, &output, name, layer);
  else
    call->layer = tessera_output_commit (&output, name);
  call->device  = g_strdup (in_gimp ? "builtin" : job.source.device->name);
  call->results = tessera_results_steal (&job.results);

  gimp_progress_update (1);
  if (show && output.target == TESSERA_TARGET_NEW_IMAGE)
    gimp_display_new (gimp_item_get_image (call->layer));
  if (show)
    gimp_displays_flush ();
  tell_notices (call, &job, runner);
  return TRUE;
}
