/* plug-in-tessera-batch, and the command's procedure, for GIMP 2.10. */
#include "batch/link.h"
#include "gimp/batch/run.h"
#include "gimp/dialog/batch-dialog.h"
#include "gimp/dialog/preferences.h"
#include "gimp/v2/procedures.h"

#define PREFERENCE_KEY "batch"

static const GimpParamDef declared[] = {
  { GIMP_PDB_INT32, "run-mode", "The run mode" },
  { GIMP_PDB_STRING, "arguments", "Shell-quoted name=value words" },
};

void
tessera_batch_procedures_install (void)
{
  const gchar        *name    = TESSERA_PROCEDURE_PREFIX "batch";
  g_autoptr (GArray)  returns = tessera_values_declare (&tessera_batch_returns);
  g_autoptr (GString) help    = g_string_new ("The names:");

  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    g_string_append_printf (help, " %s", param->name);
  gimp_install_procedure (name, _ (TESSERA_BATCH_BLURB), help->str, TESSERA_AUTHORS,
                          TESSERA_AUTHORS, TESSERA_YEAR, _ (TESSERA_BATCH_LABEL), NULL, GIMP_PLUGIN,
                          G_N_ELEMENTS (declared), (gint) returns->len, declared,
                          (GimpParamDef *) returns->data);
  gimp_plugin_menu_register (name, TESSERA_MENU);
  gimp_install_procedure (TESSERA_LINK_PROCEDURE, TESSERA_SERVE_BLURB, TESSERA_SERVE_BLURB,
                          TESSERA_AUTHORS, TESSERA_AUTHORS, TESSERA_YEAR, NULL, NULL, GIMP_PLUGIN,
                          1, 0, declared, NULL);
}

static gboolean
ask (TesseraSettings *settings, gpointer data)
{
  g_autofree gchar *options = NULL;

  if (! tessera_batch_dialog_run (&(TesseraCall){ TESSERA_PROCEDURE_PREFIX "batch" }, settings))
    return FALSE;
  options = tessera_settings_to_options (settings);
  tessera_preferences_set (PREFERENCE_KEY, options, NULL);
  return TRUE;
}

GArray *
tessera_batch_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (tessera_batch_schema ());
  g_autoptr (TesseraReturns)  returns  = NULL;
  GimpRunMode                 run_mode = arguments[0].data.d_int32;
  const gchar                *given    = n_arguments > 1 ? arguments[1].data.d_string : NULL;
  g_autofree gchar           *last     = NULL;

  if (run_mode != GIMP_RUN_NONINTERACTIVE && (last = tessera_preferences_get (PREFERENCE_KEY)))
    tessera_settings_parse (settings, last, NULL);
  if (given && ! tessera_settings_parse (settings, given, error))
    return NULL;
  returns = tessera_batch_call (settings, ask, NULL, run_mode, error);
  return returns
             ? tessera_values_add_returns (tessera_values_new (), &tessera_batch_returns, returns)
             : NULL;
}

GArray *
tessera_command_procedure_run (GError **error)
{
  return tessera_serve_command (error) ? tessera_values_new () : NULL;
}
