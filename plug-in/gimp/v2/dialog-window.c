#include "gimp/dialog/window.h"

#include <string.h>

#include "gimp/dialog/preferences.h"
#include "gimp/last-values.h"
#include "job/edits.h"

#define RESPONSE_RESET 1

/* GIMP keeps the last values for an image until it quits.  Those of a batch last longer. */
static void
keep_last_values (const TesseraCall *call)
{
  g_autoptr (TesseraSettings) kept    = tessera_last_values_new (call->settings);
  g_autofree gchar           *options = tessera_settings_to_options (kept);

  if (call->image != TESSERA_NONE)
    gimp_set_data (call->name, options, strlen (options) + 1);
  else
    tessera_preferences_set (call->name + strlen (TESSERA_PROCEDURE_PREFIX), options, NULL);
}

GtkWidget *
tessera_window_new (const TesseraCall *call, TesseraForm *form, const gchar *title)
{
  GtkWidget *window = gimp_dialog_new (title, GETTEXT_PACKAGE, NULL, 0, gimp_standard_help_func,
                                       call->name, _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"),
                                       GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);

  gtk_dialog_set_alternative_button_order (GTK_DIALOG (window), RESPONSE_RESET, GTK_RESPONSE_OK,
                                           GTK_RESPONSE_CANCEL, -1);
  gtk_widget_grab_focus (gtk_dialog_get_widget_for_response (GTK_DIALOG (window), GTK_RESPONSE_OK));
  g_object_set_data (G_OBJECT (window), "tessera-call", (gpointer) call);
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
    {
      if (tessera_settings_get_edits (defaults))
        tessera_settings_take (defaults, tessera_settings_find (defaults, TESSERA_EDITS),
                               form->settings);
      tessera_form_load (form, defaults);
    }
  if (response == GTK_RESPONSE_OK)
    keep_last_values (g_object_get_data (G_OBJECT (window), "tessera-call"));
  return response == GTK_RESPONSE_OK;
}

/* They are in one row already. */
void
tessera_window_join_buttons (GtkWidget *window)
{
}
