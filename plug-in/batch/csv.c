#include "batch/csv.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "filters/output-file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void
add_field (GString *text, const gchar *field)
{
  g_autoptr (GString) quoted = NULL;

  /* Spreadsheets in some countries also split at a semicolon. */
  if (! strpbrk (field, "\",;\t\r\n"))
    {
      g_string_append (text, field);
      return;
    }
  quoted = g_string_new (field);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_append_printf (text, "\"%s\"", quoted->str);
}

/* An apostrophe keeps a spreadsheet from taking a name for a formula. */
static void
add_name (GString *text, const gchar *name)
{
  g_autofree gchar *valid = g_utf8_make_valid (name, -1);
  gchar             first = valid[strspn (valid, " ")];
  g_autofree gchar *field
      = g_strconcat (first && strchr ("=+-@\t\r\n", first) ? "'" : "", valid, NULL);

  add_field (text, field);
}

void
tessera_csv_add_header (GString *text, const TesseraFilter *filter, const gchar *newline)
{
  g_autofree gchar *columns = g_strjoinv (",", (GStrv) filter->columns);

  g_string_append_printf (text, "file,layer,%s%s", columns, newline);
}

void
tessera_csv_add_rows (GString              *text,
                      const TesseraResults *results,
                      const gchar          *file,
                      const gchar          *layer,
                      const gchar          *newline)
{
  for (guint r = 0; r < results->rows->len; r++)
    {
      const GPtrArray *row = results->rows->pdata[r];

      add_name (text, file);
      g_string_append_c (text, ',');
      add_name (text, layer);
      for (guint i = 0; i < row->len; i++)
        {
          g_string_append_c (text, ',');
          add_field (text, row->pdata[i]);
        }
      g_string_append (text, newline);
    }
}

static gboolean
check_header (const gchar *name, const TesseraFilter *filter, const gchar *contents, GError **error)
{
  g_autoptr (GString) found    = g_string_new_len (contents, (gssize) strcspn (contents, "\r\n"));
  g_autoptr (GString) expected = g_string_new (NULL);
  const gchar        *separator;

  /* Some spreadsheets quote all text. */
  g_string_replace (found, "\"", "", 0);
  tessera_csv_add_header (expected, filter, "");
  if (g_string_equal (found, expected))
    return TRUE;

  separator = strpbrk (found->str, ",;\t|");
  if (separator && *separator != ',')
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': its separator is '%s', not a comma."),
                         name, *separator == '\t' ? "Tab" : (gchar[]){ *separator, '\0' });
  return tessera_fail (error, TESSERA_ERROR_FAILED,
                       _ ("No rows were added to '%s': it has other columns than %s."), name,
                       expected->str);
}

/* Puts in `text` what must come before new rows, and says how lines end. */
static gboolean
continue_file (const gchar         *path,
               const TesseraFilter *filter,
               GString             *text,
               const gchar        **newline,
               GError             **error)
{
  g_autofree gchar *name     = g_filename_display_name (path);
  g_autofree gchar *contents = NULL;
  const gchar      *start;
  gsize             size;
  gboolean          in_quotes = FALSE;

  if (! g_file_get_contents (path, &contents, &size, error))
    return FALSE;
  if (! g_utf8_validate_len (contents, size, NULL))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': it is not UTF-8 text."), name);

  start = g_str_has_prefix (contents, BYTE_ORDER_MARK) ? contents + strlen (BYTE_ORDER_MARK)
                                                       : contents;
  start += strspn (start, "\r\n");
  if (! *start)
    {
      tessera_csv_add_header (text, filter, *newline);
      return TRUE;
    }
  if (! check_header (name, filter, start, error))
    return FALSE;
  for (const gchar *quote = strchr (start, '"'); quote; quote = strchr (quote + 1, '"'))
    in_quotes = ! in_quotes;
  if (in_quotes)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("No rows were added to '%s': it has a quotation mark that is never closed."), name);

  start += strcspn (start, "\r\n");
  if (*start && ! g_str_has_prefix (start, "\r\n"))
    *newline = *start == '\r' ? "\r" : "\n";
  if (! strchr ("\r\n", contents[size - 1]))
    g_string_append (text, *newline);
  return TRUE;
}

static gboolean
append_whole (gint fd, const gchar *path, const GString *text, GError **error)
{
  off_t end = lseek (fd, 0, SEEK_END);

  for (gsize done = 0; done < text->len;)
    {
      gssize written = write (fd, text->str + done, text->len - done);

      if (written < 0)
        {
          tessera_fail_to_write (path, error);
          if (ftruncate (fd, end) != 0)
            g_debug ("cannot take back part of a row");
          return FALSE;
        }
      done += written;
    }
  return TRUE;
}

gboolean
tessera_csv_append (const gchar          *path,
                    const TesseraFilter  *filter,
                    const TesseraResults *results,
                    const gchar          *file,
                    const gchar          *layer,
                    GError              **error)
{
  g_autoptr (GString) text    = g_string_new (NULL);
  const gchar        *newline = "\r\n";
  gint                fd      = g_open (path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  struct stat         status;
  gboolean            success;

  if (fd < 0)
    return tessera_fail_to_write (path, error);
  if (fstat (fd, &status) != 0 || flock (fd, LOCK_EX) != 0)
    success = tessera_fail_to_write (path, error);
  else if (! S_ISREG (status.st_mode))
    success = tessera_fail (error, TESSERA_ERROR_FAILED,
                            _ ("No rows were added to '%s': it is not an ordinary file."), path);
  else
    success = continue_file (path, filter, text, &newline, error);
  if (success)
    {
      tessera_csv_add_rows (text, results, file, layer, newline);
      success = append_whole (fd, path, text, error);
    }
  g_close (fd, NULL);
  return success;
}
