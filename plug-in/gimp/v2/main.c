/* The plug-in for GIMP 2.10. */
#include <string.h>

#include "gimp/apply.h"
#include "gimp/help.h"
#include "gimp/i18n.h"
#include "gimp/tiles.h"
#include "gimp/v2/procedures.h"

static void
query (void)
{
  g_autoptr (GFile) help = tessera_find_help ();
  g_autofree gchar *uri  = g_file_get_uri (help);

  gimp_plugin_help_register (TESSERA_HELP_DOMAIN, uri);
  tessera_i18n_query ();
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    tessera_filter_procedure_install (*filter);
  tessera_scale_procedure_install ();
  tessera_batch_procedures_install ();
  tessera_devices_procedure_install ();
}

/* The values must outlive this call, after which the process ends. */
static void
run (const gchar     *name,
     gint             n_arguments,
     const GimpParam *arguments,
     gint            *n_values,
     GimpParam      **returned)
{
  const gchar       *suffix = name + strlen (TESSERA_PROCEDURE_PREFIX);
  GimpParam          status = { GIMP_PDB_STATUS, { .d_status = GIMP_PDB_SUCCESS } };
  g_autoptr (GError) error  = NULL;
  GArray            *values;

  tessera_tiles_prepare ();
  tessera_i18n_run ();
  /* What goes wrong in GIMP's own procedures is ours to report. */
  gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (strcmp (suffix, "devices") == 0)
    values = tessera_devices_procedure_run (n_arguments, arguments, &error);
  else if (strcmp (suffix, "set-scale") == 0)
    values = tessera_scale_procedure_run (n_arguments, arguments, &error);
  else if (strcmp (suffix, "batch") == 0)
    values = tessera_batch_procedure_run (n_arguments, arguments, &error);
  else if (strcmp (suffix, "command") == 0)
    values = tessera_command_procedure_run (&error);
  else
    values = tessera_filter_procedure_run (tessera_filter_find (suffix, NULL), n_arguments,
                                           arguments, &error);

  if (! values)
    {
      values               = tessera_values_new ();
      status.data.d_status = tessera_status_of (error);
      TESSERA_ADD_VALUE (values, GIMP_PDB_STRING, d_string, g_strdup (error->message));
    }
  g_array_prepend_val (values, status);
  *n_values = (gint) values->len;
  *returned = (GimpParam *) g_array_free (values, FALSE);
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
