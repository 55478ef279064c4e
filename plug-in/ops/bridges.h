/* Closes the gaps in line art with bridges from the ends of its lines, much as Fourey, Tschumperle
 * and Revoy (2018) do.  docs/line-art.md defines it.
 */
#pragma once

#include "ops/tips.h"

typedef struct
{
  gdouble           gap;   /* the widest, straight ahead of a line */
  gdouble           aside; /* the share of that for a bridge which turns away from its line */
  const TesseraNib *nib;   /* NULL for each bridge to have its own line's */
} TesseraBridging;

void tessera_line_art_close_gaps (const TesseraLineArt  *self,
                                  const GArray          *tips,
                                  const TesseraBridging *rule);
