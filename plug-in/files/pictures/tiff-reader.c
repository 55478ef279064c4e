/* Reads one page of a TIFF file. */
#include "files/pictures/header.h"
#include "files/pictures/profile.h"
#include "files/pictures/readers.h"
#include "files/pictures/samples.h"
#include "files/pictures/tiff-blocks.h"

#define TAG_GDAL_NO_DATA 42113
#define LONGEST_MESSAGE 1024

/* FALSE for colours that are none of ours, such as Lab, or YCbCr without JPEG. */
static gboolean
find_model (const TesseraTiff *tiff, TesseraModel *model)
{
  guint16 meaning = PHOTOMETRIC_MINISBLACK;

  TIFFGetField (tiff->handle, TIFFTAG_PHOTOMETRIC, &meaning);
  if (meaning == PHOTOMETRIC_YCBCR
      && tessera_tiff_get_short (tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG
      && tessera_tiff_get_short (tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG
      && TIFFSetField (tiff->handle, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
    meaning = PHOTOMETRIC_RGB;
  switch (meaning)
    {
    case PHOTOMETRIC_MINISWHITE:
      *model = TESSERA_MODEL_WHITE_IS_ZERO;
      return TRUE;
    case PHOTOMETRIC_PALETTE:
      *model = TESSERA_MODEL_PALETTE;
      return TRUE;
    case PHOTOMETRIC_RGB:
      *model = TESSERA_MODEL_RGB;
      return TRUE;
    case PHOTOMETRIC_SEPARATED:
      *model = tessera_tiff_get_short (tiff, TIFFTAG_INKSET) == INKSET_CMYK ? TESSERA_MODEL_CMYK
                                                                            : TESSERA_MODEL_GRAY;
      return TRUE;
    default:
      *model = TESSERA_MODEL_GRAY;
      return meaning == PHOTOMETRIC_MINISBLACK;
    }
}

/* An extra band is alpha only if the file says so. */
static void
find_alpha (const TesseraTiff *tiff, TesseraSamples *samples)
{
  guint16        n        = 0;
  const guint16 *meanings = NULL;

  TIFFGetField (tiff->handle, TIFFTAG_EXTRASAMPLES, &n, &meanings);
  for (gint i = 0; i < n && n <= samples->bands && ! samples->alpha; i++)
    if (meanings[i] == EXTRASAMPLE_ASSOCALPHA || meanings[i] == EXTRASAMPLE_UNASSALPHA)
      {
        samples->alpha = samples->bands - n + i + 1;
        samples->premultiplied
            = meanings[i] == EXTRASAMPLE_ASSOCALPHA && samples->model != TESSERA_MODEL_PALETTE;
      }
}

static void
find_no_data (const TesseraTiff *tiff, TesseraSamples *samples)
{
  guint32           length;
  const gchar      *found = tessera_tiff_get_values (tiff, TAG_GDAL_NO_DATA, TIFF_ASCII, &length);
  g_autofree gchar *text  = found ? g_strndup (found, length) : g_strdup ("");
  gchar            *end;

  samples->no_data     = g_ascii_strtod (text, &end);
  samples->has_no_data = end != text;
}

static gboolean
describe_samples (const TesseraTiff *tiff, TesseraSamples *samples, GError **error)
{
  gint              format = tessera_tiff_get_short (tiff, TIFFTAG_SAMPLEFORMAT);
  g_autofree gchar *what   = NULL;

  samples->kind  = format == SAMPLEFORMAT_IEEEFP ? TESSERA_SAMPLE_FLOAT
                   : format == SAMPLEFORMAT_INT  ? TESSERA_SAMPLE_SIGNED
                                                 : TESSERA_SAMPLE_UNSIGNED;
  samples->bits  = tessera_tiff_get_short (tiff, TIFFTAG_BITSPERSAMPLE);
  samples->bands = tessera_tiff_get_short (tiff, TIFFTAG_SAMPLESPERPIXEL);
  find_alpha (tiff, samples);
  find_no_data (tiff, samples);
  if (format <= SAMPLEFORMAT_VOID && tessera_can_unpack (samples->kind, samples->bits)
      && (samples->model != TESSERA_MODEL_PALETTE
          || (samples->kind == TESSERA_SAMPLE_UNSIGNED && samples->bits <= 16
              && TIFFGetField (tiff->handle, TIFFTAG_COLORMAP, &samples->palette[0],
                               &samples->palette[1], &samples->palette[2]))))
    return TRUE;
  what = g_strdup_printf ("SampleFormat %d, BitsPerSample %d", format, samples->bits);
  return tessera_fail_unsupported ("TIFF", what, error);
}

static gboolean
check_supported (const TesseraTiff *tiff, GError **error)
{
  gint              compression = tessera_tiff_get_short (tiff, TIFFTAG_COMPRESSION);
  guint32           depth       = 1;
  g_autofree gchar *what        = NULL;

  TIFFGetField (tiff->handle, TIFFTAG_IMAGEDEPTH, &depth);
  if (! TIFFIsCODECConfigured (compression))
    what = g_strdup_printf ("Compression %d", compression);
  else if (depth > 1)
    what = g_strdup_printf ("ImageDepth %u", depth);
  return ! what || tessera_fail_unsupported ("TIFF", what, error);
}

static void
read_profile (const TesseraTiff *tiff, TesseraModel model, TesseraRaster *picture)
{
  guint32       size;
  gconstpointer icc;

  if (TIFFGetField (tiff->handle, TIFFTAG_ICCPROFILE, &size, &icc))
    picture->profile = tessera_profile_copy (icc, size,
                                             model == TESSERA_MODEL_CMYK      ? 4
                                             : model >= TESSERA_MODEL_PALETTE ? 3
                                                                              : 1);
}

/* libtiff converts the rarer kinds of colour itself, to 8-bit RGBA, as it does for GIMP. */
static gboolean
read_converted (TesseraTiff       *tiff,
                const TesseraPage *page,
                gint               band,
                TesseraRaster     *picture,
                GError           **error)
{
  gchar               why[LONGEST_MESSAGE] = "";
  gsize               n                    = page->width * page->height;
  g_autofree guint32 *packed               = NULL;

  if (page->mask_offset || ! TIFFRGBAImageOK (tiff->handle, why))
    return tessera_fail_unsupported ("TIFF", *why ? why : _ ("such colors with a mask"), error);
  if (! tessera_raster_allocate (picture, (gint) page->width, (gint) page->height,
                                 (TesseraFormat){ 8, 3 }, error))
    return FALSE;
  packed = g_try_new (guint32, n);
  if (! packed)
    return tessera_fail_no_memory (n * sizeof *packed, error);
  tessera_tiff_listen (tiff, FALSE);
  /* Asked for the orientation that it has, it turns nothing. */
  if (! TIFFReadRGBAImageOriented (tiff->handle, page->width, page->height, packed,
                                   tessera_tiff_get_short (tiff, TIFFTAG_ORIENTATION), TRUE)
      || tiff->problem)
    return tessera_tiff_fail (tiff, error);
  for (gsize i = 0; i < n; i++)
    for (gint c = 0; c < 3; c++)
      picture->plane->pixels[3 * i + c] = packed[i] >> 8 * c;
  tessera_notices_add (&picture->notices, DOUBT, N_ ("Its colors were converted to 8-bit RGB."));
  picture->encoding = tessera_encoding_new (picture->plane->surface.format, NULL);
  return ! band || tessera_raster_take_band (picture, band, error);
}

static gboolean
read_whole (TesseraTiffBlocks *blocks, TesseraRaster *picture, GError **error)
{
  TesseraFormat format = blocks->samples.format;

  if (! tessera_raster_allocate (picture, blocks->width, blocks->height, format, error))
    return FALSE;
  for (gint64 i = 0; i < (gint64) blocks->across * blocks->down; i++)
    {
      TesseraRect rect   = tessera_tiff_blocks_get_rect (blocks, i);
      gsize       stride = picture->plane->stride;

      if (! tessera_tiff_blocks_read (blocks, i,
                                      picture->plane->pixels + rect.y * stride
                                          + rect.x * tessera_format_bytes (format),
                                      stride, error))
        return FALSE;
    }
  return TRUE;
}

/* Makes the samples the numbers that ImageJ would measure. */
static gboolean
take_numbers (const TesseraPage *page, TesseraSamples *samples, GError **error)
{
  samples->are_indices = samples->model == TESSERA_MODEL_PALETTE;
  if (page->has_lut && samples->model <= TESSERA_MODEL_PALETTE)
    samples->model = TESSERA_MODEL_GRAY;
  /* A band is the stored numbers, but a channel of a hyperstack is a picture like any other. */
  if (samples->model != TESSERA_MODEL_GRAY
      || (samples->band && (! page->place.first_band || page->density.is_curved)))
    return TRUE;
  samples->offset = page->density.offset;
  samples->gain   = page->density.gain;
  return ! page->density.is_curved
         || tessera_fail (
             error,
             _ ("ImageJ has calibrated its levels by a curve, which Tessera cannot apply. Convert it to 32-bit in ImageJ, or give band=1 to measure the stored numbers."));
}

static TesseraStream *
open_mask (const gchar *path, const TesseraPage *page, GError **error)
{
  g_autoptr (TesseraTiff) tiff    = tessera_tiff_open (path, page->mask_offset, error);
  g_auto (TesseraRaster)  unused  = { 0 };
  TesseraSamples          samples = { .band = 1 };
  TesseraTiffBlocks      *blocks
      = tiff && check_supported (tiff, error) && describe_samples (tiff, &samples, error)
            ? tessera_tiff_blocks_new (g_steal_pointer (&tiff), &samples, &unused, error)
            : NULL;

  return blocks ? tessera_tiff_stream_new (blocks) : NULL;
}

gboolean
tessera_tiff_read (const gchar              *path,
                   const TesseraPage        *page,
                   const TesseraReadOptions *options,
                   TesseraRaster            *picture,
                   GError                  **error)
{
  g_autoptr (TesseraTiff)       tiff   = tessera_tiff_open (path, page->offset, error);
  g_autoptr (TesseraTiffBlocks) blocks = NULL;
  gint           band    = options->band ? options->band - MAX (page->place.first_band - 1, 0) : 0;
  TesseraSamples samples = { .band      = band,
                             .as_labels = options->reading.labels && ! options->reading.levels
                                          && ! options->reading.colors,
                             .has_gaps = page->mask_offset != 0 };
  gint           orientation;

  if (! tiff || ! check_supported (tiff, error))
    return FALSE;
  tiff->shift         = page->shift;
  picture->scale      = page->scale;
  picture->resolution = page->resolution;
  orientation         = tessera_tiff_get_short (tiff, TIFFTAG_ORIENTATION);
  if (! find_model (tiff, &samples.model))
    return read_converted (tiff, page, band, picture, error)
           && tessera_raster_turn (picture, orientation, error);

  if ((tessera_reading_takes_numbers (&options->reading) && ! take_numbers (page, &samples, error))
      || ! describe_samples (tiff, &samples, error))
    return FALSE;
  if (samples.band && samples.alpha && samples.alpha != samples.band)
    tessera_notices_add (
        &picture->notices, GENERAL,
        N_ ("Its band %d is marked as opacity. That was not applied, since a band is read only as numbers."),
        samples.alpha);
  read_profile (tiff, samples.model, picture);
  blocks = tessera_tiff_blocks_new (g_steal_pointer (&tiff), &samples, picture, error);
  if (! blocks || (page->mask_offset && ! (blocks->mask = open_mask (path, page, error))))
    return FALSE;
  if (samples.kind == TESSERA_SAMPLE_FLOAT && samples.bits == 16 && blocks->samples.white == 1)
    picture->encoding.stored_type = "half";
  picture->is_linear = picture->profile && tessera_profile_is_linear (picture->profile);
  if (! page->streams || orientation != ORIENTATION_TOPLEFT || picture->is_linear)
    return read_whole (blocks, picture, error) && tessera_raster_turn (picture, orientation, error);
  picture->stream = tessera_tiff_stream_new (g_steal_pointer (&blocks));
  return TRUE;
}
