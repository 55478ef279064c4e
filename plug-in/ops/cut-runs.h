/* Cuts one object in parts along a straight line.  No pixel is erased: two that touch are parted if
 * the line passes between their centres.
 */
#pragma once

#include "ops/labels.h"

typedef struct
{
  TesseraPoint from, to; /* in the coordinates of the runs */
  gboolean     diagonal; /* pixels that meet at a corner touch */
  gdouble      least;    /* a part with fewer pixels is not cut off */
} TesseraCutLine;

/* `runs` holds Run in raster order.  Returns such an array for each part, in the order of their
 * first pixels; or NULL if the line leaves the object whole.
 */
GPtrArray *tessera_runs_cut (const GArray *runs, const TesseraCutLine *line);
