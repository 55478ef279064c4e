#include "params/wording.h"

#include <string.h>

/* A name in quotes, a name with its value, or a name with a hyphen.  Other names are plain words,
 * and read well as they are.
 */
#define NAME_IN_MESSAGE \
  "(?<![-\\w/.])(?|'([a-z][-a-z]*)'|([a-z][-a-z]*)=([-\\w]+)|([a-z]+(?:-[a-z]+)+)(?![-\\w/]|\\.\\w))"

static const gchar *
show_value (const TesseraParam *param, const gchar *value)
{
  gboolean truth;

  for (const TesseraChoice *choice = param->choices; choice && choice->name; choice++)
    if (strcmp (choice->name, value) == 0)
      return _ (choice->label);
  if (param->type == TESSERA_PARAM_BOOLEAN && tessera_parse_boolean (value, &truth))
    return truth ? _ ("yes") : _ ("no");
  return value;
}

static gchar *
show_param (const TesseraParam *param, const gchar *value)
{
  g_autofree gchar *label = tessera_param_plain_label (param);

  /* Translators: a control's label, and its value. */
  return g_strdup_printf (_ ("%s: %s"), label, show_value (param, value));
}

gchar *
tessera_settings_show (const TesseraSettings *settings, const GPtrArray *params)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < params->len; i++)
    {
      g_autofree gchar *value = tessera_settings_get (settings, params->pdata[i]);
      g_autofree gchar *shown = show_param (params->pdata[i], value);

      g_string_append_printf (text, "%s%s", i ? "; " : "", shown);
    }
  return g_string_free (text, FALSE);
}

static gboolean
append_label (const GMatchInfo *match, GString *text, gpointer schema)
{
  g_autofree gchar *whole = g_match_info_fetch (match, 0), *name = g_match_info_fetch (match, 1),
                   *value = g_match_info_fetch (match, 2), *shown = NULL;
  const TesseraParam *param = tessera_schema_find (schema, name);

  if (! param)
    {
      g_string_append (text, whole);
      return FALSE;
    }
  shown = value && *value ? show_param (param, value) : tessera_param_plain_label (param);
  /* Translators: the label of a control, within a sentence. */
  g_string_append_printf (text, _ ("“%s”"), shown);
  return FALSE;
}

gchar *
tessera_schema_reword (const TesseraSchema *schema, const gchar *message)
{
  g_autoptr (GRegex) regex = g_regex_new (NAME_IN_MESSAGE, 0, 0, NULL);
  g_autofree gchar  *valid = g_utf8_make_valid (message, -1);

  return g_regex_replace_eval (regex, valid, -1, 0, 0, append_label, (gpointer) schema, NULL);
}
