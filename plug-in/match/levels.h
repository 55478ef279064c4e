/* What a range of levels and a threshold have in common. */
#pragma once

#include "match/kinds.h"

gboolean tessera_levels_check (const TesseraMatch *settings, GError **error);
/* Counts a measure of the matcher's source.  If the side is left open, it tries both kinds of
 * flattening, and keeps the better.
 */
gboolean tessera_levels_count (TesseraLevelCounts   *counts,
                               const TesseraMatcher *matcher,
                               TesseraMeasure        measure,
                               gboolean              with_border,
                               GError              **error);
