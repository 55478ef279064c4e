#include "files/paths.h"

#include <glib/gstdio.h>
#include <string.h>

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
