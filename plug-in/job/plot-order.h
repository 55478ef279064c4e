/* Orders and reverses lines, so that a plotter's pen travels little between them. */
#pragma once

#include "job/polylines.h"

/* The pen starts at the top left.  It finishes the colours of `pens` in their order, and each line
 * must have one of those.  If there are no pens and the lines differ in colour, their order shows
 * in the picture, and stays.
 */
void tessera_polylines_order (TesseraPolylines *self, const GArray *pens);
