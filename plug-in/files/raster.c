#include "files/raster.h"

gboolean
tessera_raster_check_size (guint64 width, guint64 height, GError **error)
{
  if (MAX (width, height) <= TESSERA_LONGEST_SIDE && width * height <= TESSERA_MOST_PIXELS)
    return TRUE;
  return tessera_fail (
      error, TESSERA_ERROR_FAILED,
      _ ("%.0fx%.0f pixels are too many: the limit is %d megapixels, and %d pixels along a side."),
      (gdouble) width, (gdouble) height, TESSERA_MOST_PIXELS / 1000000, TESSERA_LONGEST_SIDE);
}

gboolean
tessera_raster_allocate (TesseraRaster *self,
                         gint           width,
                         gint           height,
                         TesseraFormat  format,
                         GError       **error)
{
  if (! tessera_raster_check_size (width, height, error))
    return FALSE;
  self->plane = tessera_plane_new (&(TesseraRect){ 0, 0, width, height }, format, 1, error);
  return self->plane != NULL;
}

void
tessera_raster_clear (TesseraRaster *self)
{
  g_clear_pointer (&self->plane, tessera_plane_free);
  g_clear_pointer (&self->profile, g_bytes_unref);
}
