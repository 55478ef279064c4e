/* Side files in a filter's dialog.  Their paths stay with the image that they were typed for, and
 * no file is replaced unasked.
 */
#include "gimp/dialog/filter-dialog.h"

#include "gimp/parasites.h"

static gchar *
name_parasite (const TesseraFilter *filter, const TesseraParam *param)
{
  return g_strjoin ("-", "tessera", filter->name, param->name, NULL);
}

void
tessera_side_files_recall (const TesseraFilter *filter,
                           TesseraSettings     *settings,
                           TesseraHandle        image)
{
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE && tessera_settings_is_default (settings, param))
      {
        g_autofree gchar *name = name_parasite (filter, param);
        g_autofree gchar *path = tessera_image_get_text (image, name);

        if (path)
          tessera_settings_set (settings, param->name, path, NULL);
      }
}

void
tessera_side_files_keep (const TesseraFilter   *filter,
                         const TesseraSettings *settings,
                         TesseraHandle          image)
{
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (param->type == TESSERA_PARAM_SIDE_FILE)
      {
        g_autofree gchar *name = name_parasite (filter, param);

        tessera_image_set_text (image, name, 0, TESSERA_VALUE (gchar *, settings, param));
      }
}

static gboolean
may_replace (GtkWindow *window, const gchar *path)
{
  g_autofree gchar *name = g_filename_display_name (path);
  GtkWidget        *question
      = gtk_message_dialog_new (window, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE,
                                _ ("The file '%s' is there already. Replace it?"), name);
  gboolean agreed;

  gtk_window_set_title (GTK_WINDOW (question), _ ("Replace File"));
  gtk_dialog_add_buttons (GTK_DIALOG (question), _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Replace"),
                          GTK_RESPONSE_OK, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (question), GTK_RESPONSE_CANCEL);
  agreed = gtk_dialog_run (GTK_DIALOG (question)) == GTK_RESPONSE_OK;
  gtk_widget_destroy (question);
  return agreed;
}

static void
on_response (GtkWindow *window, gint response, TesseraForm *form)
{
  for (const TesseraParam *param = form->schema->params; param->name && response == GTK_RESPONSE_OK;
       param++)
    {
      const gchar *path = param->type == TESSERA_PARAM_SIDE_FILE
                              ? TESSERA_VALUE (gchar *, form->settings, param)
                              : "";

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && ! may_replace (window, path))
        {
          g_signal_stop_emission_by_name (window, "response");
          return;
        }
    }
}

void
tessera_side_files_guard (GtkWidget *window, TesseraForm *form)
{
  g_signal_connect (window, "response", G_CALLBACK (on_response), form);
}
