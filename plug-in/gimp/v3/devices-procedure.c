/* plug-in-tessera-devices for GIMP 3. */
#include "gimp/dialog/devices-dialog.h"
#include "gimp/v3/config.h"
#include "gimp/v3/procedures.h"
#include "runner/device-report.h"

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data)
{
  g_autoptr (TesseraDeviceReport) report = NULL;
  GError                         *error  = NULL;
  GimpRunMode                     run_mode;

  g_object_get (config, "run-mode", &run_mode, NULL);
  report = run_mode == GIMP_RUN_INTERACTIVE
               ? tessera_devices_dialog_run (gimp_procedure_get_name (procedure), &error)
               : tessera_report_devices ();
  if (! report)
    return tessera_procedure_return_error (procedure, error);
  return tessera_procedure_return (procedure, 1, &tessera_devices_returns, report);
}

GimpProcedure *
tessera_devices_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = tessera_procedure_new (plug_in, name, run, _ (TESSERA_DEVICES_BLURB));

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  tessera_procedure_add_to_menu (procedure, TESSERA_DEVICES_LABEL, NULL);
  tessera_procedure_add_returns (procedure, &tessera_devices_returns);
  return procedure;
}
