/* The order in which a reader goes through things that lie in rows, even if those are askew. */
#pragma once

#include "base/base.h"

/* Returns the points' indices: row by row from the top, and in each row from the left. */
guint32 *tessera_points_in_reading_order (const TesseraPoint *points, guint32 n);
