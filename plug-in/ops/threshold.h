/* The textbook thresholds, which look only at a histogram. */
#pragma once

#include "ops/histogram.h"

typedef enum
{
  TESSERA_THRESHOLD_OTSU,
  TESSERA_THRESHOLD_TRIANGLE,
  TESSERA_THRESHOLD_YEN,
  TESSERA_THRESHOLD_AUTO /* auto-threshold.h has this one */
} TesseraThreshold;

/* The last bin of the lower side.  At least two bins have a count. */
gint tessera_threshold_find (const TesseraHistogram *histogram, TesseraThreshold method);
