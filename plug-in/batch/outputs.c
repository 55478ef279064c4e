#include "batch/outputs.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "job/output-file.h"

void
tessera_outputs_init (TesseraOutputs     *self,
                      const TesseraSteps *steps,
                      const gchar        *folder,
                      gboolean            one_file)
{
  const gchar      *wanted = steps->descriptor;
  g_autofree gchar *base   = NULL;

  *self = (TesseraOutputs){ .folder = *folder && steps->draws ? g_strdup (folder) : NULL };
  if (! wanted || strcmp (wanted, "none") == 0 || (! *wanted && ! *folder))
    return;

  base                      = g_path_get_basename (*wanted ? wanted : ".npy");
  self->descriptor_optional = ! *wanted;
  self->descriptor_named    = one_file && *base != '.';
  self->descriptor_ending   = g_strconcat (one_file || *base == '.' ? "" : ".", base, NULL);
  self->descriptor_folder   = strchr (wanted, '/') || ! *folder || self->descriptor_named
                                  ? g_path_get_dirname (wanted)
                                  : g_strdup (folder);
}

void
tessera_outputs_clear (TesseraOutputs *self)
{
  g_free (self->folder);
  g_free (self->descriptor_folder);
  g_free (self->descriptor_ending);
}

static gchar *
path_in (const gchar *folder, const gchar *name, const gchar *ending)
{
  g_autofree gchar *file = folder ? g_strconcat (name, ending, NULL) : NULL;

  return folder ? g_build_filename (folder, file, NULL) : NULL;
}

gchar *
tessera_outputs_picture (const TesseraOutputs *self, const TesseraBatchInput *input)
{
  return path_in (self->folder, input->name, ".png");
}

gchar *
tessera_outputs_descriptor (const TesseraOutputs *self, const TesseraBatchInput *input)
{
  return path_in (self->descriptor_folder, self->descriptor_named ? "" : input->name,
                  self->descriptor_ending);
}

/* Takes over `path`. */
static gboolean
check_path (gchar *path, GHashTable *inputs, const gchar *csv, GError **error)
{
  g_autofree gchar *owned    = path;
  g_autofree gchar *identity = path ? tessera_file_identity (path) : NULL;
  g_autofree gchar *absolute = path ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree gchar *name     = path ? tessera_path_to_text (owned) : NULL;

  if (identity && g_hash_table_contains (inputs, identity))
    return tessera_fail (
        error, TESSERA_ERROR_ARGUMENT,
        _ ("'%s' is an input, and a result would take its place. Choose another output folder."),
        name);
  if (absolute && g_strcmp0 (absolute, csv) == 0)
    return tessera_fail (error, TESSERA_ERROR_ARGUMENT,
                         _ ("'%s' cannot be both the CSV file and a result."), name);
  return TRUE;
}

gboolean
tessera_outputs_check (const TesseraOutputs *self,
                       const GPtrArray      *inputs,
                       const gchar          *csv,
                       GError              **error)
{
  g_autoptr (GHashTable) identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gchar      *table      = csv ? g_canonicalize_filename (csv, NULL) : NULL;

  if (! self->folder && ! self->descriptor_folder)
    return TRUE;
  for (guint i = 0; i < inputs->len; i++)
    {
      gchar *identity = tessera_file_identity (((TesseraBatchInput *) inputs->pdata[i])->path);

      if (identity)
        g_hash_table_add (identities, identity);
    }
  for (guint i = 0; i < inputs->len; i++)
    if (! check_path (tessera_outputs_picture (self, inputs->pdata[i]), identities, table, error)
        || ! check_path (tessera_outputs_descriptor (self, inputs->pdata[i]), identities, table,
                         error))
      return FALSE;
  return TRUE;
}

static gboolean
make_folder (const gchar *folder, GError **error)
{
  return ! folder || (g_mkdir_with_parents (folder, 0777) == 0 && g_access (folder, W_OK) == 0)
         || tessera_fail_to_write (folder, error);
}

gboolean
tessera_outputs_make_folders (const TesseraOutputs *self, GError **error)
{
  return make_folder (self->folder, error) && make_folder (self->descriptor_folder, error);
}

gboolean
tessera_make_folder_for (const gchar *path, GError **error)
{
  g_autofree gchar *folder = path ? g_path_get_dirname (path) : NULL;

  return make_folder (folder, error);
}
