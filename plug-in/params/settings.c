#include "params/settings.h"

#include <math.h>
#include <string.h>

#include "base/paths.h"
#include "base/shell.h"
#include "base/suggest.h"

/* Stands before the settings in memory. */
typedef union
{
  const TesseraSchema *schema;
  gdouble              alignment;
} Header;

const TesseraSchema *
tessera_settings_get_schema (const TesseraSettings *settings)
{
  return ((const Header *) settings - 1)->schema;
}

const TesseraParam *
tessera_settings_find (const TesseraSettings *settings, const gchar *name)
{
  return tessera_schema_find (tessera_settings_get_schema (settings), name);
}

TesseraSettings *
tessera_settings_new (const TesseraSchema *schema)
{
  Header *header = g_malloc0 (sizeof (Header) + schema->size);

  header->schema = schema;
  for (const TesseraParam *param = schema->params; param->name; param++)
    if (! tessera_settings_set (header + 1, param->name, param->initial, NULL))
      g_error ("'%s' is declared with a default that it refuses", param->name);
  return header + 1;
}

TesseraSettings *
tessera_settings_copy (const TesseraSettings *settings)
{
  const TesseraSchema *schema = tessera_settings_get_schema (settings);
  Header *header = g_memdup2 ((const Header *) settings - 1, sizeof (Header) + schema->size);

  for (const TesseraParam *param = schema->params; param->name; param++)
    if (tessera_param_is_text (param))
      TESSERA_VALUE (gchar *, header + 1, param)
          = g_strdup (TESSERA_VALUE (gchar *, settings, param));
  return header + 1;
}

void
tessera_settings_free (TesseraSettings *settings)
{
  if (! settings)
    return;
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    if (tessera_param_is_text (param))
      g_free (TESSERA_VALUE (gchar *, settings, param));
  g_free ((Header *) settings - 1);
}

static gboolean
parse_number (const TesseraParam *param, const gchar *text, TesseraSettings *settings)
{
  gchar  *end;
  gdouble number = g_ascii_strtod (text, &end);

  if (param->open_end && (! *text || strcmp (text, param->open_name) == 0))
    number = param->open_end;
  else if (end == text || *end || ! (number >= param->min && number <= param->max))
    return FALSE;
  if (param->type == TESSERA_PARAM_DOUBLE)
    TESSERA_VALUE (gdouble, settings, param) = number;
  else if (number == floor (number))
    TESSERA_VALUE (gint, settings, param) = (gint) number;
  else
    return FALSE;
  return TRUE;
}

gboolean
tessera_parse_boolean (const gchar *text, gboolean *value)
{
  static const gchar *const words[]
      = { "false", "true", "no", "yes", "off", "on", "0", "1", "#f", "#t" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      {
        *value = (gboolean) (i % 2);
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_value (const TesseraParam *param, const gchar *text, TesseraSettings *settings)
{
  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      return tessera_parse_boolean (text, &TESSERA_VALUE (gboolean, settings, param));

    case TESSERA_PARAM_CHOICE:
      for (gint i = 0; param->choices[i].name; i++)
        if (strcmp (text, param->choices[i].name) == 0)
          {
            TESSERA_VALUE (gint, settings, param) = i;
            return TRUE;
          }
      return FALSE;

    case TESSERA_PARAM_INT:
    case TESSERA_PARAM_DOUBLE:
      return parse_number (param, text, settings);

    case TESSERA_PARAM_COLOR:
      return tessera_color_parse (text, &TESSERA_VALUE (TesseraColor, settings, param));

    default:
      g_free (TESSERA_VALUE (gchar *, settings, param));
      TESSERA_VALUE (gchar *, settings, param)
          = tessera_param_is_path (param) ? tessera_path_expand_home (text) : g_strdup (text);
      return TRUE;
    }
}

static gboolean
fail_unknown (const TesseraSchema *schema, const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *list  = NULL;

  for (const TesseraParam *param = schema->params; param->name; param++)
    g_ptr_array_add (names, (gpointer) param->name);
  list = tessera_join_names (names);
  tessera_refuse (error, _ ("There is no option '%s'. The options are: %s."), name, list);
  tessera_suggest (name, names, "", error);
  return FALSE;
}

static gboolean
fail_value (const TesseraParam *param, const gchar *text, GError **error)
{
  g_autofree gchar     *values = tessera_param_describe_values (param);
  g_autoptr (GPtrArray) names  = g_ptr_array_new ();

  for (const TesseraChoice *choice = param->choices; choice && choice->name; choice++)
    g_ptr_array_add (names, (gpointer) choice->name);
  tessera_refuse (error, _ ("'%s' is not a value of '%s', which takes: %s."), text, param->name,
                  values);
  tessera_suggest (text, names, "", error);
  return FALSE;
}

gboolean
tessera_settings_set (TesseraSettings *settings,
                      const gchar     *name,
                      const gchar     *text,
                      GError         **error)
{
  const TesseraParam *param = tessera_settings_find (settings, name);

  if (! param)
    return fail_unknown (tessera_settings_get_schema (settings), name, error);
  return parse_value (param, text, settings) || fail_value (param, text, error);
}

/* GIMP 3 lets a script give any number from TESSERA_AUTO up. */
static gchar *
spell_number (const TesseraParam *param, gdouble number)
{
  gboolean is_open
      = param->open_end == TESSERA_AUTO ? number < 0 : param->open_end && number == param->open_end;

  return is_open ? g_strdup (param->open_name) : tessera_number_to_text (number);
}

gchar *
tessera_settings_get (const TesseraSettings *settings, const TesseraParam *param)
{
  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      return g_strdup (TESSERA_VALUE (gboolean, settings, param) ? "true" : "false");
    case TESSERA_PARAM_INT:
      return spell_number (param, TESSERA_VALUE (gint, settings, param));
    case TESSERA_PARAM_DOUBLE:
      return spell_number (param, TESSERA_VALUE (gdouble, settings, param));
    case TESSERA_PARAM_CHOICE:
      return g_strdup (param->choices[TESSERA_VALUE (gint, settings, param)].name);
    case TESSERA_PARAM_COLOR:
      return tessera_color_to_text (&TESSERA_VALUE (TesseraColor, settings, param));
    default:
      return g_strdup (TESSERA_VALUE (gchar *, settings, param));
    }
}

GStrv
tessera_options_split (const gchar *options, GError **error)
{
  /* A shell drops all after a lone '#', such as a second unquoted colour.  A
   * last word of our own shows when that has happened.
   */
  g_autofree gchar *guarded = g_strconcat (options, " .", NULL);
  g_auto (GStrv)    words   = NULL;
  gint              n;

  if (! g_utf8_validate (options, -1, NULL))
    tessera_refuse (error, _ ("The options are not UTF-8 text."));
  else if (! tessera_shell_split (guarded, &n, &words) || strcmp (words[n - 1], ".") != 0)
    tessera_refuse (
        error, _ ("The options \"%s\" are not properly quoted. Put a value with spaces in quotes."),
        options);
  else
    {
      g_clear_pointer (&words[n - 1], g_free);
      return g_steal_pointer (&words);
    }
  return NULL;
}

gboolean
tessera_settings_parse_given (TesseraSettings *settings,
                              const gchar     *options,
                              GPtrArray       *given,
                              GError         **error)
{
  g_auto (GStrv) words = tessera_options_split (options, error);

  if (! words)
    return FALSE;
  for (gint i = 0; words[i]; i++)
    {
      gchar *equals = strchr (words[i], '=');

      if (! equals)
        return tessera_refuse (error, _ ("The option '%s' is not of the form name=value."),
                               words[i]);
      *equals = '\0';
      if (! tessera_settings_set (settings, words[i], equals + 1, error))
        return FALSE;
      if (given)
        g_ptr_array_add (given, (gpointer) tessera_settings_find (settings, words[i]));
    }
  return TRUE;
}

gboolean
tessera_settings_parse (TesseraSettings *settings, const gchar *options, GError **error)
{
  return tessera_settings_parse_given (settings, options, NULL, error);
}

gboolean
tessera_settings_is_default (const TesseraSettings *settings, const TesseraParam *param)
{
  g_autofree gchar *value = tessera_settings_get (settings, param);

  return strcmp (value, param->initial) == 0;
}

void
tessera_settings_take (TesseraSettings       *settings,
                       const TesseraParam    *param,
                       const TesseraSettings *from)
{
  g_autofree gchar *value = tessera_settings_get (from, param);

  /* Text would round these two. */
  if (param->type == TESSERA_PARAM_DOUBLE)
    TESSERA_VALUE (gdouble, settings, param) = TESSERA_VALUE (gdouble, from, param);
  else if (param->type == TESSERA_PARAM_COLOR)
    TESSERA_VALUE (TesseraColor, settings, param) = TESSERA_VALUE (TesseraColor, from, param);
  else
    parse_value (param, value, settings);
}

void
tessera_options_append (GString *options, const TesseraParam *param, const gchar *value)
{
  g_autofree gchar *quoted = g_shell_quote (value);

  g_string_append_printf (options, "%s%s=%s", options->len ? " " : "", param->name,
                          tessera_param_is_text (param) ? quoted : value);
}

gchar *
tessera_settings_to_options (const TesseraSettings *settings)
{
  GString *options = g_string_new (NULL);

  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    {
      g_autofree gchar *value = tessera_settings_get (settings, param);

      if (strcmp (value, param->initial) != 0)
        tessera_options_append (options, param, value);
    }
  return g_string_free (options, FALSE);
}

gboolean
tessera_parse_pair (const gchar *text, const gchar *between, guint pair[2])
{
  g_auto (GStrv) parts = g_regex_split_simple (between, text, G_REGEX_RAW, 0);
  guint64        value;

  if (g_strv_length (parts) != 2)
    return FALSE;
  for (gint i = 0; i < 2; i++)
    {
      if (! g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 0, G_MAXINT, &value, NULL))
        return FALSE;
      pair[i] = value;
    }
  return TRUE;
}
