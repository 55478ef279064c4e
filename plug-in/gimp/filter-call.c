#include "gimp/filter-call.h"

#include "gimp/apply.h"
#include "gimp/dialog/custom/custom.h"
#include "gimp/dialog/filter-dialog.h"
#include "gimp/layers.h"
#include "job/edits.h"
#include "job/provenance.h"
#include "params/wording.h"

/* A dialog takes up all the settings with which this layer was last counted.  Repeat is asked for
 * the last values, but must not lose the corrections.
 */
static gboolean
go_on_from_earlier (TesseraCall *call, TesseraMeasurement *earlier, GError **error)
{
  gboolean asks = call->mode == GIMP_RUN_INTERACTIVE;

  call->earlier = earlier;
  tessera_measurement_find (earlier, call->image, call->drawable, call->filter);
  if (! asks && earlier->problem)
    return tessera_fail (error, _ ("%s Open the filter's dialog to check the corrections."),
                         earlier->problem);
  if (earlier->filter)
    call->drawable = earlier->source;
  for (const TesseraParam *param = call->filter->schema.params; earlier->settings && param->name;
       param++)
    if (asks ? tessera_param_is_recorded (param) && ! param->is_scale : param->is_correction)
      tessera_settings_take (call->settings, param, earlier->settings);
  return TRUE;
}

static gboolean
call_from_menu (TesseraCall        *call,
                TesseraMeasurement *earlier,
                TesseraRunner      *runner,
                GError            **error)
{
  const TesseraCustom *custom  = tessera_custom_find (call->filter);
  const TesseraCommon *common  = call->settings;
  g_autofree gchar    *message = NULL;

  if (call->mode == GIMP_RUN_WITH_LAST_VALS && call->filter->tables)
    call->drawable = tessera_layer_find_measured (call->image, call->drawable);
  if (tessera_settings_get_edits (call->settings) && ! go_on_from_earlier (call, earlier, error))
    return FALSE;
  if (custom->begin)
    custom->begin (call);
  if (call->mode == GIMP_RUN_INTERACTIVE && ! tessera_filter_dialog_run (call, runner))
    return tessera_fail_cancelled (error);
  if (! tessera_apply (call, runner, error))
    return FALSE;
  if (custom->applied)
    custom->applied (call->settings, call->image);
  /* A measurement's figures are in the name of its new layer, which these targets do not make. */
  if (common->target == TESSERA_TARGET_NONE
      || (common->target == TESSERA_TARGET_REPLACE && call->filter->tables && call->results.title))
    message = tessera_figures_describe (call->filter, &call->results);
  if (message)
    gimp_message (message);
  return TRUE;
}

gboolean
tessera_filter_call (TesseraCall *call, GError **error)
{
  g_autoptr (TesseraRunner)   runner   = tessera_runner_new ();
  g_auto (TesseraMeasurement) earlier  = { 0 };
  g_autoptr (GError)          problem  = NULL;
  g_autofree gchar           *reworded = NULL;

  if (call->mode == GIMP_RUN_NONINTERACTIVE)
    return tessera_apply (call, runner, error);
  call_from_menu (call, &earlier, runner, &problem);
  call->earlier = NULL;
  if (! problem)
    return TRUE;
  reworded = tessera_schema_reword (&call->filter->schema, problem->message);
  g_set_error_literal (error, problem->domain, problem->code, reworded);
  return FALSE;
}
