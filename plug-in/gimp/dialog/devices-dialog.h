/* "Compute Devices": the report on each device, and the choice among them. */
#pragma once

#include "compute/base.h"

/* Returns the report, as tessera_report_devices () does.  It is NULL if the
 * user cancels, or if the choice cannot be saved.
 */
gchar *tessera_devices_dialog_run (const gchar *procedure, GStrv *names, GError **error);
