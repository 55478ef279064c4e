/* Draws the lines of a photograph. */
#pragma once

#include "filters/ink/ink.h"

/* Returns their opacity, as bytes. */
TesseraPlane *tessera_photo_draw (TesseraJob *job, GError **error);
