#include "job/condition.h"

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
