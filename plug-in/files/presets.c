#include "files/presets.h"

#include <string.h>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/system.h"
#include "files/migrations.h"
#include "files/text-file.h"
#include "job/provenance.h"
#include "params/condition.h"

#define FILTER_KEY "filter"
#define FORMAT_KEY "format"
#define FORMAT "2"

static gchar *
get_folder (const TesseraFilter *filter)
{
  return g_build_filename (g_get_user_config_dir (), "tessera", "presets", filter->name, NULL);
}

static gint
in_order (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(gchar *const *) a, *(gchar *const *) b);
}

GStrv
tessera_presets_list (const TesseraFilter *filter)
{
  g_autofree gchar *folder  = get_folder (filter);
  g_autoptr (GDir)  listing = g_dir_open (folder, 0, NULL);
  GPtrArray        *names   = g_ptr_array_new ();

  for (const gchar *file; listing && (file = g_dir_read_name (listing));)
    if (*file != '.' && g_str_has_suffix (file, TESSERA_PRESET_ENDING)
        && g_utf8_validate (file, -1, NULL))
      g_ptr_array_add (names, tessera_without_extension (file));
  g_ptr_array_sort (names, in_order);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

gchar *
tessera_preset_get_path (const TesseraFilter *filter, const gchar *name, GError **error)
{
  g_autofree gchar *folder = get_folder (filter);

  if (! *name || *name == '.' || strpbrk (name, "/\\"))
    tessera_refuse (error,
                    _ ("A preset's name cannot be empty, begin with a dot, or have a slash."));
  else if (strpbrk (name, TESSERA_NOT_IN_FILE_NAMES))
    tessera_refuse (error, _ ("On this system, a preset's name cannot have any of these: %s"),
                    TESSERA_NOT_IN_FILE_NAMES);
  else
    return g_strconcat (folder, G_DIR_SEPARATOR_S, name, TESSERA_PRESET_ENDING, NULL);
  return NULL;
}

/* A value that is all in quotes is read as a shell reads it.  Any other is taken as it stands. */
static gboolean
is_quoted (const gchar *value)
{
  gsize length = strlen (value);

  return length > 1 && strchr ("'\"", *value) && value[length - 1] == *value;
}

static gboolean
check_nested (const TesseraParam *param, const gchar *value, GError **error)
{
  g_autoptr (TesseraSettings) nested
      = param && param->type == TESSERA_PARAM_OPTIONS ? tessera_settings_new (param->schema) : NULL;

  return ! nested || tessera_settings_parse_call (nested, value, error);
}

static gboolean
read_line (const TesseraFilter *filter,
           const gchar         *line,
           GHashTable          *seen,
           TesseraSettings     *settings,
           GError             **error)
{
  g_auto (GStrv)      parts = g_strsplit (line, "=", 2);
  g_autofree gchar   *name  = g_ascii_strdown (g_strstrip (parts[0]), -1);
  const TesseraParam *param = tessera_settings_find (settings, name);
  g_autofree gchar   *value = NULL;

  if (! parts[1])
    return tessera_refuse (error, _ ("The option '%s' is not of the form name=value."), line);
  if (! g_hash_table_add (seen, g_strdup (name)))
    return tessera_refuse (error, _ ("'%s' is set twice."), name);
  if (param && ! tessera_param_is_recorded (param))
    return tessera_refuse (
        error, _ ("A preset cannot set '%s', which says where results go or are computed."), name);
  if (param && param->is_correction)
    return tessera_refuse (
        error, _ ("A preset cannot set '%s', since corrections belong to one picture."), name);
  value
      = is_quoted (g_strstrip (parts[1])) ? g_shell_unquote (parts[1], error) : g_strdup (parts[1]);
  if (value && strcmp (name, FORMAT_KEY) == 0)
    return strcmp (value, FORMAT) == 0
           || tessera_refuse (
               error,
               _ ("This preset is of format %s, and this Tessera reads format %s. It may need a later Tessera."),
               value, FORMAT);
  if (value && strcmp (name, FILTER_KEY) == 0)
    return strcmp (value, filter->name) == 0
           || tessera_refuse (error, _ ("This is a preset of '%s', and not of '%s'."), value,
                              filter->name);
  return value && tessera_settings_set (settings, name, value, error)
         && check_nested (param, value, error);
}

/* Sets what the file leaves out.  `seen` has the names that it gives. */
static gboolean
complete (TesseraSettings *settings, GHashTable *seen, gboolean has_format, GError **error)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();

  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (g_hash_table_contains (seen, param->name) && param->is_scale && has_format)
      return tessera_refuse (
          error,
          _ ("A preset cannot set '%s', since a scale belongs to one picture. Give the scale as a separate option."),
          param->name);
    else if (g_hash_table_contains (seen, param->name))
      g_ptr_array_add (given, (gpointer) param);
  if (has_format)
    return tessera_settings_imply (settings, given, error);
  tessera_migrate_settings (settings, given);
  return TRUE;
}

static gboolean
read_file (const TesseraFilter *filter,
           const gchar         *path,
           TesseraSettings     *settings,
           GError             **error)
{
  g_auto (GStrv)         lines = tessera_text_file_read (path, error);
  g_autoptr (GHashTable) seen  = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gchar      *name  = NULL;
  gboolean               has_format;

  if (! lines)
    return FALSE;
  for (guint i = 0; lines[i]; i++)
    if (*lines[i] && *lines[i] != '#' && ! read_line (filter, lines[i], seen, settings, error))
      return tessera_fail_at_line (path, i, error);
  name       = tessera_path_to_text (path);
  has_format = g_hash_table_remove (seen, FORMAT_KEY);
  /* A file that has been emptied would otherwise measure with the defaults. */
  if (g_hash_table_size (seen) == 0)
    tessera_refuse (error, _ ("The preset has no settings."));
  else if (complete (settings, seen, has_format, error))
    return TRUE;
  g_prefix_error (error, "'%s': ", name);
  return FALSE;
}

static gboolean
fail_unknown (const TesseraFilter *filter, const gchar *name, GError **error)
{
  g_auto (GStrv)        own   = tessera_presets_list (filter);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *list  = NULL;

  for (const TesseraPreset *preset = filter->presets; preset && preset->name; preset++)
    g_ptr_array_add (names, (gpointer) preset->name);
  for (GStrv other = own; *other; other++)
    g_ptr_array_add (names, *other);
  list = tessera_join_names (names);
  tessera_refuse (error, _ ("There is no preset or file '%s'. The presets of %s are: %s."), name,
                  filter->name, *list ? list : _ ("(none)"));
  tessera_suggest (name, names, "", error);
  return FALSE;
}

static gboolean
read_named (const TesseraFilter *filter,
            const gchar         *name,
            TesseraSettings     *settings,
            GError             **error)
{
  g_autofree gchar *own = tessera_preset_get_path (filter, name, NULL);

  if (own && g_file_test (own, G_FILE_TEST_EXISTS))
    return read_file (filter, own, settings, error);
  for (const TesseraPreset *preset = filter->presets; preset && preset->name; preset++)
    if (strcmp (preset->name, name) == 0)
      return tessera_settings_parse (settings, preset->options, error);
  return g_file_test (name, G_FILE_TEST_EXISTS) ? read_file (filter, name, settings, error)
                                                : fail_unknown (filter, name, error);
}

static gboolean
describes_plotter (const TesseraSettings *preset)
{
  for (const TesseraParam *param = tessera_settings_get_schema (preset)->params; param->name;
       param++)
    if (param->is_plotter && ! tessera_settings_is_default (preset, param))
      return TRUE;
  return FALSE;
}

gboolean
tessera_preset_load (const TesseraFilter *filter,
                     const gchar         *name,
                     TesseraSettings     *settings,
                     GError             **error)
{
  g_autoptr (TesseraSettings) preset = tessera_settings_new (&filter->schema);

  /* A default that depends on the front end is not the preset's to restore. */
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (param->batch_initial)
      tessera_settings_take (preset, param, settings);
  if (! read_named (filter, name, preset, error))
    return FALSE;
  /* The scale and the plotter stay unless the preset gives others.  Only one of format 1 can give a
   * scale.
   */
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (tessera_param_is_recorded (param) && ! param->is_correction
        && ! (param->is_scale && tessera_settings_lack_scale (preset))
        && (! param->is_plotter || describes_plotter (preset)))
      tessera_settings_take (settings, param, preset);
  return TRUE;
}

gboolean
tessera_preset_save (const TesseraFilter   *filter,
                     const TesseraSettings *settings,
                     const gchar           *path,
                     GError               **error)
{
  g_autoptr (GString) text
      = g_string_new (FORMAT_KEY "=" FORMAT "\n# A preset of Tessera\n" FILTER_KEY "=");
  g_autofree gchar             *folder = g_path_get_dirname (path);
  g_autoptr (TesseraOutputFile) file   = NULL;

  g_string_append_printf (text, "%s\n", filter->name);
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    {
      g_autofree gchar *value
          = tessera_settings_get_recorded (settings, param,
                                           TESSERA_RECORD_DRAWING | TESSERA_RECORD_IMAGE
                                               | TESSERA_RECORD_NO_SCALE | TESSERA_RECORD_NO_EDITS);
      g_autofree gchar *quoted
          = value ? g_shell_quote (g_strstrip (g_strdelimit (value, "\r\n", ' '))) : NULL;

      /* Where a default depends on the front end, each is to keep its own. */
      if (value && ! (param->batch_initial && strcmp (value, param->initial) == 0))
        g_string_append_printf (text, "%s=%s\n", param->name, is_quoted (value) ? quoted : value);
    }
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return tessera_fail_to_write (folder, error);
  file = tessera_output_file_new (path, error);
  return file && tessera_output_file_write (file, text->str, text->len, error)
         && tessera_output_file_commit (file, error);
}
