/* PNG files, read as GIMP reads them and written whole.  Any thread may call. */
#pragma once

#include "batch/batch.h"

/* Sets all but the encoding.  A file that Exif says to turn is left to GIMP:
 * then the call succeeds, and the picture has no plane.
 */
gboolean tessera_png_read (const gchar            *path,
                           const TesseraBatchHost *host,
                           TesseraRaster          *picture,
                           GError                **error);

/* Floats are clipped, and written as 16 bits. */
gboolean tessera_png_write (const gchar *path, const TesseraRaster *picture, GError **error);
