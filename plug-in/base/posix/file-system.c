#define _GNU_SOURCE /* for O_TMPFILE */

#include "base/file-system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Of its links, only those before a .. are followed. */
gchar *
tessera_path_to_absolute (const gchar *path)
{
  g_autofree gchar *padded = g_strconcat (g_path_is_absolute (path) ? "" : "./", path, "/", NULL);
  const gchar      *up     = g_strrstr (padded, "/../");
  gsize             length = up ? up - padded + strlen ("/..") : 1;
  g_autofree gchar *start  = g_strndup (padded, length);
  g_autofree gchar *real   = realpath (start, NULL);
  g_autofree gchar *whole  = g_build_filename (real ? real : start, padded + length, NULL);

  return g_canonicalize_filename (whole, NULL);
}

gchar *
tessera_resolve_path (const gchar *path)
{
  return realpath (path, NULL);
}

gchar *
tessera_file_identity (const gchar *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return NULL;
  return g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                          (guint64) status.st_ino);
}

GStrv
tessera_expand_pattern (const gchar *pattern)
{
  glob_t matches = { 0 };
  GStrv  paths   = glob (pattern, GLOB_TILDE, NULL, &matches) == 0 ? g_strdupv (matches.gl_pathv)
                                                                   : g_new0 (gchar *, 1);

  globfree (&matches);
  return paths;
}

gboolean
tessera_can_read (const gchar *path)
{
  return g_access (path, R_OK) == 0;
}

gboolean
tessera_can_write (const gchar *path)
{
  return g_access (path, W_OK) == 0;
}

gboolean
tessera_is_link (const gchar *path)
{
  return g_file_test (path, G_FILE_TEST_IS_SYMLINK);
}

gboolean
tessera_is_hidden (const gchar *folder, const gchar *name)
{
  return *name == '.';
}

FILE *
tessera_open_to_read (const gchar *path)
{
  return g_fopen (path, "rbe");
}

gboolean
tessera_rename (const gchar *from, const gchar *to)
{
  return g_rename (from, to) == 0;
}

/* Where the file system allows it, a provisional file has no name at all. */
FILE *
tessera_create_file (const gchar *path, gboolean *provisional)
{
  gint file = -1;

#ifdef O_TMPFILE
  g_autofree gchar *folder = g_path_get_dirname (path);

  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    file = g_open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
#endif
  *provisional = file >= 0;
  return *provisional ? fdopen (file, "w+b") : g_fopen (path, "w+bx");
}

gboolean
tessera_keep_file (FILE *stream, const gchar *path)
{
  g_autofree gchar *open_file = g_strdup_printf ("/proc/self/fd/%d", fileno (stream));

  return linkat (AT_FDCWD, open_file, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Some file systems have no permissions, or nothing to wait for. */
gboolean
tessera_store_like (FILE *stream, gint model)
{
  struct stat status;

  return fstat (model, &status) == 0
         && (fchmod (fileno (stream), status.st_mode & 0777) == 0 || errno == EPERM)
         && fflush (stream) == 0 && (fsync (fileno (stream)) == 0 || errno == EINVAL);
}

gint
tessera_open_to_append (const gchar *path)
{
  return g_open (path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

/* Programs such as Samba use POSIX's locks, which are apart from flock ()'s. */
gint
tessera_try_to_lock (gint file)
{
  struct flock other = { .l_type = F_WRLCK, .l_whence = SEEK_SET };

  if (fcntl (file, F_GETLK, &other) == 0 && other.l_type != F_UNLCK)
    return EWOULDBLOCK;
  return flock (file, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

gboolean
tessera_is_file_at (gint file, const gchar *path)
{
  struct stat open, named;

  return fstat (file, &open) == 0 && stat (path, &named) == 0 && named.st_ino == open.st_ino;
}
