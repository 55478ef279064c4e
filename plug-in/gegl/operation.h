/* A live filter as a GEGL operation. */
#pragma once

#include "gegl/catalog.h"

void tessera_operation_register (const TesseraLive *live);
