/* Takes the histogram of a criterion's numbers. */
#pragma once

#include "match/matcher.h"

/* The numbers of the pixels that a criterion examines, as its measurer now makes them. */
typedef struct
{
  TesseraHistogram all, border;
  guint64          not_numbers;
  gboolean         by_bits; /* its bins are the highest bits of floats */
} TesseraLevelCounts;

/* Also tells the measurer where the bins are.  The border is left empty unless it is wanted. */
gboolean tessera_level_counts_take (TesseraLevelCounts *self,
                                    TesseraMatcher     *criterion,
                                    TesseraJob         *job,
                                    gboolean            with_border,
                                    GError            **error);
/* The same in a single pass, and with no border.  Floats are then known only to within a percent.
 */
gboolean tessera_level_counts_take_roughly (TesseraLevelCounts *self,
                                            TesseraMatcher     *criterion,
                                            TesseraJob         *job,
                                            GError            **error);
/* The least number that a bin can hold. */
gdouble tessera_level_counts_get_start (const TesseraLevelCounts *self, gint bin);
void    tessera_level_counts_clear (TesseraLevelCounts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraLevelCounts, tessera_level_counts_clear)
