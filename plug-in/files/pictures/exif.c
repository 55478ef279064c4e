/* What Exif data says of a picture's orientation and resolution. */
#include "files/pictures/calibration.h"

#include <libexif/exif-data.h>

#include "files/pictures/tiff-file.h"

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
  };
  exif_data_unref (exif);
  return self;
}

TesseraScale
tessera_exif_choose_resolution (const TesseraExif *self, const TesseraResolution *own)
{
  return tessera_scale_from_resolution (own->cm > 0 && own->x > 0 ? own : &self->resolution);
}
