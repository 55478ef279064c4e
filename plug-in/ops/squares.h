/* A picture's numbers in small squares.  A histogram cannot tell objects from noise or from uneven
 * light, and these can: they show how much the numbers change from place to place.
 */
#pragma once

#include "ops/level-counts.h"

/* Of the bins of its examined pixels. */
typedef struct
{
  gfloat least, most, mean;
  gint   count;
} TesseraSquare;

typedef struct
{
  TesseraSquare *all; /* row by row */
  gint           across, down;
  gint           side; /* in pixels */
} TesseraSquares;

/* Of the measure and the bins that `counts` has. */
gboolean tessera_squares_take (TesseraSquares           *self,
                               const TesseraSource      *source,
                               const TesseraLevelCounts *counts,
                               GError                  **error);
/* Joins `n` by `n` squares into one.  With `of_means`, each counts only by its mean, which evens
 * out noise.
 */
TesseraSquares tessera_squares_join (const TesseraSquares *self, gint n, gboolean of_means);
void           tessera_squares_clear (TesseraSquares *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraSquares, tessera_squares_clear)
