/* A GeglBuffer as a surface, for the live filters and the plug-in alike. */
#pragma once

#include <gegl.h>

#include "compute/surface.h"

typedef struct
{
  TesseraSurface       surface; /* its bounds and format are the owner's to set */
  GeglBuffer          *buffer;
  const Babl          *format;
  gint                 x, y;   /* of the bounds' corner, in the buffer */
  const GeglRectangle *wanted; /* if not NULL, nothing is written outside it */
} TesseraBufferSurface;

/* Completes one whose other members are set, and returns its surface. */
const TesseraSurface *tessera_buffer_surface_open (TesseraBufferSurface *self);
