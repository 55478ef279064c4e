#include "batch/needs.h"

#include <string.h>

#include "files/record.h"

gboolean
tessera_need_is_open (const TesseraNeed *need)
{
  return need->path && need->standing != TESSERA_RESULT_THERE;
}

static void
clear_need (gpointer need)
{
  g_free (((TesseraNeed *) need)->path);
}

/* Takes ownership of the paths. */
static GArray *
needs_of (GPtrArray *paths)
{
  GArray *needs = g_array_new (FALSE, FALSE, sizeof (TesseraNeed));

  g_array_set_clear_func (needs, clear_need);
  for (guint i = 0; i < paths->len; i++)
    g_array_append_vals (
        needs, &(TesseraNeed){ g_steal_pointer (&paths->pdata[i]), TESSERA_RESULT_MISSING }, 1);
  g_ptr_array_unref (paths);
  return needs;
}

static gboolean
fail_conflict (const TesseraNeed *need, gboolean is_table, GError **error)
{
  g_autofree gchar *name  = tessera_path_to_text (need->path);
  gboolean          stale = need->standing == TESSERA_RESULT_STALE;

  if (is_table)
    return tessera_fail (
        error,
        stale ? _ (
            "Conflict: the picture has changed since its rows in '%s' were made. The rows were left alone. To replace them, use overwrite.")
              : _ (
                  "Conflict: the picture's rows in '%s' have other figures than measuring it gives now. Either the picture or a file that the settings name has changed, or the rows were edited, or an earlier Tessera made them. The rows were left alone. To replace them, use overwrite."),
        name);
  return tessera_fail (
      error,
      stale ? _ (
          "Conflict: '%s' was made from another picture, or before this picture changed. It was left alone. To replace it, use overwrite.")
            : _ (
                "Conflict: '%s' was made with other settings, by an earlier Tessera, or by another program. It was left alone. To replace it, use overwrite."),
      name);
}

static TesseraStanding
judge_frame (const TesseraNeeds *self, TesseraBatch *batch, const gchar *path, guint index)
{
  g_autofree gchar *found = tessera_result_read_record (path);

  return tessera_record_judge (found, self->picture_record);
}

static TesseraStanding
judge_side_file (const TesseraNeeds *self, TesseraBatch *batch, const gchar *path, guint index)
{
  g_autofree gchar *found = tessera_side_records_get (batch->side_records, path);

  return tessera_record_judge (found, self->record);
}

/* Having no rows is a result too, if another table has recorded it. */
static TesseraStanding
judge_rows (const TesseraNeeds *self, TesseraBatch *batch, const gchar *path, guint index)
{
  TesseraStanding standing = tessera_row_index_find (
      tessera_batch_table_get_index (batch->tables->pdata[index]), &self->rows, NULL);

  for (guint i = 0; i < batch->tables->len && standing == TESSERA_RESULT_MISSING; i++)
    if (batch->tables->pdata[i]
        && tessera_row_index_counts_none (tessera_batch_table_get_index (batch->tables->pdata[i]),
                                          &self->rows, &batch->chain.prototype.plan.tables[index]))
      return TESSERA_RESULT_THERE;
  return standing;
}

typedef TesseraStanding (*JudgeFunc) (const TesseraNeeds *self,
                                      TesseraBatch       *batch,
                                      const gchar        *path,
                                      guint               index);

/* Each result is kept or made on its own, so a run that was cut off between two of them is
 * completed. */
static gboolean
judge_all (TesseraNeeds *self, TesseraBatch *batch, GArray *needs, JudgeFunc judge, GError **error)
{
  for (guint i = 0; i < needs->len; i++)
    {
      TesseraNeed *need = &g_array_index (needs, TesseraNeed, i);

      if (need->path && ! batch->overwrite && g_file_test (need->path, G_FILE_TEST_IS_REGULAR))
        need->standing = judge (self, batch, need->path, i);
      if (need->standing == TESSERA_RESULT_STALE)
        return fail_conflict (need, needs == self->tables, error);
      self->is_complete &= ! tessera_need_is_open (need);
      self->lacks_some |= need->path && need->standing == TESSERA_RESULT_MISSING;
    }
  return TRUE;
}

/* Frames are written as they are drawn.  A missing one would so be written before a later one had
 * shown that the animation is another.
 */
static gboolean
check_frames (const GArray *frames, GError **error)
{
  gboolean lacks_one = FALSE;

  for (guint i = 0; i < frames->len; i++)
    {
      const TesseraNeed *need = &g_array_index (frames, TesseraNeed, i);

      if (lacks_one && need->standing == TESSERA_RESULT_UNSURE)
        return fail_conflict (need, FALSE, error);
      lacks_one |= need->standing == TESSERA_RESULT_MISSING;
    }
  return TRUE;
}

gboolean
tessera_needs_find (TesseraNeeds            *self,
                    TesseraBatch            *batch,
                    const TesseraBatchInput *input,
                    guint                    page,
                    const gchar             *name,
                    const gchar             *digest,
                    GError                 **error)
{
  GPtrArray        *tables = g_ptr_array_new ();
  g_autofree gchar *source = g_strdup_printf ("%s %u", digest ? digest : "", page);

  for (guint i = 0; i < batch->tables->len; i++)
    g_ptr_array_add (tables, batch->tables->pdata[i] ? g_strdup (batch->chain.table_paths->pdata[i])
                                                     : NULL);
  *self      = (TesseraNeeds){ needs_of (tessera_outputs_frames (&batch->outputs, name)),
                               needs_of (tessera_outputs_side_files (&batch->outputs, name)),
                               needs_of (tables),
                               .is_complete = digest && ! batch->prints,
                               .lacks_some  = ! digest || batch->prints,
                               g_strdup (name),
                               tessera_record_new (source, batch->drawn_with),
                               tessera_record_new (source, batch->measured_with) };
  self->rows = (TesseraRowQuery){ input->path, page, self->record };
  return judge_all (self, batch, self->frames, judge_frame, error)
         && check_frames (self->frames, error)
         && judge_all (self, batch, self->side_files, judge_side_file, error)
         && judge_all (self, batch, self->tables, judge_rows, error);
}

void
tessera_needs_clear (TesseraNeeds *self)
{
  g_clear_pointer (&self->frames, g_array_unref);
  g_clear_pointer (&self->side_files, g_array_unref);
  g_clear_pointer (&self->tables, g_array_unref);
  g_free (self->name);
  g_free (self->picture_record);
  g_free (self->record);
}

TesseraNeed *
tessera_needs_get_picture (const TesseraNeeds *self)
{
  return &g_array_index (self->frames, TesseraNeed, self->frames->len - 1);
}

gboolean
tessera_needs_draw (const TesseraNeeds *self)
{
  for (guint i = 0; i < self->frames->len; i++)
    if (tessera_need_is_open (&g_array_index (self->frames, TesseraNeed, i)))
      return TRUE;
  return FALSE;
}

gboolean
tessera_needs_check_frame (const TesseraNeed   *frame,
                           const TesseraBatch  *batch,
                           const TesseraRaster *picture,
                           GError             **error)
{
  return frame->standing != TESSERA_RESULT_UNSURE
         || tessera_result_equals (frame->path, batch->outputs.type, picture)
         || fail_conflict (frame, FALSE, error);
}

static gboolean
is_same_side_file (const TesseraResults *results, const gchar *path)
{
  g_autofree gchar *old = tessera_digest_file (path, NULL), *made = NULL;

  for (guint i = 0; i < results->files->len && ! made; i++)
    {
      TesseraOutputFile *file = results->files->pdata[i];

      if (strcmp (file->path, path) == 0 && tessera_output_file_close (file, NULL))
        made = tessera_digest_file (file->temporary, NULL);
    }
  return made && g_strcmp0 (old, made) == 0;
}

gboolean
tessera_needs_check_results (TesseraNeeds         *self,
                             const TesseraBatch   *batch,
                             const TesseraResults *results,
                             GError              **error)
{
  for (guint i = 0; i < self->tables->len; i++)
    {
      const TesseraNeed *need    = &g_array_index (self->tables, TesseraNeed, i);
      guint              missing = 0;

      if (need->standing == TESSERA_RESULT_UNSURE
          && ! tessera_batch_table_agrees (batch->tables->pdata[i], &self->rows,
                                           results->tables->pdata[i], &missing))
        return fail_conflict (need, TRUE, error);
      self->lacks_some |= missing > 0;
    }
  for (guint i = 0; i < self->side_files->len; i++)
    {
      const TesseraNeed *need = &g_array_index (self->side_files, TesseraNeed, i);

      if (need->standing == TESSERA_RESULT_UNSURE && ! is_same_side_file (results, need->path))
        return fail_conflict (need, FALSE, error);
    }
  return TRUE;
}
