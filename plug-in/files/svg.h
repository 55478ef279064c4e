/* Lines as an SVG file that a pen plotter can draw. */
#pragma once

#include "base/output-file.h"
#include "job/polylines.h"

typedef struct
{
  gint                width, height; /* in pixels */
  gdouble             x_ppi, y_ppi;
  gdouble             line_width, opacity;
  TesseraColor        ink;
  const TesseraColor *paper; /* or NULL */
} TesseraSvgPage;

gboolean tessera_svg_write (TesseraOutputFile      *file,
                            const TesseraSvgPage   *page,
                            const TesseraPolylines *lines,
                            GError                **error);
