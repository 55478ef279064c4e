#include "batch/row-index.h"

#include <string.h>

#include "base/paths.h"
#include "batch/row-settings.h"

/* Rows that have the same file, page and record. */
typedef struct
{
  gchar       *path; /* where the file is, or was */
  guint        page;
  gchar       *record; /* or NULL */
  guint        n_stated;
  TesseraClaim claim;
  GArray      *starts;
} Group;

/* The columns by which rows are put into groups. */
enum
{
  FILE_NAME,
  PAGE,
  RECORD,
  LAYER,
  SETTINGS,
  N_KEYS
};

struct TesseraRowIndex
{
  const TesseraTableFile *file;
  const gchar            *layer, *record;
  gchar                  *folder; /* the table's */
  TesseraRowSettings     *settings;

  gsize       read;    /* how much of the file's contents has been taken in */
  GHashTable *groups;  /* by the cells that make them */
  GHashTable *by_path; /* these two hold lists of them */
  GHashTable *by_record;
  GHashTable *others; /* the keys of the pages that have rows with other settings */
  GHashTable *noted;  /* the cells from which those keys were made */
};

static void
free_group (gpointer data)
{
  Group *group = data;

  g_free (group->path);
  g_free (group->record);
  g_array_unref (group->starts);
  g_free (group);
}

TesseraRowIndex *
tessera_row_index_new (const TesseraTableFile *file,
                       const TesseraJob       *prototype,
                       const gchar            *layer,
                       const gchar            *record)
{
  TesseraRowIndex *self = g_new (TesseraRowIndex, 1);

  *self = (TesseraRowIndex){
    file,
    layer,
    record,
    g_path_get_dirname (file->path),
    .groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_group),
    .by_path
    = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
    .by_record
    = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
    .others = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .noted  = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  self->settings = tessera_row_settings_new (file->table, prototype, self->folder);
  return self;
}

void
tessera_row_index_free (TesseraRowIndex *self)
{
  tessera_row_settings_free (self->settings);
  g_hash_table_unref (self->groups);
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->by_record);
  g_hash_table_unref (self->others);
  g_hash_table_unref (self->noted);
  g_free (self->folder);
  g_free (self);
}

/* One path for all the ways to name a file's folder.  Two links to one picture stay two pictures.
 */
static gchar *
locate (const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path), *base = g_path_get_basename (path);
  g_autofree gchar *real = tessera_path_to_real (folder);

  return g_build_filename (real, base, NULL);
}

/* macOS takes the accents off the letters of a name, and other programs put them back on. */
static gchar *
key_of (const gchar *path, guint page, const gchar *record)
{
  g_autofree gchar *base     = g_path_get_basename (path);
  g_autofree gchar *text     = tessera_path_to_text (record ? base : path);
  g_autofree gchar *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFC);
  g_autofree gchar *folded   = tessera_fold_name (composed);

  return g_strdup_printf ("%u %s %s", page, record ? record : "", folded);
}

static void
list_under (GHashTable *lists, gchar *key, Group *group)
{
  GPtrArray *list = g_hash_table_lookup (lists, key);

  if (list)
    g_free (key);
  else
    g_hash_table_insert (lists, key, list = g_ptr_array_new ());
  g_ptr_array_add (list, group);
}

/* Format 1 has no pages. */
static guint
read_page (gchar *const cells[N_KEYS])
{
  return *cells[PAGE] ? MIN (g_ascii_strtoull (cells[PAGE], NULL, 10), G_MAXUINT) : 1;
}

/* A page can have thousands of rows, and to locate its file is slow on a network. */
static void
note_other (const TesseraRowIndex *self, gchar *const cells[N_KEYS])
{
  g_autofree gchar *path = NULL, *real = NULL;

  if (! g_hash_table_add (self->noted, g_strjoin (" ", cells[PAGE], cells[FILE_NAME], NULL)))
    return;
  path = tessera_path_from_text (self->folder, cells[FILE_NAME]);
  real = locate (path);
  g_hash_table_add (self->others, key_of (real, read_page (cells), NULL));
}

static Group *
group_new (const TesseraRowIndex *self, gchar *const cells[N_KEYS])
{
  Group            *group = g_new0 (Group, 1);
  g_autofree gchar *path  = tessera_path_from_text (self->folder, cells[FILE_NAME]);

  group->path   = locate (path);
  group->page   = read_page (cells);
  group->record = tessera_record_from_cell (cells[RECORD], &group->n_stated);
  group->starts = g_array_new (FALSE, FALSE, sizeof (gsize));
  list_under (self->by_path, key_of (group->path, group->page, NULL), group);
  if (group->record)
    list_under (self->by_record, key_of (group->path, group->page, group->record), group);
  return group;
}

/* NULL for a row that is plainly not this run's.  Long settings stand only in one of a page's rows,
 * so other rows with the same record are judged by that row.
 */
static Group *
find_group (TesseraRowIndex *self, const GArray *fields, const gint places[N_KEYS])
{
  g_auto (GStrv)    cells  = g_new0 (gchar *, N_KEYS + 1);
  g_autofree gchar *record = NULL, *key = NULL;
  TesseraClaim      claim;
  Group            *group;

  /* Spaces matter only in the file's name. */
  for (gint i = 0; i < N_KEYS; i++)
    cells[i] = (i == FILE_NAME ? tessera_csv_get_text : tessera_csv_get_word) (fields, places[i]);
  record = tessera_record_from_cell (cells[RECORD], NULL);
  if (record && tessera_records_have_same_settings (record, self->record))
    claim = TESSERA_CLAIM_SURE;
  else if (places[LAYER] < 0 || strcmp (cells[LAYER], self->layer) == 0)
    claim = tessera_row_settings_claim (self->settings, &self->file->layout, fields);
  else
    return NULL;
  if (record && claim == TESSERA_CLAIM_MAYBE)
    claim = TESSERA_CLAIM_NONE;
  else if (claim == TESSERA_CLAIM_NONE)
    {
      /* A row that is left only for the user's own cells has neither of these. */
      if (record || *cells[SETTINGS])
        note_other (self, cells);
      return NULL;
    }

  key   = g_strdup_printf ("%s %s %d %s", cells[PAGE], record ? record : "", record ? 0 : claim,
                           cells[FILE_NAME]);
  group = g_hash_table_lookup (self->groups, key);
  if (! group)
    g_hash_table_insert (self->groups, g_steal_pointer (&key), group = group_new (self, cells));
  group->claim = MAX (group->claim, claim);
  return group;
}

static gboolean
have_same_cells (const GArray *one, const GArray *other, const gint places[N_KEYS])
{
  if (places[RECORD] < 0 || one->len != other->len || (guint) places[RECORD] >= one->len
      || g_array_index (one, TesseraCsvField, places[RECORD]).length == 0)
    return FALSE;
  for (gint i = 0; i < N_KEYS; i++)
    if (places[i] >= 0 && (guint) places[i] < one->len)
      {
        const TesseraCsvField *a = &g_array_index (one, TesseraCsvField, places[i]),
                              *b = &g_array_index (other, TesseraCsvField, places[i]);

        if (a->length != b->length || memcmp (a->start, b->start, a->length) != 0)
          return FALSE;
      }
  return TRUE;
}

void
tessera_row_index_update (TesseraRowIndex *self)
{
  const TesseraTableFile *file   = self->file;
  const TesseraLayout    *layout = &file->layout;
  g_autoptr (GArray)      fields = tessera_csv_fields_new (), before = tessera_csv_fields_new ();
  Group                  *group          = NULL;
  const gint              places[N_KEYS] = {
                 [FILE_NAME] = tessera_layout_find (layout, TESSERA_COLUMN_OF_FILE),
                 [PAGE]      = tessera_layout_find (
                          layout, (gint) tessera_table_find_column_of_type (file->table, TESSERA_COLUMN_PAGE)),
                 [RECORD]   = tessera_layout_find (layout, TESSERA_COLUMN_OF_RECORD),
                 [LAYER]    = tessera_layout_find (layout, TESSERA_COLUMN_OF_LAYER),
                 [SETTINGS] = tessera_layout_find (
                     layout, (gint) tessera_table_find_column_of_type (file->table, TESSERA_COLUMN_OPTIONS)),
  };

  if (file->unchanged < self->read)
    {
      g_hash_table_remove_all (self->by_path);
      g_hash_table_remove_all (self->by_record);
      g_hash_table_remove_all (self->groups);
      g_hash_table_remove_all (self->others);
      g_hash_table_remove_all (self->noted);
      self->read = 0;
    }
  self->read = tessera_csv_skip_lines (file->contents->str + MAX (self->read, file->first_row))
               - file->contents->str;
  while (self->read < file->contents->len)
    {
      gsize   start = self->read;
      GArray *spare = before;

      self->read = tessera_table_file_split (file, start, fields);
      /* Most rows are of the same picture as the one before. */
      if (! have_same_cells (fields, before, places))
        group = find_group (self, fields, places);
      if (group)
        g_array_append_val (group->starts, start);
      before = fields;
      fields = spare;
    }
}

/* Rows whose file is no longer there belong to the page too, if they have its name in another form,
 * or its name and its record.  The folder may have been moved, or the table copied elsewhere.
 */
static GPtrArray *
find_groups (const TesseraRowIndex *self, const TesseraRowQuery *query)
{
  g_autofree gchar *path  = locate (query->path);
  GPtrArray        *found = g_ptr_array_new ();

  for (gint moved = FALSE; moved <= TRUE && found->len == 0; moved++)
    {
      g_autofree gchar *key  = key_of (path, query->page, moved ? query->record : NULL);
      const GPtrArray  *list = g_hash_table_lookup (moved ? self->by_record : self->by_path, key);

      for (guint i = 0; list && i < list->len && ! (moved && found->len > 0); i++)
        {
          Group *group = list->pdata[i];

          if (group->claim != TESSERA_CLAIM_NONE
              && (strcmp (group->path, path) == 0
                  || ! g_file_test (group->path, G_FILE_TEST_EXISTS)))
            g_ptr_array_add (found, group);
        }
    }
  return found;
}

static gint
by_start (gconstpointer a, gconstpointer b)
{
  const TesseraOldRow *one = a, *other = b;

  return (one->start > other->start) - (one->start < other->start);
}

TesseraStanding
tessera_row_index_find (const TesseraRowIndex *self, const TesseraRowQuery *query, GArray *rows)
{
  g_autoptr (GPtrArray) groups  = find_groups (self, query);
  gboolean              stale   = FALSE;
  guint                 present = 0, stated = 1;

  for (guint i = 0; i < groups->len; i++)
    {
      const Group    *group    = groups->pdata[i];
      TesseraStanding standing = tessera_record_judge (group->record, query->record);

      stale |= standing == TESSERA_RESULT_STALE;
      present += standing == TESSERA_RESULT_THERE ? group->starts->len : 0;
      stated = standing == TESSERA_RESULT_THERE ? group->n_stated : stated;
      for (guint k = 0; rows && k < group->starts->len; k++)
        g_array_append_vals (rows,
                             &(TesseraOldRow){ g_array_index (group->starts, gsize, k),
                                               group->claim == TESSERA_CLAIM_SURE,
                                               standing == TESSERA_RESULT_THERE },
                             1);
    }
  if (rows)
    g_array_sort (rows, by_start);
  return stale               ? TESSERA_RESULT_STALE
         : present >= stated ? TESSERA_RESULT_THERE
         : groups->len > 0   ? TESSERA_RESULT_UNSURE
                             : TESSERA_RESULT_MISSING;
}

gboolean
tessera_row_index_has_others (const TesseraRowIndex *self, const TesseraRowQuery *query)
{
  g_autofree gchar *path = locate (query->path), *key = key_of (path, query->page, NULL);

  return g_hash_table_contains (self->others, key);
}

gboolean
tessera_row_index_counts_none (const TesseraRowIndex *self,
                               const TesseraRowQuery *query,
                               const TesseraTable    *other)
{
  const TesseraColumn *columns = self->file->table->columns;
  g_autoptr (GArray)   rows    = g_array_new (FALSE, FALSE, sizeof (TesseraOldRow));
  g_autoptr (GArray)   fields  = tessera_csv_fields_new ();

  for (gint i = 0; columns[i].name; i++)
    if (other->param && g_strcmp0 (columns[i].counts_rows_of, other->param) == 0
        && tessera_row_index_find (self, query, rows) == TESSERA_RESULT_THERE)
      {
        /* It has a row for each region. */
        for (guint row = 0; row < rows->len; row++)
          {
            g_autofree gchar *cell = NULL;
            gdouble           count, step;

            tessera_table_file_split (self->file, g_array_index (rows, TesseraOldRow, row).start,
                                      fields);
            cell = tessera_csv_get_word (fields, tessera_layout_find (&self->file->layout, i));
            if (! tessera_csv_parse_number (cell, &self->file->layout.dialect, &count, &step)
                || count != 0)
              return FALSE;
          }
        return TRUE;
      }
  return FALSE;
}
