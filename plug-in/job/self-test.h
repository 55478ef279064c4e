/* Catches a device that gives wrong answers before it is trusted with a job. */
#pragma once

#include "job/job.h"

/* Opens the device and tests it.  Unless `again`, the verdict on record for
 * this device and driver is enough.
 */
gboolean tessera_self_test (TesseraDevice *device, gboolean again, GError **error);
