#include "base/shared-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/output-file.h"
#include "base/paths.h"

/* If this much of the old end is as it was, the file is taken to have only grown. */
#define BYTES_COMPARED 4096
/* A lock is held for milliseconds, so a lock folder this old was left by a killed process.
 */
#define SECONDS_TO_ABANDON 20
/* A lock that is held this long, while the file does not change, is another program's. */
#define SECONDS_TO_GIVE_UP 10
#define MICROSECONDS_A_WAIT 5000

struct TesseraSharedFile
{
  gchar *path;
  gint   fd;
  gsize  size;

  /* Making a folder is atomic on every file system.  So one stands for the lock where there are no
   * locks, and while the file is closed to be replaced.
   */
  gchar   *folder;
  gboolean has_folder;
};

static gboolean
close_file (TesseraSharedFile *self, GError **error)
{
  gboolean success
      = self->fd < 0 || close (self->fd) == 0 || tessera_fail_to_write (self->path, error);

  self->fd = -1;
  return success;
}

gboolean
tessera_shared_file_close (TesseraSharedFile *self, GError **error)
{
  gboolean success;

  if (! self)
    return TRUE;
  /* Closing comes first, since that is when a network file system sends what was written. */
  success = close_file (self, error);
  if (self->has_folder)
    g_rmdir (self->folder);
  g_free (self->folder);
  g_free (self->path);
  g_free (self);
  return success;
}

/* The clocks of two machines may differ, so the age of a lock is that of our own wait for it. */
typedef struct
{
  GStatBuf known;
  gint64   since;
} Wait;

/* Waits a moment, and returns the seconds for which `path` has been seen not to change. */
static gdouble
wait_beside (Wait *self, const gchar *path)
{
  GStatBuf status = { 0 };

  g_usleep (g_random_int_range (1, 2 * MICROSECONDS_A_WAIT));
  if (g_stat (path, &status) != 0 || ! self->since || status.st_ino != self->known.st_ino
      || status.st_ctime != self->known.st_ctime || status.st_mtime != self->known.st_mtime)
    *self = (Wait){ status, g_get_monotonic_time () };
  return (gdouble) (g_get_monotonic_time () - self->since) / G_TIME_SPAN_SECOND;
}

/* Returns once the folder is not there, or with `take` once it is ours. */
static gboolean
wait_for_folder (TesseraSharedFile *self, gboolean take, GError **error)
{
  Wait wait = { 0 };

  while (take ? g_mkdir (self->folder, 0777) != 0 : g_file_test (self->folder, G_FILE_TEST_IS_DIR))
    if ((take && errno != EEXIST)
        || (wait_beside (&wait, self->folder) > SECONDS_TO_ABANDON && g_rmdir (self->folder) != 0
            && errno != ENOENT))
      return tessera_fail_to_write (self->folder, error);
  self->has_folder = take;
  return TRUE;
}

static gboolean
fail_held (const TesseraSharedFile *self, const gchar *mark, GError **error)
{
  g_autofree gchar *name  = g_filename_display_name (self->path);
  g_autofree gchar *shown = mark ? g_filename_display_name (mark) : NULL;

  if (mark)
    return tessera_fail (
        error,
        _ ("'%s' is open in a spreadsheet, which would lose new rows when it saves. Close it there, and run again. If it is not open, delete '%s'."),
        name, shown);
  return tessera_fail (
      error, _ ("'%s' is locked by another program. Close it there, and run again."), name);
}

/* LibreOffice and Excel each put a small file beside one that they have open. */
static gboolean
check_not_open (const TesseraSharedFile *self, GError **error)
{
  static const gchar *const marks[][2] = { { ".~lock.", "#" }, { "~$", "" } };
  g_autofree gchar         *real       = tessera_path_to_real (self->path);
  g_autofree gchar         *folder = g_path_get_dirname (real), *base = g_path_get_basename (real);

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      g_autofree gchar *name = g_strconcat (marks[i][0], base, marks[i][1], NULL);
      g_autofree gchar *mark = g_build_filename (folder, name, NULL);

      if (g_file_test (mark, G_FILE_TEST_EXISTS))
        return fail_held (self, mark, error);
    }
  return TRUE;
}

/* Opens the file if need be, and tries to lock it.  Returns errno, or 0. */
static gint
try_to_take (TesseraSharedFile *self)
{
  if (self->fd < 0)
    self->fd = tessera_open_to_append (self->path);
  return self->fd < 0 ? errno : self->has_folder ? 0 : tessera_try_to_lock (self->fd);
}

/* Leaves the file closed if it has to be opened again. */
static gboolean
lock (TesseraSharedFile *self, GError **error)
{
  Wait wait    = { 0 };
  gint problem = try_to_take (self);

  for (; problem == EWOULDBLOCK || problem == EINTR; problem = try_to_take (self))
    if (wait_beside (&wait, self->path) > SECONDS_TO_GIVE_UP)
      return fail_held (self, NULL, error);
  if (self->fd < 0)
    return tessera_fail_to_write (self->path, error);
  /* Another process is replacing the file, which Windows cannot do while we have it open. */
  if (! problem)
    return self->has_folder || ! g_file_test (self->folder, G_FILE_TEST_IS_DIR)
           || (close_file (self, error) && wait_for_folder (self, FALSE, error));
  /* Other processes would not heed our folder while they hold a true lock.  So the folder is used
   * only if this file system plainly has no locks at all.
   */
  if ((problem == ENOLCK || problem == ENOSYS || problem == EOPNOTSUPP)
      && try_to_take (self) == problem)
    return close_file (self, error) && wait_for_folder (self, TRUE, error);
  return tessera_fail (error, _ ("'%s' could not be locked: %s."), self->path,
                       g_strerror (problem));
}

/* Leaves the file closed if it has to be opened again. */
static gboolean
try_to_open (TesseraSharedFile *self, GError **error)
{
  struct stat status;

  if (! lock (self, error))
    return FALSE;
  if (self->fd < 0)
    return TRUE;
  if (fstat (self->fd, &status) != 0)
    return tessera_fail_to_write (self->path, error);
  if (! S_ISREG (status.st_mode))
    return tessera_fail (error, _ ("No rows were added to '%s': it is not an ordinary file."),
                         self->path);
  self->size = status.st_size;
  /* Whoever held the lock may have put another file in this one's place. */
  return self->has_folder || tessera_is_file_at (self->fd, self->path) || close_file (self, error);
}

TesseraSharedFile *
tessera_shared_file_open (const gchar *path, GError **error)
{
  TesseraSharedFile *self = g_new (TesseraSharedFile, 1);
  g_autofree gchar  *real = tessera_path_to_real (path);
  gboolean           success;

  *self   = (TesseraSharedFile){ g_strdup (path), -1,
                                 .folder = tessera_hidden_sibling (real, ".lock") };
  success = check_not_open (self, error);
  while (success && self->fd < 0)
    success = try_to_open (self, error);
  if (success)
    return self;
  tessera_shared_file_close (self, NULL);
  return NULL;
}

static gboolean
read_at (const TesseraSharedFile *self, gchar *bytes, gsize size, gsize offset)
{
  if (lseek (self->fd, (off_t) offset, SEEK_SET) < 0)
    return FALSE;
  for (gsize done = 0; done < size;)
    {
      gssize got = read (self->fd, bytes + done, MIN (size - done, G_MAXINT));

      if (got <= 0)
        return FALSE;
      done += got;
    }
  return TRUE;
}

gboolean
tessera_shared_file_read (TesseraSharedFile *self, GString *contents, gsize *kept, GError **error)
{
  gsize size = self->size, compared = MIN (contents->len, BYTES_COMPARED);
  gchar end[BYTES_COMPARED];

  *kept = contents->len;
  if (! read_at (self, end, compared, *kept - compared)
      || memcmp (end, contents->str + *kept - compared, compared) != 0 || size < *kept)
    *kept = 0;
  g_string_set_size (contents, size);
  if (read_at (self, contents->str + *kept, size - *kept, *kept))
    return TRUE;
  g_string_truncate (contents, 0);
  return tessera_fail (error, _ ("No rows were added to '%s': it cannot be read."), self->path);
}

gboolean
tessera_shared_file_write (TesseraSharedFile *self, gsize length, const gchar *text, GError **error)
{
  gsize size = strlen (text);

  length = MIN (length, self->size);
  if (length < self->size && ftruncate (self->fd, (off_t) length) != 0)
    return tessera_fail_to_write (self->path, error);
  for (gsize done = 0; done < size;)
    {
      gssize written = write (self->fd, text + done, MIN (size - done, G_MAXINT));

      if (written < 0)
        {
          tessera_fail_to_write (self->path, error);
          if (ftruncate (self->fd, (off_t) length) != 0)
            g_debug ("cannot take back part of a row");
          return FALSE;
        }
      done += written;
    }
  self->size = length + size;
  return TRUE;
}

/* On a Windows share, renaming over a file that is open can fail and still remove that file.  So
 * the old one is closed first, and the new one is kept if the rename fails all the same.
 */
static gboolean
put_in_place (TesseraSharedFile *self, TesseraOutputFile *file, GError **error)
{
  g_autofree gchar *kept = NULL;

  if ((! self->has_folder && ! wait_for_folder (self, TRUE, error)) || ! close_file (self, error))
    return FALSE;
  kept = g_steal_pointer (&file->temporary);
  return tessera_rename (kept, file->path)
         || tessera_fail (
             error,
             _ ("'%s' could not be replaced: %s. The whole new table is in the hidden file '%s'. Rename that file to get your table back."),
             self->path, g_strerror (errno), kept);
}

gboolean
tessera_shared_file_replace (TesseraSharedFile *self, const GString *text, GError **error)
{
  /* A link stays a link. */
  g_autofree gchar             *real = tessera_path_to_real (self->path);
  g_autoptr (TesseraOutputFile) file = tessera_output_file_new (real, error);
  gboolean success = file && tessera_output_file_write (file, text->str, text->len, error)
                     && (tessera_store_like (file->stream, self->fd)
                         || tessera_fail_to_write (self->path, error))
                     && tessera_output_file_close (file, error) && put_in_place (self, file, error);

  tessera_shared_file_close (self, NULL);
  return success;
}
