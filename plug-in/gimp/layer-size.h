/* Notices that one layer has been scaled since a scale was stored, which the image's own size does
 * not show.  Each layer keeps its size at that time, and a small picture of itself.
 */
#pragma once

#include "gimp/version.h"

/* `stamp` tells this storing from every other. */
void tessera_layers_note_sizes (TesseraHandle image, const gchar *stamp);
/* `growth` is how many times as many pixels the whole image has for an area as it had then. */
gboolean tessera_layer_was_scaled (TesseraHandle layer, const gchar *stamp, gdouble growth);
