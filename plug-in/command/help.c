#include "command/help.h"

#include <stdio.h>
#include <string.h>

#include "params/condition.h"

#define WIDTH 79
#define INDENT 27

static const TesseraParam switches[] = {
  { "quiet", TESSERA_PARAM_BOOLEAN, .blurb = "Show no progress and no summary" },
  { "verbose", TESSERA_PARAM_BOOLEAN, .blurb = "Show what GIMP prints, if it has to be started" },
  { NULL },
};

const TesseraSchema tessera_command_switches = { switches };

static void
append_term (GString *text, const TesseraTerm *term)
{
  g_autofree gchar *values = g_strjoinv ("|", term->values);
  /* A text that is not empty has been given. */
  gboolean with = *values ? ! term->negated : term->negated;

  g_string_append_printf (text, "%s --%s%s%s", with ? "with" : "without", term->param->name,
                          *values ? " " : "", values);
  if (with && term->param->implied)
    g_string_append (text, " or --out");
}

static void
append_condition (GString *text, const gchar *condition, const TesseraSchema *schema)
{
  g_autoptr (GArray) terms = tessera_condition_parse (condition, schema);

  g_string_append (text, " Only ");
  for (guint i = 0; i < terms->len; i++)
    {
      const TesseraTerm *term = &g_array_index (terms, TesseraTerm, i);

      append_term (text, term);
      g_string_append (text, i + 1 == terms->len ? "." : term->ends_clause ? ", or " : " and ");
    }
}

static void
append_side_file (GString *text, const TesseraParam *param)
{
  const gchar *usual = param->endings[0], *other = param->endings[1] ? param->endings[1] : usual;

  if (param->implied)
    g_string_append_printf (
        text,
        " With --out, each picture gets the file NAME%s in that folder, unless you give none.",
        usual);
  g_string_append_printf (
      text,
      " Give just %s to get a file NAME%s for each picture, or FOLDER/%s to put those files in FOLDER.",
      other, other, other);
}

static void
describe (const TesseraSchema *schema,
          const TesseraParam  *param,
          const gchar         *name,
          TesseraOptionFunc    func)
{
  static const gchar *const placeholders[] = {
    [TESSERA_PARAM_BOOLEAN] = "",       [TESSERA_PARAM_INT] = " N",
    [TESSERA_PARAM_DOUBLE] = " X",      [TESSERA_PARAM_CHOICE] = " NAME",
    [TESSERA_PARAM_COLOR] = " COLOR",   [TESSERA_PARAM_STRING] = " TEXT",
    [TESSERA_PARAM_DEVICE] = " NAME",   [TESSERA_PARAM_PALETTE] = " NAME",
    [TESSERA_PARAM_GRADIENT] = " NAME", [TESSERA_PARAM_OPTIONS] = " OPTIONS",
  };
  g_autofree gchar *usage = g_strconcat (
      "--", name, tessera_param_is_path (param) ? " PATH" : placeholders[param->type], NULL);
  g_autofree gchar   *values = tessera_param_describe_values (param);
  g_autoptr (GString) text   = g_string_new (param->blurb);

  if (! g_str_has_suffix (text->str, "."))
    g_string_append_c (text, '.');
  if (param->choices || param->max > param->min)
    g_string_append_printf (text, " Values: %s.", values);
  if (param->type != TESSERA_PARAM_BOOLEAN && *param->initial)
    g_string_append_printf (text, " Default: %s.", tessera_param_get_batch_initial (param));
  if (param->when)
    append_condition (text, param->when, schema);
  if (param->type == TESSERA_PARAM_SIDE_FILE)
    append_side_file (text, param);
  func (&(TesseraOption){ param, name, usage, text->str });
}

void
tessera_help_each_filter_option (const TesseraFilter *filter, TesseraOptionFunc func)
{
  for (const TesseraParam *param = filter->schema.params; param->name; param++)
    if (tessera_batch_takes (filter, param))
      describe (&filter->schema, param, param->name, func);
}

void
tessera_help_each_batch_option (const TesseraFilter *filter, TesseraOptionFunc func)
{
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    if (tessera_batch_option_name (param)
        && (! filter || filter->tables
            || (param->type != TESSERA_PARAM_TABLE_FILE
                && ! g_str_equal (param->name, TESSERA_CSV_STYLE))))
      describe (tessera_batch_schema (), param, tessera_batch_option_name (param), func);
  for (const TesseraParam *param = tessera_command_switches.params; param->name; param++)
    describe (NULL, param, param->name, func);
}

/* Goes on from `column`, and indents further lines. */
static void
print_wrapped (const gchar *text, gint column, gint indent)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (GStrv word = words; *word; word++)
    {
      if (column + 1 + strlen (*word) > WIDTH)
        column = printf ("\n%*s", indent, "") - 1;
      column += printf ("%s%s", column ? " " : "", *word);
    }
  putchar ('\n');
}

static void
print_entry (const gchar *usage, const gchar *description)
{
  print_wrapped (description, printf ("  %-*s", INDENT - 3, usage), INDENT - 1);
}

static void
print_option (const TesseraOption *option)
{
  print_entry (option->usage, option->description);
}

static void
print_filter (const TesseraFilter *filter)
{
  g_autofree gchar *blurb = g_strconcat (filter->blurb, ".", NULL);

  printf ("Usage: tessera %s [OPTION]... PICTURE|FOLDER|PATTERN...\n", filter->name);
  print_wrapped (blurb, 0, 0);
  if (filter->tables)
    puts ("Without --csv, the rows go to standard output.");
  printf ("\nOptions of %s:\n", filter->name);
  tessera_help_each_filter_option (filter, print_option);
  if (filter->presets)
    puts ("\nPresets, for --preset:");
  for (const TesseraPreset *preset = filter->presets; preset && preset->name; preset++)
    print_entry (preset->name, preset->label);
}

static void
print_commands (void)
{
  puts ("Usage: tessera FILTER [OPTION]... PICTURE|FOLDER|PATTERN...\n"
        "Run a filter of the GIMP plug-in Tessera on many pictures.\n\nFilters:");
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    print_entry ((*filter)->name, (*filter)->blurb);
  puts ("\nAlso:");
  print_entry ("tessera FILTER --help", "List a filter's own options");
  print_entry ("tessera devices", TESSERA_DEVICES_HELP);
  print_entry ("tessera --version", "Show the version");
  puts ("\nExamples:");
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->example)
      printf ("  tessera %s %s\n", (*filter)->name, (*filter)->example);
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
  puts (
      "\nThe exit status is 0 if all files were processed, 1 if some failed, and 2 if\nnothing was done, because of the options or of a table, folder or device.");
}
