#include "batch/inputs.h"

#include <string.h>

#include "batch/side-records.h"

/* What is taken from a folder.  A file that is named is tried whatever it is. */
#define PICTURES                                                                               \
  " png jpg jpeg jpe tif tiff webp xcf bmp gif psd ora tga pnm ppm pgm pbm pfm exr heic heif " \
  "avif jxl jp2 j2k fit fits dcm qoi lsm svs stk btf tf8 "

typedef struct
{
  GPtrArray          *found;
  gboolean            recursive;
  const gchar        *output;
  const GPtrArray    *side_folders;
  TesseraSideRecords *side_records;
} Search;

static void
free_input (gpointer data)
{
  TesseraBatchInput *input = data;

  g_free (input->path);
  g_free (input->absolute);
  g_free (input->name);
  g_free (input);
}

static void
add_file (Search *self, const gchar *path, const gchar *subfolder)
{
  TesseraBatchInput *input = g_new (TesseraBatchInput, 1);
  g_autofree gchar  *base  = g_path_get_basename (path);
  g_autofree gchar  *stem  = tessera_without_extension (base);

  *input = (TesseraBatchInput){ g_strdup (path), tessera_path_to_absolute (path),
                                g_build_filename (subfolder, stem, NULL) };
  g_ptr_array_add (self->found, input);
}

static gboolean
is_same_folder (const gchar *one, const gchar *other)
{
  g_autofree gchar *identity = tessera_file_identity (one), *others = tessera_file_identity (other);

  return identity && g_strcmp0 (identity, others) == 0;
}

/* Whether side files go to this folder for the pictures that lie in that subfolder. */
static gboolean
gets_side_files (const Search *self, const gchar *folder, const gchar *subfolder)
{
  for (guint i = 0; i < self->side_folders->len; i++)
    {
      g_autofree gchar *place = g_build_filename (self->side_folders->pdata[i], subfolder, NULL);

      if (is_same_folder (folder, place))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_side_file (const Search *self, const gchar *path)
{
  g_autofree gchar *record = tessera_has_extension (path, " tif tiff ")
                                 ? tessera_side_records_get (self->side_records, path)
                                 : NULL;

  return record != NULL;
}

static gboolean
add_folder (Search      *self,
            const gchar *folder,
            const gchar *subfolder,
            gboolean     has_side_files,
            GError     **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, error);
  const gchar     *name;

  /* The label files of an earlier run are not pictures to measure. */
  has_side_files |= gets_side_files (self, folder, subfolder);
  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree gchar *path  = g_build_filename (folder, name, NULL);
      g_autofree gchar *below = g_build_filename (subfolder, name, NULL);

      /* Among hidden files are the "._a.png" that macOS leaves on a stick. */
      if (tessera_is_hidden (folder, name))
        continue;
      if (! g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (tessera_has_extension (name, PICTURES)
              && ! (has_side_files && is_side_file (self, path)))
            add_file (self, path, subfolder);
        }
      else if (self->recursive && ! tessera_is_link (path) && ! is_same_folder (path, self->output)
               && ! add_folder (self, path, below,
                                has_side_files || gets_side_files (self, path, ""), NULL))
        /* An unreadable folder is listed as a file, so that the batch names it as failed. */
        add_file (self, path, subfolder);
    }
  return listing != NULL;
}

static gboolean
add_pattern (Search *self, const gchar *pattern, GError **error)
{
  g_auto (GStrv) paths   = tessera_expand_pattern (pattern);
  gboolean       success = TRUE;

  if (! *paths)
    add_file (self, pattern, "");
  for (GStrv path = paths; success && *path; path++)
    if (g_file_test (*path, G_FILE_TEST_IS_DIR))
      success = is_same_folder (*path, self->output) || add_folder (self, *path, "", FALSE, error);
    else if (tessera_has_extension (*path, PICTURES) || ! g_str_has_suffix (pattern, "*"))
      add_file (self, *path, "");
  return success;
}

static gint
by_path (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(TesseraBatchInput *const *) a)->absolute,
                 (*(TesseraBatchInput *const *) b)->absolute);
}

static void
drop_repeats (GPtrArray *found)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = found->len; i-- > 0;)
    if (! g_hash_table_add (seen,
                            tessera_fold_name (((TesseraBatchInput *) found->pdata[i])->absolute)))
      g_ptr_array_remove_index (found, i);
}

static gboolean
check_found (const GPtrArray *found, const gchar *const *given, GError **error)
{
  g_autofree gchar *joined = g_strjoinv ("', '", (GStrv) given);
  g_autofree gchar *names  = tessera_path_to_text (joined);

  for (guint i = 0; i < found->len; i++)
    if (g_file_test (((TesseraBatchInput *) found->pdata[i])->path, G_FILE_TEST_EXISTS))
      return TRUE;
  if (! *names)
    return tessera_refuse (error, _ ("There is no input. Name a picture, a folder or a pattern."));
  if (found->len > 0)
    return tessera_refuse (error, _ ("There is no file or folder '%s'."), names);
  return tessera_refuse (error, _ ("There are no pictures in '%s'."), names);
}

GPtrArray *
tessera_batch_find_inputs (const gchar *const *given,
                           gboolean            recursive,
                           const gchar        *output,
                           const GPtrArray    *side_folders,
                           GError            **error)
{
  g_autoptr (GPtrArray)          found   = g_ptr_array_new_with_free_func (free_input);
  g_autoptr (TesseraSideRecords) records = tessera_side_records_new ();
  Search                         search  = { found, recursive, output, side_folders, records };

  /* A name with a '[' in it is a pattern only if no file has it. */
  for (const gchar *const *path = given; *path; path++)
    if (g_file_test (*path, G_FILE_TEST_IS_DIR))
      {
        if (! add_folder (&search, *path, "", FALSE, error))
          return NULL;
      }
    else if (g_file_test (*path, G_FILE_TEST_EXISTS))
      add_file (&search, *path, "");
    else if (! add_pattern (&search, *path, error))
      return NULL;
  if (! check_found (found, given, error))
    return NULL;

  g_ptr_array_sort (found, by_path);
  drop_repeats (found);
  return g_steal_pointer (&found);
}
