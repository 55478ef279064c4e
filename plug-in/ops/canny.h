/* Canny's thin lines. */
#pragma once

#include "ops/gradient.h"

/* Draws them with the gradient's thresholds, ink and `invert`. */
gboolean tessera_canny_draw (TesseraGradient *gradient, GError **error);
