#include "gimp/dialog/preferences.h"

#include <libgimp/gimp.h>
#include <locale.h>

#include "job/filter.h"
#include "job/scale.h"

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

void
tessera_preferences_propose_device (TesseraSettings *settings)
{
  g_autofree gchar *device = tessera_preferences_get (TESSERA_PREFERENCE_DEVICE);

  if (device)
    tessera_settings_set (settings, "device", device, NULL);
}

void
tessera_preferences_propose_csv_style (TesseraSettings *settings)
{
  g_autofree gchar *kept = tessera_preferences_get (TESSERA_CSV_STYLE);

  if (tessera_settings_find (settings, TESSERA_CSV_STYLE)
      && (kept || *localeconv ()->decimal_point == ','))
    tessera_settings_set (settings, TESSERA_CSV_STYLE,
                          kept ? kept : tessera_csv_styles[TESSERA_CSV_SEMICOLON].name, NULL);
}

void
tessera_preferences_keep_csv_style (const TesseraSettings *settings)
{
  const TesseraParam         *param = tessera_settings_find (settings, TESSERA_CSV_STYLE);
  g_autoptr (TesseraSettings) proposed
      = tessera_settings_new (tessera_settings_get_schema (settings));

  tessera_preferences_propose_csv_style (proposed);
  if (param && TESSERA_VALUE (gint, settings, param) != TESSERA_VALUE (gint, proposed, param))
    tessera_preferences_set (TESSERA_CSV_STYLE,
                             tessera_csv_styles[TESSERA_VALUE (gint, settings, param)].name, NULL);
}

static const TesseraParam *
find_unit (const TesseraSettings *settings)
{
  const TesseraParam *unit = tessera_settings_find (settings, TESSERA_UNIT);

  return unit && unit->choices == tessera_units ? unit : NULL;
}

static gboolean
has_limits_in_unit (const TesseraSettings *settings)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (param->depends_on_unit && ! tessera_settings_is_default (settings, param))
      return TRUE;
  return FALSE;
}

void
tessera_preferences_propose_unit (TesseraSettings *settings)
{
  const TesseraParam *unit = find_unit (settings);
  g_autofree gchar   *kept = unit ? tessera_preferences_get (TESSERA_UNIT) : NULL;

  if (unit && tessera_settings_is_default (settings, unit) && g_strcmp0 (kept, unit->initial) != 0
      && ! has_limits_in_unit (settings))
    tessera_settings_set (settings, unit->name, "auto", NULL);
}

void
tessera_preferences_keep_unit (const TesseraSettings *settings)
{
  const TesseraParam *unit   = find_unit (settings);
  g_autofree gchar   *chosen = unit ? tessera_settings_get (settings, unit) : NULL;

  if (chosen && ! has_limits_in_unit (settings))
    tessera_preferences_set (TESSERA_UNIT, chosen, NULL);
}

gint
tessera_preferences_get_size (const gchar *dialog, const gchar *key, gint usual)
{
  g_autofree gchar *name = g_strjoin ("-", dialog, key, NULL),
                   *text = tessera_preferences_get (name);
  guint64 size;

  return text && g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT16, &size, NULL) ? (gint) size
                                                                                    : usual;
}

void
tessera_preferences_set_size (const gchar *dialog, const gchar *key, gint size)
{
  g_autofree gchar *name = g_strjoin ("-", dialog, key, NULL), *text = g_strdup_printf ("%d", size);

  tessera_preferences_set (name, text, NULL);
}
