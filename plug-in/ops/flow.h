/* The direction in which a picture's edges run. */
#pragma once

#include "ops/plane.h"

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
