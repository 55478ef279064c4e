/* An object, as a row of its table. */
#pragma once

#include "job/scale.h"

/* Places are in the source's pixels, and sizes in the ruler's unit. */
typedef struct
{
  gdouble      number, count;
  gdouble      x, y, left, top, width, height;
  gdouble      area, perimeter, perimeter_crofton, circularity;
  gdouble      major, minor, angle, feret, min_feret, solidity;
  gdouble      mean;
  const gchar *color, *on_edge;
  gdouble      part_count, part_percent;
  const gchar *unit, *scale_from;
} TesseraObject;
