/* Paints the job's result from a plane of marks. */
#pragma once

#include "job/job.h"
#include "kernels/stencil/stencil.h"

/* `ramp` holds the gradient, or the colours of FILL_COLORS.  The other fills need none. */
gboolean tessera_stencil_paint (TesseraJob          *job,
                                const TesseraBitmap *plane,
                                const StencilArgs   *args,
                                TesseraBuffer       *ramp,
                                GError             **error);

/* Paints each mark of a byte in the colour with that index. */
gboolean tessera_stencil_paint_colors (TesseraJob          *job,
                                       const TesseraBitmap *plane,
                                       const TesseraColor  *colors,
                                       gint                 n,
                                       GError             **error);

/* Sum 0 is the number of marked pixels that the selection lets show. */
gboolean tessera_stencil_measure (TesseraJob          *job,
                                  const TesseraBitmap *plane,
                                  TesseraTotals       *totals,
                                  gdouble              share,
                                  GError             **error);
