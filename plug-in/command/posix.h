/* What the command needs of the system that GLib has no call for. */
#pragma once

#include <gio/gio.h>

/* From now on Ctrl+C only asks to stop.  A second one does not wait for that. */
void     tessera_catch_interruptions (void);
gboolean tessera_is_interrupted (void);
/* Ends the process by the signal that it has had, if any: a shell stops its loop only then. */
void tessera_die_if_interrupted (void);

gboolean tessera_stderr_is_terminal (void);

/* Starts a program that has a socket with that number, and returns the other end
 * in `ours`.  Ctrl+C does not reach it, but a second one kills it.  Standard
 * output is for rows alone, so what it prints goes to `log`, or to standard error
 * if that is NULL.
 */
GSubprocess *tessera_spawn_linked (GSubprocessLauncher *launcher,
                                   const gchar *const  *words,
                                   const gchar         *log,
                                   gint                 number,
                                   gint                *ours,
                                   GError             **error);
/* To be called when that program has ended, since its process id may then be reused. */
void tessera_forget_spawned (void);
