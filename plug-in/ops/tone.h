/* A picture as a plane of bytes, for work that looks far and wide. */
#pragma once

#include "ops/plane.h"
#include "ops/source.h"

/* One of the tones of kernels/plane/plane.h, for each pixel of the area. */
TesseraPlane *
tessera_tone_read (const TesseraSource *source, gint tone, gdouble share, GError **error);

/* The levels, from 0 to 255, below which those shares of a shared plane's pixels lie. */
void tessera_plane_find_levels (const TesseraPlane *floats,
                                const gdouble      *shares,
                                gdouble            *levels,
                                gint                n);
