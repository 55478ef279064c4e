/* Parts objects that touch.  docs/objects.md has the definition. */
#pragma once

#include "ops/labels.h"

/* A plane of this many pixels, with its margin, still fits one buffer. */
#define TESSERA_MOST_SPLIT_PIXELS 250e6

typedef struct
{
  gboolean diagonal;
  gdouble  tolerance; /* in pixels of distance */
  gdouble  percent;   /* of a peak's height, which is the tolerance if it is more */
  /* How many pixels the step from the background to the objects is worth.  Unless
   * that is 0, the criterion has a threshold.
   */
  gdouble               brightness;
  const TesseraMatcher *criterion;
} TesseraSplit;

/* Stands for tessera_labels_link (), and cuts the runs where objects meet. */
gboolean tessera_labels_split (TesseraLabels      *self,
                               TesseraJob         *job,
                               TesseraBuffer      *bits,
                               const TesseraSplit *split,
                               GError            **error);
