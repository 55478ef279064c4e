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
  TesseraResults sample;
  gboolean       by_color;     /* the colours are settings, as they are not in a census */
  GHashTable    *measured;     /* names */
  GHashTable    *replacements; /* a name to the text of its new rows */
};

typedef struct
{
  const gchar *name; /* owned by the table of rows */
  const gchar *start, *end;
  gboolean     wanted; /* its colour is one of this run's */
  gboolean     last;   /* "other", which ends a palette's rows */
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
  static const gchar *const figures[]
      = { "color", "count", "total", "percent", "area_cm2", "angle", "coherence", NULL };
  const gchar *const *columns = self->file.filter->columns;
  const GPtrArray    *ours    = self->sample.rows->pdata[0];

  for (guint i = 0; columns[i]; i++)
    {
      gboolean from_picture
          = g_strv_contains (figures, columns[i])
            || (g_str_has_prefix (columns[i], "pixels_per_cm") && same_value ("0", ours->pdata[i]));

      if (! from_picture && ! same_value (ours->pdata[i], field_at (fields, FIRST_COLUMN + i)))
        return FALSE;
    }
  return strcmp (field_at (fields, 1), self->layer) == 0;
}

static gboolean
is_our_color (const TesseraResumeIndex *self, const gchar *color)
{
  for (guint i = 0; i < self->sample.rows->len; i++)
    if (same_value (field_at (self->sample.rows->pdata[i], 0), color))
      return TRUE;
  return FALSE;
}

/* Of one picture's rows, keeps those that came from this run's very colours.
 * One palette is known in any order, such as a spreadsheet may leave it in.
 */
static void
keep_our_colors (const TesseraResumeIndex *self, GArray *rows)
{
  guint wanted = self->sample.rows->len, palettes = 0, kept = 0, first = 0, found = 0;

  for (guint i = 0; i < rows->len; i++)
    palettes += g_array_index (rows, Row, i).last;
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      found += row->wanted;
      if (wanted > 1 && i + 1 < rows->len && ! (palettes > 1 && row->last))
        continue;
      if (found == wanted && i + 1 - first == wanted)
        while (first <= i)
          g_array_index (rows, Row, kept++) = g_array_index (rows, Row, first++);
      first = i + 1;
      found = 0;
    }
  g_array_set_size (rows, kept);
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

      /* Spaces count only in a name. */
      for (guint i = 1; i < fields->len; i++)
        g_strstrip (fields->pdata[i]);
      if (! has_our_settings (self, fields))
        continue;
      if (! g_hash_table_contains (found, name))
        g_hash_table_insert (found, g_strdup (name), g_array_new (FALSE, FALSE, sizeof (Row)));
      g_hash_table_lookup_extended (found, name, (gpointer *) &row.name, (gpointer *) &rows);
      row.end    = next;
      row.wanted = is_our_color (self, field_at (fields, FIRST_COLUMN));
      row.last   = same_value ("other", field_at (fields, FIRST_COLUMN));
      g_array_append_val (rows, row);
    }

  g_hash_table_iter_init (&iter, found);
  while (self->by_color && g_hash_table_iter_next (&iter, NULL, (gpointer *) &rows))
    {
      keep_our_colors (self, rows);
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
tessera_resume_index_open (const gchar         *path,
                           const TesseraFilter *filter,
                           const gchar         *layer,
                           TesseraResults      *sample,
                           GError             **error)
{
  g_autoptr (TesseraResumeIndex) self     = g_new0 (TesseraResumeIndex, 1);
  g_autofree gchar              *absolute = g_canonicalize_filename (path, NULL);
  g_autofree gchar              *folder   = g_path_get_dirname (absolute);

  *self = (TesseraResumeIndex){
    .file   = { path, filter },
    .folder = g_build_filename (folder, G_DIR_SEPARATOR_S, NULL),
    .layer  = g_strdup (layer),
    .sample = *sample,
    .by_color
    = strcmp (filter->columns[0], "color") == 0
      && ! g_ptr_array_find_with_equal_func (sample->rows->pdata[0], "census", g_str_equal, NULL),
    .measured     = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .replacements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
  };
  *sample = (TesseraResults){ 0 };
  if (! tessera_csv_file_append (&self->file, &(TesseraResults){ 0 }, "", "", error)
      || ! tessera_csv_file_edit (&self->file, note_measured, self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tessera_resume_index_free (TesseraResumeIndex *self)
{
  if (! self)
    return;
  tessera_results_clear (&self->sample);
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
tessera_resume_index_put (TesseraResumeIndex      *self,
                          const TesseraBatchInput *input,
                          const TesseraResults    *results,
                          GError                 **error)
{
  g_autofree gchar *name = spell (self, input, g_path_is_absolute (input->path));
  const gchar      *old  = find_name (self, input);
  GString          *text;

  if (! old)
    return tessera_csv_file_append (&self->file, results, name, self->layer, error);
  text = g_string_new (NULL);
  tessera_csv_add_rows (text, results, old, self->layer, self->file.newline);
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

  /* Someone has deleted the old rows meanwhile. */
  g_hash_table_iter_init (&iter, self->replacements);
  while (g_hash_table_iter_next (&iter, NULL, &rows))
    g_string_append (text, rows);
  return text;
}

gboolean
tessera_resume_index_finish (TesseraResumeIndex *self, GError **error)
{
  return g_hash_table_size (self->replacements) == 0
         || (tessera_csv_file_append (&self->file, &(TesseraResults){ 0 }, "", "", error)
             && tessera_csv_file_edit (&self->file, replace_rows, self, error));
}
