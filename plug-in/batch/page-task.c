#include "batch/page-task.h"

#include "files/digest.h"
#include "files/png-result.h"
#include "files/profile.h"

static gboolean
check_pages (const TesseraPages *wanted, const TesseraContents *contents, GError **error)
{
  if (wanted->first <= contents->pages->len)
    return TRUE;
  if (contents->type != TESSERA_FILE_TIFF)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("It has no page %u that can be read: only TIFF files have further pages."),
        wanted->first);
  return tessera_fail (error, TESSERA_ERROR_FAILED, _ ("It has no page %u: its last is %u."),
                       wanted->first, contents->pages->len);
}

static void
tell_of_pages (const TesseraPages *wanted, const TesseraContents *contents, TesseraNotices *notices)
{
  guint count = contents->pages->len;

  tessera_notices_add_all (notices, &contents->notices);
  if (count > 1 && wanted->last == 1)
    tessera_notices_add (
        notices, _ ("Only the first of its %u pages was used. For the others, give pages."), count);
  else if (wanted->last > count && wanted->last != G_MAXUINT)
    tessera_notices_add (notices, _ ("It has no page %u: its last is %u."), wanted->last, count);
}

static TesseraPageTask *
add_task (const TesseraBatchInput *input, GQueue *tasks)
{
  TesseraPageTask *task = g_new0 (TesseraPageTask, 1);

  task->input = input;
  g_queue_push_tail (tasks, task);
  return task;
}

void
tessera_page_tasks_look_over (TesseraBatch *batch, const TesseraBatchInput *input, GQueue *tasks)
{
  const TesseraPages      *wanted   = &batch->pages;
  g_auto (TesseraContents) contents = { 0 };
  g_autofree gchar        *digest   = NULL;
  TesseraPageTask         *task     = add_task (input, tasks);

  /* The digest is taken before the pixels are read, so a file that changes in
   * between is a conflict next time.
   */
  if (tessera_contents_read (&contents, input->path, &task->error)
      && check_pages (wanted, &contents, &task->error)
      && (! batch->records || (digest = tessera_digest_file (input->path, &task->error))))
    for (guint number = wanted->first; number <= MIN (wanted->last, contents.pages->len); number++)
      {
        g_autofree gchar *name
            = tessera_pages_name (wanted, input->name, number, contents.pages->len);

        if (number == wanted->first)
          tell_of_pages (wanted, &contents, &task->notices);
        else
          task = add_task (input, tasks);
        task->type     = contents.type;
        task->page     = g_array_index (contents.pages, TesseraPage, number - 1);
        task->number   = number;
        task->is_named = contents.pages->len > 1 && tessera_pages_are_numbered (wanted);
        tessera_needs_find (&task->needs, batch, input, number, name, digest, &task->error);
      }
  task->ends_file = TRUE;
}

void
tessera_page_task_free (gpointer task)
{
  TesseraPageTask *self = task;

  tessera_needs_clear (&self->needs);
  tessera_raster_clear (&self->picture);
  tessera_results_clear (&self->results);
  tessera_notices_clear (&self->notices);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
tessera_page_task_is_open (const TesseraPageTask *self)
{
  return ! self->error && ! self->needs.is_complete;
}

void
tessera_page_task_read (TesseraPageTask *self, const TesseraBatch *batch)
{
  const TesseraReadOptions options = { batch->band, batch->loader->reads_png_gamma };

  tessera_picture_read (self->input->path, self->type, &self->page, &options, &self->picture,
                        &self->error);
}

static gboolean
load (TesseraPageTask *self, const TesseraBatch *batch)
{
  /* A band is the file's own numbers. */
  gboolean as_stored = batch->steps.prototype.plan.as_stored || batch->band;

  if (self->type != TESSERA_FILE_OTHER)
    {
      tessera_raster_apply_curve (&self->picture, as_stored);
      return TRUE;
    }
  if (! batch->loader->load (self->input->absolute, as_stored, &self->picture, &self->error))
    return FALSE;
  if (self->page.scale.origin != TESSERA_SCALE_NONE)
    self->picture.scale = self->page.scale;
  return ! batch->band || tessera_raster_take_band (&self->picture, batch->band, &self->error);
}

void
tessera_page_task_compute (TesseraPageTask *self, TesseraBatch *batch, guint to_come)
{
  const TesseraRequest request
      = { self->needs.picture_path != NULL, self->needs.side_paths,    self->number, to_come,
          self->needs.frame_paths,          self->needs.picture_record };

  if (load (self, batch) && tessera_needs_make_folders (&self->needs, &self->error))
    {
      tessera_notices_add_all (&self->notices, &self->picture.notices);
      if (tessera_steps_apply (&batch->steps, &request, &self->picture, &self->results,
                               &self->notices, &self->error))
        tessera_needs_commit_files (&self->needs, &self->results, &self->error);
    }
  if (self->error)
    tessera_raster_clear (&self->picture);
}

void
tessera_page_task_write (TesseraPageTask *self)
{
  tessera_png_write (self->needs.picture_path, &self->picture, self->needs.picture_record,
                     &self->error);
  tessera_raster_clear (&self->picture);
}
