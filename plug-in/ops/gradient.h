/* The passes that Sobel and HOG share: measuring a gradient and drawing it. */
#pragma once

#include "job/job.h"
#include "kernels/gradient/edges.h"
#include "ops/blur.h"

extern const TesseraChoice tessera_value_choices[];

#define TESSERA_VALUES_STORED 1

/* clang-format off */
#define TESSERA_VALUES_PARAM(Settings)                                                          \
  { "values", TESSERA_PARAM_CHOICE, offsetof (Settings, values), "perceptual",                  \
    N_ ("Pi_xel values"), N_ ("Whether a linear image is read as it looks or as it is stored"), \
    .choices = tessera_value_choices, .advanced = TRUE }
/* clang-format on */

typedef struct
{
  TesseraJob       *job;
  EdgesArgs         args;
  TesseraBorder     border;
  TesseraSmoothing *smoothing; /* or NULL */
  TesseraTotals     totals;
  gdouble           scale; /* from a gradient to the result's levels */
} TesseraGradient;

/* A pass whose strips hold what `halo` pixels around them need. */
TesseraPass tessera_gradient_pass (TesseraGradient      *self,
                                   const TesseraSurface *result,
                                   gint                  halo,
                                   TesseraStripFunc      compute);
/* The strip's launch of a kernel that takes EdgesArgs, after smoothing it. */
TesseraLaunch tessera_gradient_launch (TesseraGradient     *self,
                                       TesseraStrip        *strip,
                                       const TesseraKernel *kernel,
                                       gint                 halo,
                                       EdgesArgs           *args);

/* Fills in self->totals. */
gboolean tessera_gradient_measure (TesseraGradient *self, gdouble share, GError **error);

/* Makes a step of height h give 4h times `gain`. */
void tessera_gradient_scale (TesseraGradient *self, gdouble gain);
/* Makes the strongest measured gradient give white times `gain`. */
void tessera_gradient_normalize (TesseraGradient *self, gdouble gain);
/* Sets thresholds on the scaled gradient, as if white were 255. */
void tessera_gradient_set_thresholds (TesseraGradient *self, gdouble low, gdouble high);

gboolean tessera_gradient_draw (TesseraGradient *self, GError **error);
