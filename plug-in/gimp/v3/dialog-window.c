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
