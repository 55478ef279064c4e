/* Lets walkers loose on a plane of marks. */
#pragma once

#include "job/job.h"
#include "kernels/walk/walk.h"

/* `walk` has all but the batch's own members.  `end` is where walker 0 stops. */
gboolean tessera_walkers_run (TesseraJob     *job,
                              const WalkArgs *walk,
                              gint64          steps,
                              gint            walkers,
                              TesseraBitmap  *plane,
                              gdouble         share,
                              Place          *end,
                              GError        **error);
