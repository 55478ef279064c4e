/* A layer as it is measured: without what its mask hides, and with its file's own numbers where
 * GIMP shows those inverted.
 */
#pragma once

#include "gimp/tiles.h"

/* It starts zeroed. */
typedef struct
{
  TesseraSurface        surface;
  const TesseraSurface *source;
  gboolean              inverts;
  GArray               *masks; /* of the layer and of the groups around it; or NULL */
} TesseraMeasured;

/* Copies the masks.  `x` and `y` are where the source is in the image. */
void tessera_measured_take_masks (TesseraMeasured *self, TesseraHandle layer, gint x, gint y);
/* Returns `source` itself if there is nothing to change. */
const TesseraSurface      *
tessera_measured_open (TesseraMeasured *self, const TesseraSurface *source, gboolean inverts);
void tessera_measured_clear (TesseraMeasured *self);
