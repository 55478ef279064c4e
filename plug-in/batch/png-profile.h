/* What a PNG file's chunks say about its colours. */
#pragma once

#include <png.h>

#include "batch/raster.h"

/* Sets the profile and the encoding of a picture that has its plane. */
void tessera_png_read_profile (png_structp png, png_infop info, TesseraRaster *picture);
