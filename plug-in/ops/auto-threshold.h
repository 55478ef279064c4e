/* threshold=auto: Otsu's level if it parts objects from their ground, and otherwise none.
 * docs/counting.md has the rule.
 */
#pragma once

#include "ops/level-counts.h"

typedef struct
{
  gboolean is_found;
  gint     bin;  /* the last of the lower side */
  gint     side; /* of the objects; TESSERA_SIDE_AUTO if the level does not tell */
} TesseraParting;

/* `survey` is the last that was taken of the criterion, and `side` is where objects may be. */
gboolean tessera_auto_threshold_find (const TesseraMatcher     *criterion,
                                      const TesseraLevelCounts *survey,
                                      gint                      side,
                                      TesseraJob               *job,
                                      TesseraParting           *found,
                                      GError                  **error);
