/* plug-in-tessera-set-scale for GIMP 3. */
#include "gimp/last-values.h"
#include "gimp/set-scale.h"
#include "gimp/v3/config.h"
#include "gimp/v3/procedures.h"

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer             data)
{
  g_autoptr (TesseraSettings) settings
      = tessera_settings_from_config (&tessera_set_scale_schema, config);
  GError                    *error   = NULL;
  g_autoptr (TesseraReturns) returns = NULL;

  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    tessera_last_values_adopt (settings, NULL);
  returns = tessera_set_scale (
      run_mode == GIMP_RUN_INTERACTIVE ? &(TesseraCall){ procedure, config } : NULL, image,
      settings, &error);

  return returns ? tessera_procedure_return (procedure, 1, &tessera_set_scale_returns, returns)
                 : tessera_procedure_return_error (procedure, error);
}

GimpProcedure *
tessera_scale_procedure_new (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure
      = gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                      | GIMP_PROCEDURE_SENSITIVE_DRAWABLES
                                                      | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  gimp_procedure_set_documentation (procedure, _ (TESSERA_SET_SCALE_BLURB),
                                    _ (TESSERA_SET_SCALE_BLURB), name);
  tessera_procedure_add_to_menu (procedure, TESSERA_SET_SCALE_LABEL, TESSERA_GROUP_MEASURE);
  tessera_procedure_add_arguments (procedure, &tessera_set_scale_schema);
  tessera_procedure_add_returns (procedure, &tessera_set_scale_returns);
  return procedure;
}
