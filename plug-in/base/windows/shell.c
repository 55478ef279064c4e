/* A line must mean the same in the Command Prompt and in PowerShell, since either may get it. */
#include "base/shell.h"

#include <string.h>

#include "base/windows/api.h"

/* The Command Prompt would take \" for the end of the word, so a quote is doubled for it. */
#define ESCAPE_FOR_SHELL '"'

/* Backslashes are doubled only before a quote. */
void
tessera_append_quoted (GString *line, const gchar *word, gchar escape)
{
  g_string_append_c (line, '"');
  for (const gchar *at = word; *at; at++)
    {
      gchar after = at[strspn (at, "\\")];

      if (after == '"' || ! after)
        g_string_append_c (line, *at == '"' ? escape : '\\');
      g_string_append_c (line, *at);
    }
  g_string_append_c (line, '"');
}

/* Both shells expand %NAME% even in quotes, so each % stands outside them.  A line's end cannot be
 * quoted at all.
 */
void
tessera_shell_append_word (GString *line, const gchar *word)
{
  g_auto (GStrv) pieces = g_strsplit (word, "%", -1);

  if (g_regex_match_simple ("^[-+\\w./]+\\z", word, G_REGEX_RAW, 0))
    g_string_append (line, word);
  else if (! *word)
    tessera_append_quoted (line, word, ESCAPE_FOR_SHELL);
  else
    for (GStrv piece = pieces; *piece; piece++)
      {
        g_string_append (line, piece > pieces ? "%" : "");
        if (**piece)
          tessera_append_quoted (line, g_strdelimit (*piece, "\r\n", ' '), ESCAPE_FOR_SHELL);
      }
}

/* After --%, PowerShell passes the line on as the Command Prompt does.  That one passes the --%
 * too, and tessera_terminal_open () drops it.
 */
gchar *
tessera_shell_make_command (const gchar *arguments)
{
  gboolean differs = g_regex_match_simple ("[$`%“”„]|\"\"|\\\\\"| -- ", arguments, 0, 0);

  return g_strconcat (differs ? "tessera --% " : "tessera ", arguments, NULL);
}

/* A backslash escapes only an apostrophe outside quotes, which is how g_shell_quote () writes one.
 */
gboolean
tessera_shell_split (const gchar *options, gint *n_words, GStrv *words)
{
  g_autoptr (GString) escaped = g_string_new (NULL);
  gchar               quote   = '\0';

  for (const gchar *at = options; *at; at++)
    {
      if (*at == '\\' && ! quote && at[1] == '\'')
        g_string_append_c (escaped, *at++);
      else if (*at == '\\' && quote != '\'')
        g_string_append_c (escaped, '\\');
      else if (*at == quote)
        quote = '\0';
      else if (! quote && strchr ("'\"", *at))
        quote = *at;
      g_string_append_c (escaped, *at);
    }
  return g_shell_parse_argv (escaped->str, n_words, words, NULL);
}
