/* What counting one colour and counting a palette share. */
#pragma once

#include "job/filter.h"
#include "kernels/color/match.h"

#define TESSERA_COLOR_SPACE_SRGB 1

/* The settings that both have, after the common ones. */
typedef struct
{
  TesseraCommon common;
  gint          color_space, match;
  gdouble       tolerance, min_opacity, pixels_per_cm;
  gchar        *csv;
} TesseraMatchSettings;

extern const TesseraChoice tessera_color_spaces[];

/* clang-format off */
#define TESSERA_DISTANCE_CHOICES                                        \
  [MATCH_CHANNEL]   = { "channel", N_ ("Largest channel difference") }, \
  [MATCH_DISTANCE]  = { "distance", N_ ("Distance in RGB") },           \
  [MATCH_CIEDE2000] = { "ciede2000", N_ ("Perceived difference (CIEDE2000)") }

#define TESSERA_COLOR_SPACE_PARAM                                                                   \
  { "color-space", TESSERA_PARAM_CHOICE, offsetof (TesseraMatchSettings, color_space), "image",     \
    N_ ("Color numbers"), N_ ("Whether a color's numbers are the image's own, or sRGB to convert"), \
    .choices = tessera_color_spaces, .advanced = TRUE }

#define TESSERA_MEASURING_PARAMS                                                                \
  { "min-opacity", TESSERA_PARAM_DOUBLE, offsetof (TesseraMatchSettings, min_opacity), "50",    \
    N_ ("Least opacity"), N_ ("Pixels less opaque than this percentage are not examined"),      \
    0, 100, .slider = 100, .decimals = 1, .advanced = TRUE },                                   \
  { "pixels-per-cm", TESSERA_PARAM_DOUBLE, offsetof (TesseraMatchSettings, pixels_per_cm), "0", \
    N_ ("Pi_xels per cm"), N_ ("The scale for areas; 0 takes the image's resolution"), 0, 1e12, \
    .decimals = 4 }

#define TESSERA_CSV_PARAM                                                \
  { "csv", TESSERA_PARAM_FILE, offsetof (TesseraMatchSettings, csv), "", \
    N_ ("CSV file"), N_ ("A file to add the figures to") }
/* clang-format on */

/* The classes and the tolerance, ready on the job's device. */
typedef struct
{
  MatchArgs      args;
  TesseraBuffer *classes, *curves;
} TesseraMatcher;

/* The class of a colour as the user gave it, to be painted in `paint`. */
Class
tessera_match_class (const TesseraJob *job, const TesseraColor *color, const TesseraColor *paint);
/* The least level of alpha that is examined. */
gint tessera_match_least_alpha (const TesseraJob *job);

/* `classes` holds Class. */
void tessera_matcher_init (TesseraMatcher   *self,
                           const TesseraJob *job,
                           gint              match,
                           const GArray     *classes);
void tessera_matcher_clear (TesseraMatcher *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraMatcher, tessera_matcher_clear)

TesseraLaunch tessera_matcher_launch (const TesseraMatcher *self,
                                      const TesseraBand    *band,
                                      const TesseraKernel  *kernel);

/* Seconds of one core to match the job's pixels against that many classes. */
gdouble tessera_match_work (const TesseraJob *job, gint match, guint classes);
