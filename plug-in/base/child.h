/* A child process, with a link to it.  Ctrl+C in the terminal does not reach it. */
#pragma once

#include "base/link.h"

typedef struct
{
  TesseraLink            link; /* ends when the child does */
  struct TesseraProcess *process;
} TesseraChild;

/* What it prints goes to the file `log`, or to standard error if that is NULL, since standard
 * output is for rows alone.  `memory` is shared memory, or -1.
 */
TesseraChild *tessera_child_start (const gchar *const *words,
                                   GStrv               environment,
                                   const gchar        *log,
                                   gint64              memory,
                                   GError            **error);
/* Ends the link, which tells the child to end.  It does not wait for that. */
void tessera_child_free (TesseraChild *self);
/* Ends the link, and waits for the child.  Returns the signal that killed it, or 0.  Windows has
 * no signals.
 */
gint tessera_child_wait (TesseraChild *self);

/* These two also reach the processes that it has started.  A signal handler may call them. */
void tessera_child_kill (const TesseraChild *self);
void tessera_child_lower_priority (const TesseraChild *self);
