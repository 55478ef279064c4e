/* The measures of an object's shape, as ImageJ's Analyze Particles defines them. */
#pragma once

#include "filters/objects/object.h"
#include "kernels/labels/label.h"

/* Measures one object after another.  It starts zeroed, but for the first two. */
typedef struct
{
  const TesseraRuler *ruler;
  gboolean            diagonal; /* an outline goes on where pixels meet at a corner */

  gsize                 room; /* for this many runs */
  guint32              *rows, *next;
  struct TesseraCorner *hull;
} TesseraShapeGauge;

/* The runs are those of one connected object, in raster order.  Sets its centroid, in
 * their coordinates, and all from `area` to `solidity`; `count` is known already.
 */
void
tessera_shape_measure (TesseraShapeGauge *self, const Run *runs, guint32 n, TesseraObject *object);
void tessera_shape_gauge_clear (TesseraShapeGauge *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraShapeGauge, tessera_shape_gauge_clear)
