/* Prints a filter's arguments and return values as the manual's tables. */
#include "job/filter.h"

static void
print_argument (const TesseraParam *param)
{
  g_autofree gchar *values = tessera_param_describe_values (param);
  g_autofree gchar *initial
      = *param->initial ? g_strdup_printf ("`%s`", param->initial) : g_strdup ("empty");

  g_print ("| `%s` | %s | %s | %s |\n", param->name, initial,
           param->type == TESSERA_PARAM_COLOR ? "a color" : values, param->blurb);
}

/* With no argument, prints those that all filters begin with. */
int
main (int argc, char **argv)
{
  const TesseraFilter *filter = argc > 1 ? tessera_filter_find (argv[1], NULL) : tessera_filters[0];

  if (! filter)
    return 2;
  g_print ("| argument | default | values | meaning |\n|---|---|---|---|\n");
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if ((param->offset < sizeof (TesseraCommon)) == (argc == 1))
      print_argument (param);

  if (argc > 1 && filter->returns.params)
    g_print ("\n| returns | meaning |\n|---|---|\n");
  for (const TesseraParam *value = filter->returns.params; argc > 1 && value && value->name;
       value++)
    g_print ("| `%s` | %s |\n", value->name, value->blurb);
  return 0;
}
