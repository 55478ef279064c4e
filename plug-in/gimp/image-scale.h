/* The scale of an open image. */
#pragma once

#include "gimp/version.h"
#include "job/scale.h"

/* The calibration of the file that it came from, as far as GIMP has kept that; or else its
 * resolution. */
TesseraScale tessera_image_get_scale (TesseraHandle image);
/* Gives a new image the resolution at which it has the real size of that area of `source`. */
void tessera_image_take_scale (TesseraHandle       image,
                               TesseraHandle       source,
                               const TesseraScale *scale,
                               const TesseraRect  *area);
