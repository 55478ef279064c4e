/* Medians and other quantiles.  The median of an even number of values is the mean of the middle
 * two. */
#pragma once

#include "base/base.h"

/* There is at least one number, and no NaN.  Their order is changed. */
gdouble tessera_median_of (gfloat *numbers, gsize n);
/* The same, and quicker, for whole numbers from `least` to `most`. */
gdouble tessera_median_of_whole (gfloat *numbers, gsize n, gint least, gint most);

/* Every so many of a plane's numbers are a sample of about 2000.  Only those count that `among`
 * marks, if it is not NULL.
 */
gsize tessera_find_sample_step (const guint8 *among, gsize size);
/* The number below which that share of the finite numbers in such a sample lie, or 0 if there are
 * none. */
gfloat tessera_find_share (const gfloat *numbers, const guint8 *among, gsize size, gdouble share);

/* Finds the median of more numbers than are worth keeping, by counting them.  Each round is given
 * all of them, in any order.  Whole numbers take one round, and floats two.
 */
typedef struct
{
  guint32 *counts;
  gint     bins, least;
  gboolean is_whole, is_second_round;
  guint32  bin[2], rank[2]; /* of the two middle numbers; the rank counts within the bin */
  gdouble  median;          /* NAN if there are no numbers */
} TesseraMedianSearch;

TesseraMedianSearch tessera_median_search_whole (gint least, gint most);
TesseraMedianSearch tessera_median_search_floats (void);
/* NaN is passed over. */
void tessera_median_search_add (TesseraMedianSearch *self, const gfloat *numbers, gint n);
/* Adds every `step`th of 8-bit or 16-bit samples, to a search that has all their values from 0. */
void tessera_median_search_add_samples (TesseraMedianSearch *self,
                                        const guint8        *samples,
                                        gint                 depth,
                                        gsize                step,
                                        gsize                n);
/* Returns whether the median is known. */
gboolean tessera_median_search_end_round (TesseraMedianSearch *self);
void     tessera_median_search_clear (TesseraMedianSearch *self);

/* For sorting them from the lowest up. */
gint tessera_compare_doubles (gconstpointer a, gconstpointer b);
