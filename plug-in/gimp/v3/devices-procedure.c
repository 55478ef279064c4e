/* plug-in-tessera-devices for GIMP 3. */
#include "gimp/apply.h"
#include "gimp/dialog/devices-dialog.h"
#include "gimp/v3/config.h"
#include "gimp/v3/procedures.h"
#include "job/device-report.h"

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  GimpValueArray *values;
  GimpRunMode     run_mode;
  GStrv           names = NULL;
  GError         *error = NULL;
  gchar          *report;

  g_object_get (config, "run-mode", &run_mode, NULL);
  report = run_mode == GIMP_RUN_INTERACTIVE
               ? tessera_devices_dialog_run (gimp_procedure_get_name (procedure), &names, &error)
               : tessera_report_devices (&names);
  if (! report)
    return gimp_procedure_new_return_values (procedure, tessera_status_of (error), error);
  values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  g_value_take_boxed (gimp_value_array_index (values, 1), names);
  g_value_take_string (gimp_value_array_index (values, 2), report);
  return values;
}

GimpProcedure *
tessera_devices_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = tessera_procedure_new (plug_in, name, run, _ (TESSERA_DEVICES_BLURB));

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ (TESSERA_DEVICES_LABEL));
  gimp_procedure_add_menu_path (procedure, TESSERA_MENU);
  tessera_procedure_add_returns (procedure, tessera_devices_returns);
  return procedure;
}
