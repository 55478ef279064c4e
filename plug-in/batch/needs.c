#include "batch/needs.h"

#include <string.h>

#include "files/digest.h"
#include "files/png-result.h"

typedef struct
{
  TesseraNeeds *needs;
  TesseraBatch *batch;
  gboolean      has_some, lacks_some;
} Search;

static gchar *
record_new (const gchar *digest, const gchar *settings, guint page)
{
  g_autofree gchar *text = g_strdup_printf ("%s\n%u", settings, page);
  g_autofree gchar *made = tessera_digest_text (text);

  return g_strjoin (" ", digest, made, NULL);
}

/* Takes note of a result that is there, whose record is `found`. */
static gboolean
keep (Search      *self,
      const gchar *path,
      gboolean     is_table,
      const gchar *found,
      const gchar *wanted,
      GError     **error)
{
  g_autofree gchar *name = tessera_path_to_text (path);
  gboolean          same_input;

  self->has_some = TRUE;
  self->needs->unrecorded |= ! found;
  if (! found)
    return TRUE;
  same_input = strncmp (found, wanted, strcspn (wanted, " ") + 1) == 0;
  /* A table's rows were found by their settings, which have only the name of an input file. */
  if (is_table && same_input)
    return strcmp (found, wanted) == 0
           || tessera_fail (
               error, TESSERA_ERROR_FAILED,
               _ ("Conflict: a file that the settings name has changed since its rows in '%s' were made. They were left alone; overwrite replaces them."),
               name);
  if (is_table)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("Conflict: it has changed since its rows in '%s' were made. They were left alone; overwrite replaces them."),
        name);
  if (! same_input)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("Conflict: '%s' was made from another file, or before this one changed. It was left alone; overwrite replaces it."),
        name);
  return strcmp (found, wanted) == 0
         || tessera_fail (
             error, TESSERA_ERROR_FAILED,
             _ ("Conflict: '%s' was made with other settings. It was left alone; overwrite replaces it."),
             name);
}

static gchar *
get_side_record (const Search *self, const gchar *path)
{
  g_auto (TesseraRecordPlace) place = tessera_record_place_of_file (path);

  return tessera_records_get (self->batch->records, &place);
}

/* Forgets the path of a file that is to be kept. */
static gboolean
look_for_file (Search *self, gchar **path, gboolean is_picture, GError **error)
{
  gboolean there = *path && ! self->batch->overwrite && g_file_test (*path, G_FILE_TEST_IS_REGULAR);
  g_autofree gchar *found = ! there      ? NULL
                            : is_picture ? tessera_png_read_record (*path)
                                         : get_side_record (self, *path);
  g_autofree gchar *kept  = NULL;

  if (! there || g_strcmp0 (found, TESSERA_RECORD_PENDING) == 0)
    {
      self->lacks_some |= *path != NULL;
      return TRUE;
    }
  kept = g_steal_pointer (path);
  return keep (self, kept, FALSE, found,
               is_picture ? self->needs->picture_record : self->needs->record, error);
}

/* No frame can be drawn without the last, so that is made again if any is missing. */
static gboolean
look_for_pictures (Search *self, GError **error)
{
  TesseraNeeds     *needs = self->needs;
  g_autofree gchar *last  = g_strdup (needs->picture_path);

  if (! look_for_file (self, &needs->picture_path, TRUE, error))
    return FALSE;
  for (guint i = 0; i < needs->frame_paths->len; i++)
    {
      if (! look_for_file (self, (gchar **) &needs->frame_paths->pdata[i], TRUE, error))
        return FALSE;
      if (needs->frame_paths->pdata[i] && ! needs->picture_path)
        needs->picture_path = g_steal_pointer (&last);
    }
  return TRUE;
}

/* Having no rows is a result too, if another table has recorded it. */
static gboolean
is_rowless (const TesseraBatch *batch, guint table, const TesseraBatchInput *input, guint page)
{
  for (guint i = 0; i < batch->indexes->len; i++)
    if (batch->indexes->pdata[i]
        && tessera_resume_index_counts_none (batch->indexes->pdata[i], input, page,
                                             &batch->steps.filter->tables[table]))
      return TRUE;
  return FALSE;
}

static gboolean
look_for_rows (Search                  *self,
               guint                    table,
               const TesseraBatchInput *input,
               guint                    page,
               GError                 **error)
{
  const TesseraBatch         *batch = self->batch;
  const TesseraResumeIndex   *index = batch->indexes->pdata[table];
  g_auto (TesseraRecordPlace) place = { 0 };
  g_autofree gchar           *found = NULL;

  if (batch->overwrite || ! tessera_resume_index_has (index, input, page))
    {
      self->needs->rows[table] = batch->overwrite || ! is_rowless (batch, table, input, page);
      *(self->needs->rows[table] ? &self->lacks_some : &self->has_some) = TRUE;
      return TRUE;
    }
  place = tessera_resume_index_get_record_place (index, input, page);
  found = tessera_records_get (batch->records, &place);
  return keep (self, batch->steps.table_paths->pdata[table], TRUE, found, self->needs->record,
               error);
}

/* Each result is kept or made on its own, so a run that was cut off between two
 * of them is completed.
 */
gboolean
tessera_needs_find (TesseraNeeds            *self,
                    TesseraBatch            *batch,
                    const TesseraBatchInput *input,
                    guint                    page,
                    const gchar             *name,
                    const gchar             *digest,
                    GError                 **error)
{
  Search search = { self, batch, .lacks_some = batch->prints };

  self->frame_paths  = tessera_outputs_frames (&batch->outputs, name);
  self->picture_path = g_ptr_array_steal_index (self->frame_paths, self->frame_paths->len - 1);
  self->side_paths   = tessera_outputs_side_files (&batch->outputs, name);
  self->rows         = g_new0 (gboolean, batch->indexes->len);
  if (! digest)
    return TRUE;
  self->picture_record = record_new (digest, batch->drawn_with, page);
  self->record         = record_new (digest, batch->measured_with, page);

  if (! look_for_pictures (&search, error))
    return FALSE;
  for (guint i = 0; i < self->side_paths->len; i++)
    if (! look_for_file (&search, (gchar **) &self->side_paths->pdata[i], FALSE, error))
      return FALSE;
  for (guint i = 0; i < batch->indexes->len; i++)
    if (batch->indexes->pdata[i] && ! look_for_rows (&search, i, input, page, error))
      return FALSE;
  self->is_complete = search.has_some && ! search.lacks_some;
  return TRUE;
}

void
tessera_needs_clear (TesseraNeeds *self)
{
  g_free (self->picture_path);
  g_clear_pointer (&self->frame_paths, g_ptr_array_unref);
  g_clear_pointer (&self->side_paths, g_ptr_array_unref);
  g_free (self->rows);
  g_free (self->picture_record);
  g_free (self->record);
}

gboolean
tessera_needs_make_folders (const TesseraNeeds *self, GError **error)
{
  gboolean success = tessera_make_folder_for (self->picture_path, error);

  for (guint i = 0; success && i < self->side_paths->len; i++)
    success = tessera_make_folder_for (self->side_paths->pdata[i], error);
  return success;
}

gboolean
tessera_needs_commit_files (const TesseraNeeds *self, TesseraResults *results, GError **error)
{
  for (guint i = 0; i < results->files->len; i++)
    {
      TesseraOutputFile          *file  = results->files->pdata[i];
      g_auto (TesseraRecordPlace) place = tessera_record_place_of_file (file->path);

      tessera_records_put (&place, TESSERA_RECORD_PENDING);
      if (! tessera_output_file_commit (file, error))
        return FALSE;
      tessera_records_put (&place, self->record);
    }
  return TRUE;
}
