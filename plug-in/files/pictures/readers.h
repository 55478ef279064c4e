/* The reader of each format, behind picture-file.h. */
#pragma once

#include "files/pictures/picture-file.h"

gboolean tessera_png_read (const gchar              *path,
                           const TesseraReadOptions *options,
                           TesseraRaster            *picture,
                           GError                  **error);
gboolean tessera_jpeg_read (const gchar              *path,
                            const TesseraReadOptions *options,
                            TesseraRaster            *picture,
                            GError                  **error);
gboolean tessera_tiff_read (const gchar              *path,
                            const TesseraPage        *page,
                            const TesseraReadOptions *options,
                            TesseraRaster            *picture,
                            GError                  **error);

gboolean tessera_tiff_list_pages (const gchar *path, TesseraContents *contents, GError **error);
