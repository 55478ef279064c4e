/* plug-in-tessera-batch, and the command's procedure, for GIMP 3. */
#include "gimp/apply.h"
#include "gimp/batch/run.h"
#include "gimp/config.h"
#include "gimp/dialog/plain.h"
#include "gimp/procedures.h"

static gboolean
ask (TesseraSettings **settings, gpointer data)
{
  GimpProcedureConfig *config = data;

  if (! tessera_plain_dialog_run (gimp_procedure_config_get_procedure (config), config,
                                  tessera_batch_schema (), _ (TESSERA_BATCH_TITLE)))
    return FALSE;
  tessera_settings_free (*settings);
  *settings = tessera_settings_from_config (tessera_batch_schema (), config);
  return TRUE;
}

static GimpValueArray *
return_error (GimpProcedure *procedure, GError *error)
{
  GimpPDBStatusType status = tessera_status_of (error);

  if (status == GIMP_PDB_CANCEL)
    g_clear_error (&error);
  return gimp_procedure_new_return_values (procedure, status, error);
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
  g_autoptr (GString)   report = g_string_new (NULL);
  g_auto (TesseraTally) tally  = { 0 };
  GError               *error  = NULL;
  GimpRunMode           run_mode;
  GimpValueArray       *values;

  take_errors (procedure);
  g_object_get (config, "run-mode", &run_mode, NULL);
  if (! tessera_batch_call (&settings, ask, config, run_mode, &tally, report, &error))
    return return_error (procedure, error);

  values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  g_value_set_int (gimp_value_array_index (values, 1), (gint) tally.done);
  g_value_set_int (gimp_value_array_index (values, 2), (gint) tally.failed);
  g_value_set_int (gimp_value_array_index (values, 3), (gint) tally.kept);
  g_value_set_string (gimp_value_array_index (values, 4), tally.device);
  g_value_set_string (gimp_value_array_index (values, 5), report->str);
  return values;
}

static GimpValueArray *
run_command (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  GError *error = NULL;

  take_errors (procedure);
  if (! tessera_serve_command (&error))
    return return_error (procedure, error);
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

static GimpProcedure *
procedure_new (GimpPlugIn *plug_in, const gchar *name, GimpRunFunc run, const gchar *blurb)
{
  GimpProcedure *procedure
      = gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  gimp_procedure_set_documentation (procedure, blurb, blurb, name);
  gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode", "The run mode",
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
  return procedure;
}

GimpProcedure *
tessera_batch_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = procedure_new (plug_in, name, run_batch, _ (TESSERA_BATCH_BLURB));

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ (TESSERA_BATCH_LABEL));
  gimp_procedure_add_menu_path (procedure, TESSERA_MENU);
  tessera_procedure_add_arguments (procedure, tessera_batch_schema ());
  for (const TesseraParam *param = tessera_batch_returns; param->name; param++)
    if (param->type == TESSERA_PARAM_INT)
      gimp_procedure_add_int_return_value (procedure, param->name, param->name, _ (param->blurb), 0,
                                           G_MAXINT, 0, G_PARAM_READWRITE);
    else
      gimp_procedure_add_string_return_value (procedure, param->name, param->name, _ (param->blurb),
                                              NULL, G_PARAM_READWRITE);
  return procedure;
}

GimpProcedure *
tessera_command_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  return procedure_new (plug_in, name, run_command, TESSERA_SERVE_BLURB);
}
