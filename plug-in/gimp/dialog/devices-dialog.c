#include "gimp/dialog/devices-dialog.h"

#include "gimp/dialog/form.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"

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
} Survey;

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
show_survey (GObject *source, GAsyncResult *result, gpointer data)
{
  Survey *survey = data;

  survey->report = g_task_propagate_pointer (G_TASK (result), NULL);
  if (! survey->view)
    return;
  show_text (survey->view, survey->report->text);
  for (guint i = 0; i < survey->report->names->len; i++)
    tessera_menu_offer (survey->menu, g_array_index (survey->report->names, gchar *, i));
}

/* This runs on a thread, since a self-test compiles kernels, which can take seconds. */
static void
take_survey (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, tessera_report_devices (), tessera_returns_free);
}

static GtkWidget *
lay_out (Survey *survey, TesseraForm *form)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_APART);
  GtkWidget *note    = tessera_note_new (WIDTH);

  survey->menu = tessera_form_find (form, "device")->field;
  survey->view = tessera_text_view_new ();
  show_text (survey->view, _ ("Testing the devices..."));
  gtk_label_set_text (
      GTK_LABEL (note),
      _ ("\"Automatic\" gives large jobs to a GPU, and the rest to the built-in path. Scripts are not affected by this choice."));
  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  gtk_box_pack_start (GTK_BOX (content), tessera_scroller_new (survey->view, WIDTH, REPORT_HEIGHT),
                      TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (content), form->widget, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (content), note, FALSE, FALSE, 0);
  return content;
}

static gboolean
ask (const gchar *procedure, Survey *survey, Settings *settings)
{
  g_autoptr (TesseraForm) form   = tessera_form_new (&schema, settings);
  GtkWidget              *dialog = gimp_dialog_new (_ ("Compute Devices"), procedure, NULL, 0,
                                                    gimp_standard_help_func, procedure, _ ("_Cancel"),
                                                    GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  g_autoptr (GTask)       task   = g_task_new (NULL, NULL, show_survey, survey);
  gboolean                accepted;

  gimp_window_set_transient (GTK_WINDOW (dialog));
  tessera_form_present (form, dialog, lay_out (survey, form));
  g_task_run_in_thread (task, take_survey);
  accepted = gimp_dialog_run (GIMP_DIALOG (dialog)) == GTK_RESPONSE_OK;
  tessera_form_close (form, dialog);
  survey->view = survey->menu = NULL;
  while (! survey->report)
    g_main_context_iteration (NULL, TRUE);
  return accepted;
}

TesseraDeviceReport *
tessera_devices_dialog_run (const gchar *procedure, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  g_autofree gchar           *saved    = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  Survey                      survey   = { 0 };

  if (saved)
    tessera_settings_set (settings, "device", saved, NULL);
  tessera_dialogs_start ();
  if (! ask (procedure, &survey, settings))
    tessera_fail_cancelled (error);
  else if (tessera_preferences_set (TESSERA_PREFERENCE_DEVICE, ((Settings *) settings)->device,
                                    error))
    return survey.report;
  tessera_returns_free (survey.report);
  return NULL;
}
