#include "gimp/dialog/filter-dialog.h"

#include "gimp/apply.h"

#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/figures.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/presets.h"
#include "gimp/dialog/preview.h"
#include "gimp/dialog/widgets.h"
#include "gimp/dialog/window.h"

#define PREVIEW_HEIGHT 360
#define PREVIEW_HEIGHT_OVER_LISTS 250
#define FORM_WIDTH 340

typedef struct
{
  TesseraDialog        shared;
  const TesseraCustom *custom;
  TesseraPreview       preview;
  TesseraFigures       figures;
  TesseraPresetBar     presets;
  GtkWidget           *window;
} Dialog;

static void
on_report (TesseraPreviewState state, const TesseraJob *job, gpointer data)
{
  Dialog *self = data;

  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK,
                                     state != TESSERA_PREVIEW_REFUSED);
  tessera_figures_show (&self->figures, job);
  if (job && self->custom->computed)
    self->custom->computed (&self->shared, job);
}

static void
on_picked (const GArray *samples, gpointer data)
{
  Dialog            *self    = data;
  g_autoptr (GArray) rounded = g_array_copy ((GArray *) samples);

  for (guint i = 0; i < rounded->len; i++)
    g_array_index (rounded, TesseraColor, i)
        = tessera_dialog_round (&self->shared, &g_array_index (samples, TesseraColor, i));
  self->custom->picked (&self->shared, rounded);
}

static void
on_clicked (gint x, gint y, gpointer data)
{
  tessera_figures_choose_row_at (&((Dialog *) data)->figures, x, y);
}

static void
on_row_chosen (const TesseraRect *box, gpointer data)
{
  Dialog *self = data;

  if (! self->preview.stopped)
    tessera_canvas_point_out (&self->preview.canvas, box);
}

/* The user may have been away to paint or select. */
static void
on_focus (GtkWindow *window, GParamSpec *property, Dialog *self)
{
  if (gtk_window_is_active (window))
    tessera_preview_recount (&self->preview);
}

static GtkWidget *
lay_out (Dialog *self)
{
  GtkWidget *left = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR, self->preview.widget,
                                     TRUE, self->figures.widget, FALSE, NULL);
  GtkWidget *right
      = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR,
                         tessera_preset_bar_build (self->shared.form, &self->presets), FALSE, NULL);

  if (self->custom->click)
    {
      GtkWidget *hint = tessera_note_new (FORM_WIDTH);

      gtk_label_set_text (GTK_LABEL (hint), _ (self->custom->click));
      gimp_label_set_attributes (GTK_LABEL (hint), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
      gtk_box_pack_start (GTK_BOX (right), hint, FALSE, FALSE, 0);
    }
  gtk_box_pack_start (GTK_BOX (right), self->shared.form->widget, FALSE, FALSE, 0);

  self->shared.under_preview = left;
  self->shared.presets       = self->presets.menu;
  return tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_APART, left, TRUE,
                          tessera_column_new (right), FALSE, NULL);
}

static gboolean
run (Dialog *self, const TesseraCall *call, const TesseraFilter *filter)
{
  GtkWidget *content = lay_out (self);
  gboolean   accepted;

  if (self->custom->build)
    self->custom->build (&self->shared);
  tessera_scale_offers_build (self->shared.form, self->presets.image, self->presets.drawable);
  self->window = tessera_window_new (call, self->shared.form, _ (filter->title));
  tessera_side_files_guard (self->window, self->shared.form);
  g_signal_connect (self->window, "notify::is-active", G_CALLBACK (on_focus), self);
  tessera_form_watch (self->shared.form, (GHookFunc) tessera_preview_invalidate, &self->preview);
  g_signal_connect_swapped (
      self->window, "show", G_CALLBACK (gtk_widget_grab_focus),
      gtk_dialog_get_widget_for_response (GTK_DIALOG (self->window), GTK_RESPONSE_OK));
  accepted = tessera_window_run (self->window, self->shared.form, content);
  if (accepted && self->custom->accepted)
    self->custom->accepted (&self->shared);

  /* A kernel that is being compiled is waited for once the window has gone. */
  tessera_preview_stop (&self->preview);
  tessera_form_close (self->shared.form, self->window);
  tessera_preview_clear (&self->preview);
  tessera_figures_clear (&self->figures);
  g_free (self->shared.chosen);
  return accepted;
}

/* Returns TRUE for OK.  The runner keeps the device that the preview has opened. */
static gboolean
ask (const TesseraCall *call, TesseraRunner *runner)
{
  const TesseraFilter    *filter   = call->filter;
  TesseraSettings        *settings = call->settings;
  TesseraHandle           image = call->image, drawable = call->drawable;
  const TesseraCustom    *custom  = tessera_custom_find (filter);
  g_autofree gchar       *device  = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  g_autoptr (TesseraForm) form    = NULL;
  TesseraPresetBar        presets = { filter, image, drawable };
  Dialog                  self;

  if (device)
    tessera_settings_set (settings, "device", device, NULL);
  if (filter->zoom == TESSERA_ZOOM_NO_PREVIEW)
    return tessera_plain_dialog_run (call, _ (filter->title), tessera_preset_bar_build, &presets);

  tessera_dialogs_start ();
  tessera_preferences_propose_csv_style (settings);
  tessera_side_files_recall (filter, settings, image);
  form = tessera_form_new (&filter->schema, settings);
  self = (Dialog){
    .shared  = { form, tessera_drawable_get_encoding (drawable, ! gimp_item_is_layer (drawable)),
                 image, .drawable = drawable },
    .custom  = custom,
    .presets = presets,
    .preview = { .filter   = filter,
                 .settings = settings,
                 .runner   = runner,
                 .report   = on_report,
                 .picked   = custom->picked ? on_picked : NULL,
                 .clicked  = on_clicked,
                 .data     = &self },
  };
  tessera_figures_init (&self.figures, filter, on_row_chosen, &self);
  self.shared.canvas       = &self.preview.canvas;
  self.shared.beside_lists = self.figures.beside_lists;
  tessera_preview_init (&self.preview, image, drawable,
                        self.figures.has_lists ? PREVIEW_HEIGHT_OVER_LISTS : PREVIEW_HEIGHT);
  if (! run (&self, call, filter))
    return FALSE;
  tessera_preferences_keep_csv_style (settings);
  tessera_side_files_keep (filter, settings, image);
  tessera_scale_offers_accept (settings, image);
  return TRUE;
}

gboolean
tessera_filter_call (TesseraCall *call, GError **error)
{
  const TesseraCustom      *custom  = tessera_custom_find (call->filter);
  const TesseraCommon      *common  = call->settings;
  g_autoptr (TesseraRunner) runner  = tessera_runner_new ();
  g_autofree gchar         *message = NULL;

  if (call->mode == GIMP_RUN_WITH_LAST_VALS && custom->repeat)
    custom->repeat (call->settings, call->image);
  if (call->mode == GIMP_RUN_INTERACTIVE && ! ask (call, runner))
    return tessera_fail_cancelled (error);
  if (! tessera_apply (call, runner, error))
    return FALSE;
  if (call->mode == GIMP_RUN_NONINTERACTIVE)
    return TRUE;
  if (custom->applied)
    custom->applied (call->settings, call->image);
  /* A measurement's figures are in the name of its new layer, which these targets do not make. */
  if (common->target == TESSERA_TARGET_NONE
      || (common->target == TESSERA_TARGET_REPLACE && call->filter->tables && call->results.title))
    message = tessera_figures_describe (call->filter, &call->results);
  if (message)
    gimp_message (message);
  return TRUE;
}
