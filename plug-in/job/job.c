#include "job/job.h"

#include <math.h>

#include "ops/backdrop.h"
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
  const TesseraSurface *source = job->source;
  TesseraStretched      stretched;
  gboolean              success;

  tessera_results_clear (&job->results);
  tessera_results_init (&job->results, job->filter, job);
  if (job->plan.fills_range)
    job->source = tessera_stretched_open (&stretched, source, tessera_stretch_to_fill (source));
  success     = tessera_job_check_numbers (job, error) && job->filter->run (job, error);
  job->source = source;
  return success;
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
  return (gdouble) job->area.width * job->area.height;
}

gdouble
tessera_job_side (const TesseraJob *job)
{
  return sqrt ((gdouble) job->source->bounds.width * job->source->bounds.height);
}

gint
tessera_job_depth (const TesseraJob *job)
{
  return job->source->format.depth;
}

void
tessera_job_get_resolution (const TesseraJob *job, gdouble *x_ppi, gdouble *y_ppi)
{
  const TesseraRect *size = &job->source->bounds;

  *x_ppi = job->x_ppi > 0 ? job->x_ppi : USUAL_PPI;
  *y_ppi = job->y_ppi > 0 ? job->y_ppi : USUAL_PPI;
  if (job->x_ppi > 0 || job->resolution.origin == TESSERA_SCALE_NONE)
    return;
  *x_ppi = job->resolution.x * TESSERA_CM_PER_INCH
           * (job->read_width ? (gdouble) size->width / job->read_width : 1);
  *y_ppi = job->resolution.y * TESSERA_CM_PER_INCH
           * (job->read_height ? (gdouble) size->height / job->read_height : 1);
}

TesseraPass
tessera_job_pass (const TesseraJob     *job,
                  const TesseraSurface *result,
                  TesseraStripFunc      compute,
                  gpointer              data)
{
  return (TesseraPass){
    .area          = job->area,
    .depth         = tessera_job_depth (job),
    .source_width  = job->source->bounds.width,
    .source_height = job->source->bounds.height,
    .mask_as_alpha = job->mask_as_alpha && result && result == job->result,
    .surfaces      = { [BUFFER_IN]   = job->source,
                       [BUFFER_MASK] = job->plan.whole_layer ? NULL : job->selection,
                       [BUFFER_OUT]  = result },
    .compute       = compute,
    .data          = data,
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
tessera_job_check (TesseraJob *job, gdouble share, GError **error)
{
  return tessera_device_check (job->device, error)
         && tessera_progress_report (tessera_job_step (job, share), 1, error);
}

gboolean
tessera_job_run_pass (TesseraJob *job, const TesseraPass *pass, gdouble share, GError **error)
{
  const TesseraProgress *progress = tessera_job_step (job, share);

  if (job->plan.backdrop != BACKDROP_NONE && job->result
      && pass->surfaces[BUFFER_OUT] == job->result)
    return tessera_backdrop_run_pass (job, pass, progress, error);
  return tessera_pass_run (pass, job->device, progress, error);
}

TesseraColor
tessera_job_convert_color (const TesseraJob *job, const TesseraColor *color)
{
  /* A coloured result of a grey picture is in sRGB. */
  return job->encoding.gray && job->plan.needs_hue
             ? *color
             : tessera_encoding_convert (&job->encoding, color);
}

void
tessera_job_color_to_samples (const TesseraJob *job, const TesseraColor *color, gfloat samples[3])
{
  TesseraColor seen = tessera_job_convert_color (job, color);

  for (gint c = 0; c < 3; c++)
    samples[c] = tessera_to_sample (seen.rgba[c], tessera_job_depth (job));
}
