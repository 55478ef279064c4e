/* Lines that a job gives besides its picture. */
#pragma once

#include "params/color.h"

typedef struct
{
  guint        first, length; /* of the points */
  TesseraColor color;
} TesseraPolyline;

/* It starts zeroed, which is no lines. */
typedef struct
{
  GArray *points, *lines;
} TesseraPolylines;

void
tessera_polylines_begin (TesseraPolylines *self, TesseraPoint start, const TesseraColor *color);
/* Adds a point to the line that was begun last. */
void tessera_polylines_extend (TesseraPolylines *self, TesseraPoint point);
void tessera_polylines_clear (TesseraPolylines *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPolylines, tessera_polylines_clear)
