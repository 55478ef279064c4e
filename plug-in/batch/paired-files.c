#include "batch/paired-files.h"

#include <string.h>

#include "batch/inputs.h"

static void
add_name (GPtrArray *paths, const gchar *path, gsize folder_length, const gchar *name)
{
  gchar *made = g_strdup_printf ("%.*s%s", (gint) folder_length, path, name);

  if (g_ptr_array_find_with_equal_func (paths, made, g_str_equal, NULL))
    g_free (made);
  else
    g_ptr_array_add (paths, made);
}

/* For a name without FROM: the same name in the folder TO, if the file is in a folder FROM. */
static void
add_from_folder (GPtrArray                *paths,
                 const TesseraPartnerPlan *rule,
                 const gchar              *path,
                 const gchar              *name)
{
  g_autofree gchar *absolute = tessera_path_to_absolute (path),
                   *folder   = g_path_get_dirname (absolute);
  g_autofree gchar *own = g_path_get_basename (folder), *above = g_path_get_dirname (folder);
  g_autofree gchar *other = g_build_filename (above, rule->to, NULL);

  if (g_str_equal (own, rule->from) && *rule->to && g_file_test (other, G_FILE_TEST_IS_DIR))
    g_ptr_array_add (paths, g_build_filename (other, name, NULL));
}

/* Where FROM occurs more than once, the rule may mean any one of those places, or all. */
static GPtrArray *
list_meanings (const TesseraPartnerPlan *rule, const gchar *path)
{
  GPtrArray          *paths         = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar   *name          = g_path_get_basename (path);
  gsize               folder_length = strlen (path) - MIN (strlen (name), strlen (path));
  g_autoptr (GString) all           = g_string_new (name);

  if (g_string_replace (all, rule->from, rule->to, 0) == 0)
    {
      add_from_folder (paths, rule, path, name);
      return paths;
    }
  add_name (paths, path, folder_length, all->str);
  for (const gchar *at = strstr (name, rule->from); at; at = strstr (at + 1, rule->from))
    {
      g_autofree gchar *one = g_strdup_printf ("%.*s%s%s", (gint) (at - name), name, rule->to,
                                               at + strlen (rule->from));

      add_name (paths, path, folder_length, one);
    }
  return paths;
}

gchar *
tessera_paired_file_find (const TesseraPartnerPlan *rule, const gchar *path, GError **error)
{
  g_autoptr (GPtrArray) paths = list_meanings (rule, path);
  g_autofree gchar     *first = NULL, *second = NULL;
  const gchar          *found = NULL;

  for (guint i = 0; i < paths->len && ! second; i++)
    if (g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR))
      {
        found                       = paths->pdata[i];
        *(first ? &second : &first) = tessera_path_to_text (found);
      }
  if (found && ! second)
    return g_strdup (found);
  if (second)
    tessera_fail (error,
                  _ ("Its paired file could be '%s' or '%s'. Give more of the name than '%s'."),
                  first, second, rule->from);
  else if (paths->len > 0)
    tessera_fail (error, _ ("Its paired file '%s' is missing."),
                  first = tessera_path_to_text (paths->pdata[0]));
  else
    tessera_fail (error, _ ("The picture's file name does not contain '%s'."), rule->from);
  return NULL;
}

static gboolean
keep_for_rule (const TesseraPartnerPlan *rule, GPtrArray *inputs, GError **error)
{
  g_autoptr (GHashTable) partners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    {
      g_autofree gchar *partner = tessera_paired_file_find (
          rule, ((TesseraBatchInput *) inputs->pdata[i])->absolute, NULL);

      if (partner)
        g_hash_table_add (partners, tessera_fold_name (partner));
    }
  for (guint i = inputs->len; i-- > 0;)
    {
      const TesseraBatchInput *input = inputs->pdata[i];
      g_autoptr (GPtrArray)    paths = list_meanings (rule, input->absolute);
      g_autofree gchar        *own   = tessera_fold_name (input->absolute);

      if (paths->len == 0 || g_hash_table_contains (partners, own))
        g_ptr_array_remove_index (inputs, i);
    }
  return inputs->len > 0
         || tessera_refuse (
             error,
             _ ("No picture has '%s' in its name. In file:FROM/TO, FROM is part of the name of the picture in which the objects are found."),
             rule->from);
}

gboolean
tessera_paired_files_keep_firsts (const TesseraPlan *plan, GPtrArray *inputs, GError **error)
{
  for (guint i = 0; i < plan->n_partners; i++)
    if (plan->partners[i].kind == TESSERA_PARTNER_FILE
        && ! keep_for_rule (&plan->partners[i], inputs, error))
      return FALSE;
  return TRUE;
}
