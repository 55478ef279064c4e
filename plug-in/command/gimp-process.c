#include "command/gimp-process.h"

#include <string.h>

#include "base/system.h"
#include "base/terminal.h"

#define LOG_BYTES_SHOWN 2000
#define MISSING "tessera-plug-in-missing"

#if GIMP_MAJOR == 2
#define RUN_MODE "RUN-NONINTERACTIVE"
#define QUIT "--batch=(gimp-quit 1)"
#else
#define RUN_MODE "#:run-mode RUN-NONINTERACTIVE"
#define QUIT "--quit"
#endif

/* GIMP prints a script that fails, and the log is searched for MISSING.  So the
 * script has that word only in two halves.
 */
#define SCRIPT                                                                           \
  "(if (defined? '" TESSERA_LINK_PROCEDURE ") (" TESSERA_LINK_PROCEDURE " " RUN_MODE ")" \
  " (gimp-message (string-append \"tessera-plug-in\" \"-missing\")))"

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
        tessera_fail (error, "GIMP cannot be found: TESSERA_GIMP is '%s', which is no program.",
                      chosen);
      return found;
    }
  for (GStrv name = names; *name && ! found; name++)
    found = tessera_find_gimp_program (*name);
  if (! found)
    tessera_fail (error,
                  "GIMP cannot be found: the PATH has none of %s. Install GIMP %d, or set "
                  "TESSERA_GIMP to its gimp-console.",
                  GIMP_NAMES, GIMP_MAJOR);
  return found;
}

static gboolean
spawn (TesseraGimp *self, gboolean with_data, GError **error)
{
  const gchar *words[] = {
    self->program,
    "--no-interface",
    "--new-instance",
    "--no-fonts",
    "--console-messages",
    "--stack-trace-mode=never",
    "--batch-interpreter=plug-in-script-fu-eval",
    ("--batch=" SCRIPT),
    QUIT,
    with_data ? NULL : "--no-data",
    NULL,
  };
  g_auto (GStrv) environment = g_get_environ ();

  /* GLib ends a program when its session bus closes.  On Windows, GLib starts that bus itself, and
   * it may close while several GIMPs share it.
   */
  if (TESSERA_IS_WINDOWS)
    environment = g_environ_setenv (environment, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  if (tessera_gimp_profile_mirror (self->program, self->scratch, &environment, error))
    self->child = tessera_child_start (words, environment, self->log, -1, error);
  tessera_kill_on_second_interruption (self->child);
  return self->child != NULL;
}

static gboolean
fail_unanswered (TesseraGimp *self, GError **error)
{
  const gchar      *profile = g_getenv (TESSERA_PROFILE_VARIABLE);
  g_autofree gchar *log     = NULL;
  gsize             size;

  if (tessera_child_wait (self->child) != 0)
    return tessera_gimp_fail_lost (self, error);
  if (! self->log || ! g_file_get_contents (self->log, &log, &size, NULL))
    return tessera_fail (error, "%s ended without an answer from the plug-in.", self->program);
  if (! strstr (log, MISSING))
    return tessera_fail (
        error,
        "%s ended without an answer from the plug-in, which may be older than this command. It said:\n%s",
        self->program, g_strchomp (log + size - MIN (size, LOG_BYTES_SHOWN)));
  return tessera_fail (
      error,
      "The Tessera plug-in cannot be found by %s. Install it as plug-ins/tessera/" TESSERA_PROGRAM
      " in "
      "GIMP's user folder%s%s, or in GIMP's system folder.",
      self->program, profile ? ", which " TESSERA_PROFILE_VARIABLE " sets to " : "",
      profile ? profile : "");
}

gboolean
tessera_gimp_start (TesseraGimp *self, gboolean with_data, gboolean verbose, GError **error)
{
  g_autoptr (GVariant) version = NULL;

  self->program = find_gimp (error);
  self->scratch = self->program ? g_dir_make_tmp ("tessera-XXXXXX", error) : NULL;
  if (! self->scratch)
    return FALSE;
  self->log = verbose ? NULL : g_build_filename (self->scratch, "log", NULL);
  if (! spawn (self, with_data, error))
    return FALSE;
  version = tessera_link_receive (&self->child->link, "s");
  if (! version)
    return fail_unanswered (self, error);
  return strcmp (g_variant_get_string (version, NULL), TESSERA_VERSION) == 0
         || tessera_fail (
             error, "The plug-in in %s is Tessera %s, and this command is " TESSERA_VERSION ".",
             self->program, g_variant_get_string (version, NULL));
}

gboolean
tessera_gimp_fail_lost (TesseraGimp *self, GError **error)
{
  gint signal = tessera_child_wait (self->child);

  if (signal != 0)
    return tessera_fail (error, "GIMP was killed by signal %d, perhaps for lack of memory.",
                         signal);
  return tessera_fail (
      error, "The plug-in in GIMP was killed, perhaps for lack of memory, or has crashed.");
}

void
tessera_gimp_clear (TesseraGimp *self)
{
  /* The plug-in returns when the link ends, and GIMP then quits. */
  if (self->child)
    tessera_child_wait (self->child);
  tessera_kill_on_second_interruption (NULL);
  if (self->scratch)
    tessera_remove_tree (self->scratch);
  g_clear_pointer (&self->child, tessera_child_free);
  g_free (self->program);
  g_free (self->scratch);
  g_free (self->log);
  *self = (TesseraGimp){ 0 };
}
