/* plug-in-tessera-batch, and the command's procedure, for GIMP 3. */
#include "gimp/batch/run.h"
#include "gimp/dialog/batch-dialog.h"
#include "gimp/v3/config.h"
#include "gimp/v3/procedures.h"

static gboolean
ask (TesseraSettings *settings, gpointer config)
{
  TesseraCall call = { gimp_procedure_config_get_procedure (config), config };

  return tessera_batch_dialog_run (&call, settings);
}

/* A loader's errors are ours to report, with the name of the file. */
static void
take_errors (GimpProcedure *procedure)
{
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
}

static GimpValueArray *
run_batch (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  g_autoptr (TesseraSettings) settings
      = tessera_settings_from_config (tessera_batch_schema (), config);
  g_autoptr (TesseraReturns) returns = NULL;
  GError                    *error   = NULL;
  GimpRunMode                run_mode;

  take_errors (procedure);
  g_object_get (config, "run-mode", &run_mode, NULL);
  returns = tessera_batch_call (settings, ask, config, run_mode, &error);
  if (! returns)
    return tessera_procedure_return_error (procedure, error);
  return tessera_procedure_return (procedure, 1, &tessera_batch_returns, returns);
}

static GimpValueArray *
run_command (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  GError *error = NULL;

  take_errors (procedure);
  if (! tessera_serve_command (&error))
    return tessera_procedure_return_error (procedure, error);
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

GimpProcedure *
tessera_batch_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure
      = tessera_procedure_new (plug_in, name, run_batch, _ (TESSERA_BATCH_BLURB));

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  tessera_procedure_add_to_menu (procedure, TESSERA_BATCH_LABEL, NULL);
  tessera_procedure_add_arguments (procedure, tessera_batch_schema ());
  tessera_procedure_add_returns (procedure, &tessera_batch_returns);
  return procedure;
}

GimpProcedure *
tessera_command_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  return tessera_procedure_new (plug_in, name, run_command, TESSERA_SERVE_BLURB);
}
