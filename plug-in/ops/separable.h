/* One axis of a separable filter: what blurring, morphology and resizing are made of. */
#pragma once

#include "ops/plane.h"

/* Makes a plane that covers `wanted`.  It reads only the part `known` of `plane`, whose edge is
 * taken to go on beyond that.  `table` is as kernels/plane/plane.h says, or NULL.
 */
TesseraPlane *tessera_filter_axis (const TesseraPlane *plane,
                                   TesseraRect         known,
                                   FilterArgs          args,
                                   const gfloat       *table,
                                   TesseraRect         wanted,
                                   TesseraPlaneType    type);
