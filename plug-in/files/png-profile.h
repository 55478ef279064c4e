/* What a PNG file's chunks say about its colours. */
#pragma once

#include <png.h>

#include "files/raster.h"

/* An ICC profile, or NULL for sRGB. */
GBytes *tessera_png_read_profile (png_structp png, png_infop info);

/* For the main thread only: babl's list of spaces has no lock. */
TesseraEncoding tessera_png_get_encoding (const TesseraRaster *picture);
