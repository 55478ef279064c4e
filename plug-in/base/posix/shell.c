#include "base/shell.h"

void
tessera_shell_append_word (GString *line, const gchar *word)
{
  g_autofree gchar *quoted = g_shell_quote (word);

  g_string_append (line,
                   g_regex_match_simple ("^[-+\\w.,/]+\\z", word, G_REGEX_RAW, 0) ? word : quoted);
}

gchar *
tessera_shell_make_command (const gchar *arguments)
{
  return g_strconcat ("tessera ", arguments, NULL);
}

gboolean
tessera_shell_split (const gchar *options, gint *n_words, GStrv *words)
{
  return g_shell_parse_argv (options, n_words, words, NULL);
}
