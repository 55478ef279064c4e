/* The passes that Sobel and HOG share: measuring a gradient and drawing it. */
#pragma once

#include "kernels/gradient/edges.h"
#include "ops/blur.h"
#include "ops/source.h"

typedef struct
{
  const TesseraSource *source;
  EdgesArgs            args;
  TesseraBorder        border;
  TesseraGaussian      gaussian; /* that is applied first; it may be zeroed */
  TesseraTotals        totals;
  gdouble              scale; /* from a gradient to the result's levels */
} TesseraGradient;

/* A pass of a kernel that takes those arguments, and looks at `halo` pixels around each. */
TesseraPass tessera_gradient_pass (const TesseraGradient *self,
                                   const TesseraKernel   *kernel,
                                   EdgesArgs             *args,
                                   gint                   halo);

/* Fills in self->totals. */
gboolean tessera_gradient_measure (TesseraGradient *self, gdouble share, GError **error);

/* Makes a step of height h give 4h times `gain`. */
void tessera_gradient_scale (TesseraGradient *self, gdouble gain);
/* Makes the strongest measured gradient give white times `gain`. */
void tessera_gradient_normalize (TesseraGradient *self, gdouble gain);
/* Sets thresholds on the scaled gradient, as if white were 255. */
void tessera_gradient_set_thresholds (TesseraGradient *self, gdouble low, gdouble high);

gboolean
tessera_gradient_draw (const TesseraGradient *self, const TesseraSink *sink, GError **error);

/* Draws them with the gradient's thresholds, ink and `invert`. */
gboolean
tessera_canny_draw (const TesseraGradient *gradient, const TesseraSink *sink, GError **error);
