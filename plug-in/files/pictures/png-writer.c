/* Writes a PNG file. */
#include <math.h>
#include <png.h>

#include "files/pictures/writers.h"
#include "files/record.h"

/* Higher levels take much longer, and save little. */
#define COMPRESSION_LEVEL 2

static void
on_error (png_structp png, png_const_charp message)
{
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png, png_const_charp message)
{
}

/* PNG has only a resolution, in whole pixels to the metre.  One that they cannot hold is left out.
 */
static void
write_resolution (png_structp png, png_infop info, const TesseraWriting *writing)
{
  const TesseraScale *scale
      = writing->scale.origin != TESSERA_SCALE_NONE ? &writing->scale : &writing->resolution;
  gdouble x = 100 * scale->x, y = 100 * scale->y;

  if (scale->origin != TESSERA_SCALE_NONE && MAX (x, y) < PNG_UINT_31_MAX
      && fabs (round (x) / x - 1) < 1e-3 && fabs (round (y) / y - 1) < 1e-3)
    png_set_pHYs (png, info, lround (x), lround (y), PNG_RESOLUTION_METER);
}

static void
write_header (png_structp png, png_infop info, const TesseraWriting *writing)
{
  static const gint types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA };
  GBytes           *profile = writing->picture->profile;

  png_set_IHDR (png, info, writing->width, writing->height, writing->format.depth,
                types[writing->format.channels - 1], PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  write_resolution (png, info, writing);
  png_set_text (
      png, info,
      &(png_text){ PNG_TEXT_COMPRESSION_NONE, TESSERA_RECORD_KEY, (gchar *) writing->record }, 1);
  if (profile)
    png_set_iCCP (png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                  g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
  png_write_info (png, info);
}

static gboolean
try_to_encode (png_structp png, png_infop info, const TesseraWriting *writing)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  write_header (png, info, writing);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gint y = 0; y < writing->height; y++)
    png_write_row (png, tessera_writing_get_row (writing, y));
  png_write_end (png, info);
  return TRUE;
}

gboolean
tessera_png_write (const TesseraWriting *writing, FILE *stream)
{
  png_structp png  = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
  png_infop   info = png_create_info_struct (png);
  gboolean    success;

  png_init_io (png, stream);
  success = try_to_encode (png, info, writing);
  png_destroy_write_struct (&png, &info);
  return success;
}
