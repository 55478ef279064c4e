#include "batch/picture.h"

#include "base/paths.h"
#include "files/pictures/profile.h"

gboolean
tessera_batch_picture_decode (TesseraBatchPicture *self, GError **error)
{
  return self->type == TESSERA_FILE_OTHER
         || tessera_picture_read (self->path, self->type, &self->page, &self->options,
                                  &self->raster, error);
}

gboolean
tessera_batch_picture_finish (TesseraBatchPicture *self,
                              const TesseraLoader *loader,
                              GError             **error)
{
  TesseraRaster *raster = &self->raster;
  gint           band   = self->options.band;
  /* A band is the file's own numbers. */
  gboolean          as_stored = self->as_stored || band;
  g_autofree gchar *absolute  = NULL;

  if (self->type != TESSERA_FILE_OTHER)
    {
      if (! tessera_encoding_check_room (&raster->encoding, error))
        return FALSE;
      tessera_raster_apply_curve (raster, as_stored);
      return TRUE;
    }
  absolute = tessera_path_to_absolute (self->path);
  if (! loader->load (absolute, as_stored, raster, error)
      || ! tessera_raster_check_profile (raster, error)
      || ! tessera_encoding_check_room (&raster->encoding, error)
      || (band && ! tessera_raster_take_band (raster, band, error)))
    return FALSE;
  if (self->page.resolution.origin != TESSERA_SCALE_NONE)
    raster->resolution = self->page.resolution;
  if (self->page.is_rescaled)
    raster->encoding.numbers = TESSERA_NUMBERS_RESCALED;
  return TRUE;
}

void
tessera_batch_picture_clear (TesseraBatchPicture *self)
{
  tessera_raster_clear (&self->raster);
  g_clear_pointer (&self->path, g_free);
}
