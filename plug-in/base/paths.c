#include "base/paths.h"

#include <glib/gstdio.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const gchar *
tessera_extension_of (const gchar *path)
{
  const gchar *slash = strrchr (path, '/');
  const gchar *base  = slash ? slash + 1 : path;
  const gchar *dot   = strrchr (base, '.');

  return dot && dot != base ? dot : base + strlen (base);
}

gboolean
tessera_has_extension (const gchar *path, const gchar *extensions)
{
  const gchar      *extension = tessera_extension_of (path);
  g_autofree gchar *lower     = g_ascii_strdown (extension + (*extension == '.'), -1);
  g_autofree gchar *word      = g_strconcat (" ", lower, " ", NULL);

  return ! strchr (lower, ' ') && strstr (extensions, word);
}

gchar *
tessera_file_identity (const gchar *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return NULL;
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                          (guint64) status.st_ino);
}

gchar *
tessera_path_to_text (const gchar *path)
{
  return g_utf8_validate (path, -1, NULL) ? g_strdup (path) : g_strescape (path, NULL);
}

gchar *
tessera_path_from_text (const gchar *folder, const gchar *text)
{
  g_autofree gchar *path = g_build_filename (g_path_is_absolute (text) ? "" : folder, text, NULL);
  g_autofree gchar *bytes
      = strchr (text, '\\') && ! g_str_has_suffix (text, "\\") ? g_strcompress (text) : NULL;
  gboolean escaped
      = bytes && ! g_utf8_validate (bytes, -1, NULL) && ! g_file_test (path, G_FILE_TEST_EXISTS);

  return escaped ? g_build_filename (g_path_is_absolute (text) ? "" : folder, bytes, NULL)
                 : g_steal_pointer (&path);
}

gchar *
tessera_without_extension (const gchar *path)
{
  return g_strndup (path, tessera_extension_of (path) - path);
}

gchar *
tessera_hidden_sibling (const gchar *path, const gchar *ending)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *base   = g_path_get_basename (path);

  return g_strconcat (folder, G_DIR_SEPARATOR_S ".", base, ending, NULL);
}

/* `folder` is absolute too. */
static gchar *
relate (const gchar *folder, const gchar *path)
{
  g_autofree gchar *start  = g_build_filename (folder, "/", NULL);
  GString          *way    = g_string_new (NULL);
  gsize             common = 0;

  for (gsize i = 0; start[i] && start[i] == path[i]; i++)
    common = start[i] == '/' ? i + 1 : common;
  for (const gchar *at = start + common; *at; at++)
    g_string_append (way, *at == '/' ? "../" : "");
  return g_string_free (g_string_append (way, path + common), FALSE);
}

gchar *
tessera_path_from_folder (const gchar *folder, const gchar *path)
{
  g_autofree gchar *named = tessera_path_to_absolute (folder);
  g_autofree gchar *real  = tessera_path_to_key (folder);
  g_autofree gchar *way   = relate (named, path);

  /* From a folder that is a link, .. leads up from where it really is. */
  return g_str_has_prefix (way, "../") ? relate (real, path) : g_steal_pointer (&way);
}

gchar *
tessera_path_to_key (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *base   = g_path_get_basename (path);
  g_autofree gchar *real   = realpath (path, NULL);

  if (real)
    return g_steal_pointer (&real);
  real = realpath (folder, NULL);
  return real ? g_build_filename (real, base, NULL) : g_canonicalize_filename (path, NULL);
}

gchar *
tessera_path_to_absolute (const gchar *path)
{
  g_autofree gchar *padded = g_strconcat (g_path_is_absolute (path) ? "" : "./", path, "/", NULL);
  const gchar      *up     = g_strrstr (padded, "/../");
  gsize             length = up ? up - padded + strlen ("/..") : 1;
  g_autofree gchar *start  = g_strndup (padded, length);
  g_autofree gchar *real   = realpath (start, NULL);
  g_autofree gchar *whole  = g_build_filename (real ? real : start, padded + length, NULL);

  return g_canonicalize_filename (whole, NULL);
}

gboolean
tessera_can_read (const gchar *path)
{
  return g_access (path, R_OK) == 0;
}

gboolean
tessera_can_write (const gchar *path)
{
  return g_access (path, W_OK) == 0;
}

GStrv
tessera_expand_pattern (const gchar *pattern)
{
  glob_t matches = { 0 };
  GStrv  paths   = glob (pattern, GLOB_TILDE, NULL, &matches) == 0 ? g_strdupv (matches.gl_pathv)
                                                                   : g_new0 (gchar *, 1);

  globfree (&matches);
  return paths;
}
