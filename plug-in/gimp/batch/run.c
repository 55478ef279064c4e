/* The procedure Batch. */
#include <string.h>

#include "files/migrations.h"
#include "gimp/dialog/batch-dialog.h"
#include "gimp/dialog/batch-window.h"
#include "gimp/procedures.h"
#include "params/wording.h"

/* More would make a message taller than the screen. */
#define MOST_LINES_SHOWN 12

typedef struct
{
  gint   done, failed, kept;
  gchar *device, *report;
} Returns;

/* clang-format off */
static const TesseraParam returns[] = {
  { "done", TESSERA_PARAM_INT, offsetof (Returns, done), .blurb = N_ ("The number of files that were processed") },
  { "failed", TESSERA_PARAM_INT, offsetof (Returns, failed), .blurb = N_ ("The number of files that could not be processed") },
  { "kept", TESSERA_PARAM_INT, offsetof (Returns, kept),
    .blurb = N_ ("The number of files whose results existed already") },
  { "device", TESSERA_PARAM_STRING, offsetof (Returns, device),
    .blurb = N_ ("The name of the device that did the work") },
  { "report", TESSERA_PARAM_STRING, offsetof (Returns, report),
    .blurb = N_ ("The error messages, with one line for each file") },
  { NULL },
};
/* clang-format on */

typedef struct
{
  GString *report;
  gssize   failures; /* bytes at its start that list them, in a window */
  gboolean scripted;
  guint    shown; /* one more than the files finished at the last update */

  /* After the dialog, the progress and the outcome have a window. */
  TesseraBatchWindow window;
  GString           *printed;
} Display;

static gchar *
reword (const TesseraBatchSettings *settings, const gchar *message)
{
  const TesseraFilter *filter = tessera_batch_get_filter (settings, NULL);
  g_autofree gchar    *half   = tessera_schema_reword (tessera_batch_schema (), message);

  return filter ? tessera_schema_reword (&filter->schema, half) : g_steal_pointer (&half);
}

static void
tell (const gchar *message, gpointer data)
{
  Display          *self = data;
  g_autofree gchar *shown
      = self->window.settings ? reword (self->window.settings, message) : g_strdup (message);

  g_string_append_printf (self->report, "%s\n", shown);
  if (self->scripted)
    gimp_message (message);
}

/* The failures come first, where no notice hides them. */
static void
list_failure (const gchar *message, gpointer data)
{
  Display          *self  = data;
  g_autofree gchar *shown = reword (self->window.settings, message);
  g_autofree gchar *line  = g_strdup_printf (_ ("Failed: %s\n"), shown);

  g_string_insert (self->report, self->failures, line);
  self->failures += (gssize) strlen (line);
}

static void
keep_rows (const gchar *text, gpointer data)
{
  g_string_append (((Display *) data)->printed, text);
}

static void
note_picture (const gchar *file, guint page, const gchar *path, gpointer data)
{
  tessera_batch_window_note_picture (&((Display *) data)->window, file, page, path);
}

/* Cancel at GIMP's bar kills the plug-in.  A loader takes that bar over, so it is started anew for
 * each file.
 */
static gboolean
show_progress (guint finished, guint total, gpointer data)
{
  Display *self = data;

  if (self->window.settings)
    return tessera_batch_window_show_progress (&self->window, finished, total);
  if (self->shown != finished + 1)
    {
      gimp_progress_init_printf (_ ("Picture %u of %u"), finished + 1, total);
      gimp_progress_update ((gdouble) finished / total);
    }
  self->shown = finished + 1;
  return TRUE;
}

static void
show_outcome (const TesseraBatchCounts *counts, const GString *report)
{
  g_autofree gchar *summary = tessera_batch_counts_describe (counts);
  g_autofree gchar *text    = NULL;
  const gchar      *end     = report->str;

  for (gint i = 0; i < MOST_LINES_SHOWN && *end; i++)
    end = strchr (end, '\n') + 1;
  /* One line alone would only flash up in the status bar. */
  text = g_strdup_printf ("%s\n%.*s%s", summary, (gint) (end - report->str), report->str,
                          *end ? "…" : "");
  gimp_message (text);
}

static gboolean
run_once (const TesseraCall   *call,
          const TesseraLoader *loader,
          Display             *display,
          TesseraBatchCounts  *counts,
          GError             **error)
{
  const TesseraBatchSettings *settings        = call->settings;
  g_autoptr (TesseraSettings) filter_settings = tessera_batch_get_filter_settings (settings, error);
  TesseraListener             listener        = { tell, show_progress, .data = display };

  if (call->mode == GIMP_RUN_INTERACTIVE)
    listener
        = (TesseraListener){ tell, show_progress, keep_rows, display, note_picture, list_failure };
  g_string_truncate (display->report, display->failures = 0);
  return filter_settings
         && tessera_batch_run (settings, filter_settings,
                               (const gchar *[]){ settings->input, NULL }, loader, &listener,
                               counts, error);
}

static gboolean
run_until_accepted (const TesseraCall  *call,
                    Display            *display,
                    TesseraBatchCounts *counts,
                    GError            **error)
{
  TesseraLoader loader = tessera_gimp_loader ();
  gboolean      asks   = call->mode == GIMP_RUN_INTERACTIVE;

  for (;;)
    {
      g_autoptr (GError) problem = NULL;
      g_autofree gchar  *shown   = NULL;

      if (asks && ! tessera_batch_dialog_run (call))
        return tessera_fail_cancelled (error);
      /* GIMP keeps the dialog's entries only after a success, and they are needed to go on. */
      if (run_once (call, &loader, display, counts, &problem)
          || (display->window.stopped
              && g_error_matches (problem, TESSERA_ERROR, TESSERA_ERROR_CANCELLED)))
        return TRUE;
      if (! asks || counts->started)
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      /* After a wrong call, the dialog comes back as it was filled in. */
      shown = reword (call->settings, problem->message);
      gimp_message (shown);
    }
}

static void
migrate_last_values (TesseraBatchSettings *settings)
{
  const TesseraFilter *filter  = tessera_batch_get_filter (settings, NULL);
  g_autofree gchar    *options = filter && ! *settings->preset
                                     ? tessera_migrate_options (&filter->schema, settings->options)
                                     : NULL;

  if (options)
    tessera_settings_set (settings, "options", options, NULL);
}

static gboolean
run (TesseraCall *call, GError **error)
{
  g_autoptr (GString)         report  = g_string_new (NULL);
  g_auto (TesseraBatchCounts) counts  = { 0 };
  g_autoptr (GString)         printed = g_string_new (NULL);
  gboolean                    asks    = call->mode == GIMP_RUN_INTERACTIVE;
  Display                     display = { report, 0, call->mode == GIMP_RUN_NONINTERACTIVE,
                                          .window = { asks ? call->settings : NULL }, printed };

  gboolean success;

  if (call->mode != GIMP_RUN_NONINTERACTIVE)
    {
      migrate_last_values (call->settings);
      /* The user allowed the last batch to replace results, and not this one. */
      tessera_settings_set (call->settings, "overwrite", "false", NULL);
    }
  success = run_until_accepted (call, &display, &counts, error);
  if (asks && counts.started)
    tessera_batch_window_finish (&display.window, &counts, report->str, printed->str);
  if (! success)
    return FALSE;
  if (! asks)
    gimp_progress_update (1);
  if (call->mode == GIMP_RUN_WITH_LAST_VALS)
    show_outcome (&counts, report);
  call->results.returns = tessera_returns_new (&tessera_batch_procedure.returns);
  *(Returns *) call->results.returns
      = (Returns){ (gint) counts.done, (gint) counts.failed, (gint) counts.kept,
                   g_strdup (counts.device), g_strdup (report->str) };
  return TRUE;
}

const TesseraProcedure tessera_batch_procedure = {
  "batch", N_ ("_Batch..."),
  N_ ("Measure or filter a whole folder of pictures, and collect the measurements in a table"), run,
  .returns = { returns, sizeof (Returns) }
};
