#include "gimp/dialog/preferences.h"

#include <libgimp/gimp.h>

#define FILE_NAME "tessera.ini"
#define GROUP "dialogs"

/* A file that is missing or damaged holds nothing. */
static GKeyFile *
load (const gchar *path)
{
  GKeyFile *file = g_key_file_new ();

  g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return file;
}

gchar *
tessera_preferences_get (const gchar *key)
{
  g_autofree gchar    *path = g_build_filename (gimp_directory (), FILE_NAME, NULL);
  g_autoptr (GKeyFile) file = load (path);

  return g_key_file_get_string (file, GROUP, key, NULL);
}

gboolean
tessera_preferences_set (const gchar *key, const gchar *value, GError **error)
{
  g_autofree gchar    *path = g_build_filename (gimp_directory (), FILE_NAME, NULL);
  g_autoptr (GKeyFile) file = load (path);

  g_key_file_set_string (file, GROUP, key, value);
  return g_key_file_save_to_file (file, path, error);
}
