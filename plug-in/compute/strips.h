/* Spreads something through a plane of the whole picture, such as a line or a
 * label, in strips that fit the device.
 */
#pragma once

#include "compute/device.h"
#include "compute/surface.h"

typedef struct
{
  TesseraBuffer *buffer; /* the strip's rows, with the plane's stride */
  gint           top, height;
  gboolean       changed; /* to be set if a kernel has altered the rows */
} TesseraStrip;

/* Launches kernels on a strip until they change it no more. */
typedef gboolean (*TesseraStripFunc) (TesseraStrip *strip, gpointer data, GError **error);

/* Neighbouring strips share a row, through which a change crosses over.  A
 * strip is given to `settle` again whenever a neighbour has changed.
 */
gboolean tessera_strips_settle (const TesseraPlane *plane,
                                TesseraDevice      *device,
                                TesseraStripFunc    settle,
                                gpointer            data,
                                GError            **error);
