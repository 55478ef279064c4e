#include "job/plan.h"

#include <errno.h>

#include "job/job.h"
#include "match/kinds.h"
#include "ops/own-heights.h"
#include "params/condition.h"

void
tessera_plan_clear (TesseraPlan *plan)
{
  if (plan->data && plan->free_data)
    plan->free_data (plan->data);
  g_clear_pointer (&plan->keys, g_ptr_array_unref);
  g_free (plan->resolved);
  g_free (plan->partners);
  tessera_regions_clear (&plan->regions.map);
  g_clear_pointer (&plan->options, g_hash_table_unref);
  *plan = (TesseraPlan){ 0 };
}

static gboolean
check_readable (const TesseraParam *param, const gchar *path, GError **error)
{
  gint              problem = tessera_can_read (path) ? 0 : errno;
  g_autofree gchar *name    = g_filename_display_name (path);

  if (! problem && g_file_test (path, G_FILE_TEST_IS_DIR))
    problem = EISDIR;
  return ! problem
         || tessera_refuse (error, _ ("The %s '%s' cannot be read: %s."), param->name, name,
                            g_strerror (problem));
}

/* `named` holds the files of the parameters before this one. */
static gboolean
check_path (const TesseraParam *param, const gchar *path, GHashTable *named, GError **error)
{
  g_autofree gchar   *key   = tessera_path_to_key (path);
  const TesseraParam *other = g_hash_table_lookup (named, key);

  if (other && (other->type != TESSERA_PARAM_INPUT_FILE || param->type != TESSERA_PARAM_INPUT_FILE))
    return tessera_refuse (error, _ ("'%s' and '%s' name the same file."), other->name,
                           param->name);
  g_hash_table_insert (named, g_steal_pointer (&key), (gpointer) param);
  if (param->type == TESSERA_PARAM_INPUT_FILE)
    return check_readable (param, path, error);
  return ! param->endings || tessera_param_check_ending (param, path, error);
}

/* Checks the paths among the settings, and parses and checks their options strings. */
static gboolean
check_texts (TesseraPlan *plan, const TesseraSettings *settings, GHashTable *named, GError **error)
{
  for (const TesseraParam *param = tessera_settings_get_schema (settings)->params; param->name;
       param++)
    {
      const gchar *text
          = tessera_param_is_text (param) ? TESSERA_VALUE (gchar *, settings, param) : "";
      TesseraSettings *nested;

      if (*text && tessera_param_is_path (param) && ! check_path (param, text, named, error))
        return FALSE;
      if (! *text || param->type != TESSERA_PARAM_OPTIONS)
        continue;
      g_hash_table_insert (plan->options, (gpointer) param->name,
                           nested = tessera_settings_new (param->schema));
      if (! tessera_settings_parse_call (nested, text, error)
          || ! check_texts (plan, nested, named, error))
        {
          g_prefix_error (error, _ ("In '%s': "), param->name);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
tessera_job_plan (TesseraJob *job, GError **error)
{
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  tessera_plan_clear (&job->plan);
  job->plan.tables  = job->filter->tables;
  job->plan.options = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, tessera_settings_free);
  return check_texts (&job->plan, job->settings, named, error) && job->filter->plan (job, error);
}

TesseraResultFormat
tessera_job_get_result_format (const TesseraJob      *job,
                               const TesseraEncoding *like,
                               gboolean               source_has_alpha)
{
  const TesseraPlan  *plan   = &job->plan;
  TesseraResultFormat result = { job->source.area, .encoding = *like };
  gboolean            gray  = plan->channels ? plan->channels < 3 : like->gray && ! plan->needs_hue;
  gboolean            alpha = plan->channels ? plan->channels % 2 == 0
                                             : plan->transparent || (plan->keeps_alpha && source_has_alpha);

  if (plan->width)
    {
      result.bounds.width  = plan->width;
      result.bounds.height = plan->height;
    }
  /* A grey profile says nothing of colours, and a colour profile cannot go with grey. */
  if (gray != like->gray)
    {
      result.encoding.gray    = gray;
      result.encoding.space   = like->space ? babl_space ("sRGB") : NULL;
      result.encoding.profile = NULL;
    }
  result.format = (TesseraFormat){ tessera_encoding_depth (like),
                                   (gray ? 1 : 3) + (alpha || job->result.selection_as_alpha) };
  return result;
}

const TesseraSettings *
tessera_job_get_options (const TesseraJob *job, const gchar *name)
{
  return g_hash_table_lookup (job->plan.options, name);
}

void
tessera_job_take_whole_layer (TesseraJob *job)
{
  job->plan.whole_layer = job->plan.allows_empty = TRUE;
  if (job->selected.width > 0)
    job->source.area = job->layer;
}

void
tessera_plan_backdrop (TesseraPlan *plan, gint backdrop)
{
  plan->backdrop    = backdrop;
  plan->transparent = backdrop == BACKDROP_NONE;
  plan->keeps_alpha = backdrop == BACKDROP_PICTURE;
}

gboolean
tessera_job_plan_match (TesseraJob *job, const TesseraMatch *settings, GError **error)
{
  const TesseraMatchKind *kind = settings ? tessera_match_get_kind (settings) : NULL;
  TesseraPlan            *plan = &job->plan;
  gdouble                 smooth;
  gint                    flatten, texture;

  if (! kind)
    return TRUE;
  /* What is chosen later is not known here, and is taken to cost nothing. */
  smooth  = MAX (settings->smooth, 0);
  flatten = MAX (settings->flatten, 0);
  texture = settings->measure == MEASURE_TEXTURE ? TESSERA_LARGEST_TEXTURE : 0;
  plan->reading.levels |= kind->has_levels;
  plan->reading.colors |= kind->has_levels ? tessera_measure_needs_colors (settings->measure)
                                           : ! kind->ignores_pixels;
  plan->work += tessera_source_count_pixels (&job->source)
                * (kind->has_levels ? 2e-9 * smooth + 0.3e-9 * texture + (flatten ? 40e-9 : 0)
                                    : kind->seconds);
  /* Which way to flatten is chosen from the whole picture too. */
  if (kind->is_global || (kind->has_levels && (flatten || settings->measure == MEASURE_DIFFERENCE)))
    {
      plan->footprint.local = FALSE;
      plan->rereads         = TRUE;
    }
  if (kind->has_levels)
    plan->footprint.halo
        = MAX (plan->footprint.halo, tessera_measure_halo (texture, smooth, flatten));
  if (settings->match == MATCH_THRESHOLD && settings->threshold == TESSERA_THRESHOLD_LOCAL
      && tessera_source_count_pixels (&job->source) > TESSERA_MOST_LOCAL_PIXELS)
    return tessera_fail (
        error, _ ("threshold=local takes at most %.0f megapixels, and the picture has %.0f."),
        TESSERA_MOST_LOCAL_PIXELS / 1e6, tessera_source_count_pixels (&job->source) / 1e6);
  return ! kind->check || kind->check (settings, error);
}

void
tessera_job_add_key (TesseraJob *job, const gchar *key)
{
  if (! job->plan.keys)
    job->plan.keys = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (job->plan.keys, g_strdup (key));
}

gboolean
tessera_job_check_pixels (const TesseraJob *job, gdouble most, GError **error)
{
  return tessera_source_count_pixels (&job->source) <= most
         || tessera_fail (
             error, _ ("This filter takes at most %.0f megapixels, and the picture has %.0f."),
             most / 1e6, tessera_source_count_pixels (&job->source) / 1e6);
}
