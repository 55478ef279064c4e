#include "job/job.h"

#include "params/condition.h"

/* For a file that states no resolution. */
#define USUAL_PPI 300

void
tessera_job_clear (TesseraJob *job)
{
  tessera_plan_clear (&job->plan);
  tessera_results_clear (&job->results);
  tessera_notices_clear (&job->notices);
}

gboolean
tessera_job_run (TesseraJob *job, GError **error)
{
  const TesseraPlan *plan  = &job->plan;
  TesseraSource      given = job->source;
  guint64            first = given.device->n_made;
  TesseraStretched   stretched;
  gboolean           success;

  tessera_results_clear (&job->results);
  tessera_results_init (&job->results, job);
  job->source.progress    = &job->progress;
  job->source.selection   = plan->whole_layer ? NULL : given.selection;
  job->source.pixels      = plan->fills_range ? tessera_stretched_open (
                                &stretched, given.pixels, tessera_stretch_to_fill (given.pixels))
                                              : given.pixels;
  job->result.backdrop    = plan->backdrop;
  job->result.transparent = plan->transparent || plan->backdrop != BACKDROP_NONE;
  job->result.is_srgb     = given.encoding.gray && plan->needs_hue;
  success                 = tessera_check_numbers (&given.encoding, &plan->reading, error)
            && job->filter->run (job, error);
  tessera_device_finish (given.device);
  tessera_device_free_buffers (given.device, first);
  tessera_job_close_regions (job);
  job->source = given;
  return success && tessera_device_check (given.device, error);
}

TesseraOutputFile *
tessera_job_open_side_file (TesseraJob *job, const gchar *path, GError **error)
{
  TesseraOutputFile *file = tessera_output_file_new (path, error);

  if (file)
    g_ptr_array_add (job->results.files, file);
  return file;
}

void
tessera_job_add_row (TesseraJob *job, guint table, gconstpointer row)
{
  tessera_rows_add (job->results.tables->pdata[table], row);
}

gchar *
tessera_cell_from_param (const TesseraJob *job, const TesseraColumn *column)
{
  g_autofree gchar   *name  = g_strdelimit (g_strdup (column->name), "_", '-');
  const TesseraParam *param = tessera_settings_find (job->settings, name);

  if (! param || ! tessera_condition_holds (param->when, job->settings))
    return g_strdup ("");
  return tessera_settings_get (job->settings, param);
}

gdouble
tessera_job_pixels (const TesseraJob *job)
{
  return tessera_source_count_pixels (&job->source);
}

void
tessera_job_get_resolution (const TesseraJob *job, gdouble *x_ppi, gdouble *y_ppi)
{
  const TesseraRect *size = job->source.pixels ? &job->source.pixels->bounds : &job->source.area;

  *x_ppi = job->scales.x_ppi > 0 ? job->scales.x_ppi : USUAL_PPI;
  *y_ppi = job->scales.y_ppi > 0 ? job->scales.y_ppi : USUAL_PPI;
  if (job->scales.x_ppi > 0 || job->scales.resolution.origin == TESSERA_SCALE_NONE)
    return;
  *x_ppi = job->scales.resolution.x * TESSERA_CM_PER_INCH
           * (job->scales.read_width ? (gdouble) size->width / job->scales.read_width : 1);
  *y_ppi = job->scales.resolution.y * TESSERA_CM_PER_INCH
           * (job->scales.read_height ? (gdouble) size->height / job->scales.read_height : 1);
}

gboolean
tessera_job_match (TesseraJob          *job,
                   TesseraMatcher      *matcher,
                   const TesseraSource *source,
                   const TesseraMatch  *settings,
                   const TesseraColor  *paint,
                   GError             **error)
{
  *matcher = (TesseraMatcher){ settings, *source, &job->notices, job->preview.shrink > 0 };
  if (job->regions.overview.size > 0 && ! source->selection && ! source->within.apply)
    matcher->overview = &job->regions.overview;
  return tessera_matcher_prepare (matcher, paint, error);
}

const gchar *
tessera_job_get_choices (const TesseraJob *job)
{
  return job->results.chosen->str + (job->results.chosen->len > 0);
}

void
tessera_job_show_levels (TesseraJob *job, TesseraMatcher *matcher)
{
  job->results.histogram = tessera_histogram_steal (&matcher->histogram);
  job->results.from      = matcher->from;
  job->results.to        = matcher->to;
}

void
tessera_job_color_to_samples (const TesseraJob *job, const TesseraColor *color, gfloat samples[3])
{
  tessera_sink_get_samples (&job->result, &job->source, color, samples);
}
