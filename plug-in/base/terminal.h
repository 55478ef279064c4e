/* The command's terminal: its words, Ctrl+C, and whether someone is watching. */
#pragma once

#include "base/child.h"

/* Call it first in main ().  It returns main ()'s words, with file names as GLib takes them, and
 * makes the standard streams pass bytes unchanged.
 */
GStrv tessera_terminal_open (char **argv);

/* From now on Ctrl+C only asks to stop.  A second one does not wait for that. */
void     tessera_catch_interruptions (void);
gboolean tessera_is_interrupted (void);
/* `child` is NULL for none. */
void tessera_kill_on_second_interruption (const TesseraChild *child);
/* Ends the process by the signal that it has had, if any: a shell stops its loop only then. */
void tessera_die_if_interrupted (void);

/* Whether it is a terminal on which a line can be erased. */
gboolean tessera_stderr_is_terminal (void);
