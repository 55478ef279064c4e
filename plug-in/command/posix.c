#include "command/posix.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/base.h"

static volatile sig_atomic_t interruption, spawned;

static void
die (int number)
{
  (void) signal (number, SIG_DFL);
  (void) raise (number);
}

static void
on_signal (int number)
{
  if (interruption && spawned)
    kill (-spawned, SIGKILL);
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

static void
leave_terminal (gpointer data)
{
  setsid ();
}

GSubprocess *
tessera_spawn_linked (GSubprocessLauncher *launcher,
                      const gchar *const  *words,
                      const gchar         *log,
                      gint                 number,
                      gint                *ours,
                      GError             **error)
{
  gint         ends[2];
  GSubprocess *process;
  const gchar *pid;

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    {
      tessera_fail (error, TESSERA_ERROR_FAILED, "%s cannot be started: %s.", words[0],
                    g_strerror (errno));
      return NULL;
    }
  g_subprocess_launcher_take_fd (launcher, ends[1], number);
  g_subprocess_launcher_set_flags (launcher,
                                   log ? G_SUBPROCESS_FLAGS_STDERR_MERGE : G_SUBPROCESS_FLAGS_NONE);
  if (log)
    g_subprocess_launcher_set_stdout_file_path (launcher, log);
  else
    g_subprocess_launcher_take_stdout_fd (launcher, dup (STDERR_FILENO));
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, words, error);
  g_subprocess_launcher_close (launcher);
  pid     = process ? g_subprocess_get_identifier (process) : NULL;
  spawned = pid ? (sig_atomic_t) g_ascii_strtoll (pid, NULL, 10) : 0;
  if (process)
    *ours = ends[0];
  else
    close (ends[0]);
  return process;
}

void
tessera_forget_spawned (void)
{
  spawned = 0;
}
