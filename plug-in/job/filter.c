#include "job/filter.h"

#include <string.h>

const TesseraChoice tessera_targets[] = {
  { "new-layer", N_ ("New layer") },
  { "replace", N_ ("Replace the layer") },
  { "new-image", N_ ("New image") },
  { "none", N_ ("Numbers only") },
  { NULL },
};

const TesseraFilter *
tessera_filter_find (const gchar *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TesseraFilter *const *filter = tessera_filters; *filter; filter++)
    if (strcmp ((*filter)->name, name) == 0)
      return *filter;
    else
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", (*filter)->name);
  tessera_fail (error, TESSERA_ERROR_ARGUMENT, _ ("There is no filter '%s'. The filters are: %s."),
                name, names->str);
  return NULL;
}

void
tessera_results_clear (TesseraResults *results)
{
  g_strfreev (results->strings);
  g_free (results->title);
  g_clear_pointer (&results->doubles, g_array_unref);
  g_clear_pointer (&results->rows, g_ptr_array_unref);
  *results = (TesseraResults){ 0 };
}

GPtrArray *
tessera_results_add_row (TesseraResults *results)
{
  GPtrArray *row = g_ptr_array_new_with_free_func (g_free);

  if (! results->rows)
    results->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_ptr_array_add (results->rows, row);
  return row;
}

void
tessera_job_clear (TesseraJob *job)
{
  g_clear_pointer (&job->plan.colors, g_array_unref);
  tessera_results_clear (&job->results);
}

gdouble
tessera_job_pixels (const TesseraJob *job)
{
  return (gdouble) job->area.width * job->area.height;
}

gint
tessera_job_depth (const TesseraJob *job)
{
  return job->source->format.depth;
}

TesseraPass
tessera_job_pass (const TesseraJob     *job,
                  const TesseraSurface *result,
                  TesseraBandFunc       compute,
                  gpointer              data)
{
  return (TesseraPass){
    .area          = job->area,
    .depth         = tessera_job_depth (job),
    .source_width  = job->source->bounds.width,
    .source_height = job->source->bounds.height,
    .mask_as_alpha = job->mask_as_alpha && result && result == job->result,
    .surfaces
    = { [BUFFER_IN] = job->source, [BUFFER_MASK] = job->selection, [BUFFER_OUT] = result },
    .compute = compute,
    .data    = data,
  };
}

const TesseraProgress *
tessera_job_step (TesseraJob *job, gdouble share)
{
  job->progress.start += job->progress.share;
  job->progress.share = (1 - job->progress.start) * share;
  return &job->progress;
}

gboolean
tessera_job_run_pass (TesseraJob *job, const TesseraPass *pass, gdouble share, GError **error)
{
  return tessera_pass_run (pass, job->device, tessera_job_step (job, share), error);
}

void
tessera_job_paint (const TesseraJob *job, const TesseraColor *color, gfloat samples[3])
{
  TesseraColor seen = tessera_encoding_convert (&job->encoding, color);

  for (gint c = 0; c < 3; c++)
    samples[c] = tessera_to_sample (seen.rgba[c], tessera_job_depth (job));
}
