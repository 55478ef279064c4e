/* The strokes that a pen would make of line art: its centre lines, joined up through crossings. */
#pragma once

#include "ops/line-art.h"

/* `points` has TesseraPoint about a pixel apart, or only one for a dot. */
typedef void (*TesseraStrokeFunc) (const GArray *points,
                                   gboolean      is_closed,
                                   TesseraNib    nib,
                                   gpointer      data);

/* `runs` are those of the lines. */
void tessera_centre_strokes_visit (const TesseraLineArt *art,
                                   const TesseraLabels  *runs,
                                   TesseraStrokeFunc     visit,
                                   gpointer              data);
