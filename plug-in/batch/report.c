#include "batch/report.h"

static gchar *
name_page_in (const TesseraReport   *self,
              const TesseraPageTask *task,
              const gchar           *what,
              gboolean               general)
{
  g_autofree gchar *file = tessera_path_to_text (task->input->path);
  g_autofree gchar *name
      = task->is_named ? g_strdup_printf (_ ("%s, page %u"), file, task->number) : g_strdup (file);
  g_autofree gchar *valid = g_utf8_make_valid (what, -1);
  gboolean          alone = self->batch->inputs->len == 1 && ! task->is_named;

  return general && ! alone ? g_strdup_printf (
             _ ("%s: %s (This message is shown only once, and may also apply to later pictures.)"),
             name, valid)
                            : g_strdup_printf ("%s: %s", name, valid);
}

static void
tell_about (const TesseraReport   *self,
            const TesseraPageTask *task,
            const gchar           *what,
            gboolean               general)
{
  g_autofree gchar *message = name_page_in (self, task, what, general);

  self->batch->listener->tell (message, self->batch->listener->data);
}

static void
tell_failure (const TesseraReport *self, const TesseraPageTask *task)
{
  const TesseraListener *listener = self->batch->listener;
  g_autofree gchar      *message  = name_page_in (self, task, task->error->message, FALSE);

  (listener->tell_failure ? listener->tell_failure : listener->tell) (message, listener->data);
}

/* Someone who has only corrected a setting would otherwise count every object twice. */
static void
tell_of_other_rows (TesseraReport           *self,
                    const TesseraPageTask   *task,
                    const TesseraBatchTable *table)
{
  if (self->has_told_of_other_rows
      || ! tessera_row_index_has_others (tessera_batch_table_get_index (table), &task->needs.rows))
    return;
  self->has_told_of_other_rows = TRUE;
  tell_about (
      self, task,
      _ ("The table now has this picture more than once, since its rows with other settings are kept. To have only the new rows, write to a new table."),
      TRUE);
}

static void
tell_notices (TesseraReport *self, TesseraPageTask *task)
{
  const TesseraBatch *batch         = self->batch;
  g_autofree gchar   *about_devices = tessera_runner_take_notice (batch->chain.runner);
  TesseraNotices     *notices       = &task->notices;

  if (about_devices)
    batch->listener->tell (about_devices, batch->listener->data);
  if (! task->results.tables)
    tessera_notices_clear (notices);
  for (guint i = 0; i < notices->length; i++)
    {
      const TesseraNotice *notice = &notices->all[i];
      gboolean             general
          = notice->kind == TESSERA_NOTICE_GENERAL || notice->kind == TESSERA_NOTICE_HINT;

      if (! tessera_notices_has (&batch->chain.prototype.notices, notice)
          && ! tessera_notices_has (&self->told, notice))
        tell_about (self, task, notice->text.shown, general);
      if (general)
        tessera_notices_put (&self->told, *notice);
    }
}

static void
print_rows (const TesseraBatch *batch, const TesseraPageTask *task, const gchar *notes)
{
  const TesseraRows  *rows = task->results.tables->pdata[0];
  g_autofree gchar   *name = tessera_path_to_text (task->input->path);
  g_autofree gchar   *cell = tessera_record_to_cell (task->needs.record, rows->rows->len, notes);
  g_autoptr (GString) text = g_string_new (NULL);

  tessera_layout_append_rows (&batch->printed, text,
                              &(TesseraNewRows){ rows, name, batch->layer, notes, .record = cell },
                              NULL);
  batch->listener->print (text->str, batch->listener->data);
}

static gboolean
put_rows (TesseraReport *self, TesseraPageTask *task, GError **error)
{
  const TesseraBatch *batch = self->batch;
  g_autofree gchar   *notes = tessera_notices_to_notes (&task->notices);

  if (batch->prints)
    print_rows (batch, task, notes);
  for (guint i = 0; i < batch->tables->len; i++)
    if (tessera_need_is_open (&g_array_index (task->needs.tables, TesseraNeed, i)))
      {
        if (! tessera_batch_table_put (batch->tables->pdata[i], &task->needs.rows,
                                       g_steal_pointer (&task->results.tables->pdata[i]), notes,
                                       batch->overwrite, error))
          return FALSE;
        tell_of_other_rows (self, task, batch->tables->pdata[i]);
      }
  return TRUE;
}

static void
tell_where_drawn (const TesseraListener *listener, const TesseraPageTask *task)
{
  const gchar *path
      = listener->drawn && ! task->error ? tessera_needs_get_picture (&task->needs)->path : NULL;

  if (path)
    listener->drawn (task->input->path, task->number, path, listener->data);
}

gboolean
tessera_report_task (TesseraReport *self, TesseraPageTask *task, GError **error)
{
  TesseraBatchCounts *counts = self->counts;

  tell_notices (self, task);
  if (task->error)
    tell_failure (self, task);
  else if (! task->needs.is_complete && ! put_rows (self, task, error))
    return FALSE;

  tell_where_drawn (self->batch->listener, task);
  self->some_failed |= task->error != NULL;
  self->some_done |= task->needs.lacks_some;
  if (task->ends_file)
    {
      *(self->some_failed ? &counts->failed : self->some_done ? &counts->done : &counts->kept) += 1;
      self->some_failed = self->some_done = FALSE;
    }
  return TRUE;
}

void
tessera_report_clear (TesseraReport *self)
{
  tessera_notices_clear (&self->told);
}
