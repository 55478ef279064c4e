/* Finds the level of threshold=auto: Otsu's if it separates objects from their background, and
 * otherwise none.
 * docs/counting.md has the rule.
 */
#pragma once

#include "ops/level-counts.h"

/* Where the objects' numbers lie, as seen from a threshold. */
enum
{
  TESSERA_SIDE_AUTO,
  TESSERA_SIDE_ABOVE,
  TESSERA_SIDE_BELOW
};

/* A level that divides the numbers in two. */
typedef struct
{
  gboolean is_found;
  gint     bin;  /* the last of the lower side */
  gint     side; /* of the objects; TESSERA_SIDE_AUTO if the level does not tell */
} TesseraDivision;

/* `side` is where objects may be. */
gboolean tessera_auto_threshold_find (const TesseraSource      *source,
                                      const TesseraLevelCounts *counts,
                                      gint                      side,
                                      TesseraDivision          *found,
                                      GError                  **error);

typedef struct
{
  guint64        count;      /* of pixels; 0 if there are none */
  gboolean       are_faults; /* they cannot be the objects themselves */
  TesseraMeasure measure;    /* that puts ordinary numbers in their place */
} TesseraOutliers;

gboolean tessera_outliers_find (TesseraOutliers          *self,
                                const TesseraSource      *source,
                                const TesseraLevelCounts *counts,
                                GError                  **error);
