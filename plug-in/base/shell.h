/* Words as the system's shell reads them. */
#pragma once

#include <glib.h>

/* Appends a word, quoted if it has to be. */
void tessera_shell_append_word (GString *line, const gchar *word);
/* The line that runs the command `tessera` with arguments that were quoted so. */
gchar *tessera_shell_make_command (const gchar *arguments);

/* Splits an options string as a POSIX shell would.  Windows's paths keep their backslashes. */
gboolean tessera_shell_split (const gchar *options, gint *n_words, GStrv *words);
