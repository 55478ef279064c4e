/* Keeps or drops each connected piece of a picture as a whole. */
#pragma once

#include "job/grid.h"
#include "kernels/ink/pieces.h"

/* The bytes of `values` in and around the pieces of `votes` that pass the limits, and 0 elsewhere.
 * They are written over `spare`, or if that is NULL into a new grid.  It is the caller's no more.
 */
TesseraGrid *tessera_pieces_keep (TesseraJob        *job,
                                  const TesseraGrid *votes,
                                  const TesseraGrid *values,
                                  PiecesArgs         limits,
                                  TesseraGrid       *spare,
                                  GError           **error);
