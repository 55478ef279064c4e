/* plug-in-tessera-devices for GIMP 2.10. */
#include "gimp/dialog/devices-dialog.h"
#include "gimp/v2/procedures.h"
#include "runner/device-report.h"

void
tessera_devices_procedure_install (void)
{
  static const GimpParamDef run_mode = { GIMP_PDB_INT32, "run-mode", "The run mode" };
  const gchar              *name     = TESSERA_PROCEDURE_PREFIX "devices";
  const gchar              *blurb    = _ (TESSERA_DEVICES_BLURB);
  g_autoptr (GArray)        returns  = tessera_values_declare (&tessera_devices_returns);

  gimp_install_procedure (name, blurb, blurb, TESSERA_AUTHORS, TESSERA_AUTHORS, TESSERA_YEAR,
                          _ (TESSERA_DEVICES_LABEL), NULL, GIMP_PLUGIN, 1, (gint) returns->len,
                          &run_mode, (GimpParamDef *) returns->data);
  gimp_plugin_menu_register (name, TESSERA_MENU);
}

GArray *
tessera_devices_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error)
{
  g_autoptr (TesseraDeviceReport) report
      = arguments[0].data.d_int32 == GIMP_RUN_INTERACTIVE
            ? tessera_devices_dialog_run (TESSERA_PROCEDURE_PREFIX "devices", error)
            : tessera_report_devices ();

  return report
             ? tessera_values_add_returns (tessera_values_new (), &tessera_devices_returns, report)
             : NULL;
}
