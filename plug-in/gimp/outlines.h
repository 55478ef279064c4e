/* The user's paths, as regions for a job. */
#pragma once

#include "gimp/version.h"

/* Returns a TesseraOutline for each visible path that has a closed part, from the top down.  Its
 * points count from x, y of the image.
 */
GArray *tessera_image_read_outlines (TesseraHandle image, gint x, gint y);
