/* The command `tessera`: runs a batch, and shows what comes of it. */
#include <errno.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/terminal.h"
#include "command/arguments.h"
#include "command/gimp-client.h"
#include "command/help.h"
#include "compute/opencl-server.h"
#include "runner/device-report.h"

#define BAR_WIDTH 30

enum
{
  STATUS_DONE,
  STATUS_FAILED,
  STATUS_WRONG_CALL
};

typedef struct
{
  gboolean has_bar;
  guint    shown;       /* one more than the files finished in the bar, or 0 if none is shown */
  gboolean output_lost; /* standard output could not be written */
} Display;

static void
say (const gchar *message)
{
  (void) fprintf (stderr, "tessera: %s\n", message);
}

static void
hide_bar (Display *self)
{
  if (self->shown)
    (void) fputs ("\r\033[K", stderr);
  self->shown = 0;
}

/* With nowhere to put rows, there is no point in making more. */
static gboolean
show_progress (guint finished, guint total, gpointer data)
{
  Display *self = data;

  if (self->has_bar && self->shown != finished + 1)
    {
      g_autofree gchar *bar = g_strnfill ((guint64) BAR_WIDTH * finished / MAX (total, 1), '#');

      (void) fprintf (stderr, "\r[%-*s] %u/%u", BAR_WIDTH, bar, finished, total);
      self->shown = finished + 1;
    }
  return ! self->output_lost && ! tessera_is_interrupted ();
}

static void
tell (const gchar *message, gpointer data)
{
  Display *self = data;

  hide_bar (self);
  if (! self->output_lost)
    say (message);
}

static void
print (const gchar *text, gpointer data)
{
  Display *self = data;

  hide_bar (self);
  if (self->output_lost || (fputs (text, stdout) >= 0 && fflush (stdout) == 0))
    return;
  if (errno != EPIPE)
    perror ("tessera: standard output");
  self->output_lost = TRUE;
}

static gint
run_batch (const TesseraArguments *arguments, Display *display)
{
  const TesseraLoader *loader
      = tessera_gimp_client_open (arguments->needs_data, arguments->verbose);
  TesseraListener             listener = { tell, show_progress, print, display };
  g_auto (TesseraBatchCounts) counts   = { 0 };
  g_autoptr (GError)          error    = NULL;
  g_autoptr (TesseraSettings) settings = tessera_arguments_get_filter_settings (arguments, &error);
  g_autofree gchar           *summary  = NULL;

  g_ptr_array_add (arguments->paths, NULL);
  if (! settings
      || ! tessera_batch_run (arguments->batch, settings,
                              (const gchar *const *) arguments->paths->pdata, loader, &listener,
                              &counts, &error))
    tell (
        (tessera_gimp_client_get_problem () ? tessera_gimp_client_get_problem () : error)->message,
        display);
  hide_bar (display);
  tessera_gimp_client_close ();
  if (! counts.started)
    return STATUS_WRONG_CALL;

  summary = tessera_batch_counts_describe (&counts);
  if (! arguments->quiet)
    tell (summary, display);
  if (! arguments->quiet && counts.kept)
    tell ("To do again what is already there, add --overwrite.", display);
  return error || counts.failed ? STATUS_FAILED : STATUS_DONE;
}

static gint
list_devices (Display *display)
{
  g_autoptr (TesseraDeviceReport) report = tessera_report_devices ();
  g_autofree gchar               *text   = g_strconcat (g_strchomp (report->text), "\n", NULL);

  print (text, display);
  return STATUS_DONE;
}

static gint
act (const TesseraArguments *arguments)
{
  Display display = { ! arguments->quiet && tessera_stderr_is_terminal () };
  gint    status;

  /* On reading its cache, some releases of babl time themselves for half a second. */
  g_setenv ("BABL_INHIBIT_CACHE", "1", FALSE);

  tessera_keep_freed_memory ();
  tessera_catch_interruptions ();
  status = arguments->action == TESSERA_ACTION_DEVICES ? list_devices (&display)
                                                       : run_batch (arguments, &display);
  tessera_die_if_interrupted ();
  return display.output_lost ? STATUS_FAILED : status;
}

int
main (int argc, char **argv)
{
  g_auto (TesseraArguments) arguments = { 0 };
  g_autoptr (GError)        error     = NULL;
  g_auto (GStrv)            words     = NULL;

  tessera_opencl_serve_if_asked (argv);
  words = tessera_terminal_open (argv);
  if (! tessera_arguments_parse (&arguments, words + MIN (argc, 1), &error))
    {
      say (error->message);
      (void) fprintf (stderr, "See: tessera %s%s--help\n",
                      arguments.filter ? arguments.filter->name : "", arguments.filter ? " " : "");
      return STATUS_WRONG_CALL;
    }
  if (arguments.action == TESSERA_ACTION_HELP)
    tessera_help_print (arguments.filter);
  else if (arguments.action == TESSERA_ACTION_VERSION)
    puts ("tessera " TESSERA_VERSION);
  else
    return act (&arguments);
  return STATUS_DONE;
}
