/* PNG results, each of which holds a record of how it was made.  Any thread may call. */
#pragma once

#include "files/raster.h"

/* Floats are clipped, and written as 16 bits. */
gboolean tessera_png_write (const gchar         *path,
                            const TesseraRaster *picture,
                            const gchar         *record,
                            GError             **error);
/* NULL if the file has none, or is no PNG. */
gchar *tessera_png_read_record (const gchar *path);
