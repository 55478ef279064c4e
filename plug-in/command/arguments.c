#include "command/arguments.h"

#include <string.h>

#include "command/help.h"

/* Only GIMP knows the names of colours, so it has the last word on them. */
static gboolean
accept_color (const gchar *text, TesseraColor *color)
{
  return TRUE;
}

static gboolean
is_any (const gchar *word, const gchar *one, const gchar *other)
{
  return g_strcmp0 (word, one) == 0 || g_strcmp0 (word, other) == 0;
}

static const TesseraParam *
find_batch_option (const gchar *name)
{
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (g_strcmp0 (tessera_help_batch_option (param), name) == 0)
      return param;
  return NULL;
}

static gboolean
fail_unknown (const TesseraArguments *self, const gchar *word, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TesseraParam *param = self->filter->schema.params; param->name; param++)
    if (! find_batch_option (param->name))
      g_string_append_printf (names, " --%s", param->name);
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (tessera_help_batch_option (param))
      g_string_append_printf (names, " --%s", tessera_help_batch_option (param));
  return tessera_fail (error, TESSERA_ERROR_ARGUMENT, "%s has no option '%s'. It has:%s",
                       self->filter->name, word, names->str);
}

/* The filter's options travel as they were typed. */
static gboolean
add_filter_option (TesseraArguments *self, const gchar *name, const gchar *value, GError **error)
{
  g_autoptr (TesseraSettings) trial  = tessera_settings_new (&self->filter->schema);
  g_autofree gchar           *quoted = g_shell_quote (value);
  g_autofree gchar *options = g_strconcat (self->batch->options, " ", name, "=", quoted, NULL);

  self->needs_data |= is_any (name, "palette", "gradient");
  return tessera_settings_set (trial, name, value, &(TesseraResources){ accept_color }, error)
         && tessera_settings_set (self->batch, "options", options, NULL, error);
}

/* Moves `*word` on to the option's value, if that is a word of its own. */
static gboolean
parse_option (TesseraArguments *self, GStrv *word, GError **error)
{
  const gchar        *text  = **word;
  gsize               end   = strcspn (text, "=");
  g_autofree gchar   *name  = text[1] == '-' ? g_strndup (text + 2, end - 2) : g_strdup ("");
  const gchar        *value = text[end] ? text + end + 1 : NULL;
  const TesseraParam *batch = find_batch_option (name);
  const TesseraParam *param = batch ? batch : tessera_schema_find (&self->filter->schema, name);
  gboolean            known;

  if (! param)
    known = fail_unknown (self, text, error);
  else
    {
      if (! value && param->type == TESSERA_PARAM_BOOLEAN && ! is_any ((*word)[1], "true", "false"))
        value = "true";
      else if (! value && (! (*word)[1] || g_str_has_prefix ((*word)[1], "--")))
        return tessera_fail (
            error, TESSERA_ERROR_ARGUMENT, "%s needs a value.%s", text,
            strstr (name, "color") || param->type == TESSERA_PARAM_COLOR
                ? " Put a color in quotes, as in '#ff00ff': to a shell, # starts a comment."
                : "");
      else if (! value)
        value = *++*word;
      known = batch ? tessera_settings_set (self->batch, param->name, value, NULL, error)
                    : add_filter_option (self, name, value, error);
    }
  if (! known && strcmp (name, "output") == 0)
    g_prefix_error (error, "The output folder is given with --out. ");
  return known;
}

static gboolean
check_batch (const TesseraArguments *self, GError **error)
{
  g_autoptr (TesseraSettings) before = NULL;
  g_autoptr (TesseraSettings) after  = NULL;
  guint                       shard, shards;

  if (self->paths->len == 0)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT, "Name a picture, a folder or a pattern.");
  if (! self->filter->columns && ! *self->batch->output)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         "%s makes pictures: name a folder for them with --out.",
                         self->filter->name);
  return tessera_batch_get_shard (self->batch, &shard, &shards, error)
         && tessera_batch_get_resampling (self->batch, FALSE, &before, error)
         && tessera_batch_get_resampling (self->batch, TRUE, &after, error);
}

static gboolean
parse_first (TesseraArguments *self, const gchar *word, GError **error)
{
  if (! word)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT, "Name a filter.");
  if (is_any (word, "--help", "-h") || strcmp (word, "help") == 0)
    self->action = TESSERA_ACTION_HELP;
  else if (strcmp (word, "--version") == 0)
    self->action = TESSERA_ACTION_VERSION;
  else if (strcmp (word, "devices") == 0)
    self->action = TESSERA_ACTION_DEVICES;
  else
    {
      self->filter = tessera_filter_find (word, error);
      return self->filter && tessera_settings_set (self->batch, "filter", word, NULL, error);
    }
  return TRUE;
}

gboolean
tessera_arguments_parse (TesseraArguments *self, GStrv words, GError **error)
{
  gboolean only_paths = FALSE;

  *self = (TesseraArguments){ .batch = tessera_settings_new (tessera_batch_schema ()),
                              .paths = g_ptr_array_new () };
  if (! parse_first (self, *words, error))
    return FALSE;
  if (self->action == TESSERA_ACTION_HELP && words[1])
    self->filter = tessera_filter_find (words[1], NULL);

  for (GStrv word = words + 1; *word && self->action <= TESSERA_ACTION_DEVICES; word++)
    if (self->filter && (only_paths || **word != '-'))
      g_ptr_array_add (self->paths, *word);
    else if (strcmp (*word, "--") == 0)
      only_paths = TRUE;
    else if (is_any (*word, "--help", "-h"))
      self->action = TESSERA_ACTION_HELP;
    else if (strcmp (*word, "--quiet") == 0)
      self->quiet = TRUE;
    else if (strcmp (*word, "--verbose") == 0)
      self->verbose = TRUE;
    else if (! self->filter)
      return tessera_fail (error, TESSERA_ERROR_ARGUMENT, "devices does not take '%s'.", *word);
    else if (! parse_option (self, &word, error))
      return FALSE;
  return ! self->filter || self->action == TESSERA_ACTION_HELP || check_batch (self, error);
}

void
tessera_arguments_clear (TesseraArguments *self)
{
  tessera_settings_free (self->batch);
  g_clear_pointer (&self->paths, g_ptr_array_unref);
}
