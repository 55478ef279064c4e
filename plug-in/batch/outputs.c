#include "batch/outputs.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/output-file.h"
#include "batch/paired-files.h"
#include "files/pictures/picture-file.h"
#include "params/input-files.h"

typedef struct
{
  gchar   *folder, *ending; /* NULL if no such file is written */
  gboolean named;           /* the ending is the whole name of the only one */
} SidePlace;

static void
clear_place (gpointer data)
{
  SidePlace *place = data;

  g_free (place->folder);
  g_free (place->ending);
}

/* The forms that the option can take are in docs/batch.md. */
static SidePlace
place_side_file (const TesseraSideFile *side, const gchar *folder, gboolean one_file)
{
  const gchar      *given = side->given;
  g_autofree gchar *base  = g_path_get_basename (*given ? given : side->param->endings[0]);
  gboolean          named = one_file && *base != '.';

  if (*given ? strcmp (given, TESSERA_NO_SIDE_FILE) == 0 : ! (side->param->implied && *folder))
    return (SidePlace){ NULL };
  return (SidePlace){
    .folder = tessera_has_folder (given) || ! *folder || named ? g_path_get_dirname (given)
                                                               : g_strdup (folder),
    .ending = g_strconcat (one_file || *base == '.' ? "" : ".", base, NULL),
    .named  = named,
  };
}

void
tessera_outputs_init (TesseraOutputs     *self,
                      const TesseraChain *chain,
                      const gchar        *folder,
                      TesseraResultType   type,
                      gboolean            one_file)
{
  *self     = (TesseraOutputs){ .folder = *folder && chain->draws ? g_strdup (folder) : NULL,
                                .type   = type,
                                .frames = MAX (chain->prototype.plan.frames, 1),
                                .places = g_array_new (FALSE, FALSE, sizeof (SidePlace)) };
  self->any = self->folder != NULL;
  g_array_set_clear_func (self->places, clear_place);
  for (guint i = 0; i < chain->side_files->len; i++)
    {
      SidePlace place = place_side_file (&g_array_index (chain->side_files, TesseraSideFile, i),
                                         folder, one_file);

      g_array_append_val (self->places, place);
      self->any |= place.folder != NULL;
    }
}

void
tessera_outputs_clear (TesseraOutputs *self)
{
  g_free (self->folder);
  g_clear_pointer (&self->places, g_array_unref);
}

GPtrArray *
tessera_outputs_list_side_folders (const TesseraOutputs *self)
{
  GPtrArray *folders = g_ptr_array_new ();

  for (guint i = 0; i < self->places->len; i++)
    if (g_array_index (self->places, SidePlace, i).folder)
      g_ptr_array_add (folders, g_array_index (self->places, SidePlace, i).folder);
  return folders;
}

static gchar *
path_in (const gchar *folder, const gchar *name, const gchar *ending)
{
  g_autofree gchar *file = folder ? g_strconcat (name, ending, NULL) : NULL;

  return folder ? g_build_filename (folder, file, NULL) : NULL;
}

gchar *
tessera_outputs_name_frame (const TesseraOutputs *self, const gchar *name, gint frame)
{
  g_autofree gchar *ending
      = g_strdup_printf ("-%04d%s", frame, tessera_result_type_get_ending (self->type));

  return path_in (self->folder, name, ending);
}

GPtrArray *
tessera_outputs_frames (const TesseraOutputs *self, const gchar *name)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (gint frame = 1; frame <= self->frames; frame++)
    g_ptr_array_add (
        paths, self->frames > 1
                   ? tessera_outputs_name_frame (self, name, frame)
                   : path_in (self->folder, name, tessera_result_type_get_ending (self->type)));
  return paths;
}

GPtrArray *
tessera_outputs_side_files (const TesseraOutputs *self, const gchar *name)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->places->len; i++)
    {
      const SidePlace *place = &g_array_index (self->places, SidePlace, i);

      g_ptr_array_add (paths, path_in (place->folder, place->named ? "" : name, place->ending));
    }
  return paths;
}

/* The files that a batch reads, by their identity, and those that it writes. */
typedef struct
{
  GHashTable *read, *tables, *results;
} Claims;

static gchar *
claim_read (const gchar *path, gpointer claims)
{
  gchar *identity = tessera_file_identity (path);

  if (identity)
    g_hash_table_add (((const Claims *) claims)->read, identity);
  return NULL;
}

static void
claim_input (const Claims *claims, const TesseraPlan *plan, const gchar *path)
{
  claim_read (path, (gpointer) claims);
  for (guint i = 0; i < plan->n_partners; i++)
    {
      g_autofree gchar *partner = plan->partners[i].kind == TESSERA_PARTNER_FILE
                                      ? tessera_paired_file_find (&plan->partners[i], path, NULL)
                                      : NULL;

      if (partner)
        claim_read (partner, (gpointer) claims);
    }
}

/* `kind` is claims->tables or claims->results.  NULL is no path. */
static gboolean
claim_written (const Claims *claims, GHashTable *kind, const gchar *path, GError **error)
{
  g_autofree gchar *identity = path ? tessera_file_identity (path) : NULL;
  g_autofree gchar *key      = path ? tessera_path_to_key (path) : NULL;
  g_autofree gchar *name     = path ? tessera_path_to_text (path) : NULL;

  if (! path)
    return TRUE;
  if (kind == claims->results && identity && g_hash_table_contains (claims->read, identity))
    return tessera_refuse (
        error,
        _ ("'%s' is an input, and a result would take its place. Choose another output folder."),
        name);
  if (kind == claims->results && g_hash_table_contains (claims->tables, key))
    return tessera_refuse (error, _ ("'%s' cannot be both the CSV file and a result."), name);
  return g_hash_table_add (kind, g_steal_pointer (&key))
         || tessera_refuse (error, _ ("Two results would both be written to '%s'."), name);
}

static gboolean
claim_results (const TesseraOutputs *self, const Claims *claims, const gchar *name, GError **error)
{
  g_autoptr (GPtrArray) paths = tessera_outputs_frames (self, name);

  g_ptr_array_extend_and_steal (paths, tessera_outputs_side_files (self, name));
  for (guint i = 0; i < paths->len; i++)
    if (! claim_written (claims, claims->results, paths->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
claim_pages (const TesseraOutputs    *self,
             const Claims            *claims,
             const TesseraBatchInput *input,
             const TesseraPages      *pages,
             gint                     band,
             GError                 **error)
{
  g_auto (TesseraContents) contents = { 0 };
  guint                    count    = 1;

  /* A file that cannot be read is named when its turn comes. */
  if (tessera_pages_are_numbered (pages)
      && tessera_contents_read_band (&contents, input->path, band, NULL))
    count = contents.pages->len;
  for (guint page = pages->first; page <= MIN (pages->last, count); page++)
    {
      g_autofree gchar *name = tessera_pages_name (pages, input->name, page, count);

      if (! claim_results (self, claims, name, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tessera_outputs_check (const TesseraOutputs *self,
                       const TesseraChain   *chain,
                       const GPtrArray      *inputs,
                       const TesseraPages   *pages,
                       gint                  band,
                       GError              **error)
{
  g_autoptr (GHashTable) read    = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) tables  = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Claims           claims  = { read, tables, results };

  for (guint i = 0; i < chain->table_paths->len; i++)
    {
      const gchar *path = chain->table_paths->pdata[i];

      if (*path && ! claim_written (&claims, tables, path, error))
        return FALSE;
    }
  if (! self->any)
    return TRUE;

  tessera_settings_visit_input_files (chain->settings, claim_read, (gpointer) &claims);
  for (guint i = 0; i < inputs->len; i++)
    claim_input (&claims, &chain->prototype.plan, ((TesseraBatchInput *) inputs->pdata[i])->path);
  for (guint i = 0; i < inputs->len; i++)
    if (! claim_pages (self, &claims, inputs->pdata[i], pages, band, error))
      return FALSE;
  return TRUE;
}

static gboolean
make_folder (const gchar *folder, GError **error)
{
  return ! folder || (g_mkdir_with_parents (folder, 0777) == 0 && tessera_can_write (folder))
         || tessera_fail_to_write (folder, error);
}

gboolean
tessera_outputs_make_folders (const TesseraOutputs *self, GError **error)
{
  gboolean success = make_folder (self->folder, error);

  for (guint i = 0; success && i < self->places->len; i++)
    success = make_folder (g_array_index (self->places, SidePlace, i).folder, error);
  return success;
}

gboolean
tessera_make_folder_for (const gchar *path, GError **error)
{
  g_autofree gchar *folder = path ? g_path_get_dirname (path) : NULL;

  return make_folder (folder, error);
}
