/* Paints a picture from a surface of marks. */
#pragma once

#include "kernels/stencil/stencil.h"
#include "ops/source.h"

/* `ramp` holds the gradient, or the colours of FILL_COLORS.  The other fills need none. */
gboolean tessera_stencil_paint (const TesseraSource  *source,
                                const TesseraSink    *sink,
                                const TesseraSurface *marks,
                                StencilArgs           args,
                                const TesseraBuffer  *ramp,
                                GError              **error);
/* Sum 0 is the number of marked pixels that the selection lets show. */
gboolean tessera_stencil_measure (const TesseraSource *source,
                                  const TesseraBitmap *marks,
                                  TesseraTotals       *totals,
                                  gdouble              share,
                                  GError             **error);
