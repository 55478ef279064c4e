#include "batch/batch.h"

#include <string.h>

#include "base/threads.h"
#include "batch/paired-files.h"
#include "batch/state.h"
#include "job/edits.h"

static void
clear_batch (TesseraBatch *self)
{
  g_clear_pointer (&self->tables, g_ptr_array_unref);
  tessera_chain_clear (&self->chain);
  tessera_outputs_clear (&self->outputs);
  g_clear_pointer (&self->side_records, tessera_side_records_free);
  tessera_layout_clear (&self->printed);
  g_free (self->any_record);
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
  GPtrArray *paths  = self->chain.table_paths;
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
    return tessera_refuse (error, _ ("Two CSV files are named: '%s', and '%s' in the options."),
                           given, option);
  g_free (option);
  paths->pdata[0] = g_strdup (given);
  return TRUE;
}

static TesseraCsvStyle
get_csv_style (const TesseraBatch *self)
{
  return ((const TesseraCommon *) self->chain.settings)->csv_style;
}

/* All are checked first, so that none is created beside one that is refused. */
static gboolean
open_tables (TesseraBatch *self, GError **error)
{
  const TesseraTable *tables = self->chain.prototype.plan.tables;
  const GPtrArray    *paths  = self->chain.table_paths;

  self->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) tessera_batch_table_free);
  g_ptr_array_set_size (self->tables, (gint) paths->len);
  for (guint i = 0; i < paths->len; i++)
    {
      const gchar *path = paths->pdata[i];

      if (! *path)
        continue;
      self->tables->pdata[i]
          = tessera_batch_table_new (&(TesseraTableFile){ path, &tables[i], get_csv_style (self) },
                                     &self->chain.prototype, self->layer, self->any_record);
      if (! tessera_make_folder_for (path, error)
          || ! tessera_batch_table_check (self->tables->pdata[i], error))
        return FALSE;
    }
  for (guint i = 0; i < paths->len; i++)
    if (self->tables->pdata[i] && ! tessera_batch_table_update (self->tables->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
writes_files (const TesseraBatch *self)
{
  gboolean writes = self->outputs.any;

  for (guint i = 0; i < self->tables->len; i++)
    writes |= self->tables->pdata[i] != NULL;
  return writes;
}

static gboolean
open_outputs (TesseraBatch *self, GError **error)
{
  const TesseraListener *listener = self->listener;
  const TesseraNotices  *notices  = &self->chain.prototype.notices;

  self->layer         = tessera_chain_describe_source (&self->chain, self->band);
  self->measured_with = tessera_chain_describe (&self->chain, self->band, FALSE);
  self->drawn_with    = tessera_chain_describe (&self->chain, self->band, TRUE);
  self->any_record    = tessera_record_new ("", self->measured_with);
  if (! tessera_chain_open_device (&self->chain, error)
      || ! tessera_outputs_make_folders (&self->outputs, error) || ! open_tables (self, error))
    return FALSE;

  /* Notices that depend only on the settings are shown once, and not for each picture. */
  for (guint i = 0; i < notices->length; i++)
    listener->tell (notices->all[i].text.shown, listener->data);
  self->prints = self->tables->len > 0 && ! self->tables->pdata[0] && listener->print;
  if (self->prints)
    {
      g_autofree gchar *header = tessera_layout_init (
          &self->printed, self->chain.prototype.plan.tables, get_csv_style (self), "\n");

      listener->print (header, listener->data);
    }
  if (writes_files (self))
    self->side_records = tessera_side_records_new ();
  else if (! self->prints)
    listener->tell (_ ("With no output folder and no CSV file, nothing is written."),
                    listener->data);
  return TRUE;
}

static gboolean
process_inputs (TesseraBatch *self, TesseraBatchCounts *counts, GError **error)
{
  gboolean success;

  counts->started = TRUE;
  success         = tessera_scheduler_run (self, counts, error);
  /* Rows are replaced even after an interruption, since their pictures have been. */
  for (guint i = 0; i < self->tables->len; i++)
    if (self->tables->pdata[i]
        && ! tessera_batch_table_finish (self->tables->pdata[i], success ? error : NULL))
      success = FALSE;
  g_ptr_array_add (self->chain.devices, NULL);
  counts->device = g_strjoinv (", ", (GStrv) self->chain.devices->pdata);
  return success;
}

static gboolean
names_one_picture (const gchar *const *paths, const TesseraPages *pages, gint band)
{
  g_auto (TesseraContents) contents = { 0 };

  return paths[0] && ! paths[1] && g_file_test (paths[0], G_FILE_TEST_IS_REGULAR)
         && (pages->first == pages->last
             || ! tessera_contents_read_band (&contents, paths[0], band, NULL)
             || contents.pages->len == 1);
}

gboolean
tessera_batch_run (const TesseraBatchSettings *settings,
                   const TesseraSettings      *filter_settings,
                   const gchar *const         *paths,
                   const TesseraLoader        *loader,
                   const TesseraListener      *listener,
                   TesseraBatchCounts         *counts,
                   GError                    **error)
{
  g_autoptr (GPtrArray) all = NULL, side_folders = NULL;
  g_auto (TesseraBatch) self
      = { loader, listener, .band = settings->band, .overwrite = settings->overwrite };
  guint    shard, shards;
  gboolean is_one;

  tessera_threads_set_limit (settings->jobs);
  if (! tessera_chain_init (&self.chain, settings, filter_settings, loader->resources, error)
      || ! tessera_batch_get_shard (settings, &shard, &shards, error)
      || ! tessera_pages_parse (settings->pages, &self.pages, error)
      || ! name_first_table (&self, settings->csv, error))
    return FALSE;

  is_one = names_one_picture (paths, &self.pages, self.band);
  tessera_outputs_init (&self.outputs, &self.chain, settings->output, settings->format, is_one);
  side_folders = tessera_outputs_list_side_folders (&self.outputs);
  /* Every shard names and checks all the files, so they agree. */
  all = tessera_batch_find_inputs (paths, settings->recursive, settings->output, side_folders,
                                   error);
  if (! all || ! tessera_paired_files_keep_firsts (&self.chain.prototype.plan, all, error))
    return FALSE;
  if (tessera_settings_have_edits (filter_settings) && ! is_one)
    return tessera_refuse (
        error,
        _ ("Corrections belong to one picture, so name one file and one page. To correct many pictures, correct each in GIMP, and then measure the saved XCF files."));
  tessera_batch_tell_names_apart (all);
  self.inputs = g_ptr_array_new ();
  for (guint64 i = shard; i < all->len; i += shards)
    g_ptr_array_add (self.inputs, all->pdata[i]);

  return tessera_outputs_check (&self.outputs, &self.chain, all, &self.pages, self.band, error)
         && open_outputs (&self, error) && process_inputs (&self, counts, error);
}

gchar *
tessera_batch_counts_describe (const TesseraBatchCounts *self)
{
  if (self->device && *self->device)
    return g_strdup_printf (_ ("Done: %u. Failed: %u. Already there: %u. Device: %s."), self->done,
                            self->failed, self->kept, self->device);
  return g_strdup_printf (_ ("Done: %u. Failed: %u. Already there: %u."), self->done, self->failed,
                          self->kept);
}

void
tessera_batch_counts_clear (TesseraBatchCounts *self)
{
  g_free (self->device);
}
