/* A filter as a procedure of GIMP 3. */
#include "gimp/dialog/filter-dialog.h"
#include "gimp/last-values.h"
#include "gimp/v3/config.h"
#include "gimp/v3/procedures.h"
#include "params/condition.h"

static GimpValueArray *
return_outcome (GimpProcedure        *procedure,
                const TesseraFilter  *filter,
                const TesseraOutcome *outcome)
{
  GimpValueArray *values
      = tessera_procedure_return (procedure, 3, &filter->returns, outcome->results.returns);

  g_value_set_object (gimp_value_array_index (values, 1), outcome->drawable);
  g_value_set_string (gimp_value_array_index (values, 2), outcome->device);
  return values;
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer             data)
{
  const TesseraFilter        *filter   = data;
  g_autoptr (TesseraSettings) settings = tessera_settings_from_config (&filter->schema, config);
  g_autoptr (TesseraRunner)   runner   = tessera_runner_new ();
  g_auto (TesseraOutcome)     outcome  = { 0 };
  GError                     *error    = NULL;
  gboolean                    scripted = run_mode == GIMP_RUN_NONINTERACTIVE;

  /* What goes wrong in GIMP's own procedures is ours to report. */
  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (! scripted)
    tessera_last_values_adopt (settings, NULL);
  if (run_mode == GIMP_RUN_WITH_LAST_VALS)
    tessera_filter_prepare_repeat (filter, settings, image);
  if (! drawables || ! drawables[0] || drawables[1])
    tessera_fail (&error, TESSERA_ERROR_ARGUMENT, _ ("%s works on exactly one drawable."),
                  _ (filter->title));
  else if (run_mode == GIMP_RUN_INTERACTIVE
           && ! tessera_filter_dialog_run (&(TesseraCall){ procedure, config }, filter, settings,
                                           image, drawables[0], runner))
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, NULL);
  else if ((! scripted || tessera_settings_imply (settings, NULL, &error))
           && tessera_apply (filter, settings, image, drawables[0], runner, run_mode, &outcome,
                             &error))
    {
      if (! scripted)
        tessera_filter_finish (filter, settings, image, &outcome);
      return return_outcome (procedure, filter, &outcome);
    }
  return gimp_procedure_new_return_values (procedure, tessera_status_of (error), error);
}

GimpProcedure *
tessera_filter_procedure_new (GimpPlugIn *plug_in, const gchar *name, const TesseraFilter *filter)
{
  GimpProcedure *procedure = gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                       run, (gpointer) filter, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  gimp_procedure_set_documentation (procedure, _ (filter->blurb), _ (filter->blurb), name);
  tessera_procedure_add_to_menu (procedure, filter->label, filter->group);
  if (filter->menu)
    {
      g_autofree gchar *path = g_strconcat ("<Image>/Filters/", filter->menu, NULL);

      gimp_procedure_add_menu_path (procedure, path);
    }

  tessera_procedure_add_arguments (procedure, &filter->schema);
  /* With target=replace it may be a channel or a mask. */
  gimp_procedure_add_drawable_return_value (procedure, "layer", "layer",
                                            _ ("The result, unless the target is none"), TRUE,
                                            G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value (procedure, "device", "device",
                                          _ ("The name of the device that ran"), NULL,
                                          G_PARAM_READWRITE);
  tessera_procedure_add_returns (procedure, &filter->returns);
  return procedure;
}
