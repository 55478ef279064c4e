/* Turns a chain of a skeleton's pixels into a line whose length does not depend on its angle. */
#pragma once

#include "ops/silhouette.h"

/* `chain` has the pixels' indices.  Returns TesseraPoint.  An end that is a tip is carried on to
 * the outline.  At a fork the line stops short, and one that lies wholly within its forks has no
 * points.
 */
GArray *tessera_centre_line_new (const TesseraSilhouette *shape,
                                 const GArray            *chain,
                                 const gboolean           is_tip[2]);
/* The direction, of length 1, in which a line with that radius leaves its first or its last point.
 */
TesseraPoint tessera_centre_line_get_heading (const GArray *line, gboolean at_last, gdouble radius);
