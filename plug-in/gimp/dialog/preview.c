#include "gimp/dialog/preview.h"

#include "gimp/dialog/widgets.h"

#define SLIDER_WIDTH 100
/* Contrast is in doublings of that between the two percentiles. */
#define LEAST_CONTRAST (-3)
#define MOST_CONTRAST 5
/* Changes that come closer together than this start one task. */
#define PAUSE_MILLISECONDS 40
#define IN_A_ROW (200 * G_TIME_SPAN_MILLISECOND)
#define TICK_MILLISECONDS 150

static gboolean start (gpointer data);

static void
set_status (TesseraPreview *self, const gchar *text)
{
  gtk_label_set_text (GTK_LABEL (self->status), text);
}

static void
show_after (TesseraPreview *self, TesseraThumbnail picture)
{
  tessera_thumbnail_clear (&self->canvas.after);
  self->canvas.after = picture;
  gtk_widget_queue_draw (self->canvas.widget);
}

static void
show_trouble (TesseraPreview *self, TesseraPreviewState state, const GError *error)
{
  set_status (self, "");
  self->canvas.shows_sketch = FALSE;
  show_after (self, (TesseraThumbnail){ 0 });
  self->report (state, NULL, error->message, self->data);
}

static gboolean
is_on (const TesseraPreview *self)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->toggle));
}

/* Only a change that follows another closely, as those of a slider do, waits for more. */
static void
ask_for_task (TesseraPreview *self)
{
  gint64 now   = g_get_monotonic_time ();
  guint  pause = now - self->last_asked < IN_A_ROW || ! self->shown ? PAUSE_MILLISECONDS : 0;

  if (self->stopped)
    return;
  if (self->task)
    g_cancellable_cancel (self->task->cancellable);
  self->wanted     = TRUE;
  self->last_asked = now;
  if (! self->pause)
    self->pause = g_timeout_add (pause, start, self);
}

/* The bar appears only for a task that takes long enough to be noticed. */
static gboolean
tick (gpointer data)
{
  TesseraPreview *self     = data;
  gint            permille = g_atomic_int_get (&self->task->permille);

  gtk_widget_set_child_visible (self->progress, TRUE);
  if (permille == 0 || self->wanted)
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->progress));
  else
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), permille / 1000.0);
  return G_SOURCE_CONTINUE;
}

/* Takes ownership of the task. */
static void
show_result (TesseraPreview *self, TesseraTask *task)
{
  g_autoptr (TesseraTask) replaced = self->shown;
  const TesseraCommon    *common   = task->settings;
  const TesseraNotices   *notices  = &task->job.notices;
  g_autofree gchar *status = g_strdup_printf (_ ("Computed on: %s"), task->job.source.device->name);
  g_autoptr (GString) doubts = g_string_new (NULL);

  for (guint i = 0; i < notices->length; i++)
    if (notices->all[i].kind <= TESSERA_NOTICE_GENERAL)
      g_string_append_printf (doubts, "%s%s", doubts->len ? "\n" : "", notices->all[i].text.shown);
  set_status (self, status);
  self->shown               = task;
  self->canvas.shows_sketch = is_on (self);
  self->canvas.dims         = task->job.plan.marks;
  self->canvas.fades_source = task->job.plan.fades_source;
  self->canvas.replaces
      = common->target == TESSERA_TARGET_NEW_IMAGE
        || (common->target == TESSERA_TARGET_REPLACE && ! task->job.result.selection_as_alpha);
  if (is_on (self))
    {
      show_after (self, task->picture);
      task->picture.pixels = NULL;
    }
  self->report (TESSERA_PREVIEW_READY, &task->job, doubts->str, self->data);
}

static void
on_done (gpointer data)
{
  TesseraPreview         *self = data;
  g_autoptr (TesseraTask) task = g_steal_pointer (&self->task);

  if (self->stopped)
    return;
  g_clear_handle_id (&self->ticks, g_source_remove);
  gtk_widget_set_child_visible (self->progress, FALSE);
  if (self->wanted)
    ask_for_task (self);
  /* A measurement's preview is the whole job, so OK would fail as it has. */
  else if (task->error)
    show_trouble (self,
                  self->filter->tables && task->error->code != TESSERA_ERROR_DEVICE
                      ? TESSERA_PREVIEW_REFUSED
                      : TESSERA_PREVIEW_FAILED,
                  task->error);
  else
    show_result (self, g_steal_pointer (&task));
}

/* The source is shown even where the settings are refused. */
static gboolean
prepare (TesseraPreview *self, TesseraTask *task, GError **error)
{
  TesseraJob *job = &task->job;
  gboolean    planned, opened;

  if (! tessera_preview_source_locate (&self->source, job, error))
    return FALSE;
  planned = tessera_job_plan (job, error);
  tessera_canvas_set_area (&self->canvas, &job->source.area,
                           self->filter->zoom == TESSERA_ZOOM_CLOSE_UP);
  opened = tessera_preview_source_open (&self->source, job, planned ? error : NULL);
  tessera_preview_source_update (&self->source);
  gtk_widget_set_visible (self->contrast, tessera_preview_source_is_deep (&self->source));
  return planned && opened
         && tessera_preview_source_open_partners (&self->source, &task->partners, job, error);
}

/* Whether it is enough to compute the part in view.  Figures are of the whole area. */
static gboolean
can_crop (const TesseraJob *job)
{
  return job->plan.footprint.local && job->plan.footprint.cell == 1 && ! job->filter->returns.params
         && ! job->filter->tables;
}

static gboolean
start (gpointer data)
{
  TesseraPreview         *self  = data;
  g_autoptr (TesseraTask) task  = NULL;
  g_autoptr (GError)      error = NULL;
  gboolean                ready;

  if (self->task)
    {
      self->pause = 0;
      return G_SOURCE_REMOVE;
    }
  task         = tessera_task_new (self->filter, self->settings);
  ready        = prepare (self, task, &error);
  self->pause  = 0;
  self->wanted = FALSE;
  self->asked  = tessera_canvas_get_view (&self->canvas);
  /* A sketch serves for any view. */
  if (task->job.plan.is_sketched)
    self->asked = (TesseraView){ task->job.source.area, 1 };
  if (! ready)
    show_trouble (self, TESSERA_PREVIEW_REFUSED, error);
  else if (! is_on (self) && ! self->filter->tables)
    set_status (self, "");
  else
    {
      if (can_crop (&task->job))
        {
          task->job.plan.work /= tessera_job_pixels (&task->job);
          task->job.source.area = self->asked.rect;
          task->job.plan.work *= tessera_job_pixels (&task->job);
        }
      self->task  = g_steal_pointer (&task);
      self->ticks = g_timeout_add (TICK_MILLISECONDS, tick, self);
      tessera_task_start (self->task, self->runner, &self->source.input, &self->asked, on_done,
                          self);
    }
  return G_SOURCE_REMOVE;
}

void
tessera_preview_invalidate (TesseraPreview *self)
{
  set_status (self, _ ("Computing..."));
  self->report (TESSERA_PREVIEW_STALE, NULL, NULL, self->data);
  ask_for_task (self);
}

void
tessera_preview_recount (TesseraPreview *self)
{
  if (! self->filter->tables || self->stopped)
    return;
  self->source.outdated = TRUE;
  ask_for_task (self);
}

static void
on_moved (gpointer data)
{
  TesseraPreview *self = data;
  TesseraView     view = tessera_canvas_get_view (&self->canvas);

  if (self->stopped)
    return;
  tessera_preview_source_update (&self->source);
  if (! tessera_view_covers (&self->asked, &view))
    ask_for_task (self);
}

static void
on_toggled (TesseraPreview *self)
{
  self->canvas.shows_sketch = FALSE;
  show_after (self, (TesseraThumbnail){ 0 });
  tessera_preview_invalidate (self);
}

static void
on_contrast (GtkRange *slider, TesseraPreview *self)
{
  if (! self->stopped)
    tessera_preview_source_set_contrast (&self->source, gtk_range_get_value (slider));
}

static GtkWidget *
contrast_new (TesseraPreview *self)
{
  GtkWidget *label  = gtk_label_new_with_mnemonic (_ ("Contrast"));
  GtkWidget *slider = gtk_scale_new (
      GTK_ORIENTATION_HORIZONTAL,
      GTK_ADJUSTMENT (gtk_adjustment_new (0, LEAST_CONTRAST, MOST_CONTRAST, 0.25, 1, 0)));
  GtkWidget *row
      = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, 0, label, FALSE, slider, FALSE, NULL);

  g_object_set (slider, "draw-value", FALSE, "width-request", SLIDER_WIDTH, NULL);
  gtk_widget_set_tooltip_text (
      row,
      _ ("Changes the contrast of the preview, so that you can see faint or bright parts. It does not change any result."));
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), slider);
  g_signal_connect (slider, "value-changed", G_CALLBACK (on_contrast), self);
  tessera_widget_set_shown (row, FALSE);
  return row;
}

void
tessera_preview_init (TesseraPreview *self)
{
  GtkWidget *bar;

  self->canvas        = (TesseraCanvas){ .moved = on_moved, .data = self };
  self->source.canvas = &self->canvas;
  tessera_canvas_init (&self->canvas);
  tessera_pointer_init (&self->pointer, &self->canvas);

  self->toggle = gtk_check_button_new_with_mnemonic (_ ("_Preview"));
  gtk_widget_set_tooltip_text (self->toggle,
                               _ ("Show the result. Turn this off to see the original picture."));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->toggle), TRUE);
  g_signal_connect_swapped (self->toggle, "toggled", G_CALLBACK (on_toggled), self);
  self->contrast = contrast_new (self);
  self->progress = tessera_progress_bar_new ();
  self->status   = tessera_short_label_new (NULL);
  gimp_label_set_attributes (GTK_LABEL (self->status), PANGO_ATTR_SCALE, PANGO_SCALE_SMALL, -1);
  bar = tessera_box_new (GTK_ORIENTATION_HORIZONTAL, TESSERA_APART, self->toggle, FALSE,
                         self->contrast, FALSE, self->status, TRUE, self->progress, FALSE,
                         self->canvas.zoom_bar, FALSE, NULL);
  self->widget
      = tessera_box_new (GTK_ORIENTATION_VERTICAL, 2, self->canvas.widget, TRUE, bar, FALSE, NULL);
  gtk_widget_set_child_visible (self->progress, FALSE);
}

void
tessera_preview_stop (TesseraPreview *self)
{
  self->stopped = TRUE;
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_handle_id (&self->ticks, g_source_remove);
  g_clear_handle_id (&self->source.downsampling, g_source_remove);
  if (self->task)
    g_cancellable_cancel (self->task->cancellable);
}

void
tessera_preview_clear (TesseraPreview *self)
{
  while (self->task)
    g_main_context_iteration (NULL, TRUE);
  tessera_preview_source_close (&self->source);
  tessera_canvas_clear (&self->canvas);
  g_clear_pointer (&self->shown, tessera_task_free);
}
