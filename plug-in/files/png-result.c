#include "files/png-result.h"

#include <glib/gstdio.h>
#include <math.h>

#include "files/png-common.h"
#include "job/output-file.h"

/* Higher levels take much longer, and save little. */
#define COMPRESSION_LEVEL 2
#define RECORD_KEY "Tessera"

static void
on_error (png_structp png, png_const_charp message)
{
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png, png_const_charp message)
{
}

/* PNG has whole pixels to the metre.  A scale that they cannot hold is left out. */
static void
write_scale (png_structp png, png_infop info, const TesseraRaster *picture)
{
  const TesseraRect *size = &picture->plane->surface.bounds;
  gdouble            x    = 100 * picture->scale.x * size->width / picture->read_width;
  gdouble            y    = 100 * picture->scale.y * size->height / picture->read_height;

  if (picture->scale.origin != TESSERA_SCALE_NONE && MAX (x, y) < PNG_UINT_31_MAX
      && fabs (round (x) / x - 1) < 1e-3 && fabs (round (y) / y - 1) < 1e-3)
    png_set_pHYs (png, info, lround (x), lround (y), PNG_RESOLUTION_METER);
}

static void
write_header (png_structp png, png_infop info, const TesseraRaster *picture, const gchar *record)
{
  static const gint types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA };
  const TesseraSurface *surface = &picture->plane->surface;

  png_set_IHDR (png, info, surface->bounds.width, surface->bounds.height,
                MIN (surface->format.depth, 16), types[surface->format.channels - 1],
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  write_scale (png, info, picture);
  png_set_text (png, info, &(png_text){ PNG_TEXT_COMPRESSION_NONE, RECORD_KEY, (gchar *) record },
                1);
  if (picture->profile)
    png_set_iCCP (png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                  g_bytes_get_data (picture->profile, NULL), g_bytes_get_size (picture->profile));
  png_write_info (png, info);
}

static png_const_bytep
narrow_row (const TesseraPlane *plane, gint y, guint16 *room)
{
  const guint8 *row = plane->pixels + y * plane->stride;

  if (plane->surface.format.depth < 32)
    return row;
  for (gsize i = 0; i < plane->stride / sizeof (gfloat); i++)
    room[i] = (guint16) tessera_to_sample (fmaxf (((const gfloat *) row)[i], 0), 16);
  return (png_const_bytep) room;
}

static gboolean
try_to_encode (png_structp          png,
               png_infop            info,
               const TesseraRaster *picture,
               const gchar         *record,
               guint16             *room)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  write_header (png, info, picture, record);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gint y = 0; y < picture->plane->surface.bounds.height; y++)
    png_write_row (png, narrow_row (picture->plane, y, room));
  png_write_end (png, info);
  return TRUE;
}

gboolean
tessera_png_write (const gchar         *path,
                   const TesseraRaster *picture,
                   const gchar         *record,
                   GError             **error)
{
  g_autoptr (TesseraOutputFile) file = tessera_output_file_new (path, error);
  g_autofree guint16           *room = g_malloc (picture->plane->stride);
  png_structp                   png;
  png_infop                     info;
  gboolean                      success;

  if (! file)
    return FALSE;
  png  = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
  info = png_create_info_struct (png);
  png_init_io (png, file->stream);
  success = try_to_encode (png, info, picture, record, room) || tessera_fail_to_write (path, error);
  png_destroy_write_struct (&png, &info);
  return success && tessera_output_file_commit (file, error);
}

static gboolean
try_to_read_header (png_structp png, png_infop info)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_read_info (png, info);
  return TRUE;
}

gchar *
tessera_png_read_record (const gchar *path)
{
  FILE       *stream = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  gchar      *record = NULL;
  png_structp png;
  png_infop   info;

  if (! stream)
    return NULL;
  png  = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
  info = png_create_info_struct (png);
  png_init_io (png, stream);
  if (try_to_read_header (png, info))
    record = g_strdup (tessera_png_find_text (png, info, RECORD_KEY));
  png_destroy_read_struct (&png, &info, NULL);
  (void) fclose (stream);
  return record;
}
