/* One run of a filter for a preview, on a thread of its own.
 *
 * libgimp belongs to the main thread.  So the job is planned there, and what
 * it reads is fetched there, a strip at a time, between the user's events.
 */
#pragma once

#include "gimp/dialog/downsampler.h"
#include "gimp/partners.h"
#include "runner/runner.h"

typedef struct TesseraTask TesseraTask;

/* Stands for a surface that only the main thread may read. */
typedef struct
{
  TesseraSurface        surface;
  const TesseraSurface *real;
  TesseraTask          *task;
} TesseraRelay;

struct TesseraTask
{
  TesseraJob          job;
  TesseraSettings    *settings; /* the job's own copy */
  TesseraOpenPartners partners;
  GCancellable       *cancellable;
  gint                permille; /* atomic */

  /* Once it is done: an error, or else the picture and job.results. */
  GError          *error;
  TesseraThumbnail picture;

  TesseraRunner     *runner;
  TesseraRelay       source, selection, of_partners[TESSERA_MOST_PARTNERS];
  TesseraDownsampler downsampler;
  GHookFunc          done;
  gpointer           data;
};

/* Its job has yet to be given an area, planned and opened. */
TesseraTask *tessera_task_new (const TesseraFilter *filter, const TesseraSettings *settings);
/* Calls `done` from the main loop, cancelled or not.  It writes no file. */
void tessera_task_start (TesseraTask        *self,
                         TesseraRunner      *runner,
                         const TesseraInput *input,
                         const TesseraView  *view,
                         GHookFunc           done,
                         gpointer            data);
/* Not while it runs. */
void tessera_task_free (TesseraTask *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraTask, tessera_task_free)

/* How many rows of that width the main thread reads in one go. */
gint tessera_strip_rows (gint width);
