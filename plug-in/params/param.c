#include "params/param.h"

#include <string.h>

const TesseraParam *
tessera_schema_find (const TesseraSchema *schema, const gchar *name)
{
  for (const TesseraParam *param = schema->params; param->name; param++)
    if (strcmp (param->name, name) == 0)
      return param;
  return NULL;
}

const gchar *
tessera_param_get_batch_initial (const TesseraParam *param)
{
  return param->batch_initial ? param->batch_initial : param->initial;
}

gdouble
tessera_param_get_least (const TesseraParam *param)
{
  return param->open_end == TESSERA_AUTO ? TESSERA_AUTO : param->min;
}

gboolean
tessera_param_is_text (const TesseraParam *param)
{
  return param->type >= TESSERA_PARAM_STRING && param->type <= TESSERA_PARAM_TABLE_FILE;
}

gboolean
tessera_param_is_path (const TesseraParam *param)
{
  return param->type >= TESSERA_PARAM_FOLDER && param->type <= TESSERA_PARAM_TABLE_FILE;
}

gboolean
tessera_param_is_array (const TesseraParam *param)
{
  return param->type >= TESSERA_PARAM_STRINGS;
}

gboolean
tessera_param_is_of_picture (const TesseraParam *param)
{
  return param->is_scale || param->is_correction || param->type == TESSERA_PARAM_SIDE_FILE;
}

gchar *
tessera_param_plain_label (const TesseraParam *param)
{
  /* Scripts without Latin letters put the mnemonic after the label, as "(_A)". */
  g_auto (GStrv) parts = g_regex_split_simple ("\\(_.\\)|_", _ (param->label), 0, 0);

  return g_strjoinv ("", parts);
}

gboolean
tessera_param_check_ending (const TesseraParam *param, const gchar *path, GError **error)
{
  g_autofree gchar *lower   = g_ascii_strdown (path, -1);
  g_autofree gchar *endings = g_strjoinv (_ (" or "), (GStrv) param->endings);

  for (const gchar *const *ending = param->endings; *ending; ending++)
    if (g_str_has_suffix (lower, *ending))
      return TRUE;
  return tessera_refuse (error, _ ("The %s '%s' must end in %s."), param->name, path, endings);
}

gchar *
tessera_number_to_text (gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  /* Half of a table's numbers are whole, and those are written several times as quickly so. */
  if (number > 0 && number <= G_MAXINT && number == (gint) number)
    g_snprintf (text, sizeof text, "%d", (gint) number);
  else
    g_ascii_formatd (text, sizeof text, "%.15g", number);
  return g_strdup (text);
}

gboolean
tessera_fail_reversed (const gchar *from, const gchar *to, GError **error)
{
  return tessera_refuse (error, _ ("The range is reversed: %s is above %s."), from, to);
}

gchar *
tessera_param_describe_values (const TesseraParam *param)
{
  g_autofree gchar *min = tessera_number_to_text (param->min);
  g_autofree gchar *max = tessera_number_to_text (param->max);
  GString          *names;

  switch (param->type)
    {
    case TESSERA_PARAM_BOOLEAN:
      return g_strdup ("true, false");
    case TESSERA_PARAM_INT:
      return g_strdup_printf (param->open_end ? _ ("whole numbers from %s to %s, or auto")
                                              : _ ("whole numbers from %s to %s"),
                              min, max);
    case TESSERA_PARAM_DOUBLE:
      if (param->open_end == TESSERA_AUTO)
        return g_strdup_printf (_ ("numbers from %s to %s, or auto"), min, max);
      if (param->open_end)
        return g_strdup_printf (_ ("a number, or %s"), param->open_name);
      return g_strdup_printf (_ ("numbers from %s to %s"), min, max);
    case TESSERA_PARAM_COLOR:
      return g_strdup (_ ("opaque CSS colors, such as #ff8000 or orange"));
    case TESSERA_PARAM_CHOICE:
      names = g_string_new (param->choices[0].name);
      for (const TesseraChoice *choice = param->choices + 1; choice->name; choice++)
        g_string_append_printf (names, ", %s", choice->name);
      return g_string_free (names, FALSE);
    case TESSERA_PARAM_OPTIONS:
      return g_strdup (_ ("name=value words"));
    case TESSERA_PARAM_FOLDER:
    case TESSERA_PARAM_INPUT_FILE:
    case TESSERA_PARAM_SIDE_FILE:
    case TESSERA_PARAM_TABLE_FILE:
      return g_strdup (_ ("a path"));
    default:
      return g_strdup (_ ("text"));
    }
}

gdouble
tessera_number_as_typed (gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.6g", number), NULL);
}
