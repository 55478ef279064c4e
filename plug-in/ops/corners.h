/* Finds the sharp corners of a traced line, which its pixels have blunted. */
#pragma once

#include "base/base.h"

typedef struct
{
  gint         index; /* of the point that is nearest */
  TesseraPoint place; /* where the two sides would meet */
} TesseraCorner;

/* So many points on each side of a corner's own belong to its blunt tip. */
#define TESSERA_BLUNT_POINTS 1

/* The points are about a pixel apart.  Returns the TesseraCorner, in their order.  A bend is 1
 * less the cosine of its angle. */
GArray *tessera_corners_find (const GArray *points, gboolean is_closed, gdouble least_bend);
