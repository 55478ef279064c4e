/* Closes the gaps in line art with bridges from the ends of its lines, much as Fourey, Tschumperle
 * and Revoy (2018) do.  docs/line-art.md defines it.
 */
#pragma once

#include "ops/tips.h"

/* Each bridge has its own line's nib, unless `nib` gives one. */
void tessera_line_art_close_gaps (const TesseraLineArt *self,
                                  const GArray         *tips,
                                  gdouble               gap,
                                  const TesseraNib     *nib);
