#include "filters/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

gboolean
tessera_fail_to_write (const gchar *path, GError **error)
{
  const gchar      *reason = g_strerror (errno);
  g_autofree gchar *name   = g_filename_display_name (path);

  return tessera_fail (error, TESSERA_ERROR_FAILED, _ ("'%s' cannot be written: %s."), name,
                       reason);
}

TesseraOutputFile *
tessera_output_file_new (const gchar *path, GError **error)
{
  g_autofree gchar  *folder    = g_path_get_dirname (path);
  g_autofree gchar  *temporary = g_build_filename (folder, ".tessera-XXXXXX", NULL);
  gint               fd        = g_mkstemp_full (temporary, O_WRONLY, 0666);
  TesseraOutputFile *self;

  if (fd < 0)
    {
      tessera_fail_to_write (path, error);
      return NULL;
    }
  self            = g_new0 (TesseraOutputFile, 1);
  self->stream    = fdopen (fd, "wb");
  self->path      = g_strdup (path);
  self->temporary = g_steal_pointer (&temporary);
  return self;
}

gboolean
tessera_output_file_write (TesseraOutputFile *self, gconstpointer data, gsize size, GError **error)
{
  return fwrite (data, 1, size, self->stream) == size || tessera_fail_to_write (self->path, error);
}

gboolean
tessera_output_file_commit (TesseraOutputFile *self, GError **error)
{
  if (fclose (g_steal_pointer (&self->stream)) != 0 || g_rename (self->temporary, self->path) != 0)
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
