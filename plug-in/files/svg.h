/* Lines as an SVG file that a pen plotter can draw. */
#pragma once

#include "base/output-file.h"
#include "job/plotter.h"

typedef struct
{
  TesseraPage         page;
  gdouble             line_width; /* in pixels, as the lines are */
  gdouble             opacity;
  TesseraColor        ink;
  const TesseraColor *paper;      /* or NULL */
  gboolean            has_layers; /* the lines of each colour lie together, and make one */
} TesseraSvgStyle;

gboolean tessera_svg_write (TesseraOutputFile      *file,
                            const TesseraSvgStyle  *style,
                            const TesseraPolylines *lines,
                            GError                **error);
