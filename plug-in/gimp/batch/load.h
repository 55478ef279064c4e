/* Has GIMP open the files that a batch does not decode itself. */
#pragma once

#include "batch/batch.h"

/* Starts GEGL, too. */
TesseraLoader tessera_gimp_loader (void);
