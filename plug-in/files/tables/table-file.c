#include "files/tables/table-file.h"

#include <string.h>

#include "base/output-file.h"
#include "files/migrations.h"
#include "files/record.h"
#include "files/text-file.h"

/* Whether some file's path begins with that text, which is relative to the table. */
static gboolean
begins_a_path (const TesseraTableFile *self, const gchar *text)
{
  const gchar      *name    = strrchr (text, '/') ? strrchr (text, '/') + 1 : text;
  g_autofree gchar *own     = g_path_get_dirname (self->path);
  g_autofree gchar *within  = g_strndup (text, name - text);
  g_autofree gchar *folder  = g_build_filename (g_path_is_absolute (text) ? "" : own, within, NULL);
  g_autoptr (GDir)  listing = g_dir_open (folder, 0, NULL);
  /* The apostrophe that protects a name may be all that was written of it. */
  gboolean found = strspn (name, ".'") == strlen (name);

  for (const gchar *entry; listing && ! found && (entry = g_dir_read_name (listing));)
    found = g_str_has_prefix (entry, name);
  return found;
}

/* A last line without a line's end is part of a row that a killed run was writing, unless it is a
 * whole row or the user's own text.  `is_closed` says that it leaves no quotation mark open.
 */
static gboolean
is_torn (const TesseraTableFile *self, const gchar *row, const GArray *fields, gboolean is_closed)
{
  const TesseraLayout *layout = &self->layout;
  gint                 place = tessera_layout_find (layout, TESSERA_COLUMN_OF_RECORD), last = 0;
  g_autofree gchar    *cell   = tessera_csv_get_word (fields, place);
  g_autofree gchar    *record = tessera_record_from_cell (cell, NULL);
  g_autofree gchar    *file
      = tessera_csv_get_text (fields, tessera_layout_find (layout, TESSERA_COLUMN_OF_FILE));

  for (guint i = 0; i < layout->fields->len; i++)
    last = MAX (last, g_array_index (layout->fields, gint, i));
  if (strpbrk (row, "\r\n") || (is_closed && (gint) fields->len > last && (record || ! *cell)))
    return FALSE;
  /* A line that has cells but no file is the user's, unless it ends before that column. */
  if (! *file)
    return (gint) fields->len <= tessera_layout_find (layout, TESSERA_COLUMN_OF_FILE) + 1;
  return begins_a_path (self, file);
}

/* Goes over the rows from `start` on, and drops a torn last one. */
static gboolean
check_rows (TesseraTableFile *self, gsize start, GError **error)
{
  g_autoptr (GArray) fields = tessera_csv_fields_new ();
  const gchar       *row    = tessera_csv_skip_lines (self->contents->str + start);

  while (*row)
    {
      const gchar *end = tessera_csv_split (row, self->layout.dialect.separator, fields);

      if ((! end || ! *end) && is_torn (self, row, fields, end != NULL))
        g_string_truncate (self->contents, row - self->contents->str);
      else if (! end)
        return tessera_fail (error, _ ("it has a quotation mark that is never closed."));
      else
        row = tessera_csv_skip_lines (end);
    }
  return TRUE;
}

static gboolean
fail_encoding (GError **error)
{
  return tessera_fail (
      error,
      _ ("it is not UTF-8 text. In your spreadsheet, save it as 'CSV UTF-8', or choose that character set."));
}

/* A file that holds no more than the start of a header is as good as empty. */
static gboolean
check_contents (TesseraTableFile *self, GError **error)
{
  GString          *contents = self->contents;
  g_autofree gchar *header   = NULL;

  if (memchr (contents->str + self->unchanged, 0, contents->len - self->unchanged))
    return fail_encoding (error);
  if (self->unchanged == 0)
    {
      const gchar *text = tessera_csv_skip_lines (tessera_skip_byte_order_mark (contents->str));

      header = tessera_layout_init (&self->layout, self->table, self->style, "");
      if (g_str_has_prefix (header, contents->str) || ! *text)
        {
          g_string_truncate (contents, 0);
          return TRUE;
        }
      text = tessera_layout_read (&self->layout, self->table, contents->str, error);
      if (! text)
        return FALSE;
      self->first_row = text - contents->str;
    }
  return check_rows (self, MAX (self->unchanged, self->first_row), error)
         && (g_utf8_validate_len (contents->str + self->unchanged, contents->len - self->unchanged,
                                  NULL)
             || fail_encoding (error));
}

static gboolean
read_contents (TesseraTableFile *self, GError **error)
{
  g_autofree gchar *name = g_filename_display_name (self->path);

  if (! self->contents)
    self->contents = g_string_new (NULL);
  self->shared = tessera_shared_file_open (self->path, error);
  if (self->shared
      && tessera_shared_file_read (self->shared, self->contents, &self->unchanged, error))
    {
      if (check_contents (self, error))
        return TRUE;
      g_prefix_error (error, _ ("No rows were added to '%s': "), name);
    }
  g_string_truncate (self->contents, 0);
  tessera_table_file_close (self, NULL);
  return FALSE;
}

gboolean
tessera_table_file_check (TesseraTableFile *self, GError **error)
{
  g_autoptr (TesseraOutputFile) trial = NULL;

  if (g_file_test (self->path, G_FILE_TEST_EXISTS))
    return read_contents (self, error) && tessera_table_file_close (self, error);
  /* Opening a file that is not there would leave an empty one behind. */
  trial = tessera_output_file_new (self->path, error);
  return trial != NULL;
}

gboolean
tessera_table_file_open (TesseraTableFile *self, GError **error)
{
  g_autofree gchar *header = NULL;

  if (! read_contents (self, error))
    return FALSE;
  if (self->contents->len > 0)
    return TRUE;
  header = tessera_layout_init (&self->layout, self->table, self->style, "\r\n");
  if (! tessera_shared_file_write (self->shared, 0, header, error))
    {
      tessera_table_file_close (self, NULL);
      return FALSE;
    }
  self->first_row = g_string_assign (self->contents, header)->len;
  return TRUE;
}

gboolean
tessera_table_file_close (TesseraTableFile *self, GError **error)
{
  return tessera_shared_file_close (g_steal_pointer (&self->shared), error);
}

void
tessera_table_file_clear (TesseraTableFile *self)
{
  tessera_table_file_close (self, NULL);
  tessera_layout_clear (&self->layout);
  if (self->contents)
    g_string_free (g_steal_pointer (&self->contents), TRUE);
}

gsize
tessera_table_file_split (const TesseraTableFile *self, gsize start, GArray *fields)
{
  const gchar *text = self->contents->str;

  return tessera_csv_skip_lines (tessera_csv_split (tessera_csv_skip_lines (text + start),
                                                    self->layout.dialect.separator, fields))
         - text;
}

/* New columns go after the widest row, so that a note beside a row stays outside them. */
static void
widen_header (TesseraTableFile *self, GString *text)
{
  g_autoptr (GArray) fields = tessera_csv_fields_new ();
  guint              width  = 0;

  for (gsize start = self->first_row; start < self->contents->len; width = MAX (width, fields->len))
    start = tessera_table_file_split (self, start, fields);
  g_string_append_len (text, self->contents->str, (gssize) self->first_row);
  while (strchr ("\r\n", text->str[text->len - 1]))
    g_string_truncate (text, text->len - 1);
  tessera_layout_widen (&self->layout, width, text);
  g_string_append (text, self->layout.dialect.newline);
}

gboolean
tessera_table_file_rewrite (TesseraTableFile *self,
                            TesseraEditFunc   edit,
                            gpointer          data,
                            GError          **error)
{
  g_autoptr (GString) text   = g_string_sized_new (self->contents->len);
  g_autoptr (GArray)  fields = tessera_csv_fields_new ();

  widen_header (self, text);
  for (gsize start = self->first_row, next; start < self->contents->len; start = next)
    {
      next = tessera_table_file_split (self, start, fields);
      if (! edit (start, fields, text, data))
        tessera_layout_copy_row (&self->layout, text, fields, NULL);
    }
  edit (self->contents->len, NULL, text, data);
  g_string_truncate (self->contents, 0);
  if (! tessera_shared_file_replace (g_steal_pointer (&self->shared), text, error))
    return FALSE;
  tessera_migrate_drop_hidden_records (self->path);
  return TRUE;
}

typedef struct
{
  const TesseraLayout  *layout;
  const TesseraNewRows *rows;
  const gboolean       *wanted;
} Addition;

static gboolean
add_at_end (gsize start, const GArray *fields, GString *text, gpointer data)
{
  const Addition *self = data;

  if (! fields)
    tessera_layout_append_rows (self->layout, text, self->rows, self->wanted);
  return FALSE;
}

/* What the last line lacks of its end.  A kill can come between a CR and its LF. */
static const gchar *
get_missing_newline (const TesseraTableFile *self)
{
  const gchar *newline = self->layout.dialect.newline;
  gchar        last    = self->contents->str[self->contents->len - 1];

  return last == '\n' ? "" : last == '\r' ? newline + 1 : newline;
}

gboolean
tessera_table_file_add (TesseraTableFile     *self,
                        const TesseraNewRows *rows,
                        const gboolean       *wanted,
                        GError              **error)
{
  Addition addition = { &self->layout, rows, wanted };
  GString *contents = self->contents;
  gsize    before   = contents->len;

  if (rows->rows->rows->len > 0 && tessera_layout_lacks_columns (&self->layout))
    return tessera_table_file_rewrite (self, add_at_end, &addition, error);
  /* The new rows join the contents at once, so they need not be read and checked again. */
  g_string_append (contents, get_missing_newline (self));
  tessera_layout_append_rows (&self->layout, contents, rows, wanted);
  if (tessera_shared_file_write (self->shared, before, contents->str + before, error))
    return tessera_table_file_close (self, error);
  g_string_truncate (contents, before);
  tessera_table_file_close (self, NULL);
  return FALSE;
}
