#include "job/polylines.h"

void
tessera_polylines_begin (TesseraPolylines *self, TesseraPoint start, const TesseraColor *color)
{
  TesseraPolyline line = { self->points ? self->points->len : 0, 0, *color };

  if (! self->points)
    *self = (TesseraPolylines){ g_array_new (FALSE, FALSE, sizeof start),
                                g_array_new (FALSE, FALSE, sizeof line), self->kind };
  g_array_append_val (self->lines, line);
  tessera_polylines_extend (self, start);
}

void
tessera_polylines_extend (TesseraPolylines *self, TesseraPoint point)
{
  g_array_append_val (self->points, point);
  tessera_polylines_get (self, self->lines->len - 1)->length++;
}

TesseraPolylines
tessera_polylines_copy (const TesseraPolylines *self)
{
  return self->points ? (TesseraPolylines){ g_array_copy (self->points), g_array_copy (self->lines),
                                            self->kind }
                      : *self;
}

void
tessera_polylines_clear (TesseraPolylines *self)
{
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->lines, g_array_unref);
}
