/* Changes to finished lines, whose opacity is a plane of bytes. */
#pragma once

#include "ops/plane.h"

#define TESSERA_WIDEST_GAP 100
#define TESSERA_MOST_WEIGHT 10

/* Bridges the gaps of up to that many pixels. */
void tessera_lines_close_gaps (TesseraPlane *opacity, gint gap);
/* Adds that many pixels to each side, or takes them away.  It replaces the plane. */
void tessera_lines_change_weight (TesseraPlane **opacity, gdouble weight);
