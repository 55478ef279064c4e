/* A stand-in for GIMP's user folder.
 *
 * GIMP writes its templates, parasites and more when it ends, over what another
 * GIMP has saved meanwhile.  So ours gets copies of those files, and links to the
 * folders of plug-ins and data.
 */
#include "command/gimp-process.h"

#include <glib/gstdio.h>

#include "base/output-file.h"

static gboolean
mirror_entry (const gchar *from, const gchar *to, GError **error)
{
  g_autoptr (GFile) original = g_vfs_get_file_for_path (g_vfs_get_local (), from);
  g_autoptr (GFile) stand_in = g_vfs_get_file_for_path (g_vfs_get_local (), to);

  if (g_file_test (from, G_FILE_TEST_IS_DIR))
    return g_file_make_symbolic_link (stand_in, from, NULL, error);
  return ! g_file_test (from, G_FILE_TEST_IS_REGULAR) || ! tessera_can_read (from)
         || g_file_copy (original, stand_in, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

/* The folders that are `levels` below `from` are user folders. */
static gboolean
mirror (const gchar *from, const gchar *to, gint levels, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (from, 0, NULL);
  const gchar     *name;

  /* Where there is none, GIMP makes its own. */
  if (listing && g_mkdir_with_parents (to, 0700) != 0)
    return tessera_fail_to_write (to, error);
  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree gchar *original = g_build_filename (from, name, NULL);
      g_autofree gchar *stand_in = g_build_filename (to, name, NULL);

      if (levels > 0 ? ! mirror (original, stand_in, levels - 1, error)
                     : ! mirror_entry (original, stand_in, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_gimp_profile_mirror (const gchar *scratch, GStrv *environment, GError **error)
{
  const gchar      *chosen   = g_getenv (TESSERA_PROFILE_VARIABLE);
  g_autofree gchar *stand_in = g_build_filename (scratch, "GIMP", NULL);
  /* Only GIMP knows its version, so without the variable the folders of all are mirrored. */
  g_autofree gchar *own = chosen ? g_canonicalize_filename (chosen, g_get_home_dir ())
                                 : g_build_filename (g_get_user_config_dir (), "GIMP", NULL);

  if (chosen)
    *environment = g_environ_setenv (*environment, TESSERA_PROFILE_VARIABLE, stand_in, TRUE);
  else
    *environment = g_environ_setenv (*environment, "XDG_CONFIG_HOME", scratch, TRUE);
  return mirror (own, stand_in, chosen ? 0 : 1, error);
}

void
tessera_remove_tree (const gchar *path)
{
  g_autoptr (GDir) listing
      = g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);
  const gchar *name;

  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree gchar *below = g_build_filename (path, name, NULL);

      tessera_remove_tree (below);
    }
  (void) g_remove (path);
}
