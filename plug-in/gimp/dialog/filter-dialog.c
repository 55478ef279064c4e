#include "gimp/dialog/filter-dialog.h"

#include "gimp/dialog/panel.h"
#include "gimp/dialog/plain.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"

#define PREVIEW_HEIGHT 360
#define FORM_WIDTH 340
/* After these, a row only repeats the settings. */
#define COPIED_COLUMNS 5
#define MOST_TOLD_CLASSES 32

static void
append_cells (GString *text, const gchar *const *cells, guint n)
{
  for (guint i = 0; i < n; i++)
    g_string_append_printf (text, "%s%c", cells[i], i + 1 < n ? '\t' : '\n');
}

/* With tabs, as spreadsheets take it. */
static gchar *
rows_to_text (const TesseraFilter *filter, const GPtrArray *rows)
{
  GString *text = g_string_new (NULL);
  guint    n    = MIN (g_strv_length ((GStrv) filter->columns), COPIED_COLUMNS);

  append_cells (text, filter->columns, n);
  for (guint i = 0; i < rows->len; i++)
    append_cells (text, (const gchar *const *) ((GPtrArray *) rows->pdata[i])->pdata, n);
  return g_string_free (text, FALSE);
}

static void
copy_figures (TesseraDialog *self)
{
  GtkClipboard *clipboard = gtk_widget_get_clipboard (self->window, GDK_SELECTION_CLIPBOARD);

  gtk_clipboard_set_text (clipboard, self->copy, -1);
  /* A clipboard manager, if there is one, keeps it when the plug-in has gone. */
  gtk_clipboard_store (clipboard);
}

static void
on_report (TesseraPreviewState state, const TesseraJob *job, gpointer data)
{
  TesseraDialog    *self    = data;
  g_autofree gchar *summary = NULL;

  gtk_dialog_set_response_sensitive (GTK_DIALOG (self->window), GTK_RESPONSE_OK,
                                     state != TESSERA_PREVIEW_REFUSED);
  gtk_widget_set_sensitive (self->figures, job != NULL);
  if (! job || ! self->panel->summarize)
    return;
  summary = self->panel->summarize (job->filter, &job->results);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  g_free (self->copy);
  self->copy = job->results.rows ? rows_to_text (job->filter, job->results.rows) : NULL;
  if (self->panel->tabulate)
    self->panel->tabulate (self, job);
}

static void
on_picked (const TesseraColor *seen, gpointer data)
{
  TesseraDialog *self  = data;
  TesseraColor   color = tessera_dialog_round (self, seen);

  self->panel->picked (self, &color);
}

static void
on_changed (gpointer data)
{
  TesseraDialog *self = data;

  if (self->panel->adjust)
    self->panel->adjust (self);
  tessera_preview_invalidate (&self->preview);
}

/* The user may have been away to paint or select. */
static void
on_focus (GtkWindow *window, GParamSpec *property, TesseraDialog *self)
{
  if (gtk_window_is_active (window))
    tessera_preview_recount (&self->preview);
}

static void
add_summary (TesseraDialog *self, const TesseraFilter *filter)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_NEAR);
  /* Figures of nothing hold the place, so that the preview does not jump. */
  g_autofree gchar *zeros = self->panel->summarize (filter, &(TesseraResults){ 0 });
  GtkWidget        *copy;

  self->summary = gtk_label_new (zeros);
  tessera_label_align (self->summary, 0);
  gimp_label_set_attributes (GTK_LABEL (self->summary), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
  gtk_box_pack_start (GTK_BOX (row), self->summary, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (self->figures), row, FALSE, FALSE, 0);
  if (! filter->columns)
    return;
  copy = gtk_button_new_with_mnemonic (_ ("Cop_y"));
  gtk_widget_set_tooltip_text (copy, _ ("Copy the figures as text, ready for a spreadsheet"));
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (copy_figures), self);
  gtk_box_pack_end (GTK_BOX (row), copy, FALSE, FALSE, 0);
}

static GtkWidget *
lay_out (TesseraDialog *self, const TesseraFilter *filter)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_APART);
  GtkWidget *left    = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  GtkWidget *right   = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);

  self->figures = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_NEAR);
  if (self->panel->summarize)
    add_summary (self, filter);
  gtk_box_pack_start (GTK_BOX (left), self->preview.widget, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (left), self->figures, FALSE, FALSE, 0);
  if (self->panel->click)
    {
      GtkWidget *hint = tessera_note_new (FORM_WIDTH);

      gtk_label_set_text (GTK_LABEL (hint), _ (self->panel->click));
      gimp_label_set_attributes (GTK_LABEL (hint), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
      gtk_box_pack_start (GTK_BOX (right), hint, FALSE, FALSE, 0);
    }
  gtk_box_pack_start (GTK_BOX (right), self->form->widget, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (content), left, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (content), tessera_column_new (right), FALSE, FALSE, 0);
  return content;
}

static gboolean
run (TesseraDialog *self, const TesseraCall *call, const TesseraFilter *filter)
{
  GtkWidget *content = lay_out (self, filter);
  gboolean   accepted;

  if (self->panel->build)
    self->panel->build (self);
  self->window = tessera_window_new (call, self->form, _ (filter->title));
  g_signal_connect (self->window, "notify::is-active", G_CALLBACK (on_focus), self);
  tessera_form_watch (self->form, on_changed, self);
  accepted = tessera_window_run (self->window, self->form, content);
  if (accepted && self->panel->accepted)
    self->panel->accepted (self);

  /* A kernel that is being compiled is waited for once the window has gone. */
  tessera_preview_stop (&self->preview);
  tessera_form_close (self->form, self->window);
  tessera_preview_clear (&self->preview);
  g_free (self->copy);
  return accepted;
}

gboolean
tessera_filter_dialog_run (const TesseraCall   *call,
                           const TesseraFilter *filter,
                           TesseraSettings     *settings,
                           TesseraHandle        image,
                           TesseraHandle        drawable,
                           TesseraRunner       *runner)
{
  const TesseraPanel     *panel  = tessera_panel_find (filter);
  g_autofree gchar       *device = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  g_autoptr (TesseraForm) form   = NULL;
  TesseraDialog           self;

  if (device)
    tessera_settings_set (settings, "device", device, NULL, NULL);
  if (! panel)
    return tessera_plain_dialog_run (call, &filter->schema, settings, _ (filter->title));

  tessera_dialogs_start ();
  form = tessera_form_new (&filter->schema, settings);
  self = (TesseraDialog){
    .panel    = panel,
    .form     = form,
    .encoding = tessera_drawable_get_encoding (drawable, ! gimp_item_is_layer (drawable)),
    .preview  = { .filter   = filter,
                  .settings = settings,
                  .runner   = runner,
                  .close_up = panel->close_up,
                  .report   = on_report,
                  .picked   = panel->picked ? on_picked : NULL,
                  .data     = &self },
  };
  tessera_preview_init (&self.preview, image, drawable,
                        panel->preview_height ? panel->preview_height : PREVIEW_HEIGHT);
  return run (&self, call, filter);
}

void
tessera_tell_figures (const TesseraFilter   *filter,
                      const TesseraSettings *settings,
                      const TesseraOutcome  *outcome)
{
  const TesseraPanel   *panel   = tessera_panel_find (filter);
  const TesseraResults *results = &outcome->results;
  gint                  target  = ((const TesseraCommon *) settings)->target;
  g_autofree gchar     *summary = NULL;
  g_autoptr (GString)   message = NULL;

  if (! panel || ! panel->summarize
      || ! (target == TESSERA_TARGET_NONE || (target == TESSERA_TARGET_REPLACE && panel->picked)))
    return;
  summary = panel->summarize (filter, results);
  message = g_string_new (summary);
  for (gint k = 0; results->strings && results->strings[k] && k < MOST_TOLD_CLASSES; k++)
    g_string_append_printf (message, "\n%s\t%.0f", results->strings[k],
                            g_array_index (results->doubles, gdouble, k));
  gimp_message (message->str);
}
