/* Prints the command's completion for bash, zsh or fish, from the declarations. */
#include <stdio.h>
#include <string.h>

#include "command/help.h"

typedef struct
{
  const gchar *name, *head;
  void (*offer_command) (const gchar *name, const gchar *blurb);
  const gchar      *middle;
  const gchar      *before_options, *after_options; /* the first takes the filter's name */
  TesseraOptionFunc offer_option;
  const gchar      *tail;
} Shell;

static const TesseraFilter *current;

/* The values that can be listed, between spaces.  They are names of ours, which need no quotes. */
static gchar *
list_values (const TesseraOption *option)
{
  const TesseraParam *param  = option->param;
  GString            *values = g_string_new (NULL);

  for (const TesseraChoice *choice = param->choices; choice && choice->name; choice++)
    g_string_append_printf (values, " %s", choice->name);
  if (param->type == TESSERA_PARAM_DEVICE)
    g_string_append (values, " auto gpu opencl builtin");
  if (strcmp (option->name, "preset") == 0)
    for (const TesseraPreset *preset = current->presets; preset && preset->name; preset++)
      g_string_append_printf (values, " %s", preset->name);
  return g_strchug (g_string_free (values, FALSE));
}

static gboolean
takes_file (const TesseraParam *param)
{
  return tessera_param_is_path (param) || param->type == TESSERA_PARAM_PALETTE;
}

/* In single quotes, and with a backslash before each of the `special` characters. */
static gchar *
quote (const gchar *text, const gchar *special)
{
  g_autoptr (GString) escaped = g_string_new (NULL);

  for (; *text; text++)
    g_string_append_printf (escaped, "%s%c", strchr (special, *text) ? "\\" : "", *text);
  return g_shell_quote (escaped->str);
}

static void
bash_command (const gchar *name, const gchar *blurb)
{
  printf (" %s", name);
}

static void
bash_option (const TesseraOption *option)
{
  g_autofree gchar *values = list_values (option);

  printf ("        [--%s]='%s'\n", option->name,
          option->param->type == TESSERA_PARAM_BOOLEAN ? "@switch"
          : *values                                    ? values
          : takes_file (option->param)                 ? "@file"
                                                       : "@text");
}

static void
zsh_command (const gchar *name, const gchar *blurb)
{
  g_autofree gchar *quoted = quote (blurb, "");

  printf ("    %s:%s\n", name, quoted);
}

static void
zsh_option (const TesseraOption *option)
{
  const TesseraParam *param  = option->param;
  g_autofree gchar   *values = list_values (option);
  g_autofree gchar   *blurb  = quote (param->blurb, "[]:\\");

  printf ("      '--%s%s['%s']", option->name, param->type == TESSERA_PARAM_BOOLEAN ? "" : "=",
          blurb);
  if (*values)
    printf (":value:(%s)", values);
  else if (takes_file (param))
    printf (":path:_files%s", param->type == TESSERA_PARAM_FOLDER ? " -/" : "");
  else if (param->type != TESSERA_PARAM_BOOLEAN)
    printf (":value: ");
  puts ("'");
}

static void
fish_command (const gchar *name, const gchar *blurb)
{
  g_autofree gchar *quoted = quote (blurb, "\\");

  printf ("complete -c tessera -n __fish_is_first_arg -f -a %s -d %s\n", name, quoted);
}

static void
fish_option (const TesseraOption *option)
{
  g_autofree gchar *values = list_values (option);
  g_autofree gchar *blurb  = quote (option->param->blurb, "\\");

  printf ("complete -c tessera -n '__tessera_runs %s' -l %s -d %s", current->name, option->name,
          blurb);
  if (option->param->type != TESSERA_PARAM_BOOLEAN)
    printf (" %s -a '%s'", takes_file (option->param) && ! *values ? "-r" : "-x", values);
  putchar ('\n');
}

/* clang-format off */
static const Shell shells[] = {
  { "bash",
    "_tessera() {\n"
    "  local word=$2 before=$3 words=\n"
    "  local -A options=()\n"
    "  # Bash takes the sign in --name=value for a word of its own.\n"
    "  [ \"$before\" != = ] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "  [ \"$word\" != = ] || word=\n"
    "  case $COMP_CWORD:${COMP_WORDS[1]} in\n"
    "    1:*) words='--help --version", bash_command, "' ;;\n",
    "    *:%s)\n      options=(\n", "      ) ;;\n", bash_option,
    "  esac\n"
    "  [ \"$COMP_CWORD\" = 1 ] || words=${options[${before:-none}]:-@switch}\n"
    "  [[ $words != @switch || $word != -* ]] || words=\"--help ${!options[*]}\"\n"
    "  COMPREPLY=()\n"
    "  case $words in\n"
    "    @switch | @file) compopt -o default 2> /dev/null ;;\n"
    "    @text) ;;\n"
    "    *) mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\") ;;\n"
    "  esac\n"
    "}\n"
    "complete -F _tessera tessera\n" },
  { "zsh",
    "#compdef tessera\n"
    "local -a commands options\n"
    "if (( CURRENT == 2 )); then\n"
    "  commands=(\n", zsh_command,
    "  )\n"
    "  _describe filter commands\n"
    "  return\n"
    "fi\n"
    "shift words\n"
    "(( CURRENT-- ))\n"
    "case $words[1] in\n",
    "  %s)\n    options=(\n", "    ) ;;\n", zsh_option,
    "esac\n"
    "_arguments -S $options '--help[List the options]' '*:picture:_files'\n" },
  { "fish",
    "function __tessera_runs\n"
    "  set -l words (commandline -opc)\n"
    "  test \"$words[2]\" = $argv[1]\n"
    "end\n", fish_command,
    "complete -c tessera -l help -d 'List the options'\n",
    "\n# %s\n", "", fish_option, "" },
};
/* clang-format on */

static void
print_completion (const Shell *shell)
{
  printf ("%s", shell->head);
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    shell->offer_command ((*filter)->name, (*filter)->blurb);
  shell->offer_command ("devices", TESSERA_DEVICES_HELP);
  printf ("%s", shell->middle);
  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    {
      current = *filter;
      printf (shell->before_options, current->name);
      tessera_help_each_filter_option (current, shell->offer_option);
      tessera_help_each_batch_option (current, shell->offer_option);
      printf ("%s", shell->after_options);
    }
  printf ("%s", shell->tail);
}

int
main (int argc, char **argv)
{
  for (gsize i = 0; argc == 2 && i < G_N_ELEMENTS (shells); i++)
    if (strcmp (argv[1], shells[i].name) == 0)
      {
        print_completion (&shells[i]);
        return 0;
      }
  return 1;
}
