#include "gimp/dialog/shell.h"

#include "gimp/config.h"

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
  Link *link = data;

  if (link->copying)
    return;
  link->copying = TRUE;
  tessera_settings_to_config (link->form->schema, link->form->settings, link->config);
  link->copying = FALSE;
}

static void
copy_to_form (GtkWidget *shell)
{
  Link                       *link     = g_object_get_data (G_OBJECT (shell), "tessera-link");
  g_autoptr (TesseraSettings) settings = NULL;

  if (link->copying)
    return;
  link->copying = TRUE;
  settings      = tessera_settings_from_config (link->form->schema, link->config);
  tessera_form_load (link->form, settings);
  link->copying = FALSE;
}

GtkWidget *
tessera_shell_new (const TesseraCall *call, TesseraForm *form, const gchar *title)
{
  Link      *link = g_memdup2 (&(Link){ call->config, form }, sizeof (Link));
  GtkWidget *shell;

  /* The dialog takes its "initial values" as it is made. */
  copy_to_config (link);
  shell = gimp_procedure_dialog_new (call->procedure, call->config, title);
  g_object_set_data_full (G_OBJECT (shell), "tessera-link", link, g_free);
  tessera_form_watch (form, copy_to_config, link);
  g_signal_connect_object (call->config, "notify", G_CALLBACK (copy_to_form), shell,
                           G_CONNECT_SWAPPED);
  return shell;
}

gboolean
tessera_shell_run (GtkWidget *shell, TesseraForm *form, GtkWidget *content)
{
  tessera_form_present (form, shell, content);
  return gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (shell));
}
