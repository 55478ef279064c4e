#include "gimp/dialog/shell.h"

#define RESPONSE_RESET 1

GtkWidget *
tessera_shell_new (const TesseraCall *call, TesseraForm *form, const gchar *title)
{
  GtkWidget *shell = gimp_dialog_new (title, GETTEXT_PACKAGE, NULL, 0,
                                      call->procedure ? gimp_standard_help_func : NULL,
                                      call->procedure, _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"),
                                      GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);

  gtk_dialog_set_alternative_button_order (GTK_DIALOG (shell), RESPONSE_RESET, GTK_RESPONSE_OK,
                                           GTK_RESPONSE_CANCEL, -1);
  gtk_widget_grab_focus (gtk_dialog_get_widget_for_response (GTK_DIALOG (shell), GTK_RESPONSE_OK));
  gimp_window_set_transient (GTK_WINDOW (shell));
  return shell;
}

gboolean
tessera_shell_run (GtkWidget *shell, TesseraForm *form, GtkWidget *content)
{
  g_autoptr (TesseraSettings) defaults = tessera_settings_new (form->schema);
  gint                        response;

  gtk_container_set_border_width (GTK_CONTAINER (content), TESSERA_APART);
  tessera_form_present (form, shell, content);
  while ((response = gimp_dialog_run (GIMP_DIALOG (shell))) == RESPONSE_RESET)
    tessera_form_load (form, defaults);
  return response == GTK_RESPONSE_OK;
}
