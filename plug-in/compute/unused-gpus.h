/* Graphics cards that the system has and OpenCL does not, and what to do about them. */
#pragma once

#include "compute/device.h"

/* Adds a line for each maker of such a card.  `devices` are all that were listed. */
void tessera_describe_unused_gpus (const GPtrArray *devices, GString *report);
