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
tessera_contents_is_hyperstack (const TesseraContents *self)
{
  return g_array_index (self->pages, TesseraPage, 0).place.first_band > 0;
}

static gboolean
take_band (TesseraContents *self, gint band, GError **error)
{
  TesseraPage *pages = (TesseraPage *) self->pages->data;
  guint        kept  = 0;
  gint         last  = 1;

  if (! band || ! tessera_contents_is_hyperstack (self))
    return TRUE;
  for (guint i = 0; i < self->pages->len; i++)
    {
      last = MAX (last, pages[i].place.first_band + pages[i].bands - 1);
      if (band >= pages[i].place.first_band && band < pages[i].place.first_band + pages[i].bands)
        pages[kept++] = pages[i];
    }
  if (kept == 0)
    return tessera_fail (error, _ ("It has no band %d: its last is %d."), band, last);
  self->n_stated = self->n_stated > self->pages->len ? MAX (self->n_stated / last, kept) : 0;
  g_array_set_size (self->pages, kept);
  return TRUE;
}

gboolean
tessera_contents_read_band (TesseraContents *self, const gchar *path, gint band, GError **error)
{
  return tessera_contents_read (self, path, error) && take_band (self, band, error);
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

gboolean
tessera_picture_read_exact (const gchar          *path,
                            const TesseraReading *reading,
                            TesseraRaster        *picture,
                            GError              **error)
{
  g_auto (TesseraContents) contents = { 0 };

  if (! tessera_contents_read (&contents, path, error))
    return FALSE;
  if (contents.type == TESSERA_FILE_OTHER || contents.type == TESSERA_FILE_JPEG)
    return tessera_fail (
        error, _ ("It must be a PNG or TIFF file, since only those keep each value exactly."));
  return tessera_picture_read (path, contents.type, &g_array_index (contents.pages, TesseraPage, 0),
                               &(TesseraReadOptions){ .reading = *reading }, picture, error);
}
