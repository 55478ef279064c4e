#include "gimp/dialog/devices-dialog.h"

#include "gimp/dialog/form.h"
#include "gimp/dialog/menu.h"
#include "gimp/dialog/preferences.h"
#include "gimp/dialog/widgets.h"
#include "job/device-report.h"

#define WIDTH 600
#define REPORT_HEIGHT 240

typedef struct
{
  gchar *device;
} Settings;

static const TesseraParam params[] = {
  { "device", TESSERA_PARAM_STRING, offsetof (Settings, device), "auto", N_ ("_Dialogs start with"),
    N_ ("The device that Tessera's dialogs are set to when they open") },
  { NULL },
};

static const TesseraSchema schema = { params, sizeof (Settings) };

typedef struct
{
  GtkWidget *view, *menu;
  gchar     *report;
  GStrv      names;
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

static gboolean
show_survey (gpointer data)
{
  const Survey *survey = data;

  show_text (survey->view, survey->report);
  for (gint i = 0; survey->names[i]; i++)
    tessera_menu_offer (survey->menu, survey->names[i]);
  return G_SOURCE_REMOVE;
}

/* A self-test compiles kernels, which can take seconds. */
static gpointer
take_survey (gpointer data)
{
  Survey *survey = data;

  survey->report = tessera_report_devices (&survey->names);
  g_idle_add (show_survey, survey);
  return NULL;
}

static GtkWidget *
lay_out (Survey *survey, TesseraForm *form)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, TESSERA_APART);
  GtkWidget *note    = tessera_note_new (WIDTH);

  survey->menu = tessera_form_find (form, "device")->field;
  survey->view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                               "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", TESSERA_NEAR, NULL);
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
  GThread                *thread;
  gboolean                accepted;

  gimp_window_set_transient (GTK_WINDOW (dialog));
  tessera_form_present (form, dialog, lay_out (survey, form));
  thread   = g_thread_new ("tessera-devices", take_survey, survey);
  accepted = gimp_dialog_run (GIMP_DIALOG (dialog)) == GTK_RESPONSE_OK;
  tessera_form_close (form, dialog);
  g_thread_join (thread);
  g_idle_remove_by_data (survey);
  return accepted;
}

gchar *
tessera_devices_dialog_run (const gchar *procedure, GStrv *names, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&schema);
  g_autofree gchar           *saved    = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);
  Survey                      survey   = { 0 };

  if (saved)
    tessera_settings_set (settings, "device", saved, NULL, NULL);
  tessera_dialogs_start ();
  if (! ask (procedure, &survey, settings))
    tessera_fail_cancelled (error);
  else if (tessera_preferences_set (TESSERA_PREFERENCE_DEVICE, ((Settings *) settings)->device,
                                    error))
    {
      *names = survey.names;
      return survey.report;
    }
  g_strfreev (survey.names);
  g_free (survey.report);
  return NULL;
}
