/* What a batch needs to differ for 2.10, whose side is in v2/batch-version.c. */
#pragma once

#include "gimp/version.h"

/* The image, turned as its Exif data says; or TESSERA_NONE. */
TesseraHandle tessera_image_load (GFile *file, GError **error);
