/* Joins the basins whose peaks do not stand out. */
#pragma once

#include "kernels/labels/split.h"
#include "ops/split.h"

/* Each of the runs lies in one basin.  They are given their parents, and neighbours
 * that end up in one piece become one run again.  The saddles are reordered.
 */
void tessera_basins_merge (TesseraLabels      *labels,
                           const Basin        *basins,
                           Saddle             *saddles,
                           gsize               n_saddles,
                           const TesseraSplit *split);
