#include "base/paths.h"

#include <string.h>

#include "base/system.h"

/* The usual file systems of Windows and macOS ignore case. */
#if defined(G_OS_WIN32) || defined(__APPLE__)
#define IGNORES_CASE TRUE
#else
#define IGNORES_CASE FALSE
#endif

static const gchar *
last_part_of (const gchar *path)
{
  const gchar *part = path + strlen (path);

  while (part > path && ! G_IS_DIR_SEPARATOR (part[-1]))
    part--;
  return part;
}

gboolean
tessera_has_folder (const gchar *path)
{
  return last_part_of (path) != path;
}

const gchar *
tessera_extension_of (const gchar *path)
{
  const gchar *base = last_part_of (path);
  const gchar *dot  = strrchr (base, '.');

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
tessera_path_to_text (const gchar *path)
{
  return g_utf8_validate (path, -1, NULL) ? g_strdelimit (g_strdup (path), G_DIR_SEPARATOR_S, '/')
                                          : g_strescape (path, NULL);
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
  g_autofree gchar *name   = g_strconcat (".", base, ending, NULL);

  return g_build_filename (folder, name, NULL);
}

/* `folder` is absolute too. */
static gchar *
relate (const gchar *folder, const gchar *path)
{
  g_autofree gchar *start  = g_build_path ("/", folder, "/", NULL);
  GString          *way    = g_string_new (NULL);
  gsize             common = 0;

  for (gsize i = 0; start[i] && start[i] == path[i]; i++)
    common = start[i] == '/' ? i + 1 : common;
  if (common < (gsize) (g_path_skip_root (start) - start))
    return g_string_free (g_string_append (way, path), FALSE);
  for (const gchar *at = start + common; *at; at++)
    g_string_append (way, *at == '/' ? "../" : "");
  return g_string_free (g_string_append (way, path + common), FALSE);
}

gchar *
tessera_path_from_folder (const gchar *folder, const gchar *path)
{
  g_autofree gchar *named = tessera_path_to_absolute (folder);
  g_autofree gchar *real  = tessera_path_to_real (folder);
  g_autofree gchar *way   = relate (named, path);

  /* From a folder that is a link, .. leads up from where it really is.  Windows goes by the name.
   */
  return g_str_has_prefix (way, "../") && ! TESSERA_IS_WINDOWS ? relate (real, path)
                                                               : g_steal_pointer (&way);
}

gchar *
tessera_path_to_real (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *base   = g_path_get_basename (path);
  g_autofree gchar *real   = tessera_resolve_path (path);

  if (real)
    return g_steal_pointer (&real);
  real = tessera_resolve_path (folder);
  return real ? g_build_path ("/", real, base, NULL) : tessera_path_to_absolute (path);
}

/* Letter by letter, as file systems do it: to them "ß" is not "SS". */
gchar *
tessera_fold_name (const gchar *name)
{
  GString *folded;

  if (! IGNORES_CASE || ! g_utf8_validate (name, -1, NULL))
    return g_strdup (name);
  folded = g_string_new (NULL);
  for (const gchar *at = name; *at; at = g_utf8_next_char (at))
    g_string_append_unichar (
        folded, G_IS_DIR_SEPARATOR (*at) ? '/' : g_unichar_toupper (g_utf8_get_char (at)));
  return g_string_free (folded, FALSE);
}

gchar *
tessera_path_to_key (const gchar *path)
{
  g_autofree gchar *real = tessera_path_to_real (path);

  return tessera_fold_name (real);
}

gchar *
tessera_path_expand_home (const gchar *path)
{
  if (path[0] == '~' && (! path[1] || G_IS_DIR_SEPARATOR (path[1])))
    return g_strconcat (g_get_home_dir (), path + 1, NULL);
  return g_strdup (path);
}
