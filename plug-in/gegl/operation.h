/* A live filter as a GEGL operation. */
#pragma once

#include "job/filter.h"

void tessera_operation_register (const TesseraFilter *filter);
