#define _GNU_SOURCE /* NOLINT: for memmem */
#include "files/png-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "files/header.h"
#include "files/png-profile.h"
#include "job/output-file.h"

#define METRES_PER_INCH 0.0254
/* GIMP ignores a resolution outside these. */
#define LEAST_PPI 5e-3
#define MOST_PPI 1048576.0

/* Higher levels take much longer, and save little. */
#define COMPRESSION_LEVEL 2

static void
on_read_error (png_structp png, png_const_charp message)
{
  if (feof (png_get_io_ptr (png)))
    tessera_fail_cut_off (png_get_error_ptr (png));
  else
    tessera_fail (png_get_error_ptr (png), TESSERA_ERROR_FAILED,
                  _ ("The PNG file is damaged (%s)."), message);
  png_longjmp (png, 1);
}

static void
on_write_error (png_structp png, png_const_charp message)
{
  png_longjmp (png, 1);
}

/* libpng warns of chunks that it can do without. */
static void
on_warning (png_structp png, png_const_charp message)
{
}

static void
read_resolution (png_structp png, png_infop info, TesseraRaster *picture)
{
  png_uint_32 x, y;
  gint        unit;
  gdouble     scale;

  if (! png_get_pHYs (png, info, &x, &y, &unit) || x == 0 || y == 0)
    return;
  /* Without a unit, the two numbers give only the shape of a pixel. */
  scale = unit == PNG_RESOLUTION_METER ? METRES_PER_INCH
          : x > y                      ? picture->y_ppi / y
                                       : picture->x_ppi / x;
  if (MIN (x, y) * scale >= LEAST_PPI && MAX (x, y) * scale <= MOST_PPI)
    {
      picture->x_ppi = x * scale;
      picture->y_ppi = y * scale;
    }
}

static gboolean
is_turned (png_structp png, png_infop info)
{
  /* The start of Exif's entry for the orientation, in either byte order. */
  static const guint8 entries[][8]
      = { { 1, 0x12, 0, 3, 0, 0, 0, 1 }, { 0x12, 1, 3, 0, 1, 0, 0, 0 } };
  png_uint_32 size;
  png_bytep   exif;

  if (png_get_eXIf_1 (png, info, &size, &exif) && size >= 10)
    for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
      {
        const guint8 *entry = memmem (exif, size - 2, entries[i], sizeof entries[i]);

        if (entry && entry[8] + entry[9] > 1)
          return TRUE;
      }
  return FALSE;
}

/* An error in libpng jumps out of this, so it owns nothing. */
static gboolean
decode (png_structp png, png_infop info, TesseraRaster *picture, GError **error)
{
  gint passes;

  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_read_info (png, info);
  png_set_expand (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  if (! tessera_raster_allocate (
          picture, (gint) png_get_image_width (png, info), (gint) png_get_image_height (png, info),
          (TesseraFormat){ png_get_bit_depth (png, info), png_get_channels (png, info) }, error))
    return FALSE;
  for (gint pass = 0; pass < passes; pass++)
    for (gint y = 0; y < picture->plane->surface.bounds.height; y++)
      png_read_row (png, picture->plane->pixels + y * picture->plane->stride, NULL);
  png_read_end (png, info);

  if (is_turned (png, info))
    tessera_raster_clear (picture);
  else
    {
      read_resolution (png, info, picture);
      picture->profile = tessera_png_read_profile (png, info);
    }
  return TRUE;
}

static gboolean
try_to_decode (png_structp png, png_infop info, TesseraRaster *picture, GError **error)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  return decode (png, info, picture, error);
}

gboolean
tessera_png_read (const gchar           *path,
                  const TesseraPngRules *rules,
                  TesseraRaster         *picture,
                  GError               **error)
{
  FILE       *stream = g_fopen (path, "rbe");
  png_structp png;
  png_infop   info;
  gboolean    success;

  if (! stream)
    return tessera_fail (error, TESSERA_ERROR_FAILED, "%s.", g_strerror (errno));
  png  = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, on_read_error, on_warning);
  info = png_create_info_struct (png);
  png_init_io (png, stream);
  if (! rules->reads_gamma)
    png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "gAMA\0cHRM", 2);
  picture->x_ppi = rules->x_ppi;
  picture->y_ppi = rules->y_ppi;
  success        = try_to_decode (png, info, picture, error);
  if (rules->unstated_ppi > 0 && ! png_get_valid (png, info, PNG_INFO_pHYs))
    picture->x_ppi = picture->y_ppi = rules->unstated_ppi;
  png_destroy_read_struct (&png, &info, NULL);
  (void) fclose (stream);
  return success;
}

static void
write_header (png_structp png, png_infop info, const TesseraRaster *picture)
{
  static const gint types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA };
  const TesseraSurface *surface = &picture->plane->surface;

  png_set_IHDR (png, info, surface->bounds.width, surface->bounds.height,
                MIN (surface->format.depth, 16), types[surface->format.channels - 1],
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, lround (picture->x_ppi / METRES_PER_INCH),
                lround (picture->y_ppi / METRES_PER_INCH), PNG_RESOLUTION_METER);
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
try_to_encode (png_structp png, png_infop info, const TesseraRaster *picture, guint16 *room)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  write_header (png, info, picture);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gint y = 0; y < picture->plane->surface.bounds.height; y++)
    png_write_row (png, narrow_row (picture->plane, y, room));
  png_write_end (png, info);
  return TRUE;
}

gboolean
tessera_png_write (const gchar *path, const TesseraRaster *picture, GError **error)
{
  g_autoptr (TesseraOutputFile) file = tessera_output_file_new (path, error);
  g_autofree guint16           *room = g_malloc (picture->plane->stride);
  png_structp                   png;
  png_infop                     info;
  gboolean                      success;

  if (! file)
    return FALSE;
  png  = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
  info = png_create_info_struct (png);
  png_init_io (png, file->stream);
  success = try_to_encode (png, info, picture, room) || tessera_fail_to_write (path, error);
  png_destroy_write_struct (&png, &info);
  return success && tessera_output_file_commit (file, error);
}
