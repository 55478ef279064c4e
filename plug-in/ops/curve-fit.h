/* Turns a line of many points into a few smooth curves, and keeps its sharp corners. */
#pragma once

#include "base/base.h"

/* The points are about a pixel apart.  Returns the TesseraPoint of a chain of cubic Bezier curves:
 * its start, and three more for each curve.  A closed one ends where it starts.
 */
GArray *tessera_curves_fit (const GArray *points, gboolean is_closed);
