/* What Exif data says of a picture's orientation and resolution. */
#pragma once

#include "files/pictures/calibration.h"

/* In a JPEG file, this and its zero come before the data. */
#define TESSERA_EXIF_SIGNATURE "Exif\0"

typedef struct
{
  gint              orientation; /* 0 if it says none */
  TesseraResolution resolution;
} TesseraExif;

/* The data starts with its TIFF header.  What cannot be read of it stays zero. */
TesseraExif tessera_exif_parse (const guint8 *data, gsize size);

/* The resolution of a PNG or JPEG file, whose `own` comes before Exif's. */
TesseraScale tessera_exif_choose_resolution (const TesseraExif *self, const TesseraResolution *own);
