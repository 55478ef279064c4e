#include "batch/report.h"

#include "files/csv.h"

static void
tell_about (const TesseraReport   *self,
            const TesseraPageTask *task,
            const gchar           *what,
            gboolean               general)
{
  const TesseraListener *listener = self->batch->listener;
  g_autofree gchar      *file     = tessera_path_to_text (task->input->path);
  g_autofree gchar      *name
      = task->is_named ? g_strdup_printf (_ ("%s, page %u"), file, task->number) : g_strdup (file);
  g_autofree gchar *valid = g_utf8_make_valid (what, -1);
  gboolean          alone = self->batch->inputs->len == 1 && ! task->is_named;
  g_autofree gchar *message
      = general && ! alone ? g_strdup_printf (
            _ ("%s: %s (This is said once, and may hold for later pictures too.)"), name, valid)
                           : g_strdup_printf ("%s: %s", name, valid);

  listener->tell (message, listener->data);
}

static void
tell_notices (TesseraReport *self, TesseraPageTask *task)
{
  const TesseraBatch *batch         = self->batch;
  g_autofree gchar   *about_devices = tessera_runner_take_notice (batch->steps.runner);
  TesseraNotices     *notices       = &task->notices;

  if (about_devices)
    batch->listener->tell (about_devices, batch->listener->data);
  if (! task->computed || ! task->results.tables)
    tessera_notices_clear (notices);
  if (task->needs.unrecorded && ! task->error)
    tessera_notices_add_general (
        notices,
        _ ("Its results carry no record of how they were made, as those of Tessera 1.0.0 do not. They were kept unchecked; overwrite makes them again."));
  for (guint i = 0; i < notices->length; i++)
    {
      const gchar *text    = notices->texts[i];
      gboolean     general = tessera_notices_is_general (notices, text);

      if (! tessera_notices_has (&batch->steps.prototype.notices, text)
          && ! tessera_notices_has (&self->told, text))
        tell_about (self, task, text, general);
      if (general)
        tessera_notices_add (&self->told, "%s", text);
    }
}

static gboolean
put_rows (const TesseraBatch *batch, TesseraPageTask *task, GError **error)
{
  GPtrArray *tables = task->results.tables;

  if (batch->prints)
    {
      g_autofree gchar   *name = tessera_path_to_text (task->input->path);
      g_autoptr (GString) text = g_string_new (NULL);

      tessera_csv_add_rows (text, tables->pdata[0], name, batch->layer, "\n");
      batch->listener->print (text->str, batch->listener->data);
    }
  for (guint i = 0; i < batch->indexes->len; i++)
    if (task->needs.rows[i]
        && ! tessera_resume_index_put (batch->indexes->pdata[i],
                                       (TesseraMeasured){ task->input, task->number,
                                                          g_steal_pointer (&tables->pdata[i]),
                                                          g_strdup (task->needs.record) },
                                       batch->overwrite, error))
      return FALSE;
  return TRUE;
}

gboolean
tessera_report_task (TesseraReport *self, TesseraPageTask *task, GError **error)
{
  TesseraTally *tally = self->tally;

  tell_notices (self, task);
  if (task->error)
    tell_about (self, task, task->error->message, FALSE);
  else if (! task->needs.is_complete && ! put_rows (self->batch, task, error))
    return FALSE;

  self->some_failed |= task->error != NULL;
  self->some_done |= ! task->needs.is_complete;
  if (task->ends_file)
    {
      *(self->some_failed ? &tally->failed : self->some_done ? &tally->done : &tally->kept) += 1;
      self->some_failed = self->some_done = FALSE;
    }
  return TRUE;
}

void
tessera_report_clear (TesseraReport *self)
{
  tessera_notices_clear (&self->told);
}
