/* Has GIMP open the files that a batch does not decode itself. */
#pragma once

#include "batch/batch.h"

/* Starts GEGL, too. */
TesseraBatchHost tessera_gimp_batch_host (void);
