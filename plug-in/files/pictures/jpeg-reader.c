#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These need stdio.h first, and the second needs the first. */
#include <jpeglib.h>

#include <jerror.h>

#include "base/file-system.h"
#include "files/pictures/calibration.h"
#include "files/pictures/header.h"
#include "files/pictures/profile.h"
#include "files/pictures/readers.h"
#include "files/pictures/samples.h"

/* Webcams pad their pixel data with about this much.  More is the rest of data
 * that damage has cut short.
 */
#define MOST_STRAY_BYTES 64

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr         errors;
  jmp_buf                       escape;
  const TesseraReadOptions     *options;
  TesseraRaster                *picture;
  TesseraExif                   exif;
  TesseraSamples                inks; /* of a CMYK file */
  guint8                       *row;
  GError                      **error;
} Reader;

static void
on_error (j_common_ptr jpeg)
{
  Reader *self = jpeg->client_data;
  gchar   message[JMSG_LENGTH_MAX];

  jpeg->err->format_message (jpeg, message);
  if (jpeg->err->msg_code == JWRN_JPEG_EOF)
    tessera_fail_cut_off (self->error);
  else if (jpeg->err->msg_code == JERR_BAD_PRECISION || jpeg->err->msg_code == JERR_SOF_UNSUPPORTED)
    tessera_fail_unsupported ("JPEG", message, self->error);
  else
    tessera_fail_damaged ("JPEG", message, self->error);
  longjmp (self->escape, 1);
}

/* libjpeg only warns of data that is lost, and makes up pixels for it. */
static void
on_message (j_common_ptr jpeg, int level)
{
  const Reader *self = jpeg->client_data;
  gint          code = jpeg->err->msg_code;
  gchar         message[JMSG_LENGTH_MAX];

  if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL
      || (code == JWRN_EXTRANEOUS_DATA && self->jpeg.input_scan_number == 0))
    return;
  if (code != JWRN_BOGUS_ICC && code != JWRN_ADOBE_XFORM
      && (code != JWRN_EXTRANEOUS_DATA || jpeg->err->msg_parm.i[0] > MOST_STRAY_BYTES))
    on_error (jpeg);
  jpeg->err->format_message (jpeg, message);
  tessera_notices_add (&self->picture->notices, DOUBT, N_ ("The file may be damaged (%s)."),
                       message);
}

static void
read_metadata (Reader *self)
{
  j_decompress_ptr  jpeg       = &self->jpeg;
  TesseraResolution resolution = { 0 };

  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
    if (marker->marker == JPEG_APP0 + 1 && ! self->exif.orientation
        && marker->data_length > sizeof TESSERA_EXIF_SIGNATURE
        && memcmp (marker->data, TESSERA_EXIF_SIGNATURE, sizeof TESSERA_EXIF_SIGNATURE) == 0)
      self->exif = tessera_exif_parse (marker->data + sizeof TESSERA_EXIF_SIGNATURE,
                                       marker->data_length - sizeof TESSERA_EXIF_SIGNATURE);
  if (jpeg->saw_JFIF_marker && (jpeg->density_unit == 1 || jpeg->density_unit == 2))
    resolution = (TesseraResolution){ jpeg->X_density, jpeg->Y_density,
                                      jpeg->density_unit == 1 ? TESSERA_CM_PER_INCH : 1 };
  self->picture->resolution = tessera_exif_choose_resolution (&self->exif, &resolution);
}

static void
read_profile (Reader *self)
{
  JOCTET *icc;
  guint   size;

  if (jpeg_read_icc_profile (&self->jpeg, &icc, &size))
    {
      self->picture->profile = tessera_profile_copy (icc, size, self->jpeg.num_components);
      free (icc);
    }
}

static gboolean
begin_cmyk (Reader *self)
{
  self->inks = (TesseraSamples){ TESSERA_SAMPLE_UNSIGNED,
                                 8,
                                 4,
                                 TESSERA_MODEL_CMYK,
                                 .band  = self->options->band,
                                 .width = (gint) self->jpeg.output_width };
  self->row  = g_malloc ((gsize) self->jpeg.output_width * 4);
  if (! tessera_samples_choose_bands (&self->inks, self->error))
    return FALSE;
  tessera_samples_choose_format (&self->inks, NULL, self->picture);
  return TRUE;
}

static void
read_cmyk_row (Reader *self, guint8 *pixels)
{
  jpeg_read_scanlines (&self->jpeg, &self->row, 1);
  /* Photoshop's files hold what is left of the paper, and all programs have followed it. */
  for (gsize i = 0; i < (gsize) self->jpeg.output_width * 4; i++)
    self->row[i] = 255 - self->row[i];
  tessera_samples_convert (&self->inks, self->row, 0, self->inks.width, pixels);
}

/* An error in libjpeg jumps out of this, so it owns nothing. */
static gboolean
decode (Reader *self, FILE *stream)
{
  j_decompress_ptr jpeg    = &self->jpeg;
  TesseraRaster   *picture = self->picture;
  TesseraFormat    format;

  jpeg_create_decompress (jpeg);
  jpeg_stdio_src (jpeg, stream);
  jpeg_save_markers (jpeg, JPEG_APP0 + 1, G_MAXUINT16);
  jpeg_save_markers (jpeg, JPEG_APP0 + 2, G_MAXUINT16);
  jpeg_read_header (jpeg, TRUE);
  if (jpeg->out_color_space == JCS_UNKNOWN)
    ERREXIT (jpeg, JERR_BAD_J_COLORSPACE);
  if (! tessera_raster_check_size (jpeg->image_width, jpeg->image_height, self->error))
    return FALSE;
  read_metadata (self);
  read_profile (self);

  /* GIMP uses this method.  libjpeg's default gives pixels up to three levels off GIMP's. */
  jpeg->dct_method = JDCT_FLOAT;
  jpeg_start_decompress (jpeg);
  if (jpeg->out_color_space == JCS_CMYK && ! begin_cmyk (self))
    return FALSE;
  format = self->row ? self->inks.format : (TesseraFormat){ 8, jpeg->output_components };
  if (! tessera_raster_allocate (picture, (gint) jpeg->output_width, (gint) jpeg->output_height,
                                 format, self->error))
    return FALSE;
  while (jpeg->output_scanline < jpeg->output_height)
    {
      guint8 *pixels = picture->plane->pixels + jpeg->output_scanline * picture->plane->stride;

      if (self->row)
        read_cmyk_row (self, pixels);
      else
        jpeg_read_scanlines (jpeg, &pixels, 1);
    }
  jpeg_finish_decompress (jpeg);
  picture->encoding = tessera_encoding_new (format, picture->profile);
  return self->row || ! self->options->band
         || tessera_raster_take_band (picture, self->options->band, self->error);
}

static gboolean
try_to_decode (Reader *self, FILE *stream)
{
  if (setjmp (self->escape))
    return FALSE;
  return decode (self, stream);
}

gboolean
tessera_jpeg_read (const gchar              *path,
                   const TesseraReadOptions *options,
                   TesseraRaster            *picture,
                   GError                  **error)
{
  FILE    *stream = tessera_open_to_read (path);
  Reader   self   = { .options = options, .picture = picture, .error = error };
  gboolean success;

  if (! stream)
    return tessera_fail (error, "%s.", g_strerror (errno));
  self.jpeg.err            = jpeg_std_error (&self.errors);
  self.jpeg.client_data    = &self;
  self.errors.error_exit   = on_error;
  self.errors.emit_message = on_message;
  success                  = try_to_decode (&self, stream);
  jpeg_destroy_decompress (&self.jpeg);
  tessera_samples_clear (&self.inks);
  g_free (self.row);
  (void) fclose (stream);
  return success && tessera_raster_turn (picture, self.exif.orientation, error);
}
