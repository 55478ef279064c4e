/* The outlines of the shapes in line art, to a fraction of a pixel. */
#pragma once

#include "ops/line-art.h"

/* `points` is a closed ring of TesseraPoint about a pixel apart.  `inside` is a pixel of the shape.
 */
typedef void (*TesseraContourFunc) (GArray *points, TesseraPoint inside, gpointer data);

/* Visits each ring at which the opacity reaches that level, holes included.  Pixels that meet at a
 * corner are one shape.
 */
void tessera_contours_visit (const TesseraLineArt *art,
                             gint                  level,
                             TesseraContourFunc    visit,
                             gpointer              data);
