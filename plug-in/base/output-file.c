#include "base/output-file.h"

#include <errno.h>
#include <glib/gstdio.h>

gboolean
tessera_fail_to_write (const gchar *path, GError **error)
{
  const gchar      *reason = g_strerror (errno);
  g_autofree gchar *name   = g_filename_display_name (path);

  return tessera_fail (error, _ ("'%s' cannot be written: %s."), name, reason);
}

TesseraOutputFile *
tessera_output_file_new (const gchar *path, GError **error)
{
  g_autoptr (TesseraOutputFile) self   = g_new0 (TesseraOutputFile, 1);
  g_autofree gchar             *folder = g_path_get_dirname (path);
  g_autofree gchar             *unique = g_uuid_string_random ();
  g_autofree gchar             *name   = g_strconcat (".tessera-", unique, NULL);

  self->path      = g_strdup (path);
  self->temporary = g_build_filename (folder, name, NULL);
  /* GIMP's Cancel kills the plug-in, which then cannot tidy up. */
  self->stream = tessera_create_file (self->temporary, &self->provisional);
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
  if (fflush (self->stream) != 0
      || (self->provisional && ! tessera_keep_file (self->stream, self->temporary))
      || fclose (g_steal_pointer (&self->stream)) != 0)
    return tessera_fail_to_write (self->path, error);
  return TRUE;
}

gboolean
tessera_output_file_commit (TesseraOutputFile *self, GError **error)
{
  if (self->stream && ! tessera_output_file_close (self, error))
    return FALSE;
  if (! tessera_rename (self->temporary, self->path))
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
