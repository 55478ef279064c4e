/* Some drivers crash when they are asked for their devices.  A note is left
 * while that is done, so that the next run knows to keep away.
 */
#pragma once

#include "compute/base.h"

/* Fails with TESSERA_ERROR_CRASHED if a recent run never got to leave. */
gboolean tessera_crash_guard_enter (gint *guard, GError **error);
void     tessera_crash_guard_leave (gint guard);
