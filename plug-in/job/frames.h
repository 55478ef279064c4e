/* A result that is an animation.  Its last frame is the job's result, and the front end takes the
 * others.
 */
#pragma once

#include "job/job.h"

typedef gboolean (*TesseraPaintFunc) (TesseraJob *job, gpointer data, GError **error);

/* For a filter's plan.  It fails if they would be too large, or could go nowhere. */
gboolean tessera_job_plan_frames (TesseraJob *job, gint frames, GError **error);
/* How many its run is to draw, which is 1 for a front end that wants only the last. */
gint tessera_job_count_frames (const TesseraJob *job);
/* Lets `paint` draw the job's result, which meanwhile is that frame.  It is a stage that is `share`
 * of the rest, or with 0 part of the stage that is under way.
 */
gboolean tessera_job_draw_frame (TesseraJob      *job,
                                 gint             frame,
                                 gdouble          share,
                                 TesseraPaintFunc paint,
                                 gpointer         data,
                                 GError         **error);
