/* A job's own filter and settings on a small tile, by a device and by the built-in path.  It
 * compiles the kernels that the job needs, and shows whether the device computes them rightly.
 */
#pragma once

#include "job/job.h"

typedef struct TesseraTrial TesseraTrial;

/* Starts it on a thread.  The caller must not use the device until the trial has ended.  `job` is
 * not needed afterwards. */
TesseraTrial *tessera_trial_start (const TesseraJob *job, TesseraDevice *device);
/* Whether it has ended, or does so within that time. */
gboolean tessera_trial_wait (TesseraTrial *self, gdouble seconds);
/* Fails if the trial, which has ended, shows that the device is not to be trusted. */
gboolean tessera_trial_finish (TesseraTrial *self, GError **error);

/* Lets it go on in the background, to keep its kernels for a later job.  The device is then the
 * trial's to free.  Returns whether a kernel has been compiled so far.
 */
gboolean tessera_trial_leave (TesseraTrial *self);
void     tessera_trial_unref (TesseraTrial *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraTrial, tessera_trial_unref)

/* Tries the device with each filter that has a `self_test`. */
gboolean tessera_self_test (TesseraDevice *device, GError **error);
