#include "batch/batch.h"

#include <string.h>

#include "batch/scheduler.h"
#include "compute/threads.h"
#include "files/csv.h"

static void
clear_batch (TesseraBatch *self)
{
  g_clear_pointer (&self->indexes, g_ptr_array_unref);
  tessera_steps_clear (&self->steps);
  tessera_outputs_clear (&self->outputs);
  g_clear_pointer (&self->records, tessera_records_free);
  g_free (self->measured_with);
  g_free (self->drawn_with);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_free (self->layer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraBatch, clear_batch)

/* The first table's file may be named among the batch's arguments or the filter's. */
static gboolean
name_first_table (const TesseraBatch *self, const gchar *given, GError **error)
{
  GPtrArray *paths  = self->steps.table_paths;
  gchar     *option = paths->len ? paths->pdata[0] : NULL;

  if (! *given)
    return TRUE;
  if (! option)
    {
      self->listener->tell (_ ("This filter measures nothing, so no CSV file is written."),
                            self->listener->data);
      return TRUE;
    }
  if (*option && strcmp (given, option) != 0)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("Two CSV files are named: '%s', and '%s' in the options."), given,
                         option);
  g_free (option);
  paths->pdata[0] = g_strdup (given);
  return TRUE;
}

/* All are checked first, so that none is created beside one that is refused. */
static gboolean
open_tables (TesseraBatch *self, GError **error)
{
  const TesseraTable *tables = self->steps.filter->tables;
  const GPtrArray    *paths  = self->steps.table_paths;

  self->indexes = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_resume_index_free);
  g_ptr_array_set_size (self->indexes, (gint) paths->len);
  for (guint i = 0; i < paths->len; i++)
    {
      const gchar *path = paths->pdata[i];

      if (! *path)
        continue;
      self->indexes->pdata[i]
          = tessera_resume_index_new (path, &tables[i], &self->steps.prototype, self->layer);
      if (! tessera_make_folder_for (path, error)
          || ! tessera_resume_index_check (self->indexes->pdata[i], error))
        return FALSE;
    }
  for (guint i = 0; i < paths->len; i++)
    if (self->indexes->pdata[i] && ! tessera_resume_index_update (self->indexes->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
writes_files (const TesseraBatch *self)
{
  gboolean writes = self->outputs.any;

  for (guint i = 0; i < self->indexes->len; i++)
    writes |= self->indexes->pdata[i] != NULL;
  return writes;
}

static gboolean
open_outputs (TesseraBatch *self, GError **error)
{
  const TesseraListener *listener = self->listener;
  const TesseraNotices  *notices  = &self->steps.prototype.notices;
  g_autoptr (GString)    header   = g_string_new (NULL);

  self->layer         = tessera_steps_describe_source (&self->steps, self->band);
  self->measured_with = tessera_steps_digest (&self->steps, self->band, FALSE);
  self->drawn_with    = tessera_steps_digest (&self->steps, self->band, TRUE);
  if (! tessera_steps_open_device (&self->steps, error)
      || ! tessera_outputs_make_folders (&self->outputs, error) || ! open_tables (self, error))
    return FALSE;

  /* What the settings alone give rise to is said once, and not for each picture. */
  for (guint i = 0; i < notices->length; i++)
    listener->tell (notices->texts[i], listener->data);
  self->prints = self->indexes->len > 0 && ! self->indexes->pdata[0] && listener->print;
  if (self->prints)
    {
      tessera_csv_add_header (header, self->steps.filter->tables, "\n");
      listener->print (header->str, listener->data);
    }
  if (writes_files (self))
    self->records = tessera_records_new ();
  else if (! self->prints)
    listener->tell (_ ("With no output folder and no CSV file, nothing is written."),
                    listener->data);
  return TRUE;
}

static gboolean
process_inputs (TesseraBatch *self, TesseraTally *tally, GError **error)
{
  gboolean success;

  tally->started = TRUE;
  success        = tessera_scheduler_run (self, tally, error);
  /* Rows are replaced even after an interruption, since their pictures have been. */
  for (guint i = 0; i < self->indexes->len; i++)
    if (self->indexes->pdata[i]
        && ! tessera_resume_index_finish (self->indexes->pdata[i], success ? error : NULL))
      success = FALSE;
  g_ptr_array_add (self->steps.devices, NULL);
  tally->device = g_strjoinv (", ", (GStrv) self->steps.devices->pdata);
  return success;
}

gboolean
tessera_batch_run (const TesseraBatchSettings *settings,
                   const gchar *const         *paths,
                   const TesseraLoader        *loader,
                   const TesseraListener      *listener,
                   TesseraTally               *tally,
                   GError                    **error)
{
  g_autoptr (GPtrArray) all = NULL;
  g_auto (TesseraBatch) self
      = { loader, listener, .band = settings->band, .overwrite = settings->overwrite };
  guint shard, shards;

  tessera_threads_set_limit (settings->jobs);
  if (! tessera_steps_init (&self.steps, settings, loader->resources, error)
      || ! tessera_batch_get_shard (settings, &shard, &shards, error)
      || ! tessera_pages_parse (settings->pages, &self.pages, error)
      || ! name_first_table (&self, settings->csv, error))
    return FALSE;

  /* Every shard names and checks all the files, so they agree. */
  all = tessera_batch_find_inputs (paths, settings->recursive, settings->output, error);
  if (! all)
    return FALSE;
  tessera_outputs_init (&self.outputs, &self.steps, settings->output,
                        ! paths[1] && self.pages.first == self.pages.last
                            && g_file_test (paths[0], G_FILE_TEST_IS_REGULAR));
  self.inputs = g_ptr_array_new ();
  for (guint64 i = shard; i < all->len; i += shards)
    g_ptr_array_add (self.inputs, all->pdata[i]);

  return tessera_outputs_check (&self.outputs, &self.steps, all, &self.pages, error)
         && open_outputs (&self, error) && process_inputs (&self, tally, error);
}

gchar *
tessera_tally_describe (const TesseraTally *self)
{
  if (self->device && *self->device)
    return g_strdup_printf (_ ("Done: %u. Failed: %u. Already there: %u. Device: %s."), self->done,
                            self->failed, self->kept, self->device);
  return g_strdup_printf (_ ("Done: %u. Failed: %u. Already there: %u."), self->done, self->failed,
                          self->kept);
}

void
tessera_tally_clear (TesseraTally *self)
{
  g_free (self->device);
}
