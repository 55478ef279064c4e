/* Changes to finished lines, whose opacity is a grid of bytes. */
#pragma once

#include "job/grid.h"

#define TESSERA_WIDEST_GAP 100
#define TESSERA_MOST_WEIGHT 10

/* Bridges the gaps of up to that many pixels. */
void tessera_lines_close_gaps (TesseraGrid *opacity, gint gap);
/* Adds that many pixels to each side, or takes them away.  It replaces the grid. */
void tessera_lines_change_weight (TesseraGrid **opacity, gdouble weight);
