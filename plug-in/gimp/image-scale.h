/* The scale of an open image. */
#pragma once

#include "gimp/version.h"
#include "job/scale.h"

/* What Set Scale stored; or the calibration of the file that it came from, as far
 * as GIMP has kept that; or else its resolution.
 */
TesseraScale tessera_image_get_scale (TesseraHandle image);
/* The image now shows all of `area`, which had that scale.  If that was more than a
 * resolution, it is stored with the image.
 */
void
tessera_image_carry_scale (TesseraHandle image, const TesseraScale *scale, const TesseraRect *area);
