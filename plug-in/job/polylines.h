/* Lines that a job gives besides its picture. */
#pragma once

#include "params/color.h"

/* GIMP gets slow with a path of more. */
#define TESSERA_MOST_PATH_POINTS 500000

typedef struct
{
  guint        first, length; /* of the points */
  TesseraColor color;
  gdouble      width, opacity; /* both are 0 for those of all the lines */
} TesseraPolyline;

typedef enum
{
  TESSERA_LINES_STRAIGHT,
  TESSERA_LINES_CURVED, /* after a line's first point, each three are a cubic Bezier curve */
  TESSERA_LINES_FILLED  /* they are also closed, and those of one shape lie together */
} TesseraLinesKind;

/* It starts zeroed, which is no lines. */
typedef struct
{
  GArray          *points, *lines;
  TesseraLinesKind kind;
} TesseraPolylines;

static inline TesseraPolyline *
tessera_polylines_get (const TesseraPolylines *self, guint line)
{
  return &g_array_index (self->lines, TesseraPolyline, line);
}

static inline TesseraPoint *
tessera_polylines_get_points (const TesseraPolylines *self, guint line)
{
  return &g_array_index (self->points, TesseraPoint, tessera_polylines_get (self, line)->first);
}

void
tessera_polylines_begin (TesseraPolylines *self, TesseraPoint start, const TesseraColor *color);
/* Adds a point to the line that was begun last. */
void             tessera_polylines_extend (TesseraPolylines *self, TesseraPoint point);
TesseraPolylines tessera_polylines_copy (const TesseraPolylines *self);
void             tessera_polylines_clear (TesseraPolylines *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraPolylines, tessera_polylines_clear)
