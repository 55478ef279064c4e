/* What was seen of this machine's devices lately: their speeds, and their faults.
 *
 * Drivers are updated and laptops are unplugged, so each fact is forgotten after a time.  One that
 * cannot be written is simply not there.
 */
#pragma once

#include "compute/device.h"

/* `otherwise` if it is not known, or is more than a week old. */
gdouble tessera_history_get_number (const gchar *key, gdouble otherwise);
void    tessera_history_set_number (const gchar *key, gdouble number);

/* Why a device is passed over for a day, or NULL.  Without a device, this is of all of OpenCL. */
gchar *tessera_history_get_fault (const TesseraDevice *device);
void   tessera_history_set_fault (const TesseraDevice *device, const gchar *what);

void tessera_history_forget (void);
