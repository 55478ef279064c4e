/* The scale that Set Scale keeps with an image, and in its XCF file.
 *
 * It is a parasite with the scale and the image's size at that time.  A locked
 * path along two edges of the canvas goes with it.  GIMP scales, turns and moves
 * that with the image, so it tells how the scale has changed since.
 */
#pragma once

#include "gimp/version.h"
#include "job/scale.h"

/* FALSE if the image has none.  One that can no longer be told is lost.  `layer` is what will be
 * measured, or TESSERA_NONE.
 */
gboolean
tessera_image_read_stored_scale (TesseraHandle image, TesseraHandle layer, TesseraScale *scale);
/* The caller makes these one undo step.  Storing takes the place of any that is there. */
void tessera_image_store_scale (TesseraHandle image, const TesseraScale *scale);
void tessera_image_remove_stored_scale (TesseraHandle image);

/* Notes that the image's scale, whether stored or its file's, is not that of this layer's pixels.
 */
void tessera_layer_disown_scale (TesseraHandle layer);

/* Whether it is that path, and none of the user's. */
gboolean tessera_is_scale_marker (TesseraHandle path);

/* The stamp of an image that has no stored scale. */
#define TESSERA_STAMP_OF_FILE "file"
/* `stamp` tells this storing from every other. */
void tessera_layers_note_sizes (TesseraHandle image, const gchar *stamp);
void tessera_layer_note_other_scale (TesseraHandle layer, const gchar *stamp);
/* `growth` is how many times as many pixels the whole image has for an area as it had then. */
gboolean tessera_layer_was_scaled (TesseraHandle layer, const gchar *stamp, gdouble growth);
