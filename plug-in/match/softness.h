/* How soft a picture's outlines are, which an overview is too small to show.
 *
 * An enlarged picture, or one with more pixels than its lens resolves, has coarser grain and larger
 * specks than a sharp one.  Sizes that are meant for a sharp picture are scaled by its softness.
 */
#pragma once

#include "match/rating.h"

/* How many times as wide as in a sharp picture the sharper outlines of the rated pieces are; at
 * least 1.  `measure` is the one of which the rater's plane was made.
 */
gdouble tessera_find_softness (const TesseraRater  *rater,
                               const TesseraRating *rating,
                               gint                 measure,
                               const TesseraSource *source,
                               gdouble              min_opacity);
