/* Wildcards, which neither Windows's shells nor its C library expand. */
#include <string.h>

#include "base/file-system.h"

/* For one part of a path.  NULL if it is no pattern, as when a [ is never closed. */
static GRegex *
compile (const gchar *part)
{
  g_autoptr (GString) expression = g_string_new ("^");

  if (! strpbrk (part, "*?["))
    return NULL;
  for (const gchar *at = part; *at; at++)
    if (*at == '*' || *at == '?')
      g_string_append (expression, *at == '*' ? ".*" : ".");
    else if (g_str_has_prefix (at, "[!"))
      g_string_append (expression, "[^"), at++;
    else
      g_string_append_printf (expression,
                              g_ascii_ispunct (*at) && ! strchr ("[]-", *at) ? "\\%c" : "%c", *at);
  return g_regex_new (g_string_append (expression, "\\z")->str, G_REGEX_CASELESS, 0, NULL);
}

static gint
in_order (gconstpointer a, gconstpointer b)
{
  return strcmp (*(gchar *const *) a, *(gchar *const *) b);
}

/* Adds what `parts` stand for below `start`. */
static void
expand (const gchar *start, GStrv parts, GPtrArray *found)
{
  g_autoptr (GRegex) pattern = *parts ? compile (*parts) : NULL;
  const gchar       *folder  = *start ? start : ".", *name;
  g_autoptr (GDir)   listing = pattern ? g_dir_open (folder, 0, NULL) : NULL;
  g_autofree gchar  *literal = g_build_path ("/", start, *parts, NULL);

  if (! *parts && g_file_test (start, G_FILE_TEST_EXISTS))
    g_ptr_array_add (found, g_strdup (start));
  /* A folder may be called "plate [2]". */
  else if (*parts && (! pattern || g_file_test (literal, G_FILE_TEST_EXISTS)))
    expand (literal, parts + 1, found);
  else
    while (listing && (name = g_dir_read_name (listing)))
      if (g_regex_match (pattern, name, 0, NULL)
          && (**parts == '.' || ! tessera_is_hidden (folder, name)))
        {
          g_autofree gchar *path = g_build_path ("/", start, name, NULL);

          expand (path, parts + 1, found);
        }
}

GStrv
tessera_expand_pattern (const gchar *pattern)
{
  gboolean          at_home = *pattern == '~' && G_IS_DIR_SEPARATOR (pattern[1]);
  const gchar      *below   = at_home ? pattern + 2 : g_path_skip_root (pattern);
  g_autofree gchar *root
      = at_home ? g_strdup (g_get_home_dir ()) : g_strndup (pattern, below ? below - pattern : 0);
  g_auto (GStrv) parts = g_strsplit_set (below ? below : pattern, "/\\", -1);
  GPtrArray     *found = g_ptr_array_new ();

  expand (g_strdelimit (root, "\\", '/'), parts, found);
  g_ptr_array_sort (found, in_order);
  g_ptr_array_add (found, NULL);
  return (GStrv) g_ptr_array_free (found, FALSE);
}
