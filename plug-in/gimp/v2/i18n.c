#include "gimp/i18n.h"

#include <libintl.h>

static gchar *
locale_folder (void)
{
  g_autofree gchar *folder = g_path_get_dirname (gimp_get_progname ());

  return g_build_filename (folder, "locale", NULL);
}

/* GIMP keeps menu labels in English, and translates them when it starts. */
void
tessera_i18n_query (void)
{
  g_autofree gchar *folder = locale_folder ();

  gimp_plugin_domain_register (GETTEXT_PACKAGE, folder);
}

void
tessera_i18n_run (void)
{
  g_autofree gchar *folder = locale_folder ();

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
