/* PNG files, read as GIMP reads them and written whole.  Any thread may call. */
#pragma once

#include "files/raster.h"

/* What differs from one GIMP to another in the reading of a PNG. */
typedef struct
{
  gboolean reads_gamma;  /* it makes a profile of the gAMA and cHRM chunks */
  gdouble  x_ppi, y_ppi; /* of a new image */
  gdouble  unstated_ppi; /* of a file that states none; 0 for that of a new image */
} TesseraPngRules;

/* Sets all but the encoding.  A file that Exif says to turn is left to GIMP:
 * then the call succeeds, and the picture has no plane.
 */
gboolean tessera_png_read (const gchar           *path,
                           const TesseraPngRules *rules,
                           TesseraRaster         *picture,
                           GError               **error);

/* Floats are clipped, and written as 16 bits. */
gboolean tessera_png_write (const gchar *path, const TesseraRaster *picture, GError **error);
