/* Histograms, and the textbook thresholds that divide them. */
#pragma once

#include "base/base.h"

/* The standard deviation of Gaussian noise is so many times its median distance from the middle. */
#define TESSERA_DEVIATION_OVER_MEDIAN 1.48

/* Bin i counts the numbers from origin + i * step up to the start of the next bin.  It starts
 * zeroed. */
typedef struct
{
  guint64 *counts;
  gint     bins;
  gdouble  origin, step;
  gboolean whole;       /* each bin holds one whole number */
  gboolean logarithmic; /* the origin and the step are those of the numbers' logarithms to base 2 */
} TesseraHistogram;

/* The first bin that has a count, and the last.  FALSE if none has. */
gboolean tessera_histogram_find_range (const TesseraHistogram *self, gint *first, gint *last);
/* Of the bins from `first` up to `end`, as far as it has them. */
guint64 tessera_histogram_sum (const TesseraHistogram *self, gint first, gint end);
/* Counting from bin `first`, the bin at which that share of the counts is reached.  It is `first`
 * if there are no counts.
 */
gint tessera_histogram_find_share (const TesseraHistogram *self, gint first, gdouble share);
/* The standard deviation in bins, as the median distance from the bin `middle` tells it. */
gdouble          tessera_histogram_find_deviation (const TesseraHistogram *self, gint middle);
void             tessera_histogram_clear (TesseraHistogram *self);
TesseraHistogram tessera_histogram_copy (const TesseraHistogram *self);
/* Hands the counts over, and leaves `self` zeroed. */
TesseraHistogram tessera_histogram_steal (TesseraHistogram *self);

/* The counts up to a bin, and those above it.  If either has none, all but `counts` are NAN. */
typedef struct
{
  gdouble counts[2], means[2]; /* the means are in bins */
  gdouble separation;          /* the share of the variance that lies between the two */
} TesseraGroups;

TesseraGroups tessera_histogram_part (const TesseraHistogram *self, gint bin);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraHistogram, tessera_histogram_clear)

typedef enum
{
  TESSERA_THRESHOLD_OTSU,
  TESSERA_THRESHOLD_TRIANGLE,
  TESSERA_THRESHOLD_YEN,
  TESSERA_THRESHOLD_AUTO, /* auto-threshold.h has this one, from which the next starts */
  TESSERA_THRESHOLD_LOCAL
} TesseraThreshold;

/* The last bin of the lower side.  At least two bins have a count. */
gint tessera_threshold_find (const TesseraHistogram *histogram, TesseraThreshold method);
