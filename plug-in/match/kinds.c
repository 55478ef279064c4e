#include "match/kinds.h"

/* The kernel needs no help with these three. */
static const TesseraMatchKind distance  = { .has_color = TRUE },
                              ciede2000 = { .has_color = TRUE, .seconds = 15e-9 },
                              all       = { .ignores_pixels = TRUE, .title = N_ ("All") };

static const TesseraMatchKind *const kinds[] = {
  [MATCH_CHANNEL]     = &tessera_channel_match,
  [MATCH_DISTANCE]    = &distance,
  [MATCH_CIEDE2000]   = &ciede2000,
  [MATCH_RGB_RANGE]   = &tessera_rgb_range_match,
  [MATCH_HSV_RANGE]   = &tessera_hsv_range_match,
  [MATCH_LEVEL_RANGE] = &tessera_level_range_match,
  [MATCH_THRESHOLD]   = &tessera_threshold_match,
  [MATCH_ALL]         = &all,
  [MATCH_LABELS]      = &all,
};

const TesseraMatchKind *
tessera_match_get_kind (const TesseraMatch *settings)
{
  return kinds[settings->match];
}
