#include "base/system.h"

#include "base/base.h"
#include "base/windows/api.h"

gint
tessera_count_processors (void)
{
  return (gint) g_get_num_processors ();
}

static gchar *
get_path_of (HMODULE module)
{
  g_autofree wchar_t *path = g_new0 (wchar_t, TESSERA_LONGEST_PATH);

  GetModuleFileNameW (module, path, TESSERA_LONGEST_PATH);
  return TESSERA_FROM_WIDE (path);
}

/* main ()'s words have lost the letters that the system's code page lacks. */
gchar *
tessera_get_own_program (const gchar *started_as)
{
  return get_path_of (NULL);
}

/* GIMP's libraries lie beside GIMP, and it names that folder only to the plug-ins that it starts.
 */
void
tessera_lend_libraries (GStrv *environment)
{
  g_autofree gchar *glib   = get_path_of (GetModuleHandleW (L"libglib-2.0-0.dll"));
  g_autofree gchar *folder = g_path_get_dirname (glib);
  g_autofree gchar *path = g_strconcat (folder, ";", g_environ_getenv (*environment, "PATH"), NULL);

  *environment = g_environ_setenv (*environment, "PATH", path, TRUE);
}

void
tessera_bind_translations (const gchar *folder)
{
  g_autofree wchar_t *wide = TESSERA_TO_WIDE (folder);

  wbindtextdomain (GETTEXT_PACKAGE, wide);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

/* GIMP's installer does not change the PATH.  It installs for one user, or for all. */
gchar *
tessera_find_gimp_program (const gchar *name)
{
  static const gchar *const places[][2]
      = { { "LOCALAPPDATA", "Programs" }, { "ProgramFiles", "" } };
  /* GLib would take the end of gimp-console-3.0 for its extension. */
  g_autofree gchar *file  = g_strconcat (name, ".exe", NULL);
  gchar            *found = g_find_program_in_path (file);

  for (gsize i = 0; ! found && i < G_N_ELEMENTS (places); i++)
    if (g_getenv (places[i][0]))
      {
        g_autofree gchar *path
            = g_build_filename (g_getenv (places[i][0]), places[i][1], "GIMP 3", "bin", file, NULL);

        found = g_find_program_in_path (path);
      }
  return found;
}

gchar *
tessera_get_gimp_user_folders (void)
{
  return g_build_filename (g_getenv ("APPDATA") ? g_getenv ("APPDATA") : "", "GIMP", NULL);
}
