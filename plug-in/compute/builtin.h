/* The built-in path: the kernels compiled as C, run on a pool of threads. */
#pragma once

#include "compute/device.h"

TesseraDevice *tessera_builtin_new (void);
/* A device like that built-in one, with which one of several threads does many small jobs.  Its
 * kernels run on that thread alone, and may read the other device's buffers.
 */
TesseraDevice *tessera_builtin_new_for_thread (const TesseraDevice *like);

/* Makes the device use an older instruction set than the processor's best. */
void tessera_builtin_step_down (TesseraDevice *device, gint steps);
