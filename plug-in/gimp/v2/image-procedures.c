/* The procedures of GIMP 2.10 that work on an image: the filters, and Set Scale.
 * Each takes one options string.
 */
#include <string.h>

#include "gimp/dialog/filter-dialog.h"
#include "gimp/last-values.h"
#include "gimp/set-scale.h"
#include "gimp/v2/procedures.h"
#include "params/condition.h"

#define SET_SCALE TESSERA_PROCEDURE_PREFIX "set-scale"

enum
{
  ARGUMENT_RUN_MODE,
  ARGUMENT_IMAGE,
  ARGUMENT_DRAWABLE,
  ARGUMENT_OPTIONS,
  N_ARGUMENTS
};

static void
install (const gchar         *name,
         const gchar         *label,
         const gchar         *group,
         const gchar         *blurb,
         const TesseraSchema *schema,
         const GArray        *returns)
{
  static const GimpParamDef arguments[] = {
    [ARGUMENT_RUN_MODE] = { GIMP_PDB_INT32, "run-mode",
                            "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1) }" },
    [ARGUMENT_IMAGE]    = { GIMP_PDB_IMAGE, "image", "The image" },
    [ARGUMENT_DRAWABLE] = { GIMP_PDB_DRAWABLE, "drawable", "The drawable" },
    [ARGUMENT_OPTIONS]  = { GIMP_PDB_STRING, "options", "Shell-quoted name=value words" },
  };
  g_autoptr (GString) help = g_string_new ("Options and their defaults:");
  g_autofree gchar   *menu = tessera_menu_path (group);

  for (const TesseraParam *param = schema->params; param->name; param++)
    g_string_append_printf (help, " %s=%s", param->name, param->initial);
  gimp_install_procedure (name, blurb, help->str, TESSERA_AUTHORS, TESSERA_AUTHORS, TESSERA_YEAR,
                          label, "*", GIMP_PLUGIN, N_ARGUMENTS, (gint) returns->len, arguments,
                          (GimpParamDef *) returns->data);
  /* GIMP translates only the submenus that it has been told of. */
  if (group)
    gimp_plugin_menu_branch_register (TESSERA_MENU, group);
  gimp_plugin_menu_register (name, menu);
}

void
tessera_filter_procedure_install (const TesseraFilter *filter)
{
  const GimpParamDef first_returns[] = {
    { GIMP_PDB_DRAWABLE, "layer", _ ("The result, unless the target is none") },
    { GIMP_PDB_STRING, "device", _ ("The name of the device that ran") },
  };
  g_autofree gchar  *name    = g_strconcat (TESSERA_PROCEDURE_PREFIX, filter->name, NULL);
  g_autoptr (GArray) returns = tessera_values_declare (&filter->returns);

  g_array_prepend_vals (returns, first_returns, G_N_ELEMENTS (first_returns));
  install (name, _ (filter->label), filter->group, _ (filter->blurb), &filter->schema, returns);
  if (filter->menu)
    {
      g_autofree gchar *path = g_strconcat ("<Image>/Filters/", filter->menu, NULL);

      gimp_plugin_menu_register (name, path);
    }
}

void
tessera_scale_procedure_install (void)
{
  g_autoptr (GArray) returns = tessera_values_declare (&tessera_set_scale_returns);

  install (SET_SCALE, _ (TESSERA_SET_SCALE_LABEL), TESSERA_GROUP_MEASURE,
           _ (TESSERA_SET_SCALE_BLURB), &tessera_set_scale_schema, returns);
}

static GArray *
return_outcome (const TesseraFilter *filter, TesseraOutcome *outcome)
{
  GArray *values = tessera_values_new ();

  TESSERA_ADD_VALUE (values, GIMP_PDB_DRAWABLE, d_drawable, outcome->drawable);
  TESSERA_ADD_VALUE (values, GIMP_PDB_STRING, d_string, g_steal_pointer (&outcome->device));
  return tessera_values_add_returns (values, &filter->returns, outcome->results.returns);
}

/* The last values are an options string, which GIMP keeps until it quits. */
static void
recall (const gchar *procedure, TesseraSettings *settings)
{
  g_autofree gchar *options = g_malloc0 (gimp_get_data_size (procedure) + 1);

  gimp_get_data (procedure, options);
  tessera_settings_parse (settings, options, NULL);
}

static void
keep (const gchar *procedure, const TesseraSettings *settings)
{
  g_autoptr (TesseraSettings) kept    = tessera_last_values_new (settings);
  g_autofree gchar           *options = tessera_settings_to_options (kept);

  gimp_set_data (procedure, options, strlen (options) + 1);
}

static gboolean
read_settings (const gchar     *procedure,
               gint             n_arguments,
               const GimpParam *arguments,
               TesseraSettings *settings,
               GError         **error)
{
  const gchar *options
      = n_arguments > ARGUMENT_OPTIONS ? arguments[ARGUMENT_OPTIONS].data.d_string : NULL;

  if (arguments[ARGUMENT_RUN_MODE].data.d_int32 != GIMP_RUN_NONINTERACTIVE)
    recall (procedure, settings);
  return ! options || tessera_settings_parse_call (settings, options, error);
}

GArray *
tessera_scale_procedure_run (gint n_arguments, const GimpParam *arguments, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&tessera_set_scale_schema);
  g_autoptr (TesseraReturns)  returns  = NULL;
  gboolean asks = arguments[ARGUMENT_RUN_MODE].data.d_int32 == GIMP_RUN_INTERACTIVE;

  if (read_settings (SET_SCALE, n_arguments, arguments, settings, error))
    returns = tessera_set_scale (asks ? &(TesseraCall){ SET_SCALE } : NULL,
                                 arguments[ARGUMENT_IMAGE].data.d_image, settings, error);
  if (returns && asks)
    keep (SET_SCALE, settings);
  return returns ? tessera_values_add_returns (tessera_values_new (), &tessera_set_scale_returns,
                                               returns)
                 : NULL;
}

GArray *
tessera_filter_procedure_run (const TesseraFilter *filter,
                              gint                 n_arguments,
                              const GimpParam     *arguments,
                              GError             **error)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (&filter->schema);
  g_autoptr (TesseraRunner)   runner   = tessera_runner_new ();
  g_auto (TesseraOutcome)     outcome  = { 0 };
  g_autofree gchar           *name     = g_strconcat (TESSERA_PROCEDURE_PREFIX, filter->name, NULL);
  GimpRunMode                 run_mode = arguments[ARGUMENT_RUN_MODE].data.d_int32;
  gboolean                    scripted = run_mode == GIMP_RUN_NONINTERACTIVE;
  TesseraHandle               image    = arguments[ARGUMENT_IMAGE].data.d_image;
  TesseraHandle               drawable = arguments[ARGUMENT_DRAWABLE].data.d_drawable;

  if (! read_settings (name, n_arguments, arguments, settings, error))
    return NULL;
  if (run_mode == GIMP_RUN_WITH_LAST_VALS)
    tessera_filter_prepare_repeat (filter, settings, image);
  if (run_mode == GIMP_RUN_INTERACTIVE)
    {
      if (! tessera_filter_dialog_run (&(TesseraCall){ name }, filter, settings, image, drawable,
                                       runner))
        {
          tessera_fail_cancelled (error);
          return NULL;
        }
      keep (name, settings);
    }
  if (! tessera_apply (filter, settings, image, drawable, runner, run_mode, &outcome, error))
    return NULL;
  if (! scripted)
    tessera_filter_finish (filter, settings, image, &outcome);
  return return_outcome (filter, &outcome);
}
