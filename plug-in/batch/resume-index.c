#include "batch/resume-index.h"

#include <string.h>

#include "batch/own-rows.h"
#include "files/csv-file.h"
#include "job/provenance.h"

struct TesseraResumeIndex
{
  TesseraCsvFile  file;
  gchar          *folder;
  const gchar    *layer;
  gchar          *options;
  TesseraOwnRows *rows;
  gsize           read;         /* how much of the file's contents they are from */
  GArray         *replacements; /* TesseraMeasured */
};

static void
clear_measured (gpointer data)
{
  TesseraMeasured *measured = data;

  tessera_rows_free (measured->rows);
  g_free (measured->record);
}

TesseraResumeIndex *
tessera_resume_index_new (const gchar        *path,
                          const TesseraTable *table,
                          const TesseraJob   *prototype,
                          const gchar        *layer)
{
  TesseraResumeIndex *self     = g_new (TesseraResumeIndex, 1);
  g_autofree gchar   *absolute = g_canonicalize_filename (path, NULL);
  g_autofree gchar   *folder   = g_path_get_dirname (absolute);
  g_autofree gchar   *options  = tessera_job_describe (prototype, FALSE);

  *self = (TesseraResumeIndex){
    .file         = { path, table },
    .folder       = g_build_filename (folder, G_DIR_SEPARATOR_S, NULL),
    .layer        = layer,
    .options      = g_strjoin (" ", prototype->filter->name, options, NULL),
    .rows         = tessera_own_rows_new (table, prototype, layer),
    .replacements = g_array_new (FALSE, FALSE, sizeof (TesseraMeasured)),
  };
  g_array_set_clear_func (self->replacements, clear_measured);
  return self;
}

void
tessera_resume_index_free (TesseraResumeIndex *self)
{
  if (! self)
    return;
  tessera_csv_file_clear (&self->file);
  tessera_own_rows_free (self->rows);
  g_array_unref (self->replacements);
  g_free (self->folder);
  g_free (self->options);
  g_free (self);
}

gboolean
tessera_resume_index_check (TesseraResumeIndex *self, GError **error)
{
  return tessera_csv_file_check (&self->file, error);
}

static gboolean
open_file (TesseraResumeIndex *self, GError **error)
{
  TesseraCsvFile *file = &self->file;

  if (! tessera_csv_file_open (file, error))
    return FALSE;
  if (file->unchanged < self->read)
    {
      tessera_own_rows_forget (self->rows);
      self->read = 0;
    }
  tessera_own_rows_read (self->rows, file->contents->str, MAX (self->read, file->first_row),
                         file->is_format_1);
  self->read = file->contents->len;
  return TRUE;
}

gboolean
tessera_resume_index_update (TesseraResumeIndex *self, GError **error)
{
  gboolean success = open_file (self, error);

  tessera_csv_file_close (&self->file);
  return success;
}

/* A name in the file is absolute or starts at the file's own folder, so it
 * means the same picture from wherever a run is started.
 */
static gchar *
spell (const TesseraResumeIndex *self, const TesseraBatchInput *input, gboolean absolute)
{
  gboolean below = ! absolute && g_str_has_prefix (input->absolute, self->folder);

  return tessera_path_to_text (input->absolute + (below ? strlen (self->folder) : 0));
}

/* The name under which the page has rows, or NULL. */
static gchar *
find_name (const TesseraResumeIndex *self, const TesseraBatchInput *input, guint page)
{
  for (gint absolute = FALSE; absolute <= TRUE; absolute++)
    {
      g_autofree gchar  *name = spell (self, input, absolute);
      g_autoptr (GArray) spans
          = tessera_own_rows_find (self->rows, tessera_csv_plain_name (name), page, NULL);

      if (spans->len > 0)
        return g_steal_pointer (&name);
    }
  return NULL;
}

gboolean
tessera_resume_index_has (const TesseraResumeIndex *self,
                          const TesseraBatchInput  *input,
                          guint                     page)
{
  g_autofree gchar *name = find_name (self, input, page);

  return name != NULL;
}

gboolean
tessera_resume_index_counts_none (const TesseraResumeIndex *self,
                                  const TesseraBatchInput  *input,
                                  guint                     page,
                                  const TesseraTable       *other)
{
  g_autofree gchar *name = find_name (self, input, page);

  return name
         && tessera_own_rows_count_none (self->rows, tessera_csv_plain_name (name), page, other);
}

TesseraRecordPlace
tessera_resume_index_get_record_place (const TesseraResumeIndex *self,
                                       const TesseraBatchInput  *input,
                                       guint                     page)
{
  g_autofree gchar *name = spell (self, input, FALSE);
  g_autofree gchar *rows
      = g_strdup_printf ("%s\n%s\n%u\n%s", self->options, self->layer, page, name);

  return tessera_record_place_of_rows (self->file.path, rows);
}

static void
put_record (const TesseraResumeIndex *self, const TesseraMeasured *measured)
{
  g_auto (TesseraRecordPlace) place
      = tessera_resume_index_get_record_place (self, measured->input, measured->page);

  tessera_records_put (&place, measured->record);
}

gboolean
tessera_resume_index_put (TesseraResumeIndex *self,
                          TesseraMeasured     measured,
                          gboolean            overwrite,
                          GError            **error)
{
  g_autofree gchar *name = spell (self, measured.input, g_path_is_absolute (measured.input->path));
  gboolean          success = open_file (self, error);
  gboolean there = success && tessera_resume_index_has (self, measured.input, measured.page);

  /* The record comes first, since one without its rows does no harm. */
  if (success && ! there)
    {
      put_record (self, &measured);
      success = tessera_csv_file_add (&self->file, measured.rows, name, self->layer, error);
    }
  tessera_csv_file_close (&self->file);
  if (there && overwrite)
    g_array_append_val (self->replacements, measured);
  else
    clear_measured (&measured);
  return success;
}

/* An old row, and what takes its place; or new rows that go at the end. */
typedef struct
{
  TesseraSpan  span;
  const gchar *text;
} Edit;

/* A page's new rows stand where the first of its old ones stood. */
static void
plan_replacement (const TesseraResumeIndex *self,
                  const TesseraMeasured    *measured,
                  GStringChunk             *texts,
                  GArray                   *edits)
{
  g_autofree gchar *old = find_name (self, measured->input, measured->page);
  g_autofree gchar *name
      = old ? g_strdup (old)
            : spell (self, measured->input, g_path_is_absolute (measured->input->path));
  g_autoptr (GArray)  spans = tessera_own_rows_find (self->rows, tessera_csv_plain_name (name),
                                                     measured->page, measured->rows);
  g_autoptr (GString) text  = g_string_new (NULL);

  tessera_csv_add_rows (text, measured->rows, name, self->layer, self->file.newline);
  if (spans->len == 0)
    g_array_append_vals (spans, &(TesseraSpan){ self->read, self->read }, 1);
  for (guint i = 0; i < spans->len; i++)
    {
      Edit edit = { g_array_index (spans, TesseraSpan, i),
                    i == 0 ? g_string_chunk_insert (texts, text->str) : "" };

      g_array_append_val (edits, edit);
    }
}

static gboolean
replace_rows (TesseraResumeIndex *self, GError **error)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GArray)       edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_autoptr (GString)      text  = g_string_new (NULL);
  gsize                    done  = self->file.first_row;

  for (guint i = 0; i < self->replacements->len; i++)
    plan_replacement (self, &g_array_index (self->replacements, TesseraMeasured, i), texts, edits);
  g_array_sort (edits, tessera_span_compare);
  for (guint i = 0; i < edits->len; i++)
    {
      const Edit *edit = &g_array_index (edits, Edit, i);

      tessera_csv_file_copy (&self->file, done, MAX (edit->span.start, done), text);
      g_string_append (text, edit->text);
      done = MAX (edit->span.end, done);
    }
  tessera_csv_file_copy (&self->file, done, self->read, text);
  return tessera_csv_file_replace (&self->file, text, error);
}

gboolean
tessera_resume_index_finish (TesseraResumeIndex *self, GError **error)
{
  if (self->replacements->len == 0)
    return TRUE;
  /* What is written back must be the whole file as it is now, so none of it is taken as known. */
  g_string_truncate (self->file.contents, 0);
  if (! open_file (self, error) || ! replace_rows (self, error))
    return FALSE;
  for (guint i = 0; i < self->replacements->len; i++)
    put_record (self, &g_array_index (self->replacements, TesseraMeasured, i));
  return TRUE;
}
