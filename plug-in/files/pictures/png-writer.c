/* Writes a PNG file. */
#include <errno.h>
#include <libdeflate.h>
#include <math.h>
#include <png.h>

#include "base/memory.h"
#include "files/pictures/writers.h"
#include "files/record.h"

/* Higher levels take much longer, and save little. */
#define COMPRESSION_LEVEL 1
#define BYTES_A_CHUNK ((gsize) 1 << 20)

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

/* Each row is its filter's number, and then its differences from the row above, with the high byte
 * of a sample first.
 */
static void
filter_rows (const TesseraWriting *writing, gsize length, guint8 *restrict filtered)
{
  g_autofree guint8 *above = g_malloc0 (length);

  for (gint y = 0; y < writing->height; y++, filtered += length)
    {
      guint8 *restrict row = tessera_writing_get_row (writing, y);

      for (gsize i = 0; writing->format.depth == 16 && i < length / 2; i++)
        ((guint16 *) row)[i] = GUINT16_TO_BE (((guint16 *) row)[i]);
      *filtered++ = PNG_FILTER_VALUE_UP;
      for (gsize i = 0; i < length; i++)
        {
          filtered[i] = row[i] - above[i];
          above[i]    = row[i];
        }
    }
}

/* libdeflate is about three times as quick as the zlib in libpng, but takes all rows at once.
 * Returns NULL if there is no memory for that.
 */
static GBytes *
compress_rows (const TesseraWriting *writing)
{
  gsize length = writing->width * tessera_format_bytes (writing->format),
        size   = (length + 1) * writing->height;
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor (COMPRESSION_LEVEL);
  gsize                         room       = libdeflate_zlib_compress_bound (compressor, size);
  g_autofree gpointer           allocation = NULL;
  guint8                       *filtered   = tessera_try_allocate (size, &allocation);
  guint8                       *packed     = compressor && filtered ? g_try_malloc (room) : NULL;

  if (packed)
    {
      filter_rows (writing, length, filtered);
      size = libdeflate_zlib_compress (compressor, filtered, size, packed, room);
    }
  libdeflate_free_compressor (compressor);
  return packed ? g_bytes_new_take (packed, size) : NULL;
}

static gboolean
try_to_encode (png_structp png, png_infop info, const TesseraWriting *writing, GBytes *rows)
{
  gsize         size;
  const guint8 *bytes = g_bytes_get_data (rows, &size);

  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  write_header (png, info, writing);
  for (gsize done = 0; done < size; done += BYTES_A_CHUNK)
    png_write_chunk (png, (png_const_bytep) "IDAT", bytes + done, MIN (size - done, BYTES_A_CHUNK));
  png_write_chunk (png, (png_const_bytep) "IEND", NULL, 0);
  return TRUE;
}

gboolean
tessera_png_write (const TesseraWriting *writing, FILE *stream)
{
  g_autoptr (GBytes) rows = compress_rows (writing);
  png_structp        png;
  png_infop          info;
  gboolean           success;

  if (! rows)
    {
      errno = ENOMEM;
      return FALSE;
    }
  png  = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
  info = png_create_info_struct (png);
  png_init_io (png, stream);
  success = try_to_encode (png, info, writing, rows);
  png_destroy_write_struct (&png, &info);
  return success;
}
