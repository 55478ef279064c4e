#include "batch/batch.h"

#include <string.h>

#include "batch/scheduler.h"
#include "files/csv.h"

static void
clear_batch (TesseraBatch *self)
{
  tessera_steps_clear (&self->steps);
  tessera_outputs_clear (&self->outputs);
  tessera_resume_index_free (self->table);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_free (self->layer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraBatch, clear_batch)

/* The file may be named among the batch's arguments or the filter's. */
static gboolean
choose_csv (const TesseraBatch *self, const gchar *given, const gchar **csv, GError **error)
{
  const gchar *option = self->steps.csv ? self->steps.csv : "";

  if (*given && *option && strcmp (given, option) != 0)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("Two CSV files are named: '%s', and '%s' in the options."), given,
                         option);
  *csv = *given ? given : *option ? option : NULL;
  if (*csv && ! self->steps.filter->columns)
    {
      *csv = NULL;
      self->listener->tell (_ ("This filter measures nothing, so no CSV file is written."),
                            self->listener->data);
    }
  return TRUE;
}

static gboolean
open_outputs (TesseraBatch *self, const gchar *csv, GError **error)
{
  const TesseraListener *listener = self->listener;
  const TesseraFilter   *filter   = self->steps.filter;
  g_autoptr (GString)    header   = g_string_new (NULL);
  TesseraResults         sample   = { 0 };
  gboolean               success  = tessera_steps_start (&self->steps, &sample, error)
                     && tessera_outputs_make_folders (&self->outputs, error)
                     && tessera_make_folder_for (csv, error);

  self->layer  = tessera_steps_describe_source (&self->steps);
  self->prints = filter->columns && ! csv && listener->print;
  if (success && csv)
    {
      self->table = tessera_resume_index_open (csv, filter, self->layer, &sample, error);
      success     = self->table != NULL;
    }
  else if (success && self->prints)
    {
      tessera_csv_add_header (header, filter, "\n");
      listener->print (header->str, listener->data);
    }
  else if (success && ! self->outputs.folder && ! self->outputs.descriptor_folder)
    listener->tell (_ ("With no output folder and no CSV file, nothing is written."),
                    listener->data);
  tessera_results_clear (&sample);
  return success;
}

static gboolean
process_inputs (TesseraBatch *self, TesseraTally *tally, GError **error)
{
  gboolean success;

  tally->started = TRUE;
  success        = tessera_scheduler_run (self, tally, error);
  /* Also after an interruption: these rows belong to pictures now in place. */
  if (self->table && ! tessera_resume_index_finish (self->table, success ? error : NULL))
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
  g_autoptr (GPtrArray) all  = NULL;
  g_auto (TesseraBatch) self = { loader, listener, .overwrite = settings->overwrite };
  const gchar          *csv  = NULL;
  guint                 shard, shards;

  if (! tessera_steps_init (&self.steps, settings, loader->resources, error)
      || ! tessera_batch_get_shard (settings, &shard, &shards, error)
      || ! choose_csv (&self, settings->csv, &csv, error))
    return FALSE;

  /* Every shard names and checks all the files, so they agree. */
  all = tessera_batch_find_inputs (paths, settings->recursive, settings->output, error);
  if (! all)
    return FALSE;
  tessera_outputs_init (&self.outputs, &self.steps, settings->output,
                        ! paths[1] && g_file_test (paths[0], G_FILE_TEST_IS_REGULAR));
  self.inputs = g_ptr_array_new ();
  for (guint64 i = shard; i < all->len; i += shards)
    g_ptr_array_add (self.inputs, all->pdata[i]);

  return tessera_outputs_check (&self.outputs, all, csv, error) && open_outputs (&self, csv, error)
         && process_inputs (&self, tally, error);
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
