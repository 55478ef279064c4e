/* Fits a match to the colours that the user has sampled in the preview. */
#pragma once

#include "match/match.h"

/* One colour gets some room around it, or keeps the tolerance.  Several get what
 * holds them all.  `samples` are TesseraColor, as filters see them.
 */
void
tessera_match_fit (TesseraMatch *match, const GArray *samples, const TesseraEncoding *encoding);

TesseraColor tessera_colors_average (const GArray *colors);
