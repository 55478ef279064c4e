/* The command `tessera`: hands a batch to the plug-in, and shows its answers. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "command/arguments.h"
#include "command/gimp-process.h"
#include "command/help.h"

#define BAR_WIDTH 30

/* For the signal handler. */
static const TesseraGimp    *running;
static volatile sig_atomic_t interruption;

typedef struct
{
  gboolean quiet;
  gboolean on_terminal, bar_shown;
  gboolean started;     /* the plug-in has begun on the files */
  gboolean output_lost; /* standard output could not be written */
  gint     status;      /* negative until the plug-in has given one */
} Display;

/* The first asks the plug-in to stop, and a second does not wait for that. */
static void
on_signal (int number)
{
  if (interruption && running->pid)
    kill (-running->pid, SIGKILL);
  interruption = number;
  shutdown (running->link, SHUT_WR);
}

static void
handle_signals (void (*handler) (int))
{
  static const gint numbers[] = { SIGINT, SIGTERM, SIGHUP };
  struct sigaction  old;

  /* Under nohup, one of them is meant to be ignored. */
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
      sigaction (numbers[i], &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_RESTART },
                 NULL);
}

static void
say (const gchar *message)
{
  (void) fprintf (stderr, "tessera: %s\n", message);
}

static void
hide_bar (Display *self)
{
  if (self->bar_shown)
    (void) fputs ("\r\033[K", stderr);
  self->bar_shown = FALSE;
}

static void
show_bar (Display *self, const gchar *text)
{
  gchar            *rest;
  guint64           finished = g_ascii_strtoull (text, &rest, 10);
  guint64           total    = g_ascii_strtoull (rest, NULL, 10);
  g_autofree gchar *bar      = g_strnfill (BAR_WIDTH * finished / MAX (total, 1), '#');

  self->started = TRUE;
  if (self->quiet || ! self->on_terminal)
    return;
  (void) fprintf (stderr, "\r[%-*s] %u/%u", BAR_WIDTH, bar, (guint) finished, (guint) total);
  self->bar_shown = TRUE;
}

/* With nowhere to put rows, there is no point in making more. */
static void
print_output (Display *self, const TesseraGimp *gimp, const gchar *text)
{
  if (self->output_lost || (fputs (text, stdout) >= 0 && fflush (stdout) == 0))
    return;
  if (errno != EPIPE)
    perror ("tessera: standard output");
  self->output_lost = TRUE;
  shutdown (gimp->link, SHUT_WR);
}

static void
show_answers (Display *self, const TesseraGimp *gimp, FILE *answers)
{
  for (gchar *message; (message = tessera_link_receive (answers)); g_free (message))
    {
      const gchar *text = message + 1;

      if (*message == TESSERA_LINK_PROGRESS)
        {
          show_bar (self, text);
          continue;
        }
      hide_bar (self);
      if (*message == TESSERA_LINK_OUTPUT)
        print_output (self, gimp, text);
      else if (*message == TESSERA_LINK_EXIT)
        self->status = *text - '0';
      else if (! self->output_lost && (*message == TESSERA_LINK_MESSAGE || ! self->quiet))
        say (text);
    }
  hide_bar (self);
}

static void
send_request (const TesseraArguments *arguments, gint link)
{
  for (const TesseraParam *param = tessera_batch_schema ()->params; param->name; param++)
    {
      g_autofree gchar *value   = tessera_settings_get (arguments->batch, param);
      g_autofree gchar *setting = g_strconcat (param->name, "=", value, NULL);

      if (strcmp (value, param->initial) != 0)
        tessera_link_send (link, TESSERA_LINK_SETTING, setting);
    }
  for (guint i = 0; i < arguments->paths->len; i++)
    tessera_link_send (link, TESSERA_LINK_INPUT, arguments->paths->pdata[i]);
  tessera_link_send (
      link, arguments->action == TESSERA_ACTION_BATCH ? TESSERA_LINK_BATCH : TESSERA_LINK_DEVICES,
      "");
}

static gint
call_plug_in (const TesseraArguments *arguments)
{
  Display              display = { arguments->quiet, isatty (STDERR_FILENO), .status = -1 };
  g_auto (TesseraGimp) gimp    = { 0 };
  g_autoptr (GError)   error   = NULL;
  g_autofree gchar    *reason  = NULL;
  FILE                *answers;

  if (! tessera_gimp_start (&gimp, arguments->needs_data, arguments->verbose, &error))
    {
      say (error->message);
      return TESSERA_EXIT_WRONG_CALL;
    }
  running = &gimp;
  handle_signals (on_signal);
  (void) signal (SIGPIPE, SIG_IGN);
  answers = fdopen (gimp.link, "r");
  send_request (arguments, gimp.link);
  show_answers (&display, &gimp, answers);
  tessera_gimp_wait (&gimp);
  handle_signals (SIG_DFL);
  running = NULL;
  (void) fclose (answers);

  /* A shell stops its loop only for a command that died of the signal. */
  if (interruption)
    (void) raise (interruption);
  if (display.status >= 0)
    return display.output_lost ? TESSERA_EXIT_FAILED : display.status;
  reason = tessera_gimp_explain (&gimp);
  say (reason);
  return display.started ? TESSERA_EXIT_FAILED : TESSERA_EXIT_WRONG_CALL;
}

int
main (int argc, char **argv)
{
  g_auto (TesseraArguments) arguments = { 0 };
  g_autoptr (GError)        error     = NULL;

  if (! tessera_arguments_parse (&arguments, argv + MIN (argc, 1), &error))
    {
      say (error->message);
      (void) fprintf (stderr, "See: tessera %s%s--help\n",
                      arguments.filter ? arguments.filter->name : "", arguments.filter ? " " : "");
      return TESSERA_EXIT_WRONG_CALL;
    }
  if (arguments.action == TESSERA_ACTION_HELP)
    tessera_help_print (arguments.filter);
  else if (arguments.action == TESSERA_ACTION_VERSION)
    puts ("tessera " TESSERA_VERSION);
  else
    return call_plug_in (&arguments);
  return TESSERA_EXIT_DONE;
}
