/* Matching pixels with a colour or a range, as a part that any filter can use:
 * among its own parameters, or in one that holds an options string.
 */
#pragma once

#include "kernels/match/match.h"
#include "ops/auto-threshold.h"
#include "params/settings.h"

#define TESSERA_COLOR_SPACE_SRGB 1

typedef struct
{
  TesseraColor color, color_to;
  gint         color_space, match;
  gdouble      tolerance, min_opacity;
  gdouble      from[3], to[3]; /* hue, saturation and value */
  gint         measure, threshold, side, flatten, texture_size;
  gdouble      level_from, level_to, smooth;
  gboolean     invert;
} TesseraMatch;

extern const TesseraChoice tessera_color_spaces[], tessera_matches[], tessera_matches_and_labels[],
    tessera_measures[], tessera_thresholds[], tessera_sides[];

/* In these, `at` is the offset of the TesseraMatch in the filter's settings. */

/* clang-format off */
#define TESSERA_IN_MATCH(at, member) ((at) + offsetof (TesseraMatch, member))

#define TESSERA_DISTANCE_CHOICES                                        \
  [MATCH_CHANNEL]   = { "channel", N_ ("Largest channel difference") }, \
  [MATCH_DISTANCE]  = { "distance", N_ ("Distance in RGB") },           \
  [MATCH_CIEDE2000] = { "ciede2000", N_ ("Perceived difference (CIEDE2000)") }

#define TESSERA_COLOR_SPACE_PARAM(at, condition)                                                    \
  { "color-space", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, color_space), "image",               \
    N_ ("Color numbers"), N_ ("Whether the numbers of a color are in the image's own color space, or are sRGB and must be converted"), \
    .choices = tessera_color_spaces, .when = (condition), .advanced = TRUE }

#define TESSERA_MIN_OPACITY_PARAM(at)                                                      \
  { "min-opacity", TESSERA_PARAM_DOUBLE, TESSERA_IN_MATCH (at, min_opacity), "50",         \
    N_ ("Minimum opacity"), N_ ("Pixels less opaque than this percentage are not examined"), \
    0, 100, .slider = 100, .decimals = 1, .advanced = TRUE }

#define TESSERA_HSV_PARAM(name, offset, initial, label, blurb, most)    \
  { name, TESSERA_PARAM_DOUBLE, offset, initial, label, blurb, 0, most, \
    .when = "match=hsv-range", .implies = "match=hsv-range", .slider = (most), .decimals = 1 }

#define TESSERA_MATCH_PARAMS(at, initial) TESSERA_MATCH_PARAMS_AMONG (at, initial, tessera_matches)
#define TESSERA_MATCH_PARAMS_AMONG(at, initial, kinds)                                           \
  { "color", TESSERA_PARAM_COLOR, TESSERA_IN_MATCH (at, color), "#ff00ff",                       \
    N_ ("Target color"), N_ ("The color to count. For a range of RGB, it gives the minimum of each channel."),         \
    .when = "match=channel|distance|ciede2000|rgb-range", .implies = "match=channel" },          \
  TESSERA_COLOR_SPACE_PARAM (at, NULL),                                                          \
  { "match", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, match), initial,                        \
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = (kinds) },                      \
  { "tolerance", TESSERA_PARAM_DOUBLE, TESSERA_IN_MATCH (at, tolerance), "0", N_ ("Tol_erance"), \
    N_ ("The maximum difference from the color that still matches. It is in levels where white is 255, or in delta E for CIEDE2000."),              \
    0, 1000, .when = "match=channel|distance|ciede2000", .slider = 100, .decimals = 1 },         \
  { "color-to", TESSERA_PARAM_COLOR, TESSERA_IN_MATCH (at, color_to), "#ffffff",                 \
    N_ ("_Up to"), N_ ("The color that gives the maximum of each channel, for a range of RGB"), .when = "match=rgb-range",        \
    .implies = "match=rgb-range" },                                                              \
  TESSERA_HSV_PARAM ("hue-from", TESSERA_IN_MATCH (at, from[0]), "0", N_ ("H_ue from"),          \
    N_ ("The start of the range of hues, in degrees. A range that starts above its end runs through red."), 360),                 \
  TESSERA_HSV_PARAM ("hue-to", TESSERA_IN_MATCH (at, to[0]), "360", N_ ("Hu_e to"),              \
    N_ ("The end of the range of hues, in degrees. Gray has no hue, and matches only the range from 0 to 360."), 360),                                 \
  TESSERA_HSV_PARAM ("saturation-from", TESSERA_IN_MATCH (at, from[1]), "0",                     \
    N_ ("Saturat_ion from"), N_ ("The minimum saturation, in percent"), 100),                      \
  TESSERA_HSV_PARAM ("saturation-to", TESSERA_IN_MATCH (at, to[1]), "100",                       \
    N_ ("Saturatio_n to"), N_ ("The maximum saturation, in percent"), 100),                     \
  TESSERA_HSV_PARAM ("value-from", TESSERA_IN_MATCH (at, from[2]), "0",                          \
    N_ ("Value from"), N_ ("The minimum value (brightness), in percent"), 100),                                 \
  TESSERA_HSV_PARAM ("value-to", TESSERA_IN_MATCH (at, to[2]), "100",                            \
    N_ ("Value to"), N_ ("The maximum value (brightness), in percent"), 100),                                \
  TESSERA_MIN_OPACITY_PARAM (at)

#define TESSERA_FOR_LEVELS "match=level-range|threshold"

#define TESSERA_BOUND_PARAM(name, offset, label, blurb, end, previous)                           \
  { name, TESSERA_PARAM_DOUBLE, offset, "open", label, blurb, -TESSERA_OPEN_END,                 \
    TESSERA_OPEN_END, .open_end = (end), .open_name = "open", \
    .when = "match=level-range", .implies = "match=level-range", .follows = (previous) }

#define TESSERA_WHEN_CHOSEN "match=threshold and threshold=auto|local"

/* The rest of a match's parameters, which a filter may have further on in its list.  `first_measure`
 * and `first_number` are the defaults of those that can be left to Tessera.
 */
#define TESSERA_LEVEL_PARAMS(at, measure_when) TESSERA_LEVEL_PARAMS_FROM (at, measure_when, "luma", "0")
#define TESSERA_LEVEL_PARAMS_FROM(at, measure_when, first_measure, first_number)                 \
  TESSERA_MEASURE_PARAM (TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, measure), first_measure, measure_when), \
  TESSERA_PARAMS_AFTER_MEASURE (at, first_number)

#define TESSERA_MEASURE_PARAM(type, offset, initial, condition)                                  \
  { "measure", type, offset, initial, N_ ("Channel"),                                            \
    N_ ("What is measured at each pixel, to be compared with the levels or the threshold"), .choices = tessera_measures,       \
    .chosen_when = TESSERA_WHEN_CHOSEN, .plain = "luma",                                         \
    .when = (condition), .suggests = "match=threshold", .follows = "value-to" }

#define TESSERA_PARAMS_AFTER_MEASURE(at, first_number)                                           \
  TESSERA_BOUND_PARAM ("level-from", TESSERA_IN_MATCH (at, level_from), N_ ("Level from"),       \
    N_ ("The lowest level that matches, in the picture's own numbers"), -TESSERA_OPEN_END, "measure"),  \
  TESSERA_BOUND_PARAM ("level-to", TESSERA_IN_MATCH (at, level_to), N_ ("Level to"),             \
    N_ ("The highest level that matches, in the picture's own numbers"), TESSERA_OPEN_END, "level-from"),                           \
  { "threshold", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, threshold), "auto", N_ ("Threshold"),\
    N_ ("How the threshold is chosen from the examined pixels"), .choices = tessera_thresholds,  \
    .when = "match=threshold", .suggests = "match=threshold", .follows = "level-to",             \
    .advanced = TRUE },                                                                          \
  { "side", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, side), "auto", N_ ("Objects are"),              \
    N_ ("Whether the objects are brighter (above) or darker (below) than the background"),           \
    .choices = tessera_sides, .when = "match=threshold or match=level-range and flatten!=0",     \
    .suggests = "match=threshold",                                                               \
    .follows = "threshold" },                                                                    \
  { "smooth", TESSERA_PARAM_DOUBLE, TESSERA_IN_MATCH (at, smooth), first_number, N_ ("Smooth"),           \
    N_ ("The sigma of a Gaussian blur that is applied before the levels are compared, in pixels"), 0, 50,                        \
    TESSERA_MAY_BE_AUTO, .chosen_when = TESSERA_WHEN_CHOSEN, .plain = "0",                       \
    .when = TESSERA_FOR_LEVELS, .slider = 10, .decimals = 2, .follows = "side", .advanced = TRUE },                \
  { "flatten", TESSERA_PARAM_INT, TESSERA_IN_MATCH (at, flatten), first_number, N_ ("Flatten background"),           \
    N_ ("Even out uneven lighting. Give a size in pixels that is wider than any object. With 0, the background is left as it is."),      \
    0, 2000, TESSERA_MAY_BE_AUTO, .chosen_when = TESSERA_WHEN_CHOSEN, .plain = "0",              \
    .when = TESSERA_FOR_LEVELS, .slider = 300, .follows = "smooth", .advanced = TRUE },                   \
  { "invert", TESSERA_PARAM_BOOLEAN, TESSERA_IN_MATCH (at, invert), "false", N_ ("Invert"),      \
    N_ ("Invert the match, so that all the other examined pixels are counted"), .follows = "flatten" }

#define TESSERA_TEXTURE_PARAM(at)                                                                \
  { "texture-size", TESSERA_PARAM_INT, TESSERA_IN_MATCH (at, texture_size), "auto",              \
    N_ ("Texture size"), N_ ("The side of the square in which texture is measured, in pixels"),  \
    2, TESSERA_LARGEST_TEXTURE, TESSERA_MAY_BE_AUTO,                                             \
    .when = TESSERA_FOR_LEVELS " and measure=texture", .follows = "side" }

#define TESSERA_WITHIN_PARAM(offset, previous)                                                   \
  { "within", TESSERA_PARAM_OPTIONS, offset, "", N_ ("Within"),                                  \
    N_ ("A second match. Only the pixels that it finds are examined."),                          \
    .schema = &tessera_match_schema, .follows = (previous), \
    .hint = N_ ("everything") }

/* A live filter's `without`, if it has none of those as properties. */
#define TESSERA_LEVEL_MATCHES TESSERA_LIST ("level-range", "threshold", "all")
/* clang-format on */

/* Those parameters alone, for an options string. */
extern const TesseraSchema tessera_match_schema;

/* The same, but `measure` is text, which may name a channel of another picture. */
typedef struct
{
  TesseraMatch match;
  gchar       *measure;
} TesseraChannelMatch;

extern const TesseraSchema tessera_channel_match_schema;
