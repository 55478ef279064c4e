/* Rates how well a level parts objects from their ground, in a plane of an overview.
 * docs/automatic.md has the rule.
 */
#pragma once

#include "ops/overview.h"

typedef struct
{
  gfloat   level;
  gboolean is_in_tail;    /* the level lies above Otsu's, which ran through the ground's grain */
  gboolean is_lowered;    /* it lies below Otsu's, which missed pale objects or pale parts */
  gdouble  ground, noise; /* the median of what is not above it, and its deviation */
  gdouble  step;          /* from the ground to the objects' mean */
  gdouble  score;         /* the sum over the pieces of their width times their quality */
  gdouble  strict_score;  /* in which doubtful pieces count against it */
  gint     n_pieces;
  gint     n_clear;         /* that stand out from the ground, with a sharp outline */
  gint     n_good;          /* those of them that are compact too */
  gdouble  outline;         /* the length of those of all but small pieces */
  gdouble  area, poor_area; /* of all pieces, and of those of low quality */
  gdouble  border_area;     /* of the pieces that touch the border */
  gdouble  least_clear;     /* the area of the smallest clear piece, or 0 */
  gdouble  typical_area;    /* of a piece */
  gdouble  area_around;     /* the mean area of the piece that a pixel is in */
} TesseraRating;

typedef struct
{
  const TesseraOverview *overview;
  const gfloat          *plane;       /* in which the objects are the higher */
  gdouble                least_noise; /* that the ground is taken to have */
} TesseraRater;

/* Of Otsu's level, or of a higher one if that does better. */
TesseraRating tessera_rater_find_level (const TesseraRater *self);
/* Of a lower level than `rating` has, if that adds pale objects or mends ragged ones.  Otherwise
 * returns `rating`. */
TesseraRating tessera_rater_lower_level (const TesseraRater *self, TesseraRating rating);
/* Whether the ground lies below Otsu's level.  It is the side that hangs together, and has the
 * border.
 */
gboolean tessera_rater_is_ground_below (const TesseraRater *self);
