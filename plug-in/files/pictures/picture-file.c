#include "files/pictures/picture-file.h"

#include "files/pictures/header.h"
#include "files/pictures/profile.h"
#include "files/pictures/readers.h"

gboolean
tessera_contents_read (TesseraContents *self, const gchar *path, GError **error)
{
  TesseraPage page = { 0 };

  *self = (TesseraContents){ .pages = g_array_new (FALSE, FALSE, sizeof (TesseraPage)) };
  if (! tessera_header_read (path, self, &page, error))
    return FALSE;
  if (self->type == TESSERA_FILE_TIFF)
    return tessera_tiff_list_pages (path, self, error);
  g_array_append_val (self->pages, page);
  return TRUE;
}

void
tessera_contents_clear (TesseraContents *self)
{
  g_clear_pointer (&self->pages, g_array_unref);
  g_clear_pointer (&self->record, g_free);
}

gboolean
tessera_picture_read (const gchar              *path,
                      TesseraFileType           type,
                      const TesseraPage        *page,
                      const TesseraReadOptions *options,
                      TesseraRaster            *picture,
                      GError                  **error)
{
  gboolean success = type == TESSERA_FILE_TIFF
                         ? tessera_tiff_read (path, page, options, picture, error)
                     : type == TESSERA_FILE_PNG ? tessera_png_read (path, options, picture, error)
                                                : tessera_jpeg_read (path, options, picture, error);

  return success && tessera_raster_check_profile (picture, error);
}
