/* Gaussian smoothing of each strip, ahead of a kernel that takes gradients. */
#pragma once

#include "compute/pipeline.h"
#include "kernels/gradient/smooth.h"

typedef struct TesseraSmoothing TesseraSmoothing;

/* Pixels on each side that a Gaussian of this sigma reads. */
gint tessera_smoothing_radius (gdouble sigma);

/* From the centre outwards, with the centre's halved: floats, or else parts of BLUR_ONE. */
TesseraBuffer *tessera_smoothing_weights_new (TesseraDevice *device, gdouble sigma, gboolean real);

/* NULL if the radius is 0. */
TesseraSmoothing *tessera_smoothing_new (TesseraDevice  *device,
                                         gdouble         sigma,
                                         TesseraFormat   source,
                                         const Operator *op,
                                         TesseraBorder   border);
void              tessera_smoothing_free (TesseraSmoothing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TesseraSmoothing, tessera_smoothing_free)

/* Adds what smoothing needs to a pass. */
void tessera_smoothing_extend (const TesseraSmoothing *self, TesseraPass *pass);

/* Smooths a strip and `halo` pixels around it, and returns the strip's launch
 * with that as its source.  Uses scratch buffers 1 and 2.
 */
TesseraLaunch
tessera_smoothing_apply (const TesseraSmoothing *self, TesseraStrip *strip, gint halo);
