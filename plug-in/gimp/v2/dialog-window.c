#include "gimp/dialog/window.h"

#define RESPONSE_RESET 1

GtkWidget *
tessera_window_new (const TesseraCall *call, TesseraForm *form, const gchar *title)
{
  GtkWidget *window = gimp_dialog_new (title, GETTEXT_PACKAGE, NULL, 0, gimp_standard_help_func,
                                       call->procedure, _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"),
                                       GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);

  gtk_dialog_set_alternative_button_order (GTK_DIALOG (window), RESPONSE_RESET, GTK_RESPONSE_OK,
                                           GTK_RESPONSE_CANCEL, -1);
  gtk_widget_grab_focus (gtk_dialog_get_widget_for_response (GTK_DIALOG (window), GTK_RESPONSE_OK));
  gimp_window_set_transient (GTK_WINDOW (window));
  return window;
}

gboolean
tessera_window_run (GtkWidget *window, TesseraForm *form, GtkWidget *content)
{
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (form->schema);
  gint                        response;

  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  tessera_form_present (form, window, content);
  while ((response = gimp_dialog_run (GIMP_DIALOG (window))) == RESPONSE_RESET)
    tessera_form_load (form, defaults);
  return response == GTK_RESPONSE_OK;
}
