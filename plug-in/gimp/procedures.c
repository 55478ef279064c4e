#include "gimp/procedures.h"

#include <string.h>

#include "gimp/filter-call.h"
#include "runner/device-report.h"

static gboolean
run_devices (TesseraCall *call, GError **error)
{
  if (call->mode == GIMP_RUN_INTERACTIVE)
    return tessera_devices_dialog_run (call, error);
  call->results.returns = tessera_report_devices ();
  return TRUE;
}

const TesseraProcedure *
tessera_procedures (void)
{
  static const TesseraParam none[] = { { NULL } };
  static GArray            *all;

  if (all)
    return (const TesseraProcedure *) all->data;

  TesseraProcedure others[] = {
    tessera_set_scale_procedure,
    tessera_batch_procedure,
    tessera_scale_bar_procedure,
    tessera_show_table_procedure,
    { "command", NULL, "Internal: answers the command tessera", tessera_serve_command, { none } },
    { "devices",
      TESSERA_DEVICES_LABEL,
      TESSERA_DEVICES_BLURB,
      run_devices,
      { none },
      tessera_devices_returns },
  };

  others[1].schema = *tessera_batch_schema ();
  all              = g_array_new (TRUE, TRUE, sizeof *others);
  for (const TesseraFilter *const *each = tessera_filters, *filter; (filter = *each); each++)
    g_array_append_vals (
        all,
        (&(TesseraProcedure){ filter->name, filter->label, filter->blurb, tessera_filter_call,
                              filter->schema, filter->returns, TRUE, filter->group, filter }),
        1);
  return (const TesseraProcedure *) g_array_append_vals (all, others, G_N_ELEMENTS (others))->data;
}

const TesseraProcedure *
tessera_procedure_find (const gchar *full_name)
{
  const TesseraProcedure *found = tessera_procedures ();

  while (strcmp (found->name, full_name + strlen (TESSERA_PROCEDURE_PREFIX)) != 0)
    found++;
  return found;
}

GimpPDBStatusType
tessera_status_of (const GError *error)
{
  if (g_error_matches (error, TESSERA_ERROR, TESSERA_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;
  return g_error_matches (error, TESSERA_ERROR, TESSERA_ERROR_ARGUMENT) ? GIMP_PDB_CALLING_ERROR
                                                                        : GIMP_PDB_EXECUTION_ERROR;
}
