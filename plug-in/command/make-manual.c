/* Prints the manual page: its template, with the options put in. */
#include <stdio.h>
#include <string.h>

#include "command/help.h"

static void
print_text (const gchar *before, const gchar *text, const gchar *after)
{
  g_autoptr (GString) escaped = g_string_new (text);

  g_string_replace (escaped, "\\", "\\e", 0);
  g_string_replace (escaped, "-", "\\-", 0);
  g_string_replace (escaped, "'", "\\(aq", 0);
  printf ("%s\\&%s%s\n", before, escaped->str, after);
}

static void
print_option (const TesseraOption *option)
{
  print_text (".TP\n.B ", option->usage, "");
  print_text ("", option->description, "");
}

static void
print_filters (void)
{
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    {
      print_text (".SS ", (*filter)->name, "");
      print_text ("", (*filter)->blurb, ".");
      tessera_help_each_filter_option (*filter, print_option);
    }
}

static void
print_examples (void)
{
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if ((*filter)->example)
      {
        g_autofree gchar *call
            = g_strjoin (" ", "tessera", (*filter)->name, (*filter)->example, NULL);

        print_text ("", call, "");
      }
}

int
main (int argc, char **argv)
{
  g_autofree gchar *page  = NULL;
  g_auto (GStrv)    parts = NULL;

  if (argc != 2 || ! g_file_get_contents (argv[1], &page, NULL, NULL))
    return 1;
  parts = g_strsplit (page, "@", -1);
  for (GStrv part = parts; *part; part++)
    if (strcmp (*part, "FILTERS") == 0)
      print_filters ();
    else if (strcmp (*part, "EXAMPLES") == 0)
      print_examples ();
    else if (strcmp (*part, "OPTIONS") == 0)
      tessera_help_each_batch_option (NULL, print_option);
    else
      printf ("%s", strcmp (*part, "VERSION") == 0 ? TESSERA_VERSION : *part + (**part == '\n'));
  return 0;
}
