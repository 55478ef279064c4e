/* What GEGL looks for in a module. */
#include <gegl-plugin.h>

#include "compute/opencl-client.h"
#include "gegl/operation.h"

/* As for GIMP, a plug-in in the user's own folder comes first.  Only GIMP knows that folder, and
 * GEGL may be running in another program.
 */
static gchar *
find_plug_in_folder (void)
{
  GModule          *program = g_module_open (NULL, G_MODULE_BIND_LAZY);
  g_autofree gchar *own     = NULL;
  const gchar *(*gimp_directory) (void);

  if (g_module_symbol (program, "gimp_directory", (gpointer *) &gimp_directory))
    own = g_build_filename (gimp_directory (), "plug-ins", "tessera", NULL);
  g_module_close (program);
  return g_strdup (own && g_file_test (own, G_FILE_TEST_IS_DIR) ? own : PLUGINDIR "/tessera");
}

const GeglModuleInfo *
gegl_module_query (GTypeModule *module)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

gboolean
gegl_module_register (GTypeModule *module)
{
  g_autofree gchar *folder  = find_plug_in_folder ();
  g_autofree gchar *locale  = g_build_filename (folder, "locale", NULL);
  g_autofree gchar *plug_in = g_build_filename (folder, "tessera", NULL);

  bindtextdomain (GETTEXT_PACKAGE, locale);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  /* Without the plug-in, the command on the PATH runs OpenCL. */
  if (g_file_test (plug_in, G_FILE_TEST_IS_EXECUTABLE))
    tessera_opencl_set_server (plug_in);
  /* The module may be installed twice, for the system and for the user. */
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->live && ! g_type_from_name ((*filter)->live->type_name))
      tessera_operation_register (*filter);
  return TRUE;
}
