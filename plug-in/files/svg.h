/* Lines as an SVG file, for a pen plotter, a cutter or a vector program. */
#pragma once

#include "base/output-file.h"
#include "job/plotter.h"

typedef struct
{
  TesseraSheet        page;
  gdouble             line_width; /* in pixels, as the lines are */
  gdouble             opacity;
  TesseraColor        ink;
  const TesseraColor *paper;      /* or NULL */
  gboolean            has_layers; /* the lines of each colour lie together, and make one */
  gboolean            fills;      /* the lines are the outlines of shapes, and no pen draws them */
} TesseraSvgStyle;

gboolean tessera_svg_write (TesseraOutputFile      *file,
                            const TesseraSvgStyle  *style,
                            const TesseraPolylines *lines,
                            GError                **error);
