/* What GEGL looks for in a module. */
#include <gegl-plugin.h>

#include "gegl/operation.h"

/* The catalogues lie beside the plug-in, and as for GIMP, one in the user's own
 * folder comes first.  Only GIMP knows that folder, and GEGL may be running in another program.
 */
static void
bind_translations (void)
{
  GModule          *program = g_module_open (NULL, G_MODULE_BIND_LAZY);
  g_autofree gchar *own     = NULL;
  const gchar *(*gimp_directory) (void);

  if (g_module_symbol (program, "gimp_directory", (gpointer *) &gimp_directory))
    own = g_build_filename (gimp_directory (), "plug-ins", "tessera", "locale", NULL);
  g_module_close (program);
  bindtextdomain (GETTEXT_PACKAGE,
                  own && g_file_test (own, G_FILE_TEST_IS_DIR) ? own : PLUGINDIR "/tessera/locale");
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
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
  bind_translations ();
  /* The module may be installed twice, for the system and for the user. */
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->live && ! g_type_from_name ((*filter)->live->type_name))
      tessera_operation_register (*filter);
  return TRUE;
}
