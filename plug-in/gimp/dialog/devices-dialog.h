/* The dialog "Compute Devices". */
#pragma once

#include "runner/device-report.h"

/* Shows the report, and keeps the user's choice of a device.  Returns the report, or NULL
 * on Cancel or an error.
 */
TesseraDeviceReport *tessera_devices_dialog_run (const gchar *procedure, GError **error);
