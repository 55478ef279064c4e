#include "params/condition.h"

#include <string.h>

static void
clear_term (gpointer term)
{
  g_strfreev (((TesseraTerm *) term)->values);
}

static TesseraTerm
parse_term (const gchar *text, const TesseraSchema *schema)
{
  gsize             length = strcspn (text, "!=");
  g_autofree gchar *name   = g_strndup (text, length);
  const gchar      *equals = strchr (text, '=');
  TesseraTerm       term   = { tessera_schema_find (schema, name), text[length] == '!' };

  if (! term.param || ! equals)
    g_error ("'%s' is declared as a condition, and is none", text);
  term.values
      = equals[1] ? g_strsplit (equals + 1, "|", -1) : g_strdupv ((GStrv) TESSERA_LIST (""));
  return term;
}

GArray *
tessera_condition_parse (const gchar *condition, const TesseraSchema *schema)
{
  GArray        *terms   = g_array_new (FALSE, FALSE, sizeof (TesseraTerm));
  g_auto (GStrv) clauses = g_strsplit (condition, " or ", -1);

  g_array_set_clear_func (terms, clear_term);
  for (GStrv clause = clauses; *clause; clause++)
    {
      g_auto (GStrv) texts = g_strsplit (*clause, " and ", -1);

      for (GStrv text = texts; *text; text++)
        {
          TesseraTerm term = parse_term (*text, schema);

          term.ends_clause = ! text[1];
          g_array_append_val (terms, term);
        }
    }
  return terms;
}

gboolean
tessera_term_holds (const TesseraTerm *term, const TesseraSettings *settings)
{
  g_autofree gchar *value = tessera_settings_get (settings, term->param);

  return g_strv_contains ((const gchar *const *) term->values, value) != term->negated;
}

gboolean
tessera_condition_holds (const gchar *condition, const TesseraSettings *settings)
{
  g_autoptr (GArray) terms = NULL;
  gboolean           holds = TRUE;

  if (! condition)
    return TRUE;
  terms = tessera_condition_parse (condition, tessera_settings_get_schema (settings));
  for (guint i = 0; i < terms->len; i++)
    {
      const TesseraTerm *term = &g_array_index (terms, TesseraTerm, i);

      holds = holds && tessera_term_holds (term, settings);
      if (term->ends_clause && holds)
        return TRUE;
      holds |= term->ends_clause;
    }
  return FALSE;
}

/* Such as "match=hsv-range", or "colors or palette". */
static gchar *
show_condition (const gchar *condition, const TesseraSchema *schema)
{
  g_autoptr (GArray) terms = tessera_condition_parse (condition, schema);
  GString           *text  = g_string_new (NULL);

  for (guint i = 0; i < terms->len; i++)
    {
      const TesseraTerm *term   = &g_array_index (terms, TesseraTerm, i);
      g_autofree gchar  *values = g_strjoinv ("|", term->values);

      if (*values)
        g_string_append_printf (text, "%s%s%s", term->param->name, term->negated ? "!=" : "=",
                                values);
      else
        g_string_append_printf (text, term->negated ? "%s" : _ ("no %s"), term->param->name);
      if (i + 1 < terms->len)
        g_string_append (text, term->ends_clause ? _ (" or ") : _ (" and "));
    }
  return g_string_free (text, FALSE);
}

void
tessera_settings_tell_idle (const TesseraSettings *settings, TesseraNotices *notices)
{
  const TesseraSchema *schema = tessera_settings_get_schema (settings);

  for (const TesseraParam *param = schema->params; param->name; param++)
    {
      g_autofree gchar           *value = tessera_settings_get (settings, param);
      g_autoptr (TesseraSettings) nested
          = param->type == TESSERA_PARAM_OPTIONS ? tessera_settings_new (param->schema) : NULL;

      if (strcmp (value, param->initial) != 0 && g_strcmp0 (value, param->plain) != 0
          && g_strcmp0 (value, param->batch_initial) != 0
          && ! tessera_condition_holds (param->when, settings))
        {
          g_autofree gchar *needed = show_condition (param->when, schema);

          tessera_notices_add (notices, DOUBT, N_ ("%s has no effect: it needs %s."), param->name,
                               needed);
        }
      else if (nested && tessera_settings_parse_call (nested, value, NULL))
        tessera_settings_tell_idle (nested, notices);
    }
}

static gboolean
is_given (const TesseraSettings *settings, const GPtrArray *given, const TesseraParam *param)
{
  return given ? g_ptr_array_find ((GPtrArray *) given, param, NULL)
               : ! tessera_settings_is_default (settings, param);
}

/* Sets `word`, which is name=value, if `param` needs it and the call does not give that name. */
static void
follow (TesseraSettings    *settings,
        const GPtrArray    *given,
        const TesseraParam *param,
        const gchar        *word)
{
  g_autofree gchar *name = g_strndup (word, strcspn (word, "="));

  if (! tessera_condition_holds (param->when, settings)
      && ! g_ptr_array_find ((GPtrArray *) given, tessera_settings_find (settings, name), NULL))
    tessera_settings_parse (settings, word, NULL);
}

static void
follow_named_default (TesseraSettings *settings, const GPtrArray *given, const TesseraParam *param)
{
  g_autofree gchar   *name  = g_strndup (param->named_default, strcspn (param->named_default, "="));
  const TesseraParam *other = tessera_settings_find (settings, name);

  if (tessera_settings_is_default (settings, param)
      && tessera_condition_holds (other->when, settings)
      && ! g_ptr_array_find ((GPtrArray *) given, other, NULL))
    tessera_settings_parse (settings, param->named_default, NULL);
}

gboolean
tessera_settings_imply (TesseraSettings *settings, const GPtrArray *given, GError **error)
{
  const TesseraSchema  *schema  = tessera_settings_get_schema (settings);
  g_autoptr (GPtrArray) params  = g_ptr_array_new ();
  gboolean              implied = FALSE;

  for (const TesseraParam *param = schema->params; param->name; param++)
    if (is_given (settings, given, param))
      {
        g_ptr_array_add (params, (gpointer) param);
        implied |= param->implies != NULL;
      }
  for (guint i = 0; i < params->len; i++)
    {
      const TesseraParam *param = params->pdata[i];
      const gchar        *word  = implied ? param->implies : param->suggests;

      if (word)
        follow (settings, params, param, word);
    }
  for (guint i = 0; i < params->len; i++)
    {
      const TesseraParam *param = params->pdata[i];

      if (param->named_default)
        follow_named_default (settings, params, param);
      if (param->implies && ! tessera_settings_is_default (settings, param)
          && ! tessera_condition_holds (param->when, settings))
        {
          g_autofree gchar *needed = show_condition (param->when, schema);

          return tessera_refuse (
              error,
              _ ("The options contradict each other: %s needs %s, and the others ask for something else."),
              param->name, needed);
        }
    }
  return TRUE;
}

gboolean
tessera_settings_parse_call (TesseraSettings *settings, const gchar *options, GError **error)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();

  return tessera_settings_parse_given (settings, options, given, error)
         && tessera_settings_imply (settings, given, error);
}
