#include "files/exif.h"

#include <libexif/exif-data.h>

#include "files/tiff-file.h"

static gdouble
get_number (ExifData *exif, ExifIfd directory, ExifTag tag, gdouble otherwise)
{
  const ExifEntry *entry = exif_content_get_entry (exif->ifd[directory], tag);
  ExifByteOrder    order = exif_data_get_byte_order (exif);
  ExifRational     fraction;

  if (! entry || entry->size < exif_format_get_size (entry->format))
    return otherwise;
  switch (entry->format)
    {
    case EXIF_FORMAT_SHORT:
      return exif_get_short (entry->data, order);
    case EXIF_FORMAT_LONG:
      return exif_get_long (entry->data, order);
    case EXIF_FORMAT_RATIONAL:
      fraction = exif_get_rational (entry->data, order);
      return fraction.denominator ? (gdouble) fraction.numerator / fraction.denominator : otherwise;
    default:
      return otherwise;
    }
}

TesseraExif
tessera_exif_parse (const guint8 *data, gsize size)
{
  g_autoptr (GByteArray) whole = g_byte_array_new ();
  ExifData              *exif  = exif_data_new ();
  TesseraExif            self;

  g_byte_array_append (whole, (const guint8 *) TESSERA_EXIF_SIGNATURE,
                       sizeof TESSERA_EXIF_SIGNATURE);
  g_byte_array_append (whole, data, size);
  /* To follow the specification, libexif would add a resolution of 72 ppi where there is none. */
  exif_data_unset_option (exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data (exif, whole->data, whole->len);
  self = (TesseraExif){
    (gint) MIN (get_number (exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION, 0), G_MAXUINT16),
    { get_number (exif, EXIF_IFD_0, EXIF_TAG_X_RESOLUTION, 0),
      get_number (exif, EXIF_IFD_0, EXIF_TAG_Y_RESOLUTION, 0),
      tessera_tiff_unit_to_cm (
          get_number (exif, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, RESUNIT_INCH)) },
    get_number (exif, EXIF_IFD_EXIF, EXIF_TAG_FOCAL_LENGTH, 0) > 0,
  };
  exif_data_unref (exif);
  return self;
}

TesseraScale
tessera_exif_choose_scale (const TesseraExif       *self,
                           const TesseraResolution *own,
                           const gchar             *comment)
{
  TesseraResolution resolution = own->cm > 0 && own->x > 0 ? *own : self->resolution;
  TesseraScale      scale      = tessera_scale_from_resolution (&resolution);
  /* GIMP took the pixels in ImageJ's unit for pixels in an inch. */
  TesseraResolution in_unit = { scale.x * TESSERA_CM_PER_INCH, scale.y * TESSERA_CM_PER_INCH };

  if (comment && scale.origin != TESSERA_SCALE_NONE
      && tessera_calibrate_by_imagej (comment, &in_unit, &scale))
    return scale;
  if (self->from_camera && scale.origin != TESSERA_SCALE_NONE)
    scale.doubt = g_intern_string (
        _ ("Sizes come from a camera's resolution, which says nothing of what it photographed."));
  return scale;
}
