#include "job/frames.h"

/* In all the frames together. */
#define MOST_PIXELS 4e9

gboolean
tessera_job_plan_frames (TesseraJob *job, gint frames, GError **error)
{
  job->plan.frames = frames;
  if (frames > 1 && ((const TesseraCommon *) job->settings)->target == TESSERA_TARGET_REPLACE)
    return tessera_refuse (error,
                           _ ("Frames cannot replace a layer. Choose a new layer or a new image."));
  return frames == 1 || frames * tessera_job_pixels (job) <= MOST_PIXELS
         || tessera_fail (
             error, _ ("The frames would have %.0f megapixels in all, and the limit is %.0f."),
             frames * tessera_job_pixels (job) / 1e6, MOST_PIXELS / 1e6);
}

gint
tessera_job_count_frames (const TesseraJob *job)
{
  return job->result.pixels && job->frames.open ? MAX (job->plan.frames, 1) : 1;
}

gboolean
tessera_job_draw_frame (TesseraJob      *job,
                        gint             frame,
                        gdouble          share,
                        TesseraPaintFunc paint,
                        gpointer         data,
                        GError         **error)
{
  const TesseraSurface *last    = job->result.pixels;
  gboolean              is_last = frame == tessera_job_count_frames (job) - 1, success;
  TesseraProgress       step
      = share > 0 ? *tessera_progress_begin (&job->progress, share) : job->progress;

  job->progress      = (TesseraProgress){ share > 0 ? tessera_progress_pass_on : NULL, &step };
  job->result.pixels = is_last ? last : job->frames.open (frame, job->frames.data, error);
  success            = job->result.pixels && paint (job, data, error)
            && (is_last || job->frames.close (frame, job->frames.data, error));
  job->result.pixels = last;
  job->progress      = step;
  return success;
}
