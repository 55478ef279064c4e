/* Writes a TIFF file. */
#include "files/pictures/tiff-file.h"
#include "files/pictures/writers.h"
#include "files/record.h"

/* An ordinary TIFF file ends at 4 GB, and compression can add a little. */
#define MOST_ORDINARY_BYTES 3.5e9
/* Higher levels take much longer, and save little. */
#define COMPRESSION_LEVEL 2
#define BYTES_A_STRIP 262144

/* A scale is written as ImageJ writes it, since a resolution alone is not taken for one. */
static void
set_scale (TIFF *tiff, const TesseraWriting *writing)
{
  static const gchar *const units[] = { "nm", "micron", "mm", "m", "km" };
  const TesseraScale       *scale   = &writing->scale;
  g_autofree gchar         *text    = NULL;
  gdouble                   cm      = 1;

  if (scale->origin != TESSERA_SCALE_NONE)
    {
      const gchar *unit = units[tessera_scale_choose_unit (scale)];

      cm   = tessera_length_unit_to_cm (unit);
      text = g_strdup_printf ("ImageJ=1.54\nunit=%s\n", unit);
      TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, text);
    }
  else
    scale = &writing->resolution;
  if (scale->origin == TESSERA_SCALE_NONE)
    return;
  TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, text ? RESUNIT_NONE : RESUNIT_CENTIMETER);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, scale->x * cm);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, scale->y * cm);
}

static void
set_fields (TIFF *tiff, const TesseraWriting *writing)
{
  TesseraFormat     format   = writing->format;
  GBytes           *profile  = writing->picture ? writing->picture->profile : NULL;
  g_autofree gchar *software = g_strjoin (" ", TESSERA_RECORD_KEY, writing->record, NULL);

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, writing->width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, writing->height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, format.depth);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, format.channels);
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT,
                format.depth == 32 && writing->picture ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                format.channels > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_ZIPQUALITY, COMPRESSION_LEVEL);
  TIFFSetField (
      tiff, TIFFTAG_ROWSPERSTRIP,
      (guint32) MAX (BYTES_A_STRIP / (writing->width * tessera_format_bytes (format)), 1));
  TIFFSetField (tiff, TIFFTAG_SOFTWARE, software);
  if (format.channels % 2 == 0)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, (guint16[]){ EXTRASAMPLE_UNASSALPHA });
  if (profile)
    TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (profile),
                  g_bytes_get_data (profile, NULL));
  set_scale (tiff, writing);
}

/* libtiff's own functions for a file want a handle of another kind on each system. */
static tmsize_t
read_nothing (thandle_t stream, void *bytes, tmsize_t size)
{
  return 0;
}

static tmsize_t
write_bytes (thandle_t stream, void *bytes, tmsize_t size)
{
  return (tmsize_t) fwrite (bytes, 1, size, stream);
}

static toff_t
seek (thandle_t stream, toff_t offset, int whence)
{
  return fseeko (stream, (off_t) offset, whence) == 0 ? (toff_t) ftello (stream) : (toff_t) -1;
}

static int
flush (thandle_t stream)
{
  return fflush (stream);
}

static toff_t
get_size (thandle_t stream)
{
  return seek (stream, 0, SEEK_END);
}

gboolean
tessera_tiff_write (const TesseraWriting *writing, FILE *stream)
{
  gdouble bytes = (gdouble) writing->width * writing->height
                  * (gdouble) tessera_format_bytes (writing->format);
  g_autoptr (TIFFOpenOptions) options = tessera_tiff_options_new (NULL);
  TIFF                       *tiff
      = TIFFClientOpenExt ("TIFF", bytes > MOST_ORDINARY_BYTES ? "w8" : "w", stream, read_nothing,
                           write_bytes, seek, flush, get_size, NULL, NULL, options);
  gboolean success = TRUE;

  if (! tiff)
    return FALSE;
  set_fields (tiff, writing);
  for (gint y = 0; success && y < writing->height; y++)
    success = TIFFWriteScanline (tiff,
                                 writing->picture ? tessera_writing_get_row (writing, y)
                                                  : writing->make_row (writing, y),
                                 y, 0)
              == 1;
  success = success && TIFFFlush (tiff);
  TIFFClose (tiff);
  return success;
}
