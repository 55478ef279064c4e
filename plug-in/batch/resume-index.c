#include "batch/resume-index.h"

#include <math.h>
#include <string.h>

#include "files/csv-file.h"

/* Before the filter's own columns come the file and the layer. */
#define FIRST_COLUMN 2

struct TesseraResumeIndex
{
  TesseraCsvFile file;
  gchar         *folder, *layer;
  GPtrArray     *settings;     /* for each column, the cell that this run writes, or NULL */
  GPtrArray     *keys;         /* as in the plan, or NULL */
  GHashTable    *measured;     /* the names that have rows */
  GHashTable    *rowless;      /* "TABLE NAME", where a row says that NAME has none in TABLE */
  GHashTable    *replacements; /* a name to the text of its new rows */
};

/* A row of the file that has this run's settings. */
typedef struct
{
  const gchar *name; /* owned by the table of rows */
  const gchar *start, *end;
  gboolean     has_key;      /* its first cell is one of this run's keys */
  gboolean     has_last_key; /* and the one that ends a picture's rows */
} Row;

static const gchar *
field_at (const GPtrArray *row, guint index)
{
  return index < row->len ? row->pdata[index] : "";
}

/* A spreadsheet saves true as TRUE, and 50 as 50.00. */
static gboolean
same_value (const gchar *ours, const gchar *theirs)
{
  gchar  *our_end, *their_end;
  gdouble a = g_ascii_strtod (ours, &our_end), b = g_ascii_strtod (theirs, &their_end);

  if (*ours && *theirs && ! *our_end && ! *their_end)
    return fabs (a - b) <= 1e-9 * fabs (a);
  return g_ascii_strcasecmp (ours, theirs) == 0;
}

static gboolean
has_our_settings (const TesseraResumeIndex *self, const GPtrArray *fields)
{
  for (guint i = 0; i < self->settings->len; i++)
    if (self->settings->pdata[i]
        && ! same_value (tessera_csv_plain_name (self->settings->pdata[i]),
                         tessera_csv_plain_name (field_at (fields, FIRST_COLUMN + i))))
      return FALSE;
  return strcmp (field_at (fields, 1), self->layer) == 0;
}

static void
compare_key (const GPtrArray *keys, const gchar *cell, Row *row)
{
  for (guint i = 0; i < keys->len && ! row->has_key; i++)
    row->has_key = same_value (keys->pdata[i], cell);
  row->has_last_key = same_value (keys->pdata[keys->len - 1], cell);
}

/* The number of rows, from `first` on, that one run wrote.  A run ends with its
 * last key.  But if the picture was measured only once, a spreadsheet may have
 * sorted its rows, and then they all belong together.
 */
static guint
length_of_run (const GArray *rows, guint first, guint n_keys, guint n_runs)
{
  guint end = first + 1;

  if (n_keys == 1)
    return 1;
  while (end < rows->len && (n_runs <= 1 || ! g_array_index (rows, Row, end - 1).has_last_key))
    end++;
  return end - first;
}

/* One picture's rows may come from several runs with the same settings and
 * other keys, such as two palettes.  This keeps the runs whose keys are ours.
 */
static void
keep_runs_with_keys (GArray *rows, guint n_keys)
{
  guint n_runs = 0, first = 0;

  for (guint i = 0; i < rows->len; i++)
    n_runs += g_array_index (rows, Row, i).has_last_key;
  while (first < rows->len)
    {
      guint    length = length_of_run (rows, first, n_keys, n_runs);
      gboolean ours   = length == n_keys;

      for (guint i = first; i < first + length; i++)
        ours = ours && g_array_index (rows, Row, i).has_key;
      if (ours)
        first += length;
      else
        g_array_remove_range (rows, first, length);
    }
}

static void
note_rowless (const TesseraResumeIndex *self, const gchar *name, const GPtrArray *fields)
{
  const TesseraColumn *columns = self->file.table->columns;

  for (guint i = 0; columns[i].name; i++)
    if (columns[i].counts_rows_of && same_value ("0", field_at (fields, FIRST_COLUMN + i)))
      g_hash_table_add (self->rowless, g_strjoin (" ", columns[i].counts_rows_of, name, NULL));
}

/* For each name in the file, the Rows that this run would write again. */
static GHashTable *
find_rows (const TesseraResumeIndex *self, const gchar *contents)
{
  GHashTable *found
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GHashTableIter iter;
  GArray        *rows;

  for (const gchar *next = contents; *next;)
    {
      Row                   row    = { .start = next };
      g_autoptr (GPtrArray) fields = tessera_csv_read_row (&next);
      const gchar          *name   = tessera_csv_plain_name (fields->pdata[0]);

      /* A spreadsheet may pad cells with spaces, which matter only in the file's name. */
      for (guint i = 1; i < fields->len; i++)
        g_strstrip (fields->pdata[i]);
      if (! has_our_settings (self, fields))
        continue;
      if (! g_hash_table_contains (found, name))
        g_hash_table_insert (found, g_strdup (name), g_array_new (FALSE, FALSE, sizeof (Row)));
      g_hash_table_lookup_extended (found, name, (gpointer *) &row.name, (gpointer *) &rows);
      row.end = next;
      if (self->keys)
        compare_key (self->keys, tessera_csv_plain_name (field_at (fields, FIRST_COLUMN)), &row);
      note_rowless (self, name, fields);
      g_array_append_val (rows, row);
    }

  g_hash_table_iter_init (&iter, found);
  while (self->keys && g_hash_table_iter_next (&iter, NULL, (gpointer *) &rows))
    {
      keep_runs_with_keys (rows, self->keys->len);
      if (rows->len == 0)
        g_hash_table_iter_remove (&iter);
    }
  return found;
}

static GString *
note_measured (const gchar *contents, gpointer data)
{
  TesseraResumeIndex    *self  = data;
  g_autoptr (GHashTable) found = find_rows (self, contents);
  GHashTableIter         iter;
  gpointer               name;

  g_hash_table_iter_init (&iter, found);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_hash_table_add (self->measured, g_strdup (name));
  return NULL;
}

TesseraResumeIndex *
tessera_resume_index_open (const gchar        *path,
                           const TesseraTable *table,
                           const TesseraJob   *trial,
                           const gchar        *layer,
                           GError            **error)
{
  g_autoptr (TesseraResumeIndex) self     = g_new0 (TesseraResumeIndex, 1);
  g_autofree gchar              *absolute = g_canonicalize_filename (path, NULL);
  g_autofree gchar              *folder   = g_path_get_dirname (absolute);
  g_autoptr (TesseraRows)        none     = tessera_rows_new (table, trial);
  GPtrArray                     *keys = table == trial->filter->tables ? trial->plan.keys : NULL;

  *self = (TesseraResumeIndex){
    .file         = { path, table },
    .folder       = g_build_filename (folder, G_DIR_SEPARATOR_S, NULL),
    .layer        = g_strdup (layer),
    .settings     = g_ptr_array_new_with_free_func (g_free),
    .keys         = keys ? g_ptr_array_ref (keys) : NULL,
    .rowless      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .measured     = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .replacements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  for (guint i = 0; table->columns[i].name; i++)
    g_ptr_array_add (self->settings, none->settings->pdata[i]
                                         ? g_strstrip (tessera_csv_get_cell (none, 0, i))
                                         : NULL);
  if (! tessera_csv_file_append (&self->file, NULL, "", "", error)
      || ! tessera_csv_file_edit (&self->file, note_measured, self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tessera_resume_index_free (TesseraResumeIndex *self)
{
  if (! self)
    return;
  g_ptr_array_unref (self->settings);
  g_clear_pointer (&self->keys, g_ptr_array_unref);
  g_hash_table_unref (self->rowless);
  g_hash_table_unref (self->measured);
  g_hash_table_unref (self->replacements);
  g_free (self->folder);
  g_free (self->layer);
  g_free (self);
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

/* The name under which the picture has rows, or NULL. */
static const gchar *
find_name (const TesseraResumeIndex *self, const TesseraBatchInput *input)
{
  g_autofree gchar *relative = spell (self, input, FALSE);
  g_autofree gchar *absolute = spell (self, input, TRUE);
  const gchar      *name = g_hash_table_lookup (self->measured, tessera_csv_plain_name (relative));

  return name ? name : g_hash_table_lookup (self->measured, absolute);
}

gboolean
tessera_resume_index_has (const TesseraResumeIndex *self, const TesseraBatchInput *input)
{
  return find_name (self, input) != NULL;
}

gboolean
tessera_resume_index_counts_none (const TesseraResumeIndex *self,
                                  const TesseraBatchInput  *input,
                                  const TesseraTable       *other)
{
  const gchar      *name = other->param ? find_name (self, input) : NULL;
  g_autofree gchar *key  = name ? g_strjoin (" ", other->param, name, NULL) : NULL;

  return key && g_hash_table_contains (self->rowless, key);
}

gboolean
tessera_resume_index_put (TesseraResumeIndex      *self,
                          const TesseraBatchInput *input,
                          const TesseraRows       *rows,
                          GError                 **error)
{
  g_autofree gchar *name = spell (self, input, g_path_is_absolute (input->path));
  const gchar      *old  = find_name (self, input);
  GString          *text;

  if (! old)
    return tessera_csv_file_append (&self->file, rows, name, self->layer, error);
  text = g_string_new (NULL);
  tessera_csv_add_rows (text, rows, old, self->layer, self->file.newline);
  g_hash_table_insert (self->replacements, g_strdup (old), g_string_free (text, FALSE));
  return TRUE;
}

static gint
by_position (gconstpointer a, gconstpointer b)
{
  const Row *first = a, *second = b;

  return (first->start > second->start) - (first->start < second->start);
}

/* A picture's new rows stand where the first of its old ones stood. */
static GString *
replace_rows (const gchar *contents, gpointer data)
{
  TesseraResumeIndex    *self  = data;
  g_autoptr (GHashTable) found = find_rows (self, contents);
  g_autoptr (GArray)     old   = g_array_new (FALSE, FALSE, sizeof (Row));
  GString               *text  = g_string_new (NULL);
  GHashTableIter         iter;
  gpointer               name, rows;

  g_hash_table_iter_init (&iter, found);
  while (g_hash_table_iter_next (&iter, &name, &rows))
    if (g_hash_table_contains (self->replacements, name))
      g_array_append_vals (old, ((GArray *) rows)->data, ((GArray *) rows)->len);
  g_array_sort (old, by_position);

  for (guint i = 0; i < old->len; i++)
    {
      const Row *row   = &g_array_index (old, Row, i);
      const gchar *new = g_hash_table_lookup (self->replacements, row->name);

      g_string_append_len (text, contents, row->start - contents);
      g_string_append (text, new ? new : "");
      g_hash_table_remove (self->replacements, row->name);
      contents = row->end;
    }
  g_string_append (text, contents);

  /* New rows whose old ones were deleted during the run go at the end. */
  g_hash_table_iter_init (&iter, self->replacements);
  while (g_hash_table_iter_next (&iter, NULL, &rows))
    g_string_append (text, rows);
  return text;
}

gboolean
tessera_resume_index_finish (TesseraResumeIndex *self, GError **error)
{
  return g_hash_table_size (self->replacements) == 0
         || (tessera_csv_file_append (&self->file, NULL, "", "", error)
             && tessera_csv_file_edit (&self->file, replace_rows, self, error));
}
