#include "params/input-files.h"

/* `changes` is the options string of nested settings.  Its last word for a name is the one that
 * counts. */
static void
visit_all (TesseraSettings *settings, GString *changes, TesseraInputFileFunc visit, gpointer data)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    {
      g_autofree gchar *value = tessera_settings_get (settings, param), *changed = NULL;

      if (*value && param->type == TESSERA_PARAM_INPUT_FILE)
        changed = visit (value, data);
      else if (*value && param->type == TESSERA_PARAM_OPTIONS)
        {
          g_autoptr (TesseraSettings) nested  = tessera_settings_new (param->schema);
          GString                    *options = g_string_new (value);

          if (tessera_settings_parse (nested, value, NULL))
            visit_all (nested, options, visit, data);
          changed = g_string_free (options, g_str_equal (options->str, value));
        }
      if (changed && changes)
        tessera_options_append (changes, param, changed);
      else if (changed)
        tessera_settings_set (settings, param->name, changed, NULL);
    }
}

void
tessera_settings_visit_input_files (TesseraSettings     *settings,
                                    TesseraInputFileFunc visit,
                                    gpointer             data)
{
  visit_all (settings, NULL, visit, data);
}
