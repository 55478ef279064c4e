/* The kinds of match.  A new one is its file, its name in match.c, and its row in kinds.c. */
#pragma once

#include "match/matcher.h"

typedef struct
{
  gboolean     has_color;  /* it is named by its `color` */
  gboolean     has_levels; /* it compares a measure, and not the colours */
  gboolean     ignores_pixels;
  gboolean     is_global; /* whether a pixel matches depends on all the others */
  gdouble      seconds;   /* of one core for a pixel, if that is enough to be worth a GPU */
  const gchar *title;     /* for a layer, if it has neither a colour nor a description */

  /* Each of these may be NULL. */
  gboolean (*check) (const TesseraMatch *settings, GError **error);
  /* Completes the kernel's arguments.  The classifier has the match's `color` by then. */
  gboolean (*prepare) (TesseraMatcher *matcher, GError **error);
  gchar *(*describe) (const TesseraMatcher *matcher);
} TesseraMatchKind;

const TesseraMatchKind *tessera_match_get_kind (const TesseraMatch *settings);

extern const TesseraMatchKind tessera_channel_match, tessera_rgb_range_match,
    tessera_hsv_range_match, tessera_level_range_match, tessera_threshold_match;

gboolean tessera_levels_check (const TesseraMatch *settings, GError **error);
/* Counts a measure of the matcher's source.  If the side is left open, it tries both kinds of
 * flattening, and keeps the better.
 */
gboolean tessera_levels_count (TesseraLevelCounts   *counts,
                               const TesseraMatcher *matcher,
                               TesseraMeasure        measure,
                               gboolean              with_border,
                               GError              **error);
