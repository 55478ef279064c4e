/* Chooses what a match leaves to Tessera, from an overview of the picture.  docs/automatic.md has
 * the rules.
 */
#pragma once

#include "match/match.h"
#include "match/rating.h"
#include "ops/sizes.h"

typedef struct
{
  TesseraMatch     match;  /* in which nothing is "auto" but perhaps the side */
  TesseraRating    rating; /* zeroed if no objects stood out */
  gboolean         fills_holes;
  TesseraSizeHints sizes;
  /* A level in the measure's numbers that is better than Otsu's, as `rating` says; or NAN. */
  gdouble level;
} TesseraMatchChoice;

/* Whether it has an automatic threshold, with which its settings that are "auto" are chosen. */
gboolean tessera_match_chooses (const TesseraMatch *settings);
/* Whether choosing needs an overview. */
gboolean tessera_match_needs_overview (const TesseraMatch *settings);

/* `overview` may be zeroed if it is not needed. */
TesseraMatchChoice tessera_match_choose (const TesseraMatch    *settings,
                                         const TesseraSource   *source,
                                         const TesseraOverview *overview);
