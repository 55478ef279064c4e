#include "base/terminal.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t interruption;
static const TesseraChild   *doomed;

GStrv
tessera_terminal_open (char **argv)
{
  return g_strdupv (argv);
}

static void
die (int number)
{
  (void) signal (number, SIG_DFL);
  (void) raise (number);
}

static void
on_signal (int number)
{
  if (interruption && doomed)
    tessera_child_kill (doomed);
  if (interruption)
    die (number);
  interruption = number;
}

void
tessera_catch_interruptions (void)
{
  static const gint numbers[] = { SIGINT, SIGTERM, SIGHUP };
  struct sigaction  old;

  /* Under nohup, one of them is meant to be ignored. */
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
      sigaction (numbers[i], &(struct sigaction){ .sa_handler = on_signal, .sa_flags = SA_RESTART },
                 NULL);
  (void) signal (SIGPIPE, SIG_IGN);
}

gboolean
tessera_is_interrupted (void)
{
  return interruption != 0;
}

void
tessera_die_if_interrupted (void)
{
  if (interruption)
    die (interruption);
}

gboolean
tessera_stderr_is_terminal (void)
{
  return isatty (STDERR_FILENO);
}

void
tessera_kill_on_second_interruption (const TesseraChild *child)
{
  g_atomic_pointer_set (&doomed, child);
}
