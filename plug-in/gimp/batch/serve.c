/* The plug-in's side of the command `tessera`. */
#include <poll.h>
#include <string.h>

#include "batch/link.h"
#include "gimp/batch/load.h"
#include "gimp/batch/run.h"
#include "job/device-report.h"

typedef struct
{
  gint  link;
  guint shown; /* one more than the files finished at the last update */
} Server;

static void
tell (const gchar *message, gpointer data)
{
  tessera_link_send (((Server *) data)->link, TESSERA_LINK_MESSAGE, message);
}

static void
print (const gchar *text, gpointer data)
{
  tessera_link_send (((Server *) data)->link, TESSERA_LINK_OUTPUT, text);
}

/* After the request, all that can arrive is the end of the link. */
static gboolean
show_progress (guint finished, guint total, gpointer data)
{
  Server *self = data;

  if (self->shown != finished + 1)
    {
      g_autofree gchar *text = g_strdup_printf ("%u %u", finished, total);

      tessera_link_send (self->link, TESSERA_LINK_PROGRESS, text);
    }
  self->shown = finished + 1;
  return poll (&(struct pollfd){ self->link, POLLIN }, 1, 0) <= 0;
}

static TesseraExit
run_batch (Server *self, const TesseraSettings *settings, const gchar *const *paths)
{
  TesseraLoader         loader   = tessera_gimp_loader ();
  TesseraListener       listener = { tell, show_progress, print, self };
  g_auto (TesseraTally) tally    = { 0 };
  g_autoptr (GError)    error    = NULL;
  g_autofree gchar     *summary  = NULL;

  if (! tessera_batch_run (settings, paths, &loader, &listener, &tally, &error))
    tell (error->message, self);
  if (! tally.started)
    return TESSERA_EXIT_WRONG_CALL;
  summary = tessera_tally_describe (&tally);
  tessera_link_send (self->link, TESSERA_LINK_SUMMARY, summary);
  if (tally.kept)
    tessera_link_send (self->link, TESSERA_LINK_SUMMARY,
                       "To do again what is already there, add --overwrite.");
  return error || tally.failed ? TESSERA_EXIT_FAILED : TESSERA_EXIT_DONE;
}

static TesseraExit
list_devices (Server *self)
{
  g_autoptr (TesseraDeviceReport) report = tessera_report_devices ();
  g_autofree gchar               *text   = g_strconcat (g_strchomp (report->text), "\n", NULL);

  print (text, self);
  return TESSERA_EXIT_DONE;
}

static TesseraExit
answer (Server *self, FILE *requests)
{
  g_autoptr (TesseraSettings) settings = tessera_settings_new (tessera_batch_schema ());
  g_autoptr (GPtrArray)       paths    = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)          error    = NULL;

  for (;;)
    {
      g_autofree gchar *message = tessera_link_receive (requests);
      gchar            *value   = message ? strchr (message, '=') : NULL;

      if (! message)
        return TESSERA_EXIT_FAILED;
      if (*message == TESSERA_LINK_DEVICES)
        return list_devices (self);
      if (*message == TESSERA_LINK_BATCH)
        break;
      if (*message == TESSERA_LINK_INPUT)
        g_ptr_array_add (paths, g_strdup (message + 1));
      else if (*message == TESSERA_LINK_SETTING && value && ! error)
        {
          *value++ = '\0';
          tessera_settings_set (settings, message + 1, value, &error);
        }
    }
  /* The command may be of a later version. */
  if (error)
    {
      tell (error->message, self);
      return TESSERA_EXIT_WRONG_CALL;
    }
  g_ptr_array_add (paths, NULL);
  return run_batch (self, settings, (const gchar *const *) paths->pdata);
}

gboolean
tessera_serve_command (GError **error)
{
  const gchar *number   = g_getenv (TESSERA_LINK_VARIABLE);
  Server       self     = { number ? (gint) g_ascii_strtoll (number, NULL, 10) : -1 };
  FILE        *requests = number ? fdopen (self.link, "r") : NULL;

  if (! requests)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         "Only the command tessera calls this. Use plug-in-tessera-batch.");
  tessera_link_send (self.link, TESSERA_LINK_EXIT,
                     (gchar[]){ '0' + answer (&self, requests), '\0' });
  (void) fclose (requests);
  return TRUE;
}
