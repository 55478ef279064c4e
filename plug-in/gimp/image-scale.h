/* The scale of an open image. */
#pragma once

#include "gimp/version.h"
#include "job/scale.h"

/* In these formats, even a single layer may be masked, moved or filtered. */
#define TESSERA_LAYERED_FORMATS " xcf psd psb ora gz bz2 xz "

/* What Set Scale stored; or the calibration of the file that it came from, if that can be seen to
 * hold still.  `layer` is what will be measured, or TESSERA_NONE for the image as a whole.
 */
TesseraScale tessera_image_get_scale (TesseraHandle image, TesseraHandle layer);
/* Its file's calibration, whether or not that still holds. */
TesseraScale tessera_image_get_file_scale (TesseraHandle image);
/* Its resolution, unless GIMP has made that up.  `path` is its file's, or NULL if GIMP is to tell.
 */
TesseraScale tessera_image_get_stated_resolution (TesseraHandle image, const gchar *path);

/* The image now shows all of `area`, which had that scale.  It is stored with the image. */
void
tessera_image_carry_scale (TesseraHandle image, const TesseraScale *scale, const TesseraRect *area);
