#include "match/match.h"

#include "ops/histogram.h"

const TesseraChoice tessera_color_spaces[] = {
  { "image", N_ ("The image's own values") },
  { "srgb", N_ ("sRGB, converted like paint") },
  { NULL },
};

/* clang-format off */
#define MATCHES                                                                     \
  TESSERA_DISTANCE_CHOICES,                                                         \
  [MATCH_RGB_RANGE]   = { "rgb-range", N_ ("Range of RGB") },                       \
  [MATCH_HSV_RANGE]   = { "hsv-range", N_ ("Range of hue, saturation and value") }, \
  [MATCH_LEVEL_RANGE] = { "level-range", N_ ("Range of levels") },                  \
  [MATCH_THRESHOLD]   = { "threshold", N_ ("Automatic threshold") },                \
  [MATCH_ALL]         = { "all", N_ ("All examined pixels") }
/* clang-format on */

const TesseraChoice tessera_matches[] = { MATCHES, { NULL } };

const TesseraChoice tessera_matches_and_labels[] = {
  MATCHES,
  [MATCH_LABELS] = { "labels", N_ ("Labels (each value is one object)") },
  { NULL },
};

const TesseraChoice tessera_measures[] = {
  [MEASURE_LUMA]         = { "luma", N_ ("Brightness (luma)") },
  [MEASURE_RED]          = { "red", N_ ("Red") },
  [MEASURE_GREEN]        = { "green", N_ ("Green") },
  [MEASURE_BLUE]         = { "blue", N_ ("Blue") },
  [MEASURE_CHROMA]       = { "chroma", N_ ("Colorfulness (chroma)") },
  [MEASURE_EXCESS_GREEN] = { "excess-green", N_ ("Excess green (plants)") },
  [MEASURE_DAB]          = { "dab", N_ ("DAB stain") },
  [MEASURE_HEMATOXYLIN]  = { "hematoxylin", N_ ("Hematoxylin stain") },
  [MEASURE_TEXTURE]      = { "texture", N_ ("Texture (local standard deviation)") },
  [MEASURE_DIFFERENCE]   = { "difference", N_ ("Difference from the background's color") },
  [MEASURE_AUTO]         = { "auto", N_ ("Automatic") },
  { NULL },
};

const TesseraChoice tessera_thresholds[] = {
  [TESSERA_THRESHOLD_OTSU]     = { "otsu", N_ ("Otsu (two groups of similar size)") },
  [TESSERA_THRESHOLD_TRIANGLE] = { "triangle", N_ ("Triangle (a peak and a tail)") },
  [TESSERA_THRESHOLD_YEN]      = { "yen", N_ ("Yen (small objects)") },
  [TESSERA_THRESHOLD_AUTO]     = { "auto", N_ ("Automatic (none in an empty picture)") },
  [TESSERA_THRESHOLD_LOCAL]    = { "local", N_ ("Local (dim and bright objects)") },
  { NULL },
};

const TesseraChoice tessera_sides[] = {
  [TESSERA_SIDE_AUTO]  = { "auto", N_ ("Automatic") },
  [TESSERA_SIDE_ABOVE] = { "above", N_ ("Brighter (higher levels)") },
  [TESSERA_SIDE_BELOW] = { "below", N_ ("Darker (lower levels)") },
  { NULL },
};

static const TesseraParam params[] = { TESSERA_MATCH_PARAMS (0, "channel"),
                                       TESSERA_LEVEL_PARAMS (0, TESSERA_FOR_LEVELS),
                                       TESSERA_TEXTURE_PARAM (0),
                                       { NULL } };

const TesseraSchema tessera_match_schema = { params, sizeof (TesseraMatch) };

static const TesseraParam channel_params[] = {
  TESSERA_MATCH_PARAMS (0, "channel"),
  TESSERA_MEASURE_PARAM (TESSERA_PARAM_STRING,
                         offsetof (TesseraChannelMatch, measure),
                         "luma",
                         TESSERA_FOR_LEVELS),
  TESSERA_PARAMS_AFTER_MEASURE (0, "0"),
  TESSERA_TEXTURE_PARAM (0),
  { NULL },
};

const TesseraSchema tessera_channel_match_schema = { channel_params, sizeof (TesseraChannelMatch) };
