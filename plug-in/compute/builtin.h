/* The built-in path: the kernels compiled as C, run on a pool of threads. */
#pragma once

#include "compute/device.h"

TesseraDevice *tessera_builtin_new (void);

/* Makes the device use an older instruction set than the processor's best. */
void tessera_builtin_step_down (TesseraDevice *device, gint steps);
