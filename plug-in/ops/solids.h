/* The black areas of line art, which have no centre line worth drawing, and are hatched instead. */
#pragma once

#include "ops/centre-strokes.h"

/* Clears each part from `level` up that a disc of that radius fits into.  It visits the strokes
 * with which a pen of that width goes round those parts and fills them.
 */
void tessera_solids_hatch (const TesseraLineArt *art,
                           gint                  level,
                           gdouble               radius,
                           gdouble               pen,
                           TesseraStrokeFunc     visit,
                           gpointer              data);
