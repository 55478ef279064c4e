/* What GEGL looks for in a module. */
#include <gegl-plugin.h>

#include "base/system.h"
#include "compute/opencl-client.h"
#include "gegl/operation.h"

/* As for GIMP, a plug-in in the user's own folder comes first.  Only GIMP knows its folders, and
 * GEGL may be running in another program.  On Windows, no folder is known when the module is built.
 */
static gchar *
find_plug_in_folder (void)
{
  static const gchar *const getters[] = { "gimp_directory", "gimp_plug_in_directory" };
  GModule                  *program   = g_module_open (NULL, G_MODULE_BIND_LAZY);
  gchar                    *found     = NULL;
  const gchar *(*get) (void);

  for (gsize i = 0; ! found && i < G_N_ELEMENTS (getters); i++)
    if (g_module_symbol (program, getters[i], (gpointer *) &get))
      {
        found = g_build_filename (get (), "plug-ins", "tessera", NULL);
        if (! g_file_test (found, G_FILE_TEST_IS_DIR))
          g_clear_pointer (&found, g_free);
      }
  g_module_close (program);
  return found || TESSERA_IS_WINDOWS ? found : g_strdup (PLUGINDIR "/tessera");
}

/* The module's types and threads outlive GEGL's closing it. */
G_MODULE_EXPORT const gchar *
g_module_check_init (GModule *module)
{
  g_module_make_resident (module);
  return NULL;
}

G_MODULE_EXPORT const GeglModuleInfo *
gegl_module_query (GTypeModule *module)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

/* Without the plug-in there are no translations, and the command on the PATH runs OpenCL. */
static void
use_plug_in (const gchar *folder)
{
  g_autofree gchar *locale  = g_build_filename (folder, "locale", NULL);
  g_autofree gchar *plug_in = g_build_filename (folder, TESSERA_PROGRAM, NULL);

  tessera_bind_translations (locale);
  if (g_file_test (plug_in, G_FILE_TEST_IS_EXECUTABLE))
    tessera_opencl_set_server (plug_in);
}

G_MODULE_EXPORT gboolean
gegl_module_register (GTypeModule *module)
{
  g_autofree gchar *folder = find_plug_in_folder ();

  if (folder)
    use_plug_in (folder);
  /* The module may be installed twice, for the system and for the user. */
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->live && ! g_type_from_name ((*filter)->live->type_name))
      tessera_operation_register (*filter);
  return TRUE;
}
