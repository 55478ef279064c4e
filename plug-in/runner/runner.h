/* Gives jobs to a device, and keeps the device for the next one.
 *
 * A job that a device fails is done again on the next one that the request allows.
 * One thread at a time may use a runner.
 */
#pragma once

#include "job/job.h"

typedef struct TesseraRunner TesseraRunner;

TesseraRunner *tessera_runner_new (void);
void           tessera_runner_free (TesseraRunner *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraRunner, tessera_runner_free)

/* Starts getting a device for that many jobs like this planned one, on a thread.
 * Calling it is optional, and a device already held is kept if it will do.
 */
void tessera_runner_prepare (TesseraRunner *self, const TesseraJob *job, guint jobs);

/* Whether it has been prepared for the built-in path alone. */
gboolean tessera_runner_is_builtin (const TesseraRunner *self);

/* Whether the next job may run on anything else, as far as is known by now. */
gboolean tessera_runner_may_use_opencl (TesseraRunner *self);
/* One for the built-in path alone, whichever device its jobs ask for. */
TesseraRunner *tessera_runner_new_builtin (void);

/* Finds out now whether the request can be met, so that a batch fails once, and not again for each
 * of its files.
 */
gboolean tessera_runner_open (TesseraRunner *self, const gchar *request, GError **error);

/* Runs a planned job.  job->source.device is then the one that ran it, until the
 * runner is used again.
 */
gboolean tessera_runner_run (TesseraRunner *self, TesseraJob *job, GError **error);

/* What went wrong with devices that were then done without, or NULL.  Each
 * trouble is told once.
 */
gchar *tessera_runner_take_notice (TesseraRunner *self);
