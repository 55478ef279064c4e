#include "batch/page-task.h"

#include <glib/gstdio.h>

#include "files/pictures/profile.h"
#include "files/record.h"

#define MOST_PAGES_SAMPLED 16

static gboolean
check_pages (const TesseraPages *wanted, const TesseraContents *contents, GError **error)
{
  if (MIN (wanted->last, contents->n_stated) > contents->pages->len)
    return tessera_fail (
        error,
        _ ("The file says that it has %u pages, and only %u can be read. It may be cut off. To measure the readable pages, name them with the option 'pages'."),
        contents->n_stated, contents->pages->len);
  if (wanted->first <= contents->pages->len)
    return TRUE;
  if (contents->type != TESSERA_FILE_TIFF)
    return tessera_fail (
        error, _ ("It has no page %u that can be read: only TIFF files have further pages."),
        wanted->first);
  return tessera_fail (error, _ ("It has no page %u: its last is %u."), wanted->first,
                       contents->pages->len);
}

static TesseraPageTask *
add_task (const TesseraBatchInput *input, GQueue *tasks)
{
  TesseraPageTask *task = g_new0 (TesseraPageTask, 1);

  task->input = input;
  g_queue_push_tail (tasks, task);
  return task;
}

static TesseraReadOptions
get_read_options (const TesseraBatch *batch)
{
  return (TesseraReadOptions){ batch->band, batch->loader->reads_png_gamma,
                               batch->chain.prototype.plan.reading };
}

/* What is known of a file before its pages are told apart. */
typedef struct
{
  TesseraContents     contents;
  TesseraPartnerFiles partners;
  gchar              *digest; /* NULL if no result needs one */
} File;

/* The digest is taken before the pixels are read, so a file that changes in between is a conflict
 * next time.
 */
static gboolean
look_over_file (File *self, const TesseraBatch *batch, const gchar *path, GError **error)
{
  if (! tessera_contents_read_band (&self->contents, path, batch->band, error)
      || ! check_pages (&batch->pages, &self->contents, error)
      || ! tessera_partner_files_find (&self->partners, &batch->chain.prototype.plan, path,
                                       self->contents.pages->len, TRUE, error))
    return FALSE;
  if (! batch->side_records && ! batch->prints)
    return TRUE;
  self->digest = tessera_partner_files_digest (&self->partners, path, error);
  return self->digest != NULL;
}

static void
look_over_page (TesseraPageTask *self, TesseraBatch *batch, const File *file, guint number)
{
  const TesseraPlan *plan  = &batch->chain.prototype.plan;
  guint              count = file->contents.pages->len;
  const TesseraPage *page  = &g_array_index (file->contents.pages, TesseraPage, number - 1);
  g_autofree gchar  *name  = tessera_pages_name (&batch->pages, self->input->name, number, count);
  /* Up to 1.2, band=1 read every channel of a hyperstack as a page.  The added word keeps those old
   * results from counting as current.
   */
  g_autofree gchar *digest = file->digest && batch->band && page->place.first_band && number > 1
                                 ? g_strconcat (file->digest, " channel", NULL)
                                 : g_strdup (file->digest);

  self->picture = (TesseraBatchPicture){ g_strdup (self->input->path), file->contents.type, *page,
                                         get_read_options (batch), plan->as_stored };
  self->is_in_stack = count > 1;
  self->number      = number;
  self->is_named    = count > 1 && tessera_pages_are_numbered (&batch->pages);
  if (plan->n_partners > 0 && page->place.first_band && ! batch->band)
    tessera_notices_add (
        &self->notices, GENERAL,
        N_ ("Each channel of this hyperstack is taken as a picture of its own. To find the objects in just one channel, choose it with the option 'band'."));
  if (tessera_needs_find (&self->needs, batch, self->input, number, name, digest, &self->error))
    tessera_page_partners_init (&self->partners, &file->partners, &self->picture, number,
                                &self->error);
}

void
tessera_page_tasks_look_over (TesseraBatch *batch, const TesseraBatchInput *input, GQueue *tasks)
{
  const TesseraPages *wanted = &batch->pages;
  File                file   = { 0 };
  TesseraPageTask    *task   = add_task (input, tasks);
  guint               count
      = look_over_file (&file, batch, input->path, &task->error) ? file.contents.pages->len : 0;

  if (count > 0 && wanted->last > count && wanted->last != G_MAXUINT)
    tessera_notices_add (&task->notices, DOUBT, N_ ("It has no page %u: its last is %u."),
                         wanted->last, count);
  for (guint number = wanted->first; number <= MIN (wanted->last, count); number++)
    {
      if (number > wanted->first)
        task = add_task (input, tasks);
      look_over_page (task, batch, &file, number);
    }
  task->ends_file = TRUE;
  tessera_contents_clear (&file.contents);
  tessera_partner_files_clear (&file.partners);
  g_free (file.digest);
}

void
tessera_page_task_free (gpointer task)
{
  TesseraPageTask *self = task;

  tessera_needs_clear (&self->needs);
  tessera_batch_picture_clear (&self->picture);
  tessera_page_partners_clear (&self->partners);
  tessera_results_clear (&self->results);
  tessera_output_file_free (self->encoded);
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
tessera_page_task_read (TesseraPageTask *self)
{
  tessera_page_partners_decode (&self->partners, &self->picture, &self->error);
}

static gboolean
load (TesseraPageTask *self, const TesseraBatch *batch)
{
  return tessera_batch_picture_finish (&self->picture, batch->loader, &self->error)
         && tessera_page_partners_finish (
             &self->partners, &self->picture,
             &tessera_raster_get_surface (&self->picture.raster)->bounds, batch->loader,
             &self->notices, &self->error);
}

/* The stretch is taken from pages spread over the whole file, whichever pages are asked for.
 */
static void
stretch_stack (TesseraBatch *batch, const TesseraBatchInput *input)
{
  g_auto (TesseraContents) contents = { 0 };
  g_autoptr (GArray)       samples  = tessera_stretch_samples_new ();
  TesseraReadOptions       options  = get_read_options (batch);
  guint count = tessera_contents_read_band (&contents, input->path, batch->band, NULL)
                    ? contents.pages->len
                    : 0;
  guint taken = MIN (count, MOST_PAGES_SAMPLED);

  for (guint i = 0; i < taken; i++)
    {
      g_auto (TesseraRaster) picture = { 0 };
      guint64                index   = (guint64) i * (count - 1) / MAX (taken - 1, 1);

      if (tessera_picture_read (input->path, contents.type,
                                &g_array_index (contents.pages, TesseraPage, index), &options,
                                &picture, NULL))
        {
          tessera_raster_apply_curve (&picture, batch->band);
          tessera_stretch_sample (samples, tessera_raster_get_surface (&picture),
                                  tessera_encoding_get_white (&picture.encoding));
        }
    }
  batch->stack   = input;
  batch->stretch = tessera_stretch_find (samples);
}

static gboolean
make_folders (const GArray *needs, GError **error)
{
  for (guint i = 0; i < needs->len; i++)
    if (! tessera_make_folder_for (g_array_index (needs, TesseraNeed, i).path, error))
      return FALSE;
  return TRUE;
}

typedef struct
{
  const TesseraNeeds *needs;
  const TesseraBatch *batch;
} FrameWriter;

static TesseraOutputFile *
encode_frame (const FrameWriter   *self,
              const TesseraNeed   *need,
              const TesseraRaster *picture,
              GError             **error)
{
  if (! tessera_needs_check_frame (need, self->batch, picture, error))
    return NULL;
  return tessera_result_encode (need->path, self->batch->outputs.type, picture,
                                self->needs->picture_record, error);
}

static gboolean
write_frame (gint frame, const TesseraRaster *picture, gpointer data, GError **error)
{
  const FrameWriter            *self = data;
  const TesseraNeed            *need = &g_array_index (self->needs->frames, TesseraNeed, frame);
  g_autoptr (TesseraOutputFile) file = NULL;

  if (! tessera_need_is_open (need))
    return TRUE;
  file = encode_frame (self, need, picture, error);
  return file && tessera_output_file_commit (file, error);
}

/* An earlier animation may have been longer.  Its frames all have the record of its first. */
static void
remove_later_frames (const TesseraNeeds *needs, const TesseraOutputs *outputs)
{
  g_autofree gchar *old
      = tessera_result_read_record (g_array_index (needs->frames, TesseraNeed, 0).path);

  for (gint frame = outputs->frames + 1; old; frame++)
    {
      g_autofree gchar *path  = tessera_outputs_name_frame (outputs, needs->name, frame);
      g_autofree gchar *found = tessera_result_read_record (path);

      if (g_strcmp0 (found, old) != 0 || g_unlink (path) != 0)
        break;
    }
}

static gboolean
commit_side_files (const TesseraPageTask *self, GError **error)
{
  for (guint i = 0; i < self->results.files->len; i++)
    {
      TesseraOutputFile *file = self->results.files->pdata[i];

      if (! tessera_output_file_commit (file, error))
        return FALSE;
      tessera_side_records_put (file->path, self->needs.record);
    }
  return TRUE;
}

static gboolean
shares_stretch (const TesseraPageTask *self, const TesseraBatch *batch)
{
  return tessera_needs_draw (&self->needs) && self->is_in_stack
         && batch->chain.prototype.plan.is_check_picture
         && tessera_raster_get_surface (&self->picture.raster)->format.depth > 8;
}

static gboolean
all_pictures (const TesseraPageTask *self,
              const TesseraBatch    *batch,
              gboolean (*test) (const TesseraBatchPicture *))
{
  for (guint i = 0; i < batch->chain.prototype.plan.n_partners; i++)
    if (self->partners.pictures[i].path && ! test (&self->partners.pictures[i]))
      return FALSE;
  return test (&self->picture);
}

static gboolean
is_decoded (const TesseraBatchPicture *picture)
{
  return picture->type != TESSERA_FILE_OTHER;
}

static gboolean
has_room (const TesseraBatchPicture *picture)
{
  return tessera_encoding_reserve_room (&picture->raster.encoding);
}

gboolean
tessera_page_task_reserve_room (const TesseraPageTask *self, const TesseraBatch *batch)
{
  return all_pictures (self, batch, has_room);
}

gboolean
tessera_page_task_stands_alone (const TesseraPageTask *self, const TesseraBatch *batch)
{
  return all_pictures (self, batch, is_decoded) && tessera_page_task_reserve_room (self, batch)
         && ! shares_stretch (self, batch);
}

static gboolean
compute (TesseraPageTask *self,
         TesseraBatch    *batch,
         TesseraChain    *chain,
         guint            to_come,
         GError         **error)
{
  TesseraNeeds         *needs      = &self->needs;
  g_autoptr (GPtrArray) side_paths = g_ptr_array_new ();
  TesseraRequest        request    = { tessera_needs_draw (needs),
                                       side_paths,
                                       self->number,
                                       to_come,
                                       write_frame,
                                       &(FrameWriter){ needs, batch },
                                       .partners = &self->partners };

  for (guint i = 0; i < needs->side_files->len; i++)
    {
      const TesseraNeed *need = &g_array_index (needs->side_files, TesseraNeed, i);

      g_ptr_array_add (side_paths, tessera_need_is_open (need) ? need->path : NULL);
    }
  if (shares_stretch (self, batch))
    {
      if (batch->stack != self->input)
        stretch_stack (batch, self->input);
      request.stretch = &batch->stretch;
    }
  if (request.draw && batch->overwrite && needs->frames->len > 1)
    remove_later_frames (needs, &batch->outputs);
  tessera_notices_add_all (&self->notices, &self->picture.raster.notices);
  if (! make_folders (needs->frames, error) || ! make_folders (needs->side_files, error)
      || ! tessera_chain_apply (chain, &request, &self->picture.raster, &self->results,
                                &self->notices, error))
    return FALSE;
  if (request.draw && tessera_result_would_clip (batch->outputs.type, &self->picture.raster))
    tessera_notices_add (
        &self->notices, HINT,
        N_ ("The result has numbers below black or above white, which this format clips. To keep them, give format=tiff."));
  return TRUE;
}

void
tessera_page_task_compute (TesseraPageTask *self,
                           TesseraBatch    *batch,
                           TesseraChain    *chain,
                           guint            to_come)
{
  if (load (self, batch))
    compute (self, batch, chain, to_come, &self->error);
  tessera_page_partners_clear (&self->partners);
  self->is_computed = TRUE;
}

gboolean
tessera_page_task_wants_picture (const TesseraPageTask *self)
{
  return tessera_page_task_is_open (self)
         && tessera_need_is_open (tessera_needs_get_picture (&self->needs));
}

void
tessera_page_task_encode (TesseraPageTask *self, const TesseraBatch *batch)
{
  if (tessera_page_task_wants_picture (self))
    self->encoded = encode_frame (&(FrameWriter){ &self->needs, batch },
                                  tessera_needs_get_picture (&self->needs), &self->picture.raster,
                                  &self->error);
  tessera_raster_clear (&self->picture.raster);
}

void
tessera_page_task_commit (TesseraPageTask *self, const TesseraBatch *batch)
{
  if (tessera_needs_check_results (&self->needs, batch, &self->results, &self->error)
      && commit_side_files (self, &self->error) && self->encoded)
    tessera_output_file_commit (self->encoded, &self->error);
}
