/* Keeps pictures of one name from sharing their results. */
#include "batch/inputs.h"

#include <string.h>

#include "files/pictures/result-file.h"

static guint
hash_name (gconstpointer name)
{
  g_autofree gchar *folded = tessera_fold_name (name);

  return g_str_hash (folded);
}

static gboolean
is_same_name (gconstpointer a, gconstpointer b)
{
  g_autofree gchar *first = tessera_fold_name (a), *second = tessera_fold_name (b);

  return strcmp (first, second) == 0;
}

/* The names that several inputs share, or only those that are shared across folders. */
static GHashTable *
find_clashes (const GPtrArray *inputs, gboolean across_folders)
{
  g_autoptr (GHashTable) seen    = g_hash_table_new (hash_name, is_same_name);
  GHashTable            *clashes = g_hash_table_new_full (hash_name, is_same_name, g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      const TesseraBatchInput *input        = inputs->pdata[i];
      const gchar             *other        = g_hash_table_lookup (seen, input->name);
      g_autofree gchar        *folder       = g_path_get_dirname (input->absolute);
      g_autofree gchar        *other_folder = other ? g_path_get_dirname (other) : NULL;

      if (other && (! across_folders || ! is_same_name (folder, other_folder)))
        g_hash_table_add (clashes, g_strdup (input->name));
      g_hash_table_insert (seen, input->name, input->absolute);
    }
  return clashes;
}

/* mon/a.png and tue/a.png keep their folders. */
static void
tell_folders_apart (const GPtrArray *inputs)
{
  g_autoptr (GHashTable) clashes = find_clashes (inputs, TRUE);
  const gchar           *first   = ((TesseraBatchInput *) inputs->pdata[0])->absolute;
  const gchar           *last    = ((TesseraBatchInput *) inputs->pdata[inputs->len - 1])->absolute;
  gsize                  common  = 0;

  for (gsize i = 0; first[i] && first[i] == last[i]; i++)
    if (first[i] == '/')
      common = i + 1;
  for (guint i = 0; i < inputs->len; i++)
    {
      TesseraBatchInput *input = inputs->pdata[i];

      if (g_hash_table_contains (clashes, input->name))
        {
          g_free (input->name);
          input->name = tessera_without_extension (input->absolute + common);
          /* Pictures on several drives have no folder in common. */
          if (common == 0)
            g_strdelimit (input->name, ":", '_');
        }
    }
}

/* An earlier run may have put a.jpg's own result beside it. */
static gboolean
is_picture_of_its_own (const gchar *png)
{
  g_autofree gchar *record = tessera_result_read_record (png);

  return ! record && g_file_test (png, G_FILE_TEST_EXISTS);
}

/* a.jpg keeps its extension beside a.png, also when only a.jpg is asked for:
 * the two may be done by separate calls.
 */
static void
tell_formats_apart (const GPtrArray *inputs)
{
  g_autoptr (GHashTable) clashes = find_clashes (inputs, FALSE);

  for (guint i = 0; i < inputs->len; i++)
    {
      TesseraBatchInput *input     = inputs->pdata[i];
      const gchar       *extension = tessera_extension_of (input->absolute);
      g_autofree gchar  *stem      = tessera_without_extension (input->absolute);
      g_autofree gchar  *png       = g_strconcat (stem, ".png", NULL);
      g_autofree gchar  *old       = NULL;

      if (! is_same_name (extension, ".png")
          && (g_hash_table_contains (clashes, input->name) || is_picture_of_its_own (png)))
        {
          old         = input->name;
          input->name = g_strconcat (old, extension, NULL);
        }
    }
}

/* Numbers the names that still clash, such as those of a.jpg, a.png and a.jpg.png. */
static void
number_the_rest (const GPtrArray *inputs)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (hash_name, is_same_name);

  for (guint i = 0; i < inputs->len; i++)
    {
      TesseraBatchInput *input = inputs->pdata[i];
      g_autofree gchar  *stem  = g_strdup (input->name);

      for (gint n = 2; g_hash_table_contains (taken, input->name); n++)
        {
          g_free (input->name);
          input->name = g_strdup_printf ("%s-%d", stem, n);
        }
      g_hash_table_add (taken, input->name);
    }
}

void
tessera_batch_tell_names_apart (const GPtrArray *inputs)
{
  tell_folders_apart (inputs);
  tell_formats_apart (inputs);
  number_the_rest (inputs);
}
