/* The layers of an image: where they lie, and which of them show a measurement. */
#pragma once

#include "gimp/version.h"

/* Returns the TesseraHandle of each layer that is no group, also within groups. */
GArray *tessera_image_list_leaves (TesseraHandle image);
/* The lowest of those, or none. */
TesseraHandle tessera_image_get_lowest_layer (TesseraHandle image);

/* Notes on a new layer, which is not yet in the image, that it shows a measurement of `source`. */
void tessera_layer_note_measured (TesseraHandle result, TesseraHandle source);
/* The layer that `drawable` shows a measurement of, or else itself. */
TesseraHandle tessera_layer_find_measured (TesseraHandle image, TesseraHandle drawable);
/* Whether no other layer is visible, apart from such results. */
gboolean tessera_image_shows_only (TesseraHandle image, TesseraHandle layer);
/* A layer of what the image shows, without such results unless they are all that it shows.  It is
 * not in the image.
 */
TesseraHandle tessera_layer_new_without_results (TesseraHandle image);

GeglRectangle tessera_drawable_get_bounds (TesseraHandle drawable);
/* Returns FALSE if nothing is selected. */
gboolean tessera_image_get_selection_bounds (TesseraHandle image, GeglRectangle *bounds);
