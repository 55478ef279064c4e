/* plug-in-tessera-devices for GIMP 3. */
#include "filters/self-test.h"
#include "gimp/apply.h"
#include "gimp/dialog/devices-dialog.h"
#include "gimp/procedures.h"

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
  GimpProcedure *procedure
      = gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
  const gchar *blurb = _ ("List and test the devices that Tessera can compute on");

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_documentation (procedure, blurb, blurb, name);
  gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode", "The run mode",
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
  gimp_procedure_set_menu_label (procedure, _ ("Compute _Devices..."));
  gimp_procedure_add_menu_path (procedure, TESSERA_MENU);
  gimp_procedure_add_string_array_return_value (
      procedure, "names", "names", _ ("The devices that can be used"), G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value (
      procedure, "report", "report",
      _ ("Each device's limits and self-test, and why any was passed over"), NULL,
      G_PARAM_READWRITE);
  return procedure;
}
