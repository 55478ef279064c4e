#include "command/help.h"

#include <stdio.h>
#include <string.h>

#define WIDTH 79
#define INDENT 27

const gchar *
tessera_help_batch_option (const TesseraParam *param)
{
  /* "output" says what sobel and hog draw. */
  if (strcmp (param->name, "output") == 0)
    return "out";
  return g_strv_contains ((const gchar *[]){ "filter", "options", "input", NULL }, param->name)
             ? NULL
             : param->name;
}

static void
describe (const TesseraParam *param, const gchar *name, TesseraOptionFunc func)
{
  static const gchar *const placeholders[] = {
    [TESSERA_PARAM_BOOLEAN] = "",     [TESSERA_PARAM_INT] = " N",
    [TESSERA_PARAM_DOUBLE] = " X",    [TESSERA_PARAM_CHOICE] = " NAME",
    [TESSERA_PARAM_STRING] = " TEXT", [TESSERA_PARAM_FILE] = " PATH",
    [TESSERA_PARAM_COLOR] = " COLOR",
  };
  g_autofree gchar   *usage  = g_strconcat ("--", name, placeholders[param->type], NULL);
  g_autofree gchar   *values = tessera_param_describe_values (param);
  g_autoptr (GString) text   = g_string_new (param->blurb);

  if (param->choices || param->max > param->min)
    g_string_append_printf (text, " (%s)", values);
  g_string_append_c (text, '.');
  if (param->type != TESSERA_PARAM_BOOLEAN && *param->initial)
    g_string_append_printf (text, " Default: %s.", param->initial);
  if (param->when)
    {
      g_auto (GStrv) parts = g_strsplit (param->when, "=", 2);

      g_string_append_printf (text, " Only with --%s %s.", parts[0], parts[1]);
    }
  if (strcmp (name, "descriptor-file") == 0)
    g_string_append (text, " With --out, each picture's is NAME.npy there; .csv gives NAME.csv,"
                           " FOLDER/.npy puts them in FOLDER, and none writes none.");
  func (usage, text->str);
}

void
tessera_help_each_filter_option (const TesseraFilter *filter, TesseraOptionFunc func)
{
  /* These are about an open image, but for csv, which is the batch's. */
  static const gchar *const left_out[] = { "target", "merged", "select", "csv", NULL };

  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (! g_strv_contains (left_out, param->name))
      describe (param, param->name, func);
}

void
tessera_help_each_batch_option (const TesseraFilter *filter, TesseraOptionFunc func)
{
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (tessera_help_batch_option (param)
        && (! filter || filter->columns || strcmp (param->name, "csv") != 0))
      describe (param, tessera_help_batch_option (param), func);
  func ("--quiet", "Show no progress and no summary.");
  func ("--verbose", "Show what GIMP itself prints.");
}

static void
print_option (const gchar *usage, const gchar *description)
{
  g_auto (GStrv) words  = g_strsplit (description, " ", -1);
  gint           column = printf ("  %-*s", INDENT - 3, usage);

  for (GStrv word = words; *word; word++)
    {
      if (column + 1 + strlen (*word) > WIDTH)
        column = printf ("\n%*s", INDENT - 1, "") - 1;
      column += printf (" %s", *word);
    }
  putchar ('\n');
}

static void
print_filter (const TesseraFilter *filter)
{
  printf ("Usage: tessera %s [OPTION]... PICTURE|FOLDER|PATTERN...\n%s.\n", filter->name,
          filter->blurb);
  if (filter->columns)
    puts ("Without --csv, the rows go to standard output.");
  printf ("\nOptions of %s:\n", filter->name);
  tessera_help_each_filter_option (filter, print_option);
}

static void
print_commands (void)
{
  puts ("Usage: tessera FILTER [OPTION]... PICTURE|FOLDER|PATTERN...\n"
        "Run a filter of the GIMP plug-in Tessera on many pictures.\n\nFilters:");
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    print_option ((*filter)->name, (*filter)->blurb);
  puts ("\nAlso:");
  print_option ("tessera FILTER --help", "List a filter's own options");
  print_option ("tessera devices", "List and test the devices to compute on");
  print_option ("tessera --version", "Show the version");
  puts ("\nExamples:\n"
        "  tessera count --color '#ff00ff' --tolerance 4 --csv areas.csv scans/\n"
        "  tessera sobel --output line-art --smooth 1.5 --out lines/ a.png b.jpg");
}

void
tessera_help_print (const TesseraFilter *filter)
{
  if (filter)
    print_filter (filter);
  else
    print_commands ();
  puts ("\nOptions for the files:");
  tessera_help_each_batch_option (filter, print_option);
  puts ("\nExit status: 0 if all files were done, 1 if some failed, 2 for a wrong call.");
}
