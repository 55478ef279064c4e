/* Keeps or drops each connected piece of a picture as a whole. */
#pragma once

#include "kernels/labels/pieces.h"
#include "ops/plane.h"

/* Gives `kept` the bytes of `values` in and around the pieces of `votes` that pass the limits, and
 * 0 elsewhere.
 */
gboolean tessera_pieces_keep (const TesseraPlane *votes,
                              const TesseraPlane *values,
                              PiecesArgs          limits,
                              const TesseraPlane *kept,
                              GError            **error);
