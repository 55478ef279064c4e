/* Splits objects that touch, by a watershed of their distances.  docs/objects.md defines it. */
#pragma once

#include "kernels/labels/split.h"
#include "ops/measure.h"
#include "ops/runs.h"

/* A plane of this many pixels, with its margin, still fits one buffer. */
#define TESSERA_MOST_SPLIT_PIXELS 250e6

typedef struct
{
  gboolean diagonal;
  gdouble  tolerance; /* in pixels of distance */
  gdouble  percent;   /* of a peak's height, which is the tolerance if it is more */

  /* Bright pixels count as farther from the background: by `brightness` pixels, where the measure
   * has risen from the background's mean to the objects'.  0 leaves the rest unused.
   */
  gdouble               brightness;
  const TesseraMeasure *measure;
  gdouble               of_background, of_objects;

  gdouble highest_saddle; /* if not 0, pieces are never parted where their distances are greater */
  gdouble least_area;     /* a smaller piece joins a neighbour, over their highest saddle */
} TesseraSplit;

/* Gives the runs of the bits, cut where objects meet.  Their labels are still their parents. */
gboolean tessera_bits_split (const TesseraPlane  *bits,
                             const TesseraSource *source,
                             const TesseraSplit  *split,
                             TesseraLabels       *labels,
                             GError             **error);
/* The same, in less time and memory if the built-in path has a large picture of small objects. */
gboolean tessera_bits_split_in_cells (const TesseraPlane  *bits,
                                      const TesseraSource *source,
                                      const TesseraSplit  *split,
                                      TesseraLabels       *labels,
                                      GError             **error);

/* What the kernels have found.  Runs count from 1, and each lies in one basin. */
typedef struct
{
  TesseraRect  area;
  const Run   *runs;
  const Basin *basins; /* of each run */
  guint32      end;    /* of both */
  Saddle      *saddles;
  gsize        n_saddles;
} TesseraBasins;

/* Gives the runs with their parents.  Neighbours that end up in one piece become one run again.
 * The saddles are reordered.
 */
TesseraLabels tessera_basins_merge (const TesseraBasins *self, const TesseraSplit *split);
