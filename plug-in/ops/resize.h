/* Resizes planes.  It averages where it shrinks. */
#pragma once

#include "ops/plane.h"

typedef enum
{
  TESSERA_RESIZE_LINEAR,
  TESSERA_RESIZE_CUBIC
} TesseraResize;

TesseraPlane *tessera_plane_resize (const TesseraPlane *plane,
                                    gint                width,
                                    gint                height,
                                    TesseraResize       how,
                                    TesseraPlaneType    type);
/* Makes floats, in rows of which each pixel is `step` of the plane's. */
TesseraPlane *
tessera_plane_resize_rows (const TesseraPlane *plane, gint width, gdouble step, TesseraResize how);
