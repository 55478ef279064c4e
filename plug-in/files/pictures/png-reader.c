#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/file-system.h"
#include "files/pictures/calibration.h"
#include "files/pictures/header.h"
#include "files/pictures/profile.h"
#include "files/pictures/readers.h"

typedef struct
{
  png_structp    png;
  png_infop      info;
  TesseraRaster *picture;
  GError       **error;
} Reader;

static void
on_error (png_structp png, png_const_charp message)
{
  const Reader *self = png_get_error_ptr (png);

  if (feof (png_get_io_ptr (png)))
    tessera_fail_cut_off (self->error);
  else
    tessera_fail_damaged ("PNG", message, self->error);
  png_longjmp (png, 1);
}

/* libpng only warns of a chunk that it drops.  These are the ones that figures depend on. */
static void
on_warning (png_structp png, png_const_charp message)
{
  const Reader *self = png_get_error_ptr (png);
  gchar         chunk[sizeof "tRNS:"];

  g_strlcpy (chunk, message, sizeof chunk);
  if (! g_strv_contains (
          TESSERA_LIST ("IDAT:", "tRNS:", "pHYs:", "iCCP:", "gAMA:", "cHRM:", "sRGB:", "eXIf:"),
          chunk))
    return;
  if (strstr (message, "CRC error") || strstr (message, "data check")
      || strstr (message, "ADLER32"))
    png_error (png, message);
  if (g_strv_contains (TESSERA_LIST ("tRNS:", "pHYs:", "iCCP:"), chunk))
    tessera_notices_add (&self->picture->notices, DOUBT,
                         N_ ("A part of the file is faulty, and may have been skipped (%s)."),
                         message);
}

static GBytes *
read_profile (png_structp png, png_infop info)
{
  TesseraChromaticities points = TESSERA_SRGB_CHROMATICITIES;
  gdouble               gamma  = 0;
  png_charp             name;
  png_bytep             icc;
  png_uint_32           size;
  gint                  compression;

  if (png_get_iCCP (png, info, &name, &compression, &icc, &size))
    return g_bytes_new (icc, size);
  if (png_get_valid (png, info, PNG_INFO_sRGB)
      || ! png_get_valid (png, info, PNG_INFO_gAMA | PNG_INFO_cHRM))
    return NULL;
  png_get_gAMA (png, info, &gamma);
  png_get_cHRM (png, info, &points.white[0], &points.white[1], &points.red[0], &points.red[1],
                &points.green[0], &points.green[1], &points.blue[0], &points.blue[1]);
  return tessera_profile_new (&points, gamma > 0 ? 1 / gamma : 0,
                              png_get_channels (png, info) <= 2);
}

static void
tell_of_frames (const Reader *self)
{
  png_unknown_chunkp chunks;

  if (png_get_unknown_chunks (self->png, self->info, &chunks) > 0 && chunks->size >= 4
      && png_get_uint_32 (chunks->data) > 1)
    tessera_notices_add (&self->picture->notices, DOUBT,
                         N_ ("Only the first of its %u pages or frames was used."),
                         (guint) png_get_uint_32 (chunks->data));
}

static TesseraExif
read_metadata (const Reader *self)
{
  TesseraExif       exif       = { 0 };
  TesseraResolution resolution = { 0 };
  png_uint_32       x, y, size;
  gint              unit;
  png_bytep         bytes;

  if (png_get_eXIf_1 (self->png, self->info, &size, &bytes))
    exif = tessera_exif_parse (bytes, size);
  if (png_get_pHYs (self->png, self->info, &x, &y, &unit) && unit == PNG_RESOLUTION_METER)
    resolution = (TesseraResolution){ x, y, 100 };
  self->picture->resolution = tessera_exif_choose_resolution (&exif, &resolution);
  self->picture->profile    = read_profile (self->png, self->info);
  tell_of_frames (self);
  return exif;
}

/* An error in libpng jumps out of this, so it owns nothing. */
static gboolean
decode (const Reader *self)
{
  png_structp    png     = self->png;
  png_infop      info    = self->info;
  TesseraRaster *picture = self->picture;
  gint           passes;

  png_read_info (png, info);
  png_set_expand (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  if (! tessera_raster_allocate (
          picture, (gint) png_get_image_width (png, info), (gint) png_get_image_height (png, info),
          (TesseraFormat){ png_get_bit_depth (png, info), png_get_channels (png, info) },
          self->error))
    return FALSE;
  for (gint pass = 0; pass < passes; pass++)
    for (gint y = 0; y < picture->plane->surface.bounds.height; y++)
      png_read_row (png, picture->plane->pixels + y * picture->plane->stride, NULL);
  png_read_end (png, info);
  return TRUE;
}

static gboolean
try_to_decode (const Reader *self)
{
  if (setjmp (png_jmpbuf (self->png)))
    return FALSE;
  return decode (self);
}

gboolean
tessera_png_read (const gchar              *path,
                  const TesseraReadOptions *options,
                  TesseraRaster            *picture,
                  GError                  **error)
{
  FILE       *stream = tessera_open_to_read (path);
  Reader      self   = { .picture = picture, .error = error };
  TesseraExif exif   = { 0 };
  gboolean    success;

  if (! stream)
    return tessera_fail (error, "%s.", g_strerror (errno));
  self.png  = png_create_read_struct (PNG_LIBPNG_VER_STRING, &self, on_error, on_warning);
  self.info = png_create_info_struct (self.png);
  png_init_io (self.png, stream);
  png_set_benign_errors (self.png, TRUE);
  png_set_option (self.png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_keep_unknown_chunks (self.png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "acTL", 1);
  png_set_keep_unknown_chunks (self.png, PNG_HANDLE_CHUNK_NEVER,
                               (png_const_bytep) "fcTL\0fdAT\0gAMA\0cHRM",
                               options->reads_gamma ? 2 : 4);
  success = try_to_decode (&self);
  if (success)
    {
      exif              = read_metadata (&self);
      picture->encoding = tessera_encoding_new (picture->plane->surface.format, picture->profile);
    }
  png_destroy_read_struct (&self.png, &self.info, NULL);
  (void) fclose (stream);
  return success && (! options->band || tessera_raster_take_band (picture, options->band, error))
         && tessera_raster_turn (picture, exif.orientation, error);
}
