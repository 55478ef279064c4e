/* Writes a JPEG file. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

#include "files/pictures/writers.h"
#include "files/record.h"

#define QUALITY 90

typedef struct
{
  struct jpeg_compress_struct jpeg;
  struct jpeg_error_mgr       errors;
  jmp_buf                     escape;
} Writer;

static void
on_error (j_common_ptr jpeg)
{
  longjmp (((Writer *) jpeg->client_data)->escape, 1);
}

/* JPEG has only a resolution, in whole pixels to the inch. */
static void
set_resolution (j_compress_ptr jpeg, const TesseraScale *resolution)
{
  gdouble x = round (resolution->x * TESSERA_CM_PER_INCH),
          y = round (resolution->y * TESSERA_CM_PER_INCH);

  if (MIN (x, y) < 1 || MAX (x, y) > G_MAXUINT16)
    return;
  jpeg->density_unit = 1;
  jpeg->X_density    = (UINT16) x;
  jpeg->Y_density    = (UINT16) y;
}

/* An error in libjpeg jumps out of this, so it owns nothing. */
static void
encode (j_compress_ptr jpeg, const TesseraWriting *writing, const gchar *comment, FILE *stream)
{
  GBytes *profile = writing->picture->profile;

  jpeg_create_compress (jpeg);
  jpeg_stdio_dest (jpeg, stream);
  jpeg->image_width      = writing->width;
  jpeg->image_height     = writing->height;
  jpeg->input_components = writing->format.channels;
  jpeg->in_color_space   = writing->format.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults (jpeg);
  jpeg_set_quality (jpeg, QUALITY, TRUE);
  /* With half as many samples of colour, outlines that are one pixel wide would fade. */
  jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  set_resolution (jpeg, &writing->resolution);
  jpeg_start_compress (jpeg, TRUE);
  jpeg_write_marker (jpeg, JPEG_COM, (const JOCTET *) comment, strlen (comment));
  if (profile)
    jpeg_write_icc_profile (jpeg, g_bytes_get_data (profile, NULL), g_bytes_get_size (profile));
  for (gint y = 0; y < writing->height; y++)
    jpeg_write_scanlines (jpeg, (JSAMPROW[]){ tessera_writing_get_row (writing, y) }, 1);
  jpeg_finish_compress (jpeg);
}

static gboolean
try_to_encode (Writer *self, const TesseraWriting *writing, const gchar *comment, FILE *stream)
{
  if (setjmp (self->escape))
    return FALSE;
  encode (&self->jpeg, writing, comment, stream);
  return TRUE;
}

gboolean
tessera_jpeg_write (const TesseraWriting *writing, FILE *stream)
{
  g_autofree gchar *comment = g_strjoin (" ", TESSERA_RECORD_KEY, writing->record, NULL);
  Writer            self    = { 0 };
  gboolean          success;

  self.jpeg.err          = jpeg_std_error (&self.errors);
  self.jpeg.client_data  = &self;
  self.errors.error_exit = on_error;
  success                = try_to_encode (&self, writing, comment, stream);
  jpeg_destroy_compress (&self.jpeg);
  return success;
}
