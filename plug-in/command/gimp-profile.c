/* A stand-in for GIMP's user folder.
 *
 * GIMP writes its templates, parasites and more when it ends, over what another
 * GIMP has saved meanwhile.  So ours gets copies of those files, and links to the
 * folders of plug-ins and data.
 */
#include "command/gimp-process.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/output-file.h"
#include "base/system.h"

static gboolean
mirror_entry (const gchar *from, const gchar *to, GError **error)
{
  g_autoptr (GFile) original = g_vfs_get_file_for_path (g_vfs_get_local (), from);
  g_autoptr (GFile) stand_in = g_vfs_get_file_for_path (g_vfs_get_local (), to);

  if (g_file_test (from, G_FILE_TEST_IS_DIR))
    return ! TESSERA_CAN_LINK_FOLDERS || g_file_make_symbolic_link (stand_in, from, NULL, error);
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

/* Where there are no links, the stand-in's settings name the user's own folders.  The user's
 * settings follow ours, and so take their place.
 */
static gboolean
name_folders (const gchar *own, const gchar *stand_in, GError **error)
{
  static const gchar *const folders[][3] = { { "plug-in", "plug_in", "plug-ins" },
                                             { "palette", "data", "palettes" },
                                             { "gradient", "data", "gradients" } };
  g_autofree gchar         *path = g_build_filename (stand_in, "gimprc", NULL), *theirs = NULL;
  g_autofree gchar         *folder = tessera_path_to_absolute (own);
  g_autoptr (GString)       text   = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    g_string_append_printf (
        text, "(%s-path \"${gimp_dir}/%s" G_SEARCHPATH_SEPARATOR_S "${gimp_%s_dir}/%s\")\n",
        folders[i][0], folders[i][2], folders[i][1], folders[i][2]);
  if (g_file_get_contents (path, &theirs, NULL, NULL))
    g_string_append (text, theirs);
  g_string_replace (text, "${gimp_dir}", folder, 0);
  return ! g_file_test (stand_in, G_FILE_TEST_IS_DIR)
         || g_file_set_contents (path, text->str, -1, error);
}

/* On Windows, each GIMP has a program such as gimp-console-3.2.exe, which tells its version. */
static gchar *
find_own_folder (const gchar *program)
{
  g_autofree gchar *folder = g_path_get_dirname (program), *all = tessera_get_gimp_user_folders ();
  g_autofree gchar *pattern = g_build_filename (folder, "gimp-console-?.*.exe", NULL);
  g_auto (GStrv)    found   = tessera_expand_pattern (pattern);
  g_autofree gchar *version = *found ? tessera_without_extension (strrchr (*found, '-') + 1) : NULL;

  return g_build_filename (all, version ? version : "3.0", NULL);
}

gboolean
tessera_gimp_profile_mirror (const gchar *program,
                             const gchar *scratch,
                             GStrv       *environment,
                             GError     **error)
{
  const gchar      *chosen   = g_getenv (TESSERA_PROFILE_VARIABLE);
  g_autofree gchar *stand_in = g_build_filename (scratch, "GIMP", NULL), *own = NULL;

  /* Only GIMP knows its version, so where it heeds XDG_CONFIG_HOME the folders of all are mirrored.
   */
  if (! chosen && ! TESSERA_IS_WINDOWS)
    {
      own          = tessera_get_gimp_user_folders ();
      *environment = g_environ_setenv (*environment, "XDG_CONFIG_HOME", scratch, TRUE);
      return mirror (own, stand_in, 1, error);
    }
  own = chosen ? g_canonicalize_filename (chosen, g_get_home_dir ()) : find_own_folder (program);
  *environment = g_environ_setenv (*environment, TESSERA_PROFILE_VARIABLE, stand_in, TRUE);
  return mirror (own, stand_in, 0, error)
         && (TESSERA_CAN_LINK_FOLDERS || name_folders (own, stand_in, error));
}

void
tessera_remove_tree (const gchar *path)
{
  g_autoptr (GDir) listing = tessera_is_link (path) ? NULL : g_dir_open (path, 0, NULL);
  const gchar     *name;

  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree gchar *below = g_build_filename (path, name, NULL);

      tessera_remove_tree (below);
    }
  (void) g_remove (path);
}
