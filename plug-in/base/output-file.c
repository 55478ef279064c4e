#define _GNU_SOURCE /* for O_TMPFILE */

#include "base/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include <unistd.h>

gboolean
tessera_fail_to_write (const gchar *path, GError **error)
{
  const gchar      *reason = g_strerror (errno);
  g_autofree gchar *name   = g_filename_display_name (path);

  return tessera_fail (error, _ ("'%s' cannot be written: %s."), name, reason);
}

/* GIMP's Cancel kills the plug-in, which then cannot tidy up.  So where the
 * file system allows it, the file has no name until it is complete.
 */
static gint
open_nameless (const gchar *folder)
{
#ifdef O_TMPFILE
  if (g_file_test ("/proc/self/fd", G_FILE_TEST_IS_DIR))
    return g_open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
#endif
  return -1;
}

TesseraOutputFile *
tessera_output_file_new (const gchar *path, GError **error)
{
  g_autoptr (TesseraOutputFile) self   = g_new0 (TesseraOutputFile, 1);
  g_autofree gchar             *folder = g_path_get_dirname (path);
  g_autofree gchar             *unique = g_uuid_string_random ();
  gint                          fd     = open_nameless (folder);

  self->path      = g_strdup (path);
  self->temporary = g_strconcat (folder, G_DIR_SEPARATOR_S ".tessera-", unique, NULL);
  self->nameless  = fd >= 0;
  self->stream    = self->nameless ? fdopen (fd, "w+b") : g_fopen (self->temporary, "w+bx");
  if (self->stream)
    return g_steal_pointer (&self);
  tessera_fail_to_write (path, error);
  return NULL;
}

gboolean
tessera_output_file_write (TesseraOutputFile *self, gconstpointer data, gsize size, GError **error)
{
  return fwrite (data, 1, size, self->stream) == size || tessera_fail_to_write (self->path, error);
}

gboolean
tessera_output_files_equal (TesseraOutputFile *a, TesseraOutputFile *b)
{
  gboolean equal = fseek (a->stream, 0, SEEK_SET) == 0 && fseek (b->stream, 0, SEEK_SET) == 0;

  for (gint byte = 0; equal && byte != EOF;)
    {
      byte  = getc (a->stream);
      equal = byte == getc (b->stream);
    }
  return equal;
}

gboolean
tessera_output_file_close (TesseraOutputFile *self, GError **error)
{
  g_autofree gchar *open_file = g_strdup_printf ("/proc/self/fd/%d", fileno (self->stream));

  if (fflush (self->stream) != 0
      || (self->nameless
          && linkat (AT_FDCWD, open_file, AT_FDCWD, self->temporary, AT_SYMLINK_FOLLOW) != 0)
      || fclose (g_steal_pointer (&self->stream)) != 0)
    return tessera_fail_to_write (self->path, error);
  return TRUE;
}

gboolean
tessera_output_file_commit (TesseraOutputFile *self, GError **error)
{
  if (self->stream && ! tessera_output_file_close (self, error))
    return FALSE;
  if (g_rename (self->temporary, self->path) != 0)
    return tessera_fail_to_write (self->path, error);
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
tessera_output_file_free (TesseraOutputFile *self)
{
  if (! self)
    return;
  if (self->stream)
    (void) fclose (self->stream);
  if (self->temporary)
    g_unlink (self->temporary);
  g_free (self->temporary);
  g_free (self->path);
  g_free (self);
}
