/* Dilation and erosion by squares, and thinning.  Each makes a new plane, and bytes stay bytes. */
#pragma once

#include "ops/plane.h"

/* The most or the least of the square around each pixel of `wanted`.  Only the part `known` of the
 * plane is looked at.  A square with an even side leans as SciPy's does.
 */
TesseraPlane *tessera_plane_find_extremes (const TesseraPlane *plane,
                                           TesseraRect         known,
                                           gint                combine,
                                           gint                side,
                                           TesseraRect         wanted);
/* The same for all of a plane, with a square that reaches that far. */
TesseraPlane *tessera_plane_spread (const TesseraPlane *plane, gint combine, gint radius);
/* The closing over such a square, eroded by `more` pixels. */
TesseraPlane *tessera_plane_close (const TesseraPlane *plane, gint radius, gint more);
/* The most or the least of each `n` pixels of a row, as a shared plane. */
TesseraPlane *tessera_plane_gather (const TesseraPlane *plane, gint combine, gint n);
/* Shapes of bytes from `least` up that are thinner than twice the rounds become their skeletons. */
TesseraPlane *tessera_plane_thin (const TesseraPlane *plane, gint least, gint rounds);
