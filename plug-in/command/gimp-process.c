#include "command/gimp-process.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The number that GIMP's end of the link has. */
#define LINK 3
#define LOG_BYTES_SHOWN 2000
#define MISSING "tessera-plug-in-missing"

#if GIMP_MAJOR == 2
#define RUN_MODE "RUN-NONINTERACTIVE"
#define QUIT "--batch=(gimp-quit 1)"
#define PROFILE_VARIABLE "GIMP2_DIRECTORY"
#else
#define RUN_MODE "#:run-mode RUN-NONINTERACTIVE"
#define QUIT "--quit"
#define PROFILE_VARIABLE "GIMP3_DIRECTORY"
#endif

#define SCRIPT                                                                           \
  "(if (defined? '" TESSERA_LINK_PROCEDURE ") (" TESSERA_LINK_PROCEDURE " " RUN_MODE ")" \
  " (gimp-message \"" MISSING "\"))"

static gchar *
find_gimp (GError **error)
{
  const gchar   *chosen = g_getenv ("TESSERA_GIMP");
  g_auto (GStrv) names  = g_strsplit (GIMP_NAMES, " ", -1);
  gchar         *found  = NULL;

  if (chosen && *chosen)
    {
      found = g_find_program_in_path (chosen);
      if (! found)
        tessera_fail (error, TESSERA_ERROR_FAILED,
                      "GIMP cannot be found: TESSERA_GIMP is '%s', which is no program.", chosen);
      return found;
    }
  for (GStrv name = names; *name && ! found; name++)
    found = g_find_program_in_path (*name);
  if (! found)
    tessera_fail (error, TESSERA_ERROR_FAILED,
                  "GIMP cannot be found: the PATH has none of %s. Install GIMP %d, or set "
                  "TESSERA_GIMP to its gimp-console.",
                  GIMP_NAMES, GIMP_MAJOR);
  return found;
}

/* Ctrl+C then reaches the command alone, which lets the plug-in tidy up. */
static void
leave_terminal (gpointer data)
{
  setsid ();
}

/* Whatever GIMP has started may still hold its end of the link open. */
static gpointer
wait_for_end (gpointer data)
{
  const TesseraGimp *self = data;

  g_subprocess_wait (self->process, NULL, NULL);
  shutdown (self->link, SHUT_RDWR);
  return NULL;
}

/* Takes over `link`. */
static gboolean
spawn (TesseraGimp *self, gboolean with_data, gint link, GError **error)
{
  const gchar                    *words[]  = { self->program,
                                               "--no-interface",
                                               "--new-instance",
                                               "--no-fonts",
                                               "--console-messages",
                                               "--stack-trace-mode=never",
                                               "--batch-interpreter=plug-in-script-fu-eval",
                                               ("--batch=" SCRIPT),
                                               QUIT,
                           with_data ? NULL : "--no-data",
                                               NULL };
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      self->log ? G_SUBPROCESS_FLAGS_STDERR_MERGE : G_SUBPROCESS_FLAGS_NONE);
  const gchar *pid;

  g_subprocess_launcher_setenv (launcher, TESSERA_LINK_VARIABLE, G_STRINGIFY (LINK), TRUE);
  g_subprocess_launcher_take_fd (launcher, link, LINK);
  /* Standard output is for rows alone, so whatever GIMP prints goes elsewhere. */
  g_subprocess_launcher_take_stdout_fd (launcher,
                                        dup (self->log ? fileno (self->log) : STDERR_FILENO));
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
  self->process = g_subprocess_launcher_spawnv (launcher, words, error);
  pid           = self->process ? g_subprocess_get_identifier (self->process) : NULL;
  self->pid     = pid ? (GPid) g_ascii_strtoll (pid, NULL, 10) : 0;
  return self->process != NULL;
}

gboolean
tessera_gimp_start (TesseraGimp *self, gboolean with_data, gboolean verbose, GError **error)
{
  gint     ends[2];
  gboolean started;

  *self = (TesseraGimp){ .program = find_gimp (error) };
  if (! self->program)
    return FALSE;
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0
      || (! verbose && ! (self->log = tmpfile ())))
    return tessera_fail (error, TESSERA_ERROR_FAILED, "GIMP cannot be started: %s.",
                         g_strerror (errno));
  self->link = ends[0];
  started    = spawn (self, with_data, ends[1], error);
  if (started)
    self->waiter = g_thread_new ("gimp", wait_for_end, self);
  return started;
}

void
tessera_gimp_wait (TesseraGimp *self)
{
  if (self->waiter)
    g_thread_join (g_steal_pointer (&self->waiter));
}

gchar *
tessera_gimp_explain (const TesseraGimp *self)
{
  const gchar *profile                   = g_getenv (PROFILE_VARIABLE);
  gchar        tail[LOG_BYTES_SHOWN + 1] = "";

  if (! self->log)
    return g_strdup_printf ("%s ended without an answer from the plug-in.", self->program);
  if (fseek (self->log, -LOG_BYTES_SHOWN, SEEK_END) == 0 || fseek (self->log, 0, SEEK_SET) == 0)
    tail[fread (tail, 1, LOG_BYTES_SHOWN, self->log)] = '\0';
  if (! strstr (tail, MISSING))
    return g_strdup_printf ("%s ended without an answer from the plug-in. It said:\n%s",
                            self->program, g_strchomp (tail));
  return g_strdup_printf (
      "The Tessera plug-in cannot be found by %s. Install it as plug-ins/tessera/tessera in "
      "GIMP's user folder%s%s, or in GIMP's system folder.",
      self->program, profile ? ", which " PROFILE_VARIABLE " sets to " : "",
      profile ? profile : "");
}

void
tessera_gimp_clear (TesseraGimp *self)
{
  tessera_gimp_wait (self);
  if (self->log)
    (void) fclose (self->log);
  g_clear_object (&self->process);
  g_free (self->program);
}
