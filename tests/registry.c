/* Prints the declarations of the filters as JSON, so that no test keeps a list of its own. */
#include "job/filter.h"

/* Declared texts are ASCII, and have no quotation marks. */
static void
print_text (const gchar *key, const gchar *text)
{
  g_print ("\"%s\": \"%s\", ", key, text ? text : "");
}

static void
print_schema (const gchar *key, const TesseraSchema *schema)
{
  g_print ("\"%s\": [", key);
  for (const TesseraParam *param = schema->params; param && param->name; param++)
    {
      g_print ("%s{", param == schema->params ? "" : ", ");
      print_text ("name", param->name);
      g_print ("\"array\": %d, \"image_only\": %d}", tessera_param_is_array (param),
               param->image_only);
    }
  g_print ("], ");
}

static void
print_live (const TesseraLive *live)
{
  g_autofree gchar *properties = live ? g_strjoinv (" ", (GStrv) live->properties) : NULL;

  print_text ("operation", live ? live->name : NULL);
  print_text ("fixed", live ? live->fixed : NULL);
  print_text ("properties", properties);
}

static void
print_presets (const TesseraPreset *presets)
{
  g_print ("\"presets\": [");
  for (gint i = 0; presets && presets[i].name; i++)
    g_print ("%s{\"name\": \"%s\", \"options\": \"%s\"}", i ? ", " : "", presets[i].name,
             presets[i].options);
  g_print ("], ");
}

static void
print_tables (const TesseraFilter *filter)
{
  g_print ("\"tables\": [");
  for (guint i = 0; i < tessera_filter_count_tables (filter); i++)
    {
      const TesseraColumn *columns = filter->tables[i].columns;

      g_print ("%s[", i ? ", " : "");
      for (guint k = 0; columns[k].name; k++)
        g_print ("%s\"%s\"", k ? ", " : "", columns[k].name);
      g_print ("]");
    }
  g_print ("]");
}

int
main (void)
{
  g_print ("[");
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    {
      g_print ("%s{", filter == tessera_filters ? "" : ",\n");
      print_text ("name", (*filter)->name);
      print_text ("label", (*filter)->label);
      print_text ("group", (*filter)->group);
      print_schema ("params", &(*filter)->schema);
      print_schema ("returns", &(*filter)->returns);
      print_live ((*filter)->live);
      print_presets ((*filter)->presets);
      print_tables (*filter);
      g_print ("}");
    }
  g_print ("]\n");
  return 0;
}
