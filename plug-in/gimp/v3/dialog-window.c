#include "gimp/dialog/window.h"

#include "gimp/last-values.h"
#include "gimp/v3/config.h"

/* Saved settings, Reset and the last values all work on the config. */
typedef struct
{
  GimpProcedureConfig *config;
  TesseraForm         *form;
  gboolean             copying;
} Link;

static void
copy_to_config (gpointer data)
{
  Link                       *link = data;
  g_autoptr (TesseraSettings) kept = tessera_last_values_new (link->form->settings);

  if (link->copying)
    return;
  link->copying = TRUE;
  tessera_settings_to_config (kept, link->config);
  link->copying = FALSE;
}

static void
copy_to_form (GtkWidget *window)
{
  Link                       *link     = g_object_get_data (G_OBJECT (window), "tessera-link");
  g_autoptr (TesseraSettings) settings = NULL;

  if (link->copying)
    return;
  link->copying = TRUE;
  settings      = tessera_settings_from_config (link->form->schema, link->config);
  tessera_last_values_adopt (settings, link->form->settings);
  tessera_form_load (link->form, settings);
  link->copying = FALSE;
}

GtkWidget *
tessera_window_new (const TesseraCall *call, TesseraForm *form, const gchar *title)
{
  Link      *link = g_memdup2 (&(Link){ call->config, form }, sizeof (Link));
  GtkWidget *window;

  /* The dialog takes its "initial values" as it is made. */
  copy_to_config (link);
  window = gimp_procedure_dialog_new (call->procedure, call->config, title);
  g_object_set_data_full (G_OBJECT (window), "tessera-link", link, g_free);
  tessera_form_watch (form, copy_to_config, link);
  g_signal_connect_object (call->config, "notify", G_CALLBACK (copy_to_form), window,
                           G_CONNECT_SWAPPED);
  return window;
}

gboolean
tessera_window_run (GtkWidget *window, TesseraForm *form, GtkWidget *content)
{
  tessera_form_present (form, window, content);
  return gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (window));
}

static void
move_to_row (GtkWidget *button, gpointer row)
{
  g_autoptr (GObject) held = g_object_ref (G_OBJECT (button));

  gtk_container_remove (GTK_CONTAINER (gtk_widget_get_parent (button)), button);
  gtk_container_add_with_properties (row, button, "secondary", TRUE, "non-homogeneous", TRUE, NULL);
}

/* GIMP puts Load Saved Settings and Save Settings in a row of their own, above the others. */
void
tessera_window_join_buttons (GtkWidget *window)
{
  GtkWidget *last = gtk_widget_get_parent (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (window), GTK_RESPONSE_OK));
  g_autoptr (GList) parts = gtk_container_get_children (
      GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (window))));

  for (GList *part = parts; part && GTK_IS_BUTTON_BOX (last); part = part->next)
    if (GTK_IS_BUTTON_BOX (part->data) && part->data != last)
      {
        gtk_container_foreach (part->data, move_to_row, last);
        gtk_widget_hide (part->data);
      }
}
