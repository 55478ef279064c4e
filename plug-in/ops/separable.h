/* Filters on planes.  Each makes a new plane, and takes the edge to go on beyond it. */
#pragma once

#include "ops/plane.h"

typedef enum
{
  TESSERA_RESIZE_LINEAR,
  TESSERA_RESIZE_CUBIC
} TesseraResize;

/* A Gaussian, of the cells or of their sizes.  Bytes stay bytes. */
TesseraPlane *tessera_plane_blur (const TesseraPlane *plane, gdouble sigma, gint combine);
/* The most or the least of the square around each cell.  The result has `margin` more cells on
 * every side, or fewer.
 */
TesseraPlane *
tessera_plane_spread (const TesseraPlane *plane, gint combine, gint radius, gint margin);
/* The closing over such a square, eroded by `more` cells. */
TesseraPlane *tessera_plane_close (const TesseraPlane *plane, gint radius, gint more);
/* The most or the least of each `n` cells of a row. */
TesseraPlane *tessera_plane_gather (const TesseraPlane *plane, gint combine, gint n);

/* Averages where it shrinks. */
TesseraPlane *tessera_plane_resize (const TesseraPlane *plane,
                                    gint                width,
                                    gint                height,
                                    TesseraResize       how,
                                    TesseraPlaneType    type);
/* Floats, in rows of which each cell is `step` of the plane's. */
TesseraPlane *
tessera_plane_resize_rows (const TesseraPlane *plane, gint width, gdouble step, TesseraResize how);

/* Two planes of floats. */
typedef struct
{
  TesseraPlane *x, *y;
} TesseraField;

/* The gradient of floats, squared as a complex number and then blurred. */
TesseraField tessera_plane_find_tensor (const TesseraPlane *plane, gdouble sigma);
/* Unit vectors along the edges, from that tensor.  Their signs mean nothing. */
TesseraField tessera_plane_find_flow (const TesseraPlane *plane, gdouble sigma);
void         tessera_field_clear (TesseraField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TesseraField, tessera_field_clear)
