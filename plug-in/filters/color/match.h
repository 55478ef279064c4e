/* Matching pixels with a colour or a range, as a part that any filter can use:
 * among its own parameters, or in one that holds an options string.
 */
#pragma once

#include "job/job.h"
#include "kernels/color/match.h"

#define TESSERA_COLOR_SPACE_SRGB 1

typedef struct
{
  TesseraColor color, color_to;
  gint         color_space, match;
  gdouble      tolerance, min_opacity;
  gdouble      from[3], to[3]; /* hue, saturation and value */
} TesseraMatch;

extern const TesseraChoice tessera_color_spaces[], tessera_matches[];

/* In these, `at` is the offset of the TesseraMatch in the filter's settings. */

/* clang-format off */
#define TESSERA_IN_MATCH(at, member) ((at) + offsetof (TesseraMatch, member))

#define TESSERA_DISTANCE_CHOICES                                        \
  [MATCH_CHANNEL]   = { "channel", N_ ("Largest channel difference") }, \
  [MATCH_DISTANCE]  = { "distance", N_ ("Distance in RGB") },           \
  [MATCH_CIEDE2000] = { "ciede2000", N_ ("Perceived difference (CIEDE2000)") }

#define TESSERA_COLOR_SPACE_PARAM(at, condition)                                                    \
  { "color-space", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, color_space), "image",               \
    N_ ("Color numbers"), N_ ("Whether a color's numbers are the image's own, or sRGB to convert"), \
    .choices = tessera_color_spaces, .when = (condition), .advanced = TRUE }

#define TESSERA_MIN_OPACITY_PARAM(at)                                                      \
  { "min-opacity", TESSERA_PARAM_DOUBLE, TESSERA_IN_MATCH (at, min_opacity), "50",         \
    N_ ("Least opacity"), N_ ("Pixels less opaque than this percentage are not examined"), \
    0, 100, .slider = 100, .decimals = 1, .advanced = TRUE }

#define TESSERA_HSV_PARAM(name, offset, initial, label, blurb, most)    \
  { name, TESSERA_PARAM_DOUBLE, offset, initial, label, blurb, 0, most, \
    .when = "match=hsv-range", .slider = (most), .decimals = 1 }

#define TESSERA_MATCH_PARAMS(at)                                                                 \
  { "color", TESSERA_PARAM_COLOR, TESSERA_IN_MATCH (at, color), "#ff00ff",                       \
    N_ ("Target color"), N_ ("The color to count, or the low corner of a range of RGB"),         \
    .when = "match=channel|distance|ciede2000|rgb-range" },                                      \
  TESSERA_COLOR_SPACE_PARAM (at, NULL),                                                          \
  { "match", TESSERA_PARAM_CHOICE, TESSERA_IN_MATCH (at, match), "channel",                      \
    N_ ("_Match by"), N_ ("How pixels are compared"), .choices = tessera_matches },              \
  { "tolerance", TESSERA_PARAM_DOUBLE, TESSERA_IN_MATCH (at, tolerance), "0", N_ ("Tol_erance"), \
    N_ ("The greatest difference that matches: where white is 255, or in delta E"),              \
    0, 1000, .when = "match=channel|distance|ciede2000", .slider = 100, .decimals = 1 },         \
  { "color-to", TESSERA_PARAM_COLOR, TESSERA_IN_MATCH (at, color_to), "#ffffff",                 \
    N_ ("_Up to"), N_ ("The high corner of the range of RGB"), .when = "match=rgb-range" },      \
  TESSERA_HSV_PARAM ("hue-from", TESSERA_IN_MATCH (at, from[0]), "0", N_ ("H_ue from"),          \
    N_ ("In degrees; a range that starts above its end runs through red"), 360),                 \
  TESSERA_HSV_PARAM ("hue-to", TESSERA_IN_MATCH (at, to[0]), "360", N_ ("Hu_e to"),              \
    N_ ("In degrees; gray matches only the whole circle"), 360),                                 \
  TESSERA_HSV_PARAM ("saturation-from", TESSERA_IN_MATCH (at, from[1]), "0",                     \
    N_ ("Saturat_ion from"), N_ ("The least saturation, in percent"), 100),                      \
  TESSERA_HSV_PARAM ("saturation-to", TESSERA_IN_MATCH (at, to[1]), "100",                       \
    N_ ("Saturatio_n to"), N_ ("The greatest saturation, in percent"), 100),                     \
  TESSERA_HSV_PARAM ("value-from", TESSERA_IN_MATCH (at, from[2]), "0",                          \
    N_ ("Value from"), N_ ("The least value, in percent"), 100),                                 \
  TESSERA_HSV_PARAM ("value-to", TESSERA_IN_MATCH (at, to[2]), "100",                            \
    N_ ("Value to"), N_ ("The greatest value, in percent"), 100),                                \
  TESSERA_MIN_OPACITY_PARAM (at)
/* clang-format on */

/* Those parameters alone, for an options string. */
extern const TesseraSchema tessera_match_schema;

/* For a plan: whether the settings agree with each other, and their plan.work. */
gboolean tessera_match_check (const TesseraMatch *settings, GError **error);
gdouble  tessera_match_work (const TesseraJob *job, const TesseraMatch *settings);

typedef struct
{
  const TesseraMatch *settings;
  /* The matches are painted on it, if it is not NULL.  One channel gets them as
   * a mask, which another match can run `within`.
   */
  const TesseraSurface *result;
  TesseraColor          paint;
  const TesseraSurface *within; /* takes the selection's place, if it is not NULL */

  gdouble count, total; /* of the pixels that matched, and that were examined */
} TesseraMatchPass;

/* Matches the job's area, as a step that is `share` of what is left. */
gboolean
tessera_match_run (TesseraJob *job, TesseraMatchPass *request, gdouble share, GError **error);
