/* The built-in path: the kernels compiled as C, run on a pool of threads. */
#pragma once

#include "compute/device.h"

TesseraDevice *tessera_builtin_new (void);

/* Makes the device use the instructions that every processor has. */
void tessera_builtin_use_baseline (TesseraDevice *device);
