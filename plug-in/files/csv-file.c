#include "files/csv-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "job/output-file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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

static gboolean
check_header (const gchar *name, const TesseraTable *table, const gchar *contents, GError **error)
{
  g_autofree gchar   *found    = read_header (&contents);
  g_autoptr (GString) expected = g_string_new (NULL);
  const gchar        *separator;

  tessera_csv_add_header (expected, table, "");
  if (strcmp (found, expected->str) == 0)
    return TRUE;
  while (*contents)
    {
      g_autofree gchar *later = read_header (&contents);

      if (strcmp (later, expected->str) == 0)
        return tessera_fail (error, TESSERA_ERROR_FAILED,
                             _ ("No rows were added to '%s': there are lines above its header."),
                             name);
    }

  separator = strpbrk (found, ",;\t|");
  if (separator && *separator != ',')
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': its separator is '%s', not a comma."),
                         name, *separator == '\t' ? "Tab" : (gchar[]){ *separator, '\0' });
  return tessera_fail (error, TESSERA_ERROR_FAILED,
                       _ ("No rows were added to '%s': it has other columns than %s."), name,
                       expected->str);
}

/* Puts in `text` what must come before new rows, and finds how lines end. */
static gboolean
continue_file (TesseraCsvFile *self, GString *text, GError **error)
{
  g_autofree gchar *name     = g_filename_display_name (self->path);
  g_autofree gchar *contents = NULL;
  const gchar      *start;
  gsize             size;
  gboolean          in_quotes = FALSE;

  self->newline = "\r\n";
  if (! g_file_get_contents (self->path, &contents, &size, error))
    return FALSE;
  if (! g_utf8_validate_len (contents, size, NULL))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': it is not UTF-8 text."), name);

  start = g_str_has_prefix (contents, BYTE_ORDER_MARK) ? contents + strlen (BYTE_ORDER_MARK)
                                                       : contents;
  start += strspn (start, "\r\n");
  if (! *start)
    {
      tessera_csv_add_header (text, self->table, self->newline);
      return TRUE;
    }
  if (! check_header (name, self->table, start, error))
    return FALSE;
  for (const gchar *quote = strchr (start, '"'); quote; quote = strchr (quote + 1, '"'))
    in_quotes = ! in_quotes;
  if (in_quotes)
    return tessera_fail (
        error, TESSERA_ERROR_FAILED,
        _ ("No rows were added to '%s': it has a quotation mark that is never closed."), name);

  start += strcspn (start, "\r\n");
  if (*start && ! g_str_has_prefix (start, "\r\n"))
    self->newline = *start == '\r' ? "\r" : "\n";
  if (! strchr ("\r\n", contents[size - 1]))
    g_string_append (text, self->newline);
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

/* Returns the file, locked, or -1. */
static gint
open_locked (const gchar *path, struct stat *status, GError **error)
{
  for (;;)
    {
      gint        fd = g_open (path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
      struct stat named;
      gboolean    usable;

      if (fd < 0 || flock (fd, LOCK_EX) != 0 || fstat (fd, status) != 0)
        usable = tessera_fail_to_write (path, error);
      else
        usable
            = S_ISREG (status->st_mode)
              || tessera_fail (error, TESSERA_ERROR_FAILED,
                               _ ("No rows were added to '%s': it is not an ordinary file."), path);
      /* Whoever held the lock may have put another file in this one's place. */
      if (usable && g_stat (path, &named) == 0 && named.st_ino == status->st_ino)
        return fd;
      if (fd >= 0)
        g_close (fd, NULL);
      if (! usable)
        return -1;
    }
}

/* Reading the whole file again for each picture would take quadratic time. */
static gboolean
has_only_grown (const TesseraCsvFile *self, gint fd, const struct stat *status)
{
  gchar last;

  return self->size > 0 && self->inode == status->st_ino && self->size <= status->st_size
         && pread (fd, &last, 1, status->st_size - 1) == 1 && (last == '\n' || last == '\r');
}

gboolean
tessera_csv_file_append (TesseraCsvFile    *self,
                         const TesseraRows *rows,
                         const gchar       *file,
                         const gchar       *layer,
                         GError           **error)
{
  g_autoptr (GString) text   = g_string_new (NULL);
  struct stat         status = { 0 };
  gint                fd     = open_locked (self->path, &status, error);
  gboolean            success;

  if (fd < 0)
    return FALSE;
  success = has_only_grown (self, fd, &status) || continue_file (self, text, error);
  if (success)
    {
      if (rows)
        tessera_csv_add_rows (text, rows, file, layer, self->newline);
      success = append_whole (fd, self->path, text, error);
    }
  self->inode = status.st_ino;
  self->size  = success ? status.st_size + (goffset) text->len : 0;
  g_close (fd, NULL);
  return success;
}

gboolean
tessera_csv_file_check (TesseraCsvFile *self, GError **error)
{
  g_autoptr (GString)           unused = g_string_new (NULL);
  g_autoptr (TesseraOutputFile) trial  = NULL;
  struct stat                   status = { 0 };
  gint                          fd;
  gboolean                      success;

  /* Opening a file that is not there would leave an empty one behind. */
  if (! g_file_test (self->path, G_FILE_TEST_EXISTS))
    {
      trial = tessera_output_file_new (self->path, error);
      return trial != NULL;
    }
  fd = open_locked (self->path, &status, error);
  if (fd < 0)
    return FALSE;
  success = continue_file (self, unused, error);
  g_close (fd, NULL);
  return success;
}

static gboolean
replace_contents (const gchar *path, const GString *text, mode_t mode, GError **error)
{
  /* A link stays a link. */
  g_autofree gchar             *real = realpath (path, NULL);
  g_autoptr (TesseraOutputFile) file = tessera_output_file_new (real ? real : path, error);

  return file
         && (fchmod (fileno (file->stream), mode) == 0 || errno == EPERM
             || tessera_fail_to_write (path, error))
         && tessera_output_file_write (file, text->str, text->len, error)
         && tessera_output_file_commit (file, error);
}

gboolean
tessera_csv_file_edit (TesseraCsvFile *self, TesseraCsvEditFunc edit, gpointer data, GError **error)
{
  g_autoptr (GString) edited   = NULL;
  g_autofree gchar   *contents = NULL;
  struct stat         status   = { 0 };
  gint                fd       = open_locked (self->path, &status, error);
  gboolean            success;

  if (fd < 0)
    return FALSE;
  success = g_file_get_contents (self->path, &contents, NULL, error);
  if (success)
    edited = edit (contents, data);
  if (edited)
    success = replace_contents (self->path, edited, status.st_mode & 0777, error);
  g_close (fd, NULL);
  return success;
}
