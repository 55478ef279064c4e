#include "command/arguments.h"

#include <string.h>

#include "base/suggest.h"
#include "command/help.h"
#include "params/condition.h"

static gboolean
is_any (const gchar *word, const gchar *one, const gchar *other)
{
  return g_strcmp0 (word, one) == 0 || g_strcmp0 (word, other) == 0;
}

static const TesseraParam *
find_batch_option (const gchar *name)
{
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (g_strcmp0 (tessera_batch_option_name (param), name) == 0)
      return param;
  return NULL;
}

/* Where the batch and the filter have an option of one name, it is the batch's. */
static const TesseraParam *
find_option (const TesseraArguments *self, const gchar *name)
{
  const TesseraParam *own   = tessera_schema_find (&tessera_command_switches, name),
                     *batch = find_batch_option (name);

  return own || ! self->filter ? own
         : batch               ? batch
                               : tessera_schema_find (&self->filter->schema, name);
}

static GPtrArray *
list_options (const TesseraFilter *filter)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const TesseraParam *param = filter ? filter->schema.params : NULL; param && param->name;
       param++)
    if (! find_batch_option (param->name))
      g_ptr_array_add (names, (gpointer) param->name);
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (filter && tessera_batch_option_name (param))
      g_ptr_array_add (names, (gpointer) tessera_batch_option_name (param));
  for (const TesseraParam *param = tessera_command_switches.params; param->name; param++)
    g_ptr_array_add (names, (gpointer) param->name);
  return names;
}

/* Someone who knows the batch's procedure may use its name for an option that has another here. */
static void
tell_other_name (const gchar *name, GError **error)
{
  const TesseraParam *param  = tessera_schema_find (tessera_batch_schema (), name);
  const gchar        *option = param ? tessera_batch_option_name (param) : NULL;
  g_autofree gchar   *label  = option ? tessera_param_plain_label (param) : NULL;

  if (option && strcmp (option, name) != 0)
    g_prefix_error (error, "The %c%s is given with --%s. ", g_ascii_tolower (*label), label + 1,
                    option);
}

static gboolean
fail_unknown (const TesseraArguments *self, const gchar *word, GError **error)
{
  g_autoptr (GPtrArray) names = list_options (self->filter);
  g_autoptr (GString)   list  = g_string_new (NULL);
  g_autofree gchar     *name  = g_strndup (word, strcspn (word, "="));

  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, " --%s", (const gchar *) names->pdata[i]);
  tessera_refuse (error, "%s has no option '%s'. It has:%s", self->filter->name, word, list->str);
  tell_other_name (name + strspn (name, "-"), error);
  g_ptr_array_add (names, "help");
  tessera_suggest (name + strspn (name, "-"), names, "--", error);
  return FALSE;
}

static gboolean
on_option (const gchar *option, const gchar *value, gpointer data, GError **error)
{
  TesseraArguments   *self  = data;
  const gchar        *name  = option + strlen ("--");
  const TesseraParam *param = find_option (self, name);

  if (tessera_schema_find (&tessera_command_switches, name))
    return tessera_parse_boolean (value,
                                  g_str_equal (name, "quiet") ? &self->quiet : &self->verbose)
           || tessera_refuse (error, "%s is true or false, and not '%s'.", option, value);
  /* A preset may name a palette. */
  self->needs_data
      |= param->type == TESSERA_PARAM_INPUT_FILE || param->type == TESSERA_PARAM_PALETTE
         || param->type == TESSERA_PARAM_GRADIENT || param->type == TESSERA_PARAM_OPTIONS;
  self->names_side_file |= param->type == TESSERA_PARAM_SIDE_FILE;
  if (find_batch_option (name))
    return tessera_settings_set (self->batch, param->name, value, error);
  if (! g_utf8_validate (value, -1, NULL))
    return tessera_refuse (error, _ ("The options are not UTF-8 text."));
  g_ptr_array_add (self->given, (gpointer) param);
  if (tessera_settings_set (self->values, name, value, error))
    return TRUE;
  tell_other_name (name, error);
  return FALSE;
}

static gboolean
on_help (const gchar *option, const gchar *value, gpointer data, GError **error)
{
  ((TesseraArguments *) data)->action = TESSERA_ACTION_HELP;
  return TRUE;
}

/* A word such as 1 or no is a path, and not the switch's value, if a file has that name. */
static gboolean
is_value_of_switch (const gchar *word)
{
  gboolean unused;

  return word && tessera_parse_boolean (word, &unused)
         && (g_ascii_strcasecmp (word, "true") == 0 || g_ascii_strcasecmp (word, "false") == 0
             || ! g_file_test (word, G_FILE_TEST_EXISTS));
}

/* GOption has no form for two of our rules.  A switch takes the next word only
 * if that is a truth value, and no option takes one that begins with "--".  So
 * this joins each option to its value with '=', and returns NULL if one lacks it.
 */
static GStrv
attach_values (const TesseraArguments *self, GStrv words, GError **error)
{
  g_autoptr (GStrvBuilder) joined  = g_strv_builder_new ();
  gboolean                 options = TRUE;

  for (GStrv word = words; *word; word++)
    {
      const gchar        *option = *word, *value = NULL;
      const TesseraParam *param
          = options && g_str_has_prefix (option, "--") ? find_option (self, option + 2) : NULL;
      g_autofree gchar *text = NULL;

      options = options && strcmp (option, "--") != 0 && ! is_any (option, "--help", "-h");
      if (param && param->type == TESSERA_PARAM_BOOLEAN && ! is_value_of_switch (word[1]))
        value = "true";
      else if (param && word[1] && ! g_str_has_prefix (word[1], "--"))
        value = *++word;
      else if (param)
        {
          tessera_refuse (
              error, "%s needs a value.%s", option,
              param->type == TESSERA_PARAM_COLOR || param->type == TESSERA_PARAM_STRING
                  ? " Put a color in quotes, as in '#ff00ff': to a shell, # starts a comment."
                  : "");
          return NULL;
        }
      text = g_strjoin ("=", option, value, NULL);
      g_strv_builder_add (joined, text);
    }
  return g_strv_builder_end (joined);
}

/* Values are taken as file names are, byte for byte. */
static GOptionContext *
context_new (TesseraArguments *self)
{
  GOptionContext       *context = g_option_context_new (NULL);
  GOptionGroup         *group   = g_option_group_new ("tessera", "", "", self, NULL);
  g_autoptr (GPtrArray) names   = list_options (self->filter);
  const GOptionEntry    own[]   = {
         { "help", 'h', G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, on_help },
         { NULL },
  };

  g_option_group_add_entries (group, own);
  for (guint i = 0; i < names->len; i++)
    g_option_group_add_entries (group,
                                (GOptionEntry[]){ { names->pdata[i], 0, G_OPTION_FLAG_FILENAME,
                                                    G_OPTION_ARG_CALLBACK, on_option },
                                                  { NULL } });
  g_option_context_set_main_group (context, group);
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  return context;
}

/* `words` are those that GOption has left. */
static gboolean
take_paths (TesseraArguments *self, GStrv words, GError **error)
{
  gboolean only_paths = FALSE;

  for (GStrv word = words; *word; word++)
    if (! only_paths && strcmp (*word, "--") == 0)
      only_paths = TRUE;
    else if (! self->filter)
      return tessera_refuse (error, "devices does not take '%s'.", *word);
    else if (! only_paths && **word == '-')
      return fail_unknown (self, *word, error);
    else
      g_ptr_array_add (self->paths, g_strdup (*word));
  return TRUE;
}

static gboolean
check_batch (const TesseraArguments *self, GError **error)
{
  if (self->paths->len == 0)
    return tessera_refuse (error, "Name a picture, a folder or a pattern.");
  if (! self->filter->tables && ! self->names_side_file && ! *self->batch->output)
    return tessera_refuse (error, "%s makes pictures: name a folder for them with --out.",
                           self->filter->name);
  return TRUE;
}

static gboolean
parse_first (TesseraArguments *self, const gchar *word, GError **error)
{
  if (! word)
    return tessera_refuse (error, "Name a filter.");
  if (is_any (word, "--help", "-h") || strcmp (word, "help") == 0)
    self->action = TESSERA_ACTION_HELP;
  else if (strcmp (word, "--version") == 0)
    self->action = TESSERA_ACTION_VERSION;
  else if (strcmp (word, "devices") == 0)
    self->action = TESSERA_ACTION_DEVICES;
  else
    {
      self->filter = tessera_filter_find (word, error);
      self->values = self->filter ? tessera_settings_new (&self->filter->schema) : NULL;
      return self->filter && tessera_settings_set (self->batch, "filter", word, error);
    }
  return TRUE;
}

gboolean
tessera_arguments_parse (TesseraArguments *self, GStrv words, GError **error)
{
  g_autoptr (GOptionContext) context = NULL;
  g_auto (GStrv)             rest    = NULL;
  g_autoptr (GError)         problem = NULL;

  *self = (TesseraArguments){ .batch = tessera_settings_new (tessera_batch_schema ()),
                              .given = g_ptr_array_new (),
                              .paths = g_ptr_array_new_with_free_func (g_free) };
  if (! parse_first (self, *words, error))
    return FALSE;
  if (self->action == TESSERA_ACTION_HELP && words[1])
    self->filter = tessera_filter_find (words[1], NULL);
  if (self->action == TESSERA_ACTION_HELP || self->action == TESSERA_ACTION_VERSION)
    return TRUE;

  /* The first word stands where GOption expects the program's name. */
  context = context_new (self);
  rest    = attach_values (self, words, error);
  if (! rest)
    return FALSE;
  g_option_context_parse_strv (context, &rest, &problem);
  if (self->action == TESSERA_ACTION_HELP)
    return TRUE;
  if (problem)
    return tessera_refuse (error, "%s", problem->message);
  return take_paths (self, rest + 1, error) && (! self->filter || check_batch (self, error));
}

TesseraSettings *
tessera_arguments_get_filter_settings (const TesseraArguments *self, GError **error)
{
  g_autoptr (TesseraSettings) settings = tessera_batch_load_preset (self->batch, error);

  for (guint i = 0; settings && i < self->given->len; i++)
    tessera_settings_take (settings, self->given->pdata[i], self->values);
  return settings && tessera_settings_imply (settings, self->given, error)
             ? g_steal_pointer (&settings)
             : NULL;
}

void
tessera_arguments_clear (TesseraArguments *self)
{
  tessera_settings_free (self->batch);
  tessera_settings_free (self->values);
  g_clear_pointer (&self->given, g_ptr_array_unref);
  g_clear_pointer (&self->paths, g_ptr_array_unref);
}
