/* The devices that live filters run on.  Any thread may call these. */
#pragma once

#include "job/job.h"

/* Runs a planned job, which may change the device in its settings.  "auto" is
 * the built-in path unless `opencl_allowed`.  A device that cannot be had, or
 * fails, is left to the built-in path from then on.
 */
gboolean tessera_runners_run (TesseraJob      *job,
                              TesseraSettings *settings,
                              gboolean         opencl_allowed,
                              GError         **error);

/* Why the device that these settings ask for is no longer tried, or NULL. */
const gchar *tessera_runners_get_refusal (const TesseraSettings *settings);
