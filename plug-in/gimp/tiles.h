/* A drawable's tiles as a surface. */
#pragma once

#include "gegl/buffer-surface.h"
#include "gimp/version.h"

/* It owns its buffer. */
typedef TesseraBufferSurface TesseraTiles;

/* Sets GEGL up for moving pixels alone: with no operations to scan, it starts
 * quicker.  This changes the environment, and must come before any thread.
 */
void tessera_tiles_prepare (void);
void tessera_tiles_start_gegl (void);

/* Pixels move in the drawable's own channels and space, and where possible its
 * own bytes.  Its corner is at x, y in the source.
 */
void
tessera_tiles_init (TesseraTiles *self, TesseraHandle drawable, gboolean as_stored, gint x, gint y);
/* Pixels that are meant for the drawable, in a buffer that GIMP knows nothing of. */
void tessera_tiles_init_private (TesseraTiles      *self,
                                 TesseraHandle      drawable,
                                 gboolean           as_stored,
                                 const TesseraRect *bounds,
                                 gint               channels);
/* Sends what was written to GIMP. */
void tessera_tiles_clear (TesseraTiles *self);
