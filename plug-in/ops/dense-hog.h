/* The host's side of OpenCV's HOG: what its descriptor and a search share. */
#pragma once

#include "compute/buffer.h"
#include "kernels/dense-hog/dense.h"

/* Votes in a row of that many pixels, with what the kernels read and write past its end. */
gint tessera_dense_count_votes (gint width);

/* The factors by which a block's rows and columns count for its cells. */
TesseraBuffer *tessera_dense_factors_new (TesseraDevice *device, gint cell, gint block);

/* Sums and normalises that many rows of blocks. */
void tessera_dense_sum_blocks (const BlockShape    *shape,
                               gint                 rows,
                               const TesseraBuffer *factors,
                               const TesseraBuffer *votes,
                               const TesseraBuffer *blocks);
