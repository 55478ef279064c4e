/* One run of a filter.  A front end gives it settings and an area, plans it,
 * gives it surfaces, and hands it to a runner.
 */
#pragma once

#include "base/notices.h"
#include "compute/pipeline.h"
#include "job/frames.h"
#include "job/memo.h"
#include "job/plan.h"
#include "job/results.h"
#include "job/scale.h"
#include "ops/stretch.h"

struct TesseraJob
{
  const TesseraFilter    *filter;
  const TesseraSettings  *settings;
  const TesseraResources *resources;
  TesseraRect             area; /* of the source, to be worked on */
  /* Both are empty unless there is a selection: its bounds, which the area
   * starts as, and what the area would be without it.
   */
  TesseraRect selected, layer;
  guint       page; /* of a file, from 1; 0 for an open image */
  TesseraPlan plan;

  /* Not needed for planning.  The source's bounds start at 0, 0. */
  const TesseraSurface *source;
  const TesseraSurface *selection;     /* one channel; NULL if all is selected */
  const TesseraSurface *result;        /* NULL if only numbers are wanted */
  const TesseraSurface *matches;       /* one channel, if plan.selects */
  gboolean              mask_as_alpha; /* the selection becomes the result's alpha */
  gboolean        previews;   /* the result is only shown, and may tell more than the real one */
  gint            shrink;     /* of a preview: how many pixels each way it shows as one */
  TesseraMemo    *memo;       /* of a preview; otherwise NULL */
  gdouble         stands_for; /* of a trial: how many times as large the real job is; otherwise 0 */
  TesseraEncoding encoding;
  TesseraScale    scale;                   /* the picture's own, as it was read */
  TesseraScale    resolution;              /* likewise, if it states one */
  gint            read_width, read_height; /* its size then, if it has been resampled since */
  gdouble         x_ppi, y_ppi;            /* of an open image, whatever its scale; or 0 */
  TesseraStretch  stretch;                 /* of the picture under a check picture's marks */
  TesseraFrames   frames;                  /* zeroed if only the last is wanted */
  gboolean        takes_path;
  TesseraProgress progress;

  TesseraDevice *device;
  TesseraResults results;
  TesseraNotices notices; /* from its plan and its run */
};

/* Runs a planned job on job->device, which is open. */
gboolean tessera_job_run (TesseraJob *job, GError **error);
void     tessera_job_clear (TesseraJob *job);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraJob, tessera_job_clear)

/* For filters. */

/* Adds a copy of the row to the filter's table of that index. */
void tessera_job_add_row (TesseraJob *job, guint table, gconstpointer row);
/* The job owns the file.  It is put in place only if the whole call succeeds. */
TesseraOutputFile *tessera_job_open_side_file (TesseraJob *job, const gchar *path, GError **error);

/* A column's `setting`: the parameter that has its name, with '-' for '_'.  The
 * cell is empty if the filter has no such parameter, or it has no effect.
 */
gchar *tessera_cell_from_param (const TesseraJob *job, const TesseraColumn *column);

/* clang-format off */
#define TESSERA_SETTING_COLUMN(name) { name, TESSERA_COLUMN_SETTING, .setting = tessera_cell_from_param }
/* clang-format on */

gdouble tessera_job_pixels (const TesseraJob *job);
/* The side of a square as large as the source.  Defaults that follow the picture's size use it. */
gdouble tessera_job_side (const TesseraJob *job);
gint    tessera_job_depth (const TesseraJob *job);

/* Pixels to the inch, for printing. */
void tessera_job_get_resolution (const TesseraJob *job, gdouble *x_ppi, gdouble *y_ppi);

/* A pass over the job's area that reads its source and selection, and writes
 * `result`, which may be NULL.
 */
TesseraPass tessera_job_pass (const TesseraJob     *job,
                              const TesseraSurface *result,
                              TesseraStripFunc      compute,
                              gpointer              data);

/* Begins a step that is `share` of what is left of the job. */
const TesseraProgress *tessera_job_step (TesseraJob *job, gdouble share);
/* Counts the launches just made as such a step, and reports it as done.  It fails if the device has
 * failed, or the job is cancelled.
 */
gboolean tessera_job_check (TesseraJob *job, gdouble share, GError **error);
/* Runs a pass as such a step. */
gboolean
tessera_job_run_pass (TesseraJob *job, const TesseraPass *pass, gdouble share, GError **error);

/* An sRGB colour as the job's result holds it, and the samples that paint it. */
TesseraColor tessera_job_convert_color (const TesseraJob *job, const TesseraColor *color);
void
tessera_job_color_to_samples (const TesseraJob *job, const TesseraColor *color, gfloat samples[3]);
