/* Tells strokes from the grain of their paper, by a sample of the drawing's pixels. */
#pragma once

#include "filters/ink/ink.h"
#include "kernels/ink/drawing.h"

/* Fills in all of the arguments but the radius and the vote. */
void tessera_thresholds_choose (const Sample             *samples,
                                gsize                     n,
                                const TesseraInkSettings *settings,
                                LiftArgs                 *args);
