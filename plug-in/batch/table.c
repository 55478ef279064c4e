#include "batch/table.h"

#include "batch/row-settings.h"
#include "files/migrations.h"

/* A page's rows on their way into the file.  Its texts are in the table's chunk. */
typedef struct
{
  TesseraRowQuery query;
  TesseraNewRows new;
  gboolean     overwrite;
  TesseraPairs pairs; /* while the file is being written anew */
} Page;

struct TesseraBatchTable
{
  TesseraTableFile  file;
  TesseraRowIndex  *index;
  const GPtrArray  *keys; /* as in the plan, or NULL */
  const gchar      *layer;
  gchar            *folder, *settings;
  const TesseraJob *prototype;
  GStringChunk     *texts;
  GArray           *waiting; /* Page */
};

static void
clear_page (gpointer data)
{
  Page *page = data;

  tessera_rows_free ((TesseraRows *) page->new.rows);
  tessera_pairs_clear (&page->pairs);
}

TesseraBatchTable *
tessera_batch_table_new (const TesseraTableFile *file,
                         const TesseraJob       *prototype,
                         const gchar            *layer,
                         const gchar            *record)
{
  TesseraBatchTable *self = g_new (TesseraBatchTable, 1);

  *self = (TesseraBatchTable){
    .file    = *file,
    .keys    = file->table == prototype->plan.tables ? prototype->plan.keys : NULL,
    .layer   = layer,
    .folder  = g_path_get_dirname (file->path),
    .texts   = g_string_chunk_new (4096),
    .waiting = g_array_new (FALSE, FALSE, sizeof (Page)),
  };
  self->index     = tessera_row_index_new (&self->file, prototype, layer, record);
  self->prototype = prototype;
  self->settings  = tessera_describe_settings_from (prototype, self->folder);
  g_array_set_clear_func (self->waiting, clear_page);
  return self;
}

void
tessera_batch_table_free (TesseraBatchTable *self)
{
  if (! self)
    return;
  tessera_row_index_free (self->index);
  tessera_table_file_clear (&self->file);
  g_array_unref (self->waiting);
  g_string_chunk_free (self->texts);
  g_free (self->folder);
  g_free (self->settings);
  g_free (self);
}

gboolean
tessera_batch_table_check (TesseraBatchTable *self, GError **error)
{
  return tessera_table_file_check (&self->file, error);
}

static gboolean
open_file (TesseraBatchTable *self, GError **error)
{
  if (! tessera_table_file_open (&self->file, error))
    return FALSE;
  tessera_row_index_update (self->index);
  return TRUE;
}

/* Other processes need not wait while a long table is gone through. */
gboolean
tessera_batch_table_update (TesseraBatchTable *self, GError **error)
{
  if (! tessera_table_file_open (&self->file, error)
      || ! tessera_table_file_close (&self->file, error))
    return FALSE;
  tessera_row_index_update (self->index);
  return TRUE;
}

const TesseraRowIndex *
tessera_batch_table_get_index (const TesseraBatchTable *self)
{
  return self->index;
}

static TesseraPairs
find_pairs (const TesseraBatchTable *self,
            const TesseraRowQuery   *query,
            const TesseraRows       *rows,
            gboolean                 overwrite)
{
  GArray            *old    = g_array_new (FALSE, FALSE, sizeof (TesseraOldRow));
  g_autoptr (GArray) fields = tessera_csv_fields_new ();

  tessera_row_index_find (self->index, query, old);
  for (guint i = old->len; overwrite && i-- > 0;)
    if (! g_array_index (old, TesseraOldRow, i).is_sure)
      {
        tessera_table_file_split (&self->file, g_array_index (old, TesseraOldRow, i).start, fields);
        if (tessera_format_1_may_have_own_scale (&self->file.layout, fields, rows))
          g_array_remove_index (old, i);
      }
  return tessera_pairs_find (&self->file, old, rows, self->keys);
}

gboolean
tessera_batch_table_agrees (const TesseraBatchTable *self,
                            const TesseraRowQuery   *query,
                            const TesseraRows       *rows,
                            guint                   *missing)
{
  g_auto (TesseraPairs) pairs = find_pairs (self, query, rows, FALSE);

  *missing = pairs.n_unpaired;
  return pairs.agree;
}

static gboolean
changes_old_rows (const TesseraPairs *pairs, gboolean overwrite)
{
  for (guint i = 0; i < pairs->old->len; i++)
    if (pairs->partners[i] != TESSERA_PAIR_FOREIGN
        && (overwrite || ! g_array_index (pairs->old, TesseraOldRow, i).has_record))
      return TRUE;
  return FALSE;
}

static const gchar *
keep (const TesseraBatchTable *self, const gchar *text)
{
  return g_string_chunk_insert_const (self->texts, text);
}

gboolean
tessera_batch_table_put (TesseraBatchTable     *self,
                         const TesseraRowQuery *query,
                         TesseraRows           *rows,
                         const gchar           *notes,
                         gboolean               overwrite,
                         GError               **error)
{
  g_autoptr (TesseraRows) owned = rows;
  g_autofree gchar       *name  = tessera_name_file_from (query->path, self->folder);
  g_autofree gchar       *cell  = tessera_record_to_cell (query->record, rows->rows->len, notes);
  g_autofree gchar *settings    = tessera_add_edits_of_rows (self->settings, self->prototype, rows);
  TesseraNewRows new            = { rows, name, self->layer, notes, settings, cell };
  g_auto (TesseraPairs) pairs   = { 0 };
  TesseraStanding       standing;

  if (! open_file (self, error))
    return FALSE;
  standing = tessera_row_index_find (self->index, query, NULL);
  if (standing == TESSERA_RESULT_MISSING)
    return tessera_table_file_add (&self->file, &new, NULL, error);
  if (standing != TESSERA_RESULT_UNSURE && ! overwrite)
    return tessera_table_file_close (&self->file, error);
  pairs = find_pairs (self, query, rows, overwrite);
  if (! changes_old_rows (&pairs, overwrite))
    return tessera_table_file_add (&self->file, &new, pairs.unpaired, error);
  g_array_append_vals (self->waiting,
                       &(Page){ { query->path, query->page, keep (self, query->record) },
                                { g_steal_pointer (&owned), keep (self, name), self->layer,
                                  keep (self, notes), keep (self, settings), keep (self, cell) },
                                overwrite },
                       1);
  return tessera_table_file_close (&self->file, error);
}

/* An old row that is to change. */
typedef struct
{
  gsize    start;
  Page    *page;
  gint     partner;
  gboolean ends_page; /* the page's further rows go after it */
} Edit;

typedef struct
{
  const TesseraBatchTable *table;
  GArray                  *edits; /* in the file's order */
  guint                    next;
  GHashTable              *users_cells; /* those that some row keeps, with the name of its file */
} Editor;

static gint
by_start (gconstpointer a, gconstpointer b)
{
  const Edit *one = a, *other = b;

  return (one->start > other->start) - (one->start < other->start);
}

static void
add_unpaired (const TesseraLayout *layout, Page *page, GString *text)
{
  tessera_layout_append_rows (layout, text, &page->new, page->pairs.unpaired);
  page->pairs.n_unpaired = 0;
}

/* A row that no new one replaces is deleted, but what the user wrote in it is kept unless another
 * row has it too. */
static void
apply_edit (const Editor *self, const Edit *edit, const GArray *fields, GString *text)
{
  const TesseraLayout *layout = &self->table->file.layout;
  gchar *users = edit->page->overwrite ? tessera_layout_keep_users_cells (layout, fields) : NULL;
  g_autofree gchar *name
      = tessera_csv_get_text (fields, tessera_layout_find (layout, TESSERA_COLUMN_OF_FILE));
  TesseraNewRows new = edit->page->new;

  /* A picture stays absolute or relative, as the table has it. */
  new.file = g_path_is_absolute (name) == g_path_is_absolute (new.file) ? new.file : name;
  if (users && g_hash_table_add (self->users_cells, users) && edit->partner < 0)
    g_string_append (text, users);
  if (! edit->page->overwrite)
    tessera_layout_copy_row (layout, text, fields, new.record);
  else if (edit->partner >= 0)
    tessera_layout_append_row (layout, text, &new, edit->partner, fields);
  if (edit->ends_page)
    add_unpaired (layout, edit->page, text);
}

static gboolean
edit_row (gsize start, const GArray *fields, GString *text, gpointer data)
{
  Editor       *self    = data;
  const GArray *waiting = self->table->waiting;

  /* Another process may have taken a page's old rows out meanwhile. */
  for (guint i = 0; ! fields && i < waiting->len; i++)
    if (g_array_index (waiting, Page, i).pairs.n_unpaired > 0)
      add_unpaired (&self->table->file.layout, &g_array_index (waiting, Page, i), text);
  while (self->next < self->edits->len
         && g_array_index (self->edits, Edit, self->next).start < start)
    self->next++;
  if (! fields || self->next == self->edits->len
      || g_array_index (self->edits, Edit, self->next).start != start)
    return FALSE;
  apply_edit (self, &g_array_index (self->edits, Edit, self->next), fields, text);
  return TRUE;
}

static void
plan_edits (const TesseraBatchTable *self, Page *page, GArray *edits)
{
  TesseraPairs *pairs = &page->pairs;
  guint         first = edits->len;

  *pairs = find_pairs (self, &page->query, page->new.rows, page->overwrite);
  /* The rows have been changed since they were checked, so the next run will name the conflict. */
  if (! pairs->agree && ! page->overwrite)
    {
      pairs->n_unpaired = 0;
      return;
    }
  for (guint i = 0; i < pairs->old->len; i++)
    if (pairs->partners[i] != TESSERA_PAIR_FOREIGN)
      g_array_append_vals (
          edits,
          &(Edit){ g_array_index (pairs->old, TesseraOldRow, i).start, page, pairs->partners[i] },
          1);
  if (edits->len > first)
    g_array_index (edits, Edit, edits->len - 1).ends_page = TRUE;
}

gboolean
tessera_batch_table_finish (TesseraBatchTable *self, GError **error)
{
  g_autoptr (GArray)     edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_autoptr (GHashTable) cells = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (self->waiting->len == 0)
    return TRUE;
  /* What is written back must be the whole file as it is now, so all of it is read again. */
  g_string_truncate (self->file.contents, 0);
  if (! open_file (self, error))
    return FALSE;
  for (guint i = 0; i < self->waiting->len; i++)
    plan_edits (self, &g_array_index (self->waiting, Page, i), edits);
  g_array_sort (edits, by_start);
  return tessera_table_file_rewrite (&self->file, edit_row,
                                     &(Editor){ self, edits, .users_cells = cells }, error);
}
