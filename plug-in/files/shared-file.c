#include "files/shared-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "files/paths.h"
#include "job/output-file.h"

/* If this much of the old end is as it was, the file is taken to have only grown. */
#define BYTES_COMPARED 4096
/* A turn takes milliseconds, so a lock that stands this long is a killed process's. */
#define SECONDS_TO_ABANDON 20
#define MICROSECONDS_A_WAIT 5000

struct TesseraSharedFile
{
  gchar   *path;
  gint     fd;
  GStatBuf status;
  gchar   *lock; /* the folder that stands for a lock, if one was made */
};

static void
close_file (TesseraSharedFile *self)
{
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  self->fd = -1;
}

void
tessera_shared_file_close (TesseraSharedFile *self)
{
  if (! self)
    return;
  /* Closing comes first, since that is when a network file system sends what was written. */
  close_file (self);
  if (self->lock)
    g_rmdir (self->lock);
  g_free (self->lock);
  g_free (self->path);
  g_free (self);
}

/* Making a folder is atomic on every file system, also one without locks.  The
 * clocks of two machines may differ, so a lock's age is that of our own wait for it.
 */
static gboolean
lock_by_folder (TesseraSharedFile *self, GError **error)
{
  g_autofree gchar *real  = tessera_path_to_key (self->path);
  g_autofree gchar *lock  = tessera_hidden_sibling (real, ".lock");
  GStatBuf          known = { 0 }, status;
  gint64            since = g_get_monotonic_time ();

  while (g_mkdir (lock, 0777) != 0)
    {
      if (errno != EEXIST)
        return tessera_fail_to_write (lock, error);
      if (g_stat (lock, &status) == 0
          && (status.st_ino != known.st_ino || status.st_ctime != known.st_ctime))
        {
          known = status;
          since = g_get_monotonic_time ();
        }
      else if (g_get_monotonic_time () - since > SECONDS_TO_ABANDON * G_TIME_SPAN_SECOND
               && g_rmdir (lock) != 0 && errno != ENOENT)
        return tessera_fail_to_write (lock, error);
      g_usleep (g_random_int_range (1, 2 * MICROSECONDS_A_WAIT));
    }
  self->lock = g_steal_pointer (&lock);
  return TRUE;
}

/* Leaves the file closed if it has to be opened again. */
static gboolean
try_to_open (TesseraSharedFile *self, GError **error)
{
  GStatBuf named;

  self->fd = g_open (self->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (self->fd < 0)
    return tessera_fail_to_write (self->path, error);
  if (! self->lock && flock (self->fd, LOCK_EX) != 0)
    {
      gboolean interrupted = errno == EINTR;

      close_file (self);
      return interrupted || lock_by_folder (self, error);
    }
  if (fstat (self->fd, &self->status) != 0)
    return tessera_fail_to_write (self->path, error);
  if (! S_ISREG (self->status.st_mode))
    return tessera_fail (error, TESSERA_ERROR_FAILED,
                         _ ("No rows were added to '%s': it is not an ordinary file."), self->path);
  /* Whoever held the lock may have put another file in this one's place. */
  if (! self->lock && (g_stat (self->path, &named) != 0 || named.st_ino != self->status.st_ino))
    close_file (self);
  return TRUE;
}

TesseraSharedFile *
tessera_shared_file_open (const gchar *path, GError **error)
{
  g_autoptr (TesseraSharedFile) self = g_new0 (TesseraSharedFile, 1);

  *self = (TesseraSharedFile){ g_strdup (path), -1 };
  while (self->fd < 0)
    if (! try_to_open (self, error))
      return NULL;
  return g_steal_pointer (&self);
}

static gboolean
read_at (const TesseraSharedFile *self, gchar *bytes, gsize size, gsize offset)
{
  for (gsize done = 0; done < size;)
    {
      gssize got = pread (self->fd, bytes + done, size - done, (off_t) (offset + done));

      if (got <= 0)
        return FALSE;
      done += got;
    }
  return TRUE;
}

gboolean
tessera_shared_file_read (TesseraSharedFile *self, GString *contents, gsize *kept, GError **error)
{
  gsize size = self->status.st_size, compared = MIN (contents->len, BYTES_COMPARED);
  gchar end[BYTES_COMPARED];

  *kept = contents->len;
  if (! read_at (self, end, compared, *kept - compared)
      || memcmp (end, contents->str + *kept - compared, compared) != 0 || size < *kept)
    *kept = 0;
  g_string_set_size (contents, size);
  if (read_at (self, contents->str + *kept, size - *kept, *kept))
    return TRUE;
  g_string_truncate (contents, 0);
  return tessera_fail (error, TESSERA_ERROR_FAILED,
                       _ ("No rows were added to '%s': it cannot be read."), self->path);
}

gboolean
tessera_shared_file_append (TesseraSharedFile *self, const GString *text, GError **error)
{
  for (gsize done = 0; done < text->len;)
    {
      gssize written = write (self->fd, text->str + done, text->len - done);

      if (written < 0)
        {
          tessera_fail_to_write (self->path, error);
          if (ftruncate (self->fd, self->status.st_size) != 0)
            g_debug ("cannot take back part of a row");
          return FALSE;
        }
      done += written;
    }
  self->status.st_size += (off_t) text->len;
  return TRUE;
}

gboolean
tessera_shared_file_replace (TesseraSharedFile *self, const GString *text, GError **error)
{
  /* A link stays a link. */
  g_autofree gchar             *real = tessera_path_to_key (self->path);
  g_autoptr (TesseraOutputFile) file = tessera_output_file_new (real, error);

  return file
         && (fchmod (fileno (file->stream), self->status.st_mode & 0777) == 0 || errno == EPERM
             || tessera_fail_to_write (self->path, error))
         && tessera_output_file_write (file, text->str, text->len, error)
         && tessera_output_file_commit (file, error);
}
