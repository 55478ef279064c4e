#include "files/csv-file.h"

#include <string.h>

#include "files/text-file.h"
#include "job/output-file.h"

/* Quotes, spaces, capitals and empty columns at the end change no column. */
static gchar *
read_header (const gchar **text)
{
  g_autoptr (GPtrArray) fields = tessera_csv_read_row (text);
  GString              *line   = g_string_new (NULL);

  for (guint i = 0; i < fields->len; i++)
    g_string_append_printf (line, "%s,", g_strstrip (fields->pdata[i]));
  while (line->len > 0 && line->str[line->len - 1] == ',')
    g_string_truncate (line, line->len - 1);
  return g_string_free (g_string_ascii_down (line), FALSE);
}

static const gchar *
skip_format_1 (const TesseraTable *table, const gchar *row)
{
  return tessera_csv_skip_fields (row, TESSERA_CSV_FIRST_COLUMN + table->format_1_columns);
}

/* The table's format, 1 or 2, that has the header `found`; or 0 if neither has. */
static gint
format_of_header (const TesseraTable *table, const gchar *expected, const gchar *found)
{
  g_autofree gchar *first = g_strndup (expected, skip_format_1 (table, expected) - expected);

  return strcmp (found, expected) == 0                           ? 2
         : table->format_1_columns && strcmp (found, first) == 0 ? 1
                                                                 : 0;
}

static gboolean
refuse_header (const TesseraCsvFile *self,
               const gchar          *name,
               const gchar          *expected,
               const gchar          *contents,
               GError              **error)
{
  g_autofree gchar *found     = read_header (&contents);
  const gchar      *separator = strpbrk (found, ",;\t|");

  while (*contents)
    {
      g_autofree gchar *later = read_header (&contents);

      if (format_of_header (self->table, expected, later))
        return tessera_fail (error, TESSERA_ERROR_FAILED,
                             _ ("No rows were added to '%s': there are lines above its header."),
                             name);
    }
  if (separator && *separator != ',')
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': its separator is '%s', not a comma."),
                         name, *separator == '\t' ? "Tab" : (gchar[]){ *separator, '\0' });
  return tessera_fail (error, TESSERA_ERROR_FAILED,
                       _ ("No rows were added to '%s': it has other columns than %s."), name,
                       expected);
}

static const gchar *
find_header (const TesseraCsvFile *self)
{
  const gchar *start = tessera_skip_byte_order_mark (self->contents->str);

  return start + strspn (start, "\r\n");
}

/* Finds the format, how lines end, and where the rows begin. */
static gboolean
check_header (TesseraCsvFile *self, const gchar *name, GError **error)
{
  const gchar        *start = find_header (self), *rest = start;
  const gchar        *end      = start + strcspn (start, "\r\n");
  g_autofree gchar   *found    = read_header (&rest);
  g_autoptr (GString) expected = g_string_new (NULL);
  gint                format;

  tessera_csv_add_header (expected, self->table, "");
  format            = format_of_header (self->table, expected->str, found);
  self->is_format_1 = format == 1;
  self->first_row   = rest - self->contents->str;
  self->newline = ! *end || g_str_has_prefix (end, "\r\n") ? "\r\n" : *end == '\r' ? "\r" : "\n";
  return format || ! *start || refuse_header (self, name, expected->str, start, error);
}

static gboolean
check_contents (TesseraCsvFile *self, GError **error)
{
  g_autofree gchar *name      = g_filename_display_name (self->path);
  const gchar      *news      = self->contents->str + self->unchanged;
  gboolean          in_quotes = FALSE;

  if (! g_utf8_validate_len (news, self->contents->len - self->unchanged, NULL))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': it is not UTF-8 text."), name);
  if (! check_header (self, name, error))
    return FALSE;
  for (const gchar *quote = strchr (news, '"'); quote; quote = strchr (quote + 1, '"'))
    in_quotes = ! in_quotes;
  return ! in_quotes
         || tessera_fail (
             error, TESSERA_ERROR_FAILED,
             _ ("No rows were added to '%s': it has a quotation mark that is never closed."), name);
}

static gboolean
read_contents (TesseraCsvFile *self, GError **error)
{
  if (! self->contents)
    self->contents = g_string_new (NULL);
  self->shared = tessera_shared_file_open (self->path, error);
  if (self->shared
      && tessera_shared_file_read (self->shared, self->contents, &self->unchanged, error)
      && check_contents (self, error))
    return TRUE;
  g_string_truncate (self->contents, 0);
  tessera_csv_file_close (self);
  return FALSE;
}

gboolean
tessera_csv_file_check (TesseraCsvFile *self, GError **error)
{
  g_autoptr (TesseraOutputFile) trial = NULL;
  gboolean                      success;

  /* Opening a file that is not there would leave an empty one behind. */
  if (! g_file_test (self->path, G_FILE_TEST_EXISTS))
    {
      trial = tessera_output_file_new (self->path, error);
      return trial != NULL;
    }
  success = read_contents (self, error);
  tessera_csv_file_close (self);
  return success;
}

gboolean
tessera_csv_file_open (TesseraCsvFile *self, GError **error)
{
  g_autoptr (GString) header = g_string_new (NULL);

  if (! read_contents (self, error))
    return FALSE;
  if (*find_header (self))
    return TRUE;
  tessera_csv_add_header (header, self->table, self->newline);
  if (! tessera_shared_file_append (self->shared, header, error))
    {
      tessera_csv_file_close (self);
      return FALSE;
    }
  self->first_row = g_string_append (self->contents, header->str)->len;
  return TRUE;
}

void
tessera_csv_file_close (TesseraCsvFile *self)
{
  g_clear_pointer (&self->shared, tessera_shared_file_close);
}

void
tessera_csv_file_clear (TesseraCsvFile *self)
{
  tessera_csv_file_close (self);
  if (self->contents)
    g_string_free (g_steal_pointer (&self->contents), TRUE);
}

static void
end_line (const TesseraCsvFile *self, const GString *after, GString *text)
{
  if (after->len > 0 && ! strchr ("\r\n", after->str[after->len - 1]))
    g_string_append (text, self->newline);
}

/* The new cells go right after the old ones, so that a note beside a row stays
 * outside the columns.
 */
static const gchar *
widen_row (const TesseraCsvFile *self, const gchar *row, const gchar *cells, GString *text)
{
  const gchar          *middle = skip_format_1 (self->table, row), *next = row;
  g_autoptr (GPtrArray) fields = tessera_csv_read_row (&next);

  g_string_append_len (text, row, middle - row);
  if (fields->len >= TESSERA_CSV_FIRST_COLUMN + self->table->format_1_columns)
    g_string_append (text, cells);
  g_string_append_len (text, middle, next - middle);
  return next;
}

void
tessera_csv_file_copy (const TesseraCsvFile *self, gsize start, gsize end, GString *text)
{
  const gchar      *row = self->contents->str + start;
  g_autofree gchar *empty
      = g_strnfill (tessera_table_count_columns (self->table) - self->table->format_1_columns, ',');

  if (! self->is_format_1)
    g_string_append_len (text, row, (gssize) (end - start));
  while (self->is_format_1 && row < self->contents->str + end)
    row = widen_row (self, row, empty, text);
  end_line (self, text, text);
}

gboolean
tessera_csv_file_replace (TesseraCsvFile *self, const GString *text, GError **error)
{
  const gchar        *header = find_header (self);
  g_autoptr (GString) whole  = g_string_new_len (self->contents->str, header - self->contents->str);
  g_autoptr (GString) expected = g_string_new (NULL);
  gboolean            success;

  tessera_csv_add_header (expected, self->table, "");
  widen_row (self, header, self->is_format_1 ? skip_format_1 (self->table, expected->str) : "",
             whole);
  end_line (self, whole, whole);
  success = tessera_shared_file_replace (self->shared, g_string_append (whole, text->str), error);
  g_string_truncate (self->contents, 0);
  tessera_csv_file_close (self);
  return success;
}

gboolean
tessera_csv_file_add (TesseraCsvFile    *self,
                      const TesseraRows *rows,
                      const gchar       *file,
                      const gchar       *layer,
                      GError           **error)
{
  g_autoptr (GString) text   = g_string_new (NULL);
  gboolean            widens = self->is_format_1 && rows->rows->len > 0;
  gboolean            success;

  if (widens)
    tessera_csv_file_copy (self, self->first_row, self->contents->len, text);
  else if (rows->rows->len > 0)
    end_line (self, self->contents, text);
  tessera_csv_add_rows (text, rows, file, layer, self->newline);
  success = widens ? tessera_csv_file_replace (self, text, error)
                   : tessera_shared_file_append (self->shared, text, error);
  tessera_csv_file_close (self);
  return success;
}
