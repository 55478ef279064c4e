#include "ops/stencil.h"

gboolean
tessera_stencil_paint (const TesseraSource  *source,
                       const TesseraSink    *sink,
                       const TesseraSurface *marks,
                       StencilArgs           args,
                       const TesseraBuffer  *ramp,
                       GError              **error)
{
  TesseraPass pass = { &tessera_kernel_stencil_paint,
                       &args,
                       { [BUFFER_A] = ramp },
                       .surfaces[BUFFER_PLANE] = marks,
                       .skips_pixels           = args.fill != FILL_SOURCE,
                       .skips_selection        = TRUE };

  args.mark_bytes = (gint) tessera_format_bytes (marks->format);
  return tessera_source_draw (source, sink, &pass, 1, error);
}

gboolean
tessera_stencil_measure (const TesseraSource *source,
                         const TesseraBitmap *marks,
                         TesseraTotals       *totals,
                         gdouble              share,
                         GError             **error)
{
  StencilArgs args = { .mark_bytes = (gint) tessera_format_bytes (marks->surface.format) };
  TesseraPass pass = { &tessera_kernel_stencil_measure, &args, .totals = totals,
                       .surfaces[BUFFER_PLANE] = &marks->surface, .skips_pixels = TRUE };

  return tessera_source_read (source, &pass, share, error);
}
