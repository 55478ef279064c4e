/* Keeps or drops each connected piece of a picture as a whole. */
#pragma once

#include "kernels/labels/pieces.h"
#include "ops/plane.h"

/* The bytes of `values` in and around the pieces of `votes` that pass the limits, and 0 elsewhere.
 * They are written over `spare`, or if that is NULL into a new plane.  It is the caller's no more.
 */
TesseraPlane *tessera_pieces_keep (TesseraJob         *job,
                                   const TesseraPlane *votes,
                                   const TesseraPlane *values,
                                   PiecesArgs          limits,
                                   TesseraPlane       *spare,
                                   GError            **error);
