#include "gimp/dialog/filter-dialog.h"

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/nested.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/presets.h"
#include "gimp/dialog/widgets.h"
#include "gimp/dialog/window.h"
#include "job/edits.h"
#include "job/provenance.h"
#include "params/wording.h"

#define COPY_NOTE_WIDTH 400

typedef struct
{
  TesseraDialog        shared;
  const TesseraCall   *call;
  const TesseraCustom *custom;
  TesseraPresetBar     presets;
  GtkWidget           *window;
} Dialog;

/* What is wrong with the stored corrections, for as long as the settings still begin with them. */
static const gchar *
get_doubt_of_stored (const Dialog *self)
{
  const TesseraMeasurement *earlier = self->call->earlier;

  return earlier && earlier->problem
                 && (! earlier->settings
                     || g_str_has_prefix (tessera_settings_get_edits (self->call->settings),
                                          tessera_settings_get_edits (earlier->settings)))
             ? earlier->problem
             : "";
}

/* A filter tells what "auto" has stood for among its choices, or else in a return value used-NAME.
 */
static void
note_chosen_numbers (const TesseraForm *form, const TesseraJob *job)
{
  g_autoptr (TesseraSettings) chosen = tessera_settings_copy (job->settings);

  tessera_settings_parse (chosen, tessera_job_get_choices (job), NULL);
  for (TesseraControl *control = form->controls; control->param; control++)
    {
      g_autofree gchar   *name = g_strconcat ("used-", control->param->name, NULL);
      g_autofree gchar   *text = tessera_settings_get (chosen, control->param);
      const TesseraParam *used
          = job->filter->returns.params ? tessera_schema_find (&job->filter->returns, name) : NULL;

      if (! tessera_form_is (form, control->param->name,
                             control->param->zero_is_auto ? "0" : TESSERA_AUTO_NAME))
        continue;
      control->chosen
          = used ? TESSERA_VALUE (gdouble, job->results.returns, used)
                 : g_ascii_strtod (control->param->plain && g_str_equal (text, TESSERA_AUTO_NAME)
                                       ? control->param->plain
                                       : text,
                                   NULL);
    }
}

static void
on_report (TesseraPreviewState state, const TesseraJob *job, const gchar *warning, gpointer data)
{
  Dialog           *self = data;
  g_autofree gchar *all  = g_strjoin ("\n", get_doubt_of_stored (self), warning, NULL);

  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK,
                                     state != TESSERA_PREVIEW_REFUSED);
  self->shared.job        = job ? job : self->shared.job;
  self->shared.is_current = job != NULL;
  tessera_figures_show (&self->shared.figures, job);
  /* A warning stays while the next preview is computed, so that the settings do not jump. */
  if (warning)
    tessera_figures_warn (&self->shared.figures, g_strstrip (all));
  if (! job)
    return;
  note_chosen_numbers (self->shared.form, job);
  g_hook_list_invoke (&self->shared.watchers, FALSE);
}

static void
on_row_chosen (gint row, gpointer data)
{
  TesseraDialog     *self = data;
  const TesseraRows *rows;
  gint               box[4] = { 0 };

  if (self->preview.stopped)
    return;
  rows = self->job ? self->job->results.tables->pdata[0] : NULL;
  for (gint i = 0; i < 4 && row >= 0 && rows; i++)
    box[i] = (gint) tessera_rows_get_number (
        rows, row, tessera_table_find_column (rows->table, rows->table->box[i]));
  tessera_canvas_point_out (&self->preview.canvas,
                            &(TesseraRect){ box[0], box[1], box[2], box[3] });
  if (row >= 0 && ! self->holds_view)
    tessera_canvas_go_to (&self->preview.canvas, &self->preview.canvas.pointed_out);
}

/* The user may have been away to paint or select. */
static void
on_focus (GtkWindow *window, GParamSpec *property, Dialog *self)
{
  if (gtk_window_is_active (window))
    tessera_preview_recount (&self->shared.preview);
}

static void
lay_out (Dialog *self)
{
  TesseraDialog *shared = &self->shared;

  self->presets.copy_note = tessera_note_new (COPY_NOTE_WIDTH);
  shared->tool_bar        = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  shared->over_form
      = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR,
                         tessera_preset_bar_build (shared->form, &self->presets), FALSE, NULL);
  shared->presets = self->presets.menu;
  shared->panes   = (TesseraPanes){
      self->call->filter->name,
      tessera_box_new (GTK_ORIENTATION_VERTICAL, 2, shared->tool_bar, FALSE, shared->preview.widget,
                       TRUE, self->presets.copy_note, FALSE, NULL),
      shared->figures.head,
      tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR, shared->over_form, FALSE,
                       shared->form->widget, FALSE, NULL),
      shared->figures.tables,
      tessera_filter_lists_things (self->call->filter),
  };
  tessera_panes_init (&shared->panes);
}

static gboolean
run (Dialog *self)
{
  TesseraDialog *shared = &self->shared;
  gboolean       accepted;

  g_hook_list_init (&shared->watchers, sizeof (GHook));
  lay_out (self);
  tessera_nested_editors_build (shared->form);
  if (self->custom->build_editors)
    self->custom->build_editors (shared->form, shared);
  if (self->custom->build)
    self->custom->build (shared);
  tessera_scale_offers_build (shared->form, shared->image, shared->drawable);
  self->window = tessera_window_new (self->call, shared->form, _ (self->call->filter->title));
  tessera_side_files_guard (self->window, shared->form);
  tessera_panes_attach (&shared->panes, self->window);
  g_signal_connect (self->window, "notify::is-active", G_CALLBACK (on_focus), self);
  tessera_form_watch (shared->form, (GHookFunc) tessera_preview_invalidate, &shared->preview);
  g_signal_connect_swapped (
      self->window, "show", G_CALLBACK (gtk_widget_grab_focus),
      gtk_dialog_get_widget_for_response (GTK_DIALOG (self->window), GTK_RESPONSE_OK));
  accepted = tessera_window_run (self->window, shared->form, shared->panes.widget);
  if (accepted && self->custom->accepted)
    self->custom->accepted (shared);

  /* A kernel that is being compiled is waited for once the window has gone. */
  tessera_preview_stop (&shared->preview);
  tessera_form_close (shared->form, self->window);
  tessera_preview_clear (&shared->preview);
  tessera_figures_clear (&shared->figures);
  g_hook_list_clear (&shared->watchers);
  return accepted;
}

gboolean
tessera_filter_dialog_run (TesseraCall *call, TesseraRunner *runner)
{
  const TesseraFilter    *filter   = call->filter;
  TesseraSettings        *settings = call->settings;
  TesseraHandle           image = call->image, drawable = call->drawable;
  g_autoptr (TesseraForm) form = NULL;
  Dialog self = { .call = call, tessera_custom_find (filter), { filter, image, drawable } };

  tessera_preferences_propose_device (settings);
  if (filter->zoom == TESSERA_ZOOM_NO_PREVIEW)
    return tessera_plain_dialog_run (call, _ (filter->title), tessera_preset_bar_build,
                                     &self.presets);

  tessera_dialogs_start ();
  tessera_preferences_propose_csv_style (settings);
  if (! call->earlier || ! call->earlier->settings)
    tessera_preferences_propose_unit (settings);
  tessera_side_files_recall (filter, settings, image);
  form        = tessera_form_new (&filter->schema, settings);
  self.shared = (TesseraDialog){
    form,
    tessera_drawable_get_encoding (drawable, ! gimp_item_is_layer (drawable)),
    image,
    drawable,
    .preview
    = { filter, settings, runner, on_report, &self,
        .source = { image, drawable, .made = call->earlier ? &call->earlier->made : NULL } },
    .figures = { filter, image, drawable, on_row_chosen, &self.shared },
  };
  tessera_figures_init (&self.shared.figures);
  tessera_preview_init (&self.shared.preview);
  if (! run (&self))
    return FALSE;
  call->has_warned = self.shared.is_current;
  tessera_preferences_keep_csv_style (settings);
  tessera_preferences_keep_unit (settings);
  tessera_side_files_keep (filter, settings, image);
  tessera_scale_offers_accept (settings, image);
  return TRUE;
}
