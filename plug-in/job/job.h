/* One run of a filter.  A front end gives it settings and an area, plans it, gives it surfaces, and
 * hands it to a runner.  A filter reads it, and passes only its source and its result on to the
 * operations.
 */
#pragma once

#include "base/notices.h"
#include "job/memo.h"
#include "job/plan.h"
#include "job/results.h"
#include "job/scale.h"
#include "match/matcher.h"

/* Takes the frames of an animation but the last, which is the job's result.  Both are called on the
 * thread that runs the job, with frames from 0, and again if the job moves to another device.
 */
typedef struct
{
  /* A surface like the job's result, or NULL on an error. */
  const TesseraSurface *(*open) (gint frame, gpointer data, GError **error);
  gboolean (*close) (gint frame, gpointer data, GError **error);
  gpointer data;
} TesseraFrames;

/* A preview is only shown, and may tell more than the real result does. */
typedef struct
{
  gint         shrink; /* how many pixels each way it shows as one; 0 if this is no preview */
  TesseraMemo *memo;
} TesseraPreviewing;

struct TesseraJob
{
  const TesseraFilter    *filter;
  const TesseraSettings  *settings;
  const TesseraResources *resources;

  /* What it reads.  Of the source, planning needs only the area. */
  TesseraSource source;
  /* Both are empty unless there is a selection: its bounds, which the area starts as, and what the
   * area would be without it.
   */
  TesseraRect           selected, layer;
  gboolean              in_batch;
  guint                 page; /* of a file, from 1; 0 for none */
  TesseraScales         scales;
  const GArray         *outlines; /* TesseraOutline, if the plan reads paths */
  const TesseraPartner *partners; /* for each of the plan's */

  TesseraPlan       plan;
  TesseraJobRegions regions; /* while it runs */

  /* Where its results go. */
  TesseraSink           result;
  const TesseraSurface *matches; /* one channel, if plan.selects */
  TesseraFrames         frames;  /* zeroed if only the last is wanted */
  gboolean              takes_path, takes_underlay;
  TesseraPreviewing     preview;
  TesseraProgress       progress;
  TesseraResults        results;
  TesseraNotices        notices; /* from its plan and its run */
};

/* Runs a planned job on job->source.device, which is open. */
gboolean tessera_job_run (TesseraJob *job, GError **error);
void     tessera_job_clear (TesseraJob *job);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraJob, tessera_job_clear)

/* clang-format off */
#define TESSERA_CHOSEN_COLUMN(offset) { "chosen", TESSERA_COLUMN_TEXT, offset }
#define TESSERA_CHOSEN_RETURN(offset) \
  { "chosen", TESSERA_PARAM_STRING, offset, .blurb = N_ ("The settings that were chosen from the picture, written as options") }
/* clang-format on */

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

/* Pixels to the inch, for printing. */
void tessera_job_get_resolution (const TesseraJob *job, gdouble *x_ppi, gdouble *y_ppi);

/* Prepares a match of that source.  `settings` and `paint` may be NULL. */
gboolean tessera_job_match (TesseraJob          *job,
                            TesseraMatcher      *matcher,
                            const TesseraSource *source,
                            const TesseraMatch  *settings,
                            const TesseraColor  *paint,
                            GError             **error);
/* All that the job has chosen so far, as an options string that lasts until it chooses more. */
const gchar *tessera_job_get_choices (const TesseraJob *job);
/* Gives a matcher's histogram and its range to the results, for a dialog. */
void tessera_job_show_levels (TesseraJob *job, TesseraMatcher *matcher);

/* The samples that paint an sRGB colour in the job's result. */
void
tessera_job_color_to_samples (const TesseraJob *job, const TesseraColor *color, gfloat samples[3]);
