/* Gaussian blurs. */
#pragma once

#include "kernels/blur/blur.h"
#include "ops/plane.h"

/* The weights from -radius to radius, which add up to 1. */
gdouble *tessera_gaussian_weights (gdouble sigma, gint radius);
/* A Gaussian is cut off at four sigma, as in SciPy. */
gint tessera_gaussian_radius (gdouble sigma);

typedef enum
{
  TESSERA_BLUR_INTEGERS, /* of 16 bits, exactly */
  TESSERA_BLUR_FLOATS,
  TESSERA_BLUR_LEVELS /* floats that are compared with a level, so flat areas keep their numbers */
} TesseraBlurKind;

typedef struct
{
  gdouble         sigma;
  gint            radius; /* 0 if it does nothing */
  TesseraBlurKind kind;
  TesseraBuffer  *weights;
} TesseraGaussian;

TesseraGaussian tessera_gaussian_new (TesseraDevice *device, gdouble sigma, TesseraBlurKind kind);

/* Blurs the part `wanted` of a plane in place.  The plane has a radius more on every side. */
void
tessera_gaussian_apply (const TesseraGaussian *self, const TesseraPlane *plane, TesseraRect wanted);
/* The same for a picture that is narrower than the radius.  `plane` is packed, and has only the
 * picture's own columns.  The result goes to `out`.
 */
void tessera_gaussian_apply_to_columns (const TesseraGaussian *self,
                                        const TesseraPlane    *plane,
                                        TesseraBorder          border,
                                        const TesseraPlane    *out,
                                        TesseraRect            wanted);

/* A new plane, for drawing from: the Gaussian is cut off at three sigma, and the edge goes on
 * beyond the plane.  `combine` is one of the two sums.  Bytes stay bytes.
 */
TesseraPlane *tessera_plane_blur (const TesseraPlane *plane, gdouble sigma, gint combine);
