/* The dialog Compute Devices, which shows their report and keeps the choice of one. */
#include "gimp/dialog/form.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"
#include "gimp/procedures.h"
#include "runner/device-report.h"

#define WIDTH 600
#define REPORT_HEIGHT 240

typedef struct
{
  gchar *device;
} Settings;

static const TesseraParam params[] = {
  { "device", TESSERA_PARAM_DEVICE, offsetof (Settings, device), "auto", N_ ("_Dialogs start with"),
    N_ ("The device that Tessera's dialogs are set to when they open") },
  { NULL },
};

static const TesseraSchema schema = { params, sizeof (Settings) };

typedef struct
{
  GtkWidget           *view, *menu; /* NULL once the dialog has closed */
  TesseraDeviceReport *report;
} Dialog;

/* A line that is not indented names a device. */
static void
show_text (GtkWidget *view, const gchar *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextTag    *name   = gtk_text_buffer_create_tag (buffer, NULL, "weight", PANGO_WEIGHT_BOLD,
                                                      "pixels-above-lines", TESSERA_NEAR, NULL);
  GtkTextTag    *fact
      = gtk_text_buffer_create_tag (buffer, NULL, "left-margin", 2 * TESSERA_APART, NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GtkTextIter    end;

  gtk_text_buffer_set_text (buffer, "", 0);
  gtk_text_buffer_get_end_iter (buffer, &end);
  for (gint i = 0; lines[i]; i++)
    {
      GtkTextTag *tag = *lines[i] == ' ' ? fact : name;

      gtk_text_buffer_insert_with_tags (buffer, &end, g_strchug (lines[i]), -1, tag, NULL);
      gtk_text_buffer_insert (buffer, &end, "\n", 1);
    }
}

static void
show_report (GObject *source, GAsyncResult *result, gpointer data)
{
  Dialog *self = data;

  self->report = g_task_propagate_pointer (G_TASK (result), NULL);
  if (! self->view)
    return;
  show_text (self->view, self->report->text);
  for (guint i = 0; i < self->report->names->len; i++)
    tessera_menu_add (self->menu, g_array_index (self->report->names, gchar *, i),
                      g_array_index (self->report->names, gchar *, i));
}

/* This runs on a thread, since a self-test compiles kernels, which can take seconds. */
static void
make_report (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, tessera_report_devices (), tessera_returns_free);
}

static GtkWidget *
lay_out (Dialog *self, TesseraForm *form)
{
  GtkWidget *note = tessera_note_new (WIDTH), *content;

  self->menu = tessera_form_find (form, "device")->field;
  self->view = tessera_text_view_new ();
  show_text (self->view, _ ("Testing the devices..."));
  gtk_label_set_text (
      GTK_LABEL (note),
      _ ("\"Automatic\" gives large jobs to a GPU, and the rest to the built-in path. Scripts are not affected by this choice."));
  content = tessera_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_APART,
                             tessera_scroller_new (self->view, WIDTH, REPORT_HEIGHT), TRUE,
                             form->widget, FALSE, note, FALSE, NULL);
  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  return content;
}

static gboolean
ask (const gchar *procedure, Dialog *self, Settings *settings)
{
  g_autoptr (TesseraForm) form   = tessera_form_new (&schema, settings);
  GtkWidget              *dialog = gimp_dialog_new (_ ("Compute Devices"), procedure, NULL, 0,
                                                    gimp_standard_help_func, procedure, _ ("_Cancel"),
                                                    GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  g_autoptr (GTask)       task   = g_task_new (NULL, NULL, show_report, self);
  gboolean                accepted;

  gimp_window_set_transient (GTK_WINDOW (dialog));
  tessera_form_present (form, dialog, lay_out (self, form));
  g_task_run_in_thread (task, make_report);
  accepted = gimp_dialog_run (GIMP_DIALOG (dialog)) == GTK_RESPONSE_OK;
  tessera_form_close (form, dialog);
  self->view = self->menu = NULL;
  while (! self->report)
    g_main_context_iteration (NULL, TRUE);
  return accepted;
}

gboolean
tessera_devices_dialog_run (TesseraCall *call, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  g_autofree gchar           *saved    = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  Dialog                      self     = { 0 };
  gboolean                    accepted;

  if (saved)
    tessera_settings_set (settings, "device", saved, NULL);
  tessera_dialogs_start ();
  accepted              = ask (call->name, &self, settings);
  call->results.returns = self.report;
  return accepted ? tessera_preferences_set (TESSERA_PREFERENCE_DEVICE,
                                             ((Settings *) settings)->device, error)
                  : tessera_fail_cancelled (error);
}
