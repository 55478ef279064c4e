/* Takes the histogram of a measure. */
#pragma once

#include "ops/histogram.h"
#include "ops/measure.h"

typedef struct
{
  TesseraMeasure   measure; /* that was counted; it puts each number in its place among the bins */
  TesseraHistogram all, border; /* of the examined pixels, and of those on their border */
  guint64          not_numbers;
  gboolean         by_bits; /* its bins are the highest bits of floats */
} TesseraLevelCounts;

/* Replaces what `self` held, which may be the measure.  The border is left empty unless wanted. */
gboolean tessera_level_counts_take (TesseraLevelCounts  *self,
                                    const TesseraSource *source,
                                    TesseraMeasure       measure,
                                    gboolean             with_border,
                                    GError             **error);
/* The same in a single pass, and with no border.  Floats are then known only to within a percent.
 */
gboolean tessera_level_counts_take_roughly (TesseraLevelCounts  *self,
                                            const TesseraSource *source,
                                            TesseraMeasure       measure,
                                            GError             **error);
/* The least number that a bin can hold. */
gdouble tessera_level_counts_get_start (const TesseraLevelCounts *self, gint bin);
void    tessera_level_counts_clear (TesseraLevelCounts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLevelCounts, tessera_level_counts_clear)
